// The ASPRS LAS format, versions 1.0 to 1.4. Every kind of point record starts with x, y and z as
// 32-bit integers, which the header scales and offsets.

#include "bluebench/io/point_readers/las.hpp"

#include "bluebench/io/detail/bytes.hpp"
#include "bluebench/io/point_readers/class_labels.hpp"
#include "bluebench/io/point_readers/formats.hpp"

#include <fmt/format.h>

namespace bluebench::detail {
namespace {

/// Where the header's fields are, in bytes. Later versions only append.
namespace las_field {
constexpr std::size_t major_version = 24;
constexpr std::size_t minor_version = 25;
constexpr std::size_t points_start = 96;
constexpr std::size_t record_format = 104;
constexpr std::size_t record_size = 105;
constexpr std::size_t short_count = 107;
constexpr std::size_t short_returns = 111;
constexpr std::size_t scales = 131;
constexpr std::size_t offsets = 155;
constexpr std::size_t bounds = 179;           // the greatest x, the least x, and so on
constexpr std::size_t waveforms_start = 227;  // from 1.3
constexpr std::size_t extensions_start = 235; // from 1.4
constexpr std::size_t long_count = 247;       // from 1.4
constexpr std::size_t long_returns = 255;     // from 1.4
} // namespace las_field

constexpr std::array<std::size_t, 5> las_header_sizes = {227, 227, 227, 235, 375}; // by version
constexpr std::array<std::size_t, 11> least_record_sizes = {20, 28, 26, 34, 57, 63,
                                                            30, 36, 38, 59, 67}; // by format

/// Where a whole number is in a point's record.
struct RecordField {
    std::size_t byte;
    int first_bit;
    int bits;
};

class LasFile {
public:
    explicit LasFile(std::string_view bytes) : bytes_(bytes) {
        const int major = field<std::uint8_t>(las_field::major_version);
        version_ = field<std::uint8_t>(las_field::minor_version);
        if (major != 1 || version_ >= las_header_sizes.size()) {
            throw InputError(fmt::format("LAS {}.{} is not read; 1.0 to 1.4 are", major, version_));
        }
        const std::size_t format = this->format();
        constexpr std::size_t compression_bits = 0xC0;
        if ((format & compression_bits) != 0) {
            throw InputError("it is compressed LAZ, which is not read; convert it with "
                             "'laszip -i in.laz -o out.las' or 'pdal translate in.laz out.las'");
        }
        record_size_ = field<std::uint16_t>(las_field::record_size);
        if (format >= least_record_sizes.size() || record_size_ < least_record_sizes[format]) {
            throw InputError(fmt::format("LAS has no point format {} with records of {} bytes",
                                         format, record_size_));
        }
        start_ = field<std::uint32_t>(las_field::points_start);
        if (start_ < las_header_sizes[version_] || start_ > bytes.size()) {
            throw InputError(fmt::format("it is cut short or damaged: its points cannot start at "
                                         "byte {} of {}",
                                         start_, bytes.size()));
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            scales_[axis] = field<double>(las_field::scales + 8 * axis);
            offsets_[axis] = field<double>(las_field::offsets + 8 * axis);
        }
        if (!is_legal(scales_) || !is_legal(offsets_) || std::ranges::count(scales_, 0.0) > 0) {
            throw InputError(
                "a scale in its header is zero, or a scale or an offset is not finite");
        }
    }

    /// The header's word, checked against the room that the points have.
    std::size_t count() const {
        const std::uint64_t short_count = field<std::uint32_t>(las_field::short_count);
        const std::uint64_t long_count =
            version_ >= 4 ? field<std::uint64_t>(las_field::long_count) : 0;
        if (short_count != 0 && long_count != 0 && short_count != long_count) {
            throw InputError(
                fmt::format("its header counts both {} and {} points", short_count, long_count));
        }
        const std::uint64_t claimed = std::max(short_count, long_count);
        const std::size_t room = (points_end() - start_) / record_size_;
        if (claimed != room) {
            throw InputError(fmt::format("it is {}: its header counts {} points, but it holds {}",
                                         claimed > room ? "cut short" : "damaged", claimed, room));
        }
        return room;
    }

    double coordinate(std::size_t point, std::size_t axis) const {
        const auto steps = number_at<std::int32_t>(record(point) + 4 * axis);
        return steps * scales_[axis] + offsets_[axis];
    }

    std::uint32_t read(std::size_t point, RecordField field) const {
        const auto word = number_at<std::uint16_t>(record(point) + field.byte);
        return word >> field.first_bit & ((1U << field.bits) - 1);
    }

    /// Formats from 6 have wider fields.
    bool is_wide() const { return format() >= 6; }
    RecordField classification() const {
        return is_wide() ? RecordField{16, 0, 8} : RecordField{15, 0, version_ == 0 ? 8 : 5};
    }
    /// The format's word for deleted. LAS 1.0 has no such flag.
    bool is_withheld(std::size_t point) const {
        return version_ > 0 && read(point, {15, is_wide() ? 2 : 7, 1}) != 0;
    }

    std::size_t format() const { return field<std::uint8_t>(las_field::record_format); }
    const char* record(std::size_t point) const { return &bytes_[start_ + point * record_size_]; }

    std::string subset(const std::vector<std::uint32_t>& rows) const {
        std::string out(bytes_.substr(0, start_));
        const auto put = [&](std::size_t at, auto number) {
            std::string bytes;
            append_number(bytes, number);
            out.replace(at, bytes.size(), bytes);
        };
        Box<3> box = rows.empty() ? Box<3>{} : Box<3>::empty();
        std::array<std::uint64_t, 16> by_return = {};
        for (const std::uint32_t row : rows) {
            out.append(record(row), record_size_);
            box.include({coordinate(row, 0), coordinate(row, 1), coordinate(row, 2)});
            ++by_return.at(read(row, {14, 0, is_wide() ? 4 : 3}));
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            put(las_field::bounds + 16 * axis, box.high[axis]);
            put(las_field::bounds + 16 * axis + 8, box.low[axis]);
        }
        const bool has_short_counts = version_ < 4 || !is_wide();
        put(las_field::short_count, static_cast<std::uint32_t>(has_short_counts ? rows.size() : 0));
        for (std::size_t at = 0; at < 5; ++at) {
            put(las_field::short_returns + 4 * at,
                static_cast<std::uint32_t>(has_short_counts ? by_return.at(at + 1) : 0));
        }
        if (version_ >= 4) {
            put(las_field::long_count, std::uint64_t{rows.size()});
            for (std::size_t at = 0; at < 15; ++at) {
                put(las_field::long_returns + 8 * at, by_return.at(at + 1));
            }
        }
        for (const std::size_t at : {las_field::waveforms_start, las_field::extensions_start}) {
            if (at < las_header_sizes[version_] && field<std::uint64_t>(at) >= points_end()) {
                put(at, std::uint64_t{field<std::uint64_t>(at) - points_end() + out.size()});
            }
        }
        return out.append(bytes_.substr(points_end()));
    }

private:
    template <class Number> Number field(std::size_t at) const {
        if (at + sizeof(Number) > bytes_.size()) {
            throw InputError("it is cut short inside its header");
        }
        return number_at<Number>(&bytes_[at]);
    }

    /// Waveforms or extended records may follow the points.
    std::size_t points_end() const {
        std::uint64_t end = bytes_.size();
        for (const std::uint64_t next :
             {version_ >= 3 ? field<std::uint64_t>(las_field::waveforms_start) : 0,
              version_ >= 4 ? field<std::uint64_t>(las_field::extensions_start) : 0}) {
            end = next >= start_ ? std::min(end, next) : end;
        }
        return end;
    }

    std::string_view bytes_;
    std::size_t version_; // the number after "1."
    std::size_t start_;
    std::size_t record_size_;
    Point<3> scales_ = {};
    Point<3> offsets_ = {};
};

/// LAS asks for colours of 16 bits, but many writers store bytes as they are.
bool has_deep_colours(const LasFile& file, std::size_t colours_at) {
    for (std::size_t point = 0, count = file.count(); point < count; ++point) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            if (file.read(point, {colours_at + 2 * channel, 8, 8}) != 0) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

PointFile read_las(std::string_view bytes, const ReadOptions& options) {
    const LasFile las(bytes);
    const std::size_t count = las.count();
    std::vector<std::uint32_t> rows;
    rows.reserve(count);
    for (std::uint32_t row = 0; row < count; ++row) {
        if (!las.is_withheld(row)) {
            rows.push_back(row);
        }
    }
    PointFile file = gather_points(
        rows.size(), choose_columns({{"x", "y", "z"}}, options), options,
        [&](std::size_t point, std::size_t axis) { return las.coordinate(rows[point], axis); });
    if (options.read_classes && options.class_column == "class") { // LAS has no other such column
        ClassLabels labels;
        for (const std::uint32_t row : rows) {
            file.cloud.classes.push_back(labels.add(las.read(row, las.classification())));
        }
        labels.finish(file.cloud);
    }
    if (rows.size() < count) {
        file.notes.push_back(fmt::format("{} of its {} points are marked as withheld, and are left "
                                         "out; ids still count them",
                                         count - rows.size(), count));
        file.rows = std::move(rows);
    }
    return file;
}

std::string las_subset(std::string_view bytes, const std::vector<std::uint32_t>& rows) {
    return LasFile(bytes).subset(rows);
}

std::vector<Attribute> las_attributes(std::string_view bytes,
                                      const std::vector<std::uint32_t>& rows) {
    const LasFile las(bytes);
    std::vector<Attribute> attributes;
    const auto add = [&](const char* name, RecordField field) {
        Attribute& attribute = attributes.emplace_back(
            Attribute{name, field.bits <= 8 ? Attribute::Type::uint8 : Attribute::Type::uint32});
        for (const std::uint32_t row : rows) {
            attribute.values.push_back(las.read(row, field));
        }
    };
    const int return_bits = las.is_wide() ? 4 : 3;
    add("intensity", {12, 0, 16});
    add("return_number", {14, 0, return_bits});
    add("number_of_returns", {14, return_bits, return_bits});
    add("classification", las.classification());
    add("user_data", {17, 0, 8});
    add("point_source_id", {las.is_wide() ? 20U : 18U, 0, 16});
    // Each table has a field's offset by format, or 0 for none.
    constexpr std::array<std::size_t, 11> times = {0, 20, 0, 20, 20, 20, 22, 22, 22, 22, 22};
    constexpr std::array<std::size_t, 11> colours = {0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
    if (const std::size_t at = times.at(las.format())) {
        Attribute& time = attributes.emplace_back(Attribute{"gps_time"});
        for (const std::uint32_t row : rows) {
            time.values.push_back(number_at<double>(las.record(row) + at));
        }
    }
    if (const std::size_t at = colours.at(las.format())) {
        const int first_bit = has_deep_colours(las, at) ? 8 : 0;
        add("red", {at, first_bit, 8});
        add("green", {at + 2, first_bit, 8});
        add("blue", {at + 4, first_bit, 8});
    }
    return attributes;
}

} // namespace bluebench::detail
