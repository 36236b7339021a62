#include "bluebench/io/detail/bytes.hpp"
#include "bluebench/io/exif.hpp"
#include "bluebench/io/files.hpp"
#include "bluebench/io/image.hpp"
#include "bluebench/messages/errors.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <charconv>
#include <memory>

namespace bluebench {
namespace {

/// Feeds stb, which for most formats makes up the pixels of a truncated file without a word.
struct ImageSource {
    std::string_view rest;
    int buffer_size = 0; // stb's first read fills its buffer, which the file's end need not do
    bool ran_out = false;

    static int read(void* context, char* out, int size) {
        auto& self = *static_cast<ImageSource*>(context);
        self.buffer_size = self.buffer_size == 0 ? size : self.buffer_size;
        const auto count = static_cast<int>(self.rest.copy(out, size));
        self.rest.remove_prefix(count);
        self.ran_out |= count < size && (count == 0 || size != self.buffer_size);
        return count;
    }
    static void skip(void* context, int count) {
        std::string_view& rest = static_cast<ImageSource*>(context)->rest;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    }
    static int at_end(void* context) { return static_cast<ImageSource*>(context)->rest.empty(); }
};

/// Names the formats that people bring and that we do not read. stb would read Radiance's, but
/// through a gamma curve.
void refuse_other_formats(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr const char* gdal = "gdal_translate -ot UInt16 -scale LOW HIGH 0 65535 FILE out.png";
    constexpr const char* oiio = "oiiotool FILE --ch 0 -d uint16 -o out.png";
    const auto refuse = [](const char* format, const char* command) {
        throw InputError(
            fmt::format("{} is not supported; convert it to a 16-bit PNG: {}", format, command));
    };
    for (const std::string_view start : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (bytes.starts_with(start)) {
            refuse("TIFF, unless it is a heightmap named .tif,", gdal);
        }
    }
    if (bytes.starts_with("v/1\1")) {
        refuse("OpenEXR", oiio);
    } else if (bytes.starts_with("#?RADIANCE") || bytes.starts_with("#?RGBE")) {
        refuse("Radiance HDR", oiio);
    }
}

/// How the stored pixels become the shown ones: mirrored first, then transposed.
struct Orientation {
    bool mirror_x = false;
    bool mirror_y = false;
    bool transpose = false;
};

Orientation orientation_of(std::string& bytes) {
    const int code = detail::exif_orientation(bytes);
    return {code == 2 || code == 3 || code == 7 || code == 8,
            code == 3 || code == 4 || code == 6 || code == 7, code >= 5 && code <= 8};
}

/// Grey has the same red, green and blue.
struct Pixel {
    std::uint32_t red, green, blue, alpha;

    /// By stb's weights.
    std::uint32_t grey() const { return (77 * red + 150 * green + 29 * blue) >> 8; }
};

/// An image file whose header has been read.
class ImageFile {
public:
    explicit ImageFile(std::string bytes)
        : bytes_(std::move(bytes)), turn_(orientation_of(bytes_)) {
        refuse_other_formats(bytes_);
        const auto* data = reinterpret_cast<const stbi_uc*>(bytes_.data());
        const auto size = static_cast<int>(bytes_.size());
        if (is_netpbm()) {
            read_netpbm_header();
        } else if (stbi_info_from_memory(data, size, &width_, &height_, &channels_) != 0) {
            white_ = stbi_is_16_bit_from_memory(data, size) != 0 ? 65535 : 255;
        }
        if (white_ <= 0 || white_ > 65535 || width_ <= 0 || height_ == 0) {
            throw InputError(
                "it is not a PNG, JPEG, BMP, TGA, GIF or binary PGM image, or is far too large");
        }
        // A BMP stored from the top has a negative height here.
        const std::int64_t rows = std::abs(std::int64_t{height_});
        if (width_ > max_image_side || rows > max_image_side) {
            throw InputError(fmt::format("{0} x {1} is over the limit of {2} x {2} pixels", width_,
                                         rows, max_image_side));
        }
        height_ = static_cast<int>(rows);
    }

    // As it is shown.
    std::uint32_t width() const { return turn_.transpose ? height_ : width_; }
    std::uint32_t height() const { return turn_.transpose ? width_ : height_; }
    std::uint32_t white() const { return white_; }

    /// Calls `take` with each Pixel, row by row from the top. stb may turn colour to grey first.
    template <class Take> void decode(bool keep_colour, Take take) const {
        const int channels = keep_colour && channels_ >= 3 ? 4 : 2;
        if (is_netpbm()) {
            decode_netpbm(take);
        } else if (white_ == 65535) {
            decode_by_stb(stbi_load_16_from_callbacks, channels, take);
        } else {
            decode_by_stb(stbi_load_from_callbacks, channels, take);
        }
    }

private:
    /// stb 2.27 ignores which level their header calls white, and misreads those of 16 bits.
    bool is_netpbm() const { return bytes_.starts_with("P5") || bytes_.starts_with("P6"); }

    void read_netpbm_header() {
        channels_ = bytes_[1] == '5' ? 1 : 3;
        const auto skip_blanks = [&](std::size_t from) {
            return std::min(bytes_.find_first_not_of(" \t\r\n", from), bytes_.size());
        };
        std::size_t at = 2;
        for (int* number : {&width_, &height_, &white_}) {
            for (at = skip_blanks(at); bytes_[at] == '#';) {
                at = skip_blanks(bytes_.find_first_of("\r\n", at));
            }
            at = std::from_chars(&bytes_[at], &bytes_[bytes_.size()], *number).ptr - bytes_.data();
        }
        header_bytes_ = at + 1;
    }

    template <class Take> void decode_netpbm(Take take) const {
        const std::size_t depth = white_ > 255 ? 2 : 1;
        const std::size_t end = header_bytes_ + depth * channels_ * width_ * height_;
        if (end > bytes_.size()) {
            throw InputError("the image is damaged or cut short");
        }
        for (std::size_t at = header_bytes_; at < end; at += depth * channels_) {
            const auto level = [&](int channel) {
                const char* first = &bytes_[at + depth * (channel % channels_)];
                return std::min<std::uint32_t>(
                    depth == 1 ? detail::number_at<std::uint8_t>(first)
                               : detail::number_at<std::uint16_t>(first, std::endian::big),
                    white());
            };
            take(Pixel{level(0), level(1), level(2), white()});
        }
    }

    template <class Loader, class Take>
    void decode_by_stb(Loader load, int channels, Take take) const {
        ImageSource source{bytes_};
        const stbi_io_callbacks callbacks{ImageSource::read, ImageSource::skip,
                                          ImageSource::at_end};
        int columns = 0;
        int rows = 0;
        int channels_in_file = 0;
        auto* const levels =
            load(&callbacks, &source, &columns, &rows, &channels_in_file, channels);
        const std::unique_ptr<void, void (*)(void*)> owner(levels, stbi_image_free);
        if (levels == nullptr || source.ran_out || columns != width_ || rows != height_) {
            throw InputError("the image is damaged or cut short");
        }
        for (std::size_t row = 0; row < height(); ++row) {
            for (std::size_t column = 0; column < width(); ++column) {
                const std::size_t x = turn_.transpose ? row : column;
                const std::size_t y = turn_.transpose ? column : row;
                const auto* at =
                    levels + channels * ((turn_.mirror_y ? rows - 1 - y : y) * columns +
                                         (turn_.mirror_x ? columns - 1 - x : x));
                take(channels == 2 ? Pixel{at[0], at[0], at[0], at[1]}
                                   : Pixel{at[0], at[1], at[2], at[3]});
            }
        }
    }

    std::string bytes_;
    Orientation turn_;
    int width_ = 0; // as it is stored
    int height_ = 0;
    int channels_ = 0;
    int white_ = 0;
    std::size_t header_bytes_ = 0;
};

template <class Read> auto read_image(const std::filesystem::path& path, Read read) {
    std::string bytes = read_file(path, std::size_t{1} << 30);
    return with_context("cannot read " + path.string(),
                        [&] { return read(ImageFile(std::move(bytes))); });
}

} // namespace

DensityMap read_density(const std::filesystem::path& path) {
    return read_image(path, [](const ImageFile& image) {
        DensityMap map = {image.width(), image.height(), {}};
        const std::uint32_t white = image.white();
        image.decode(false, [&](const Pixel& pixel) {
            const std::uint32_t over_black = (pixel.grey() * pixel.alpha + white / 2) / white;
            map.levels.push_back((over_black * 65535 + white / 2) / white);
        });
        return map;
    });
}

Heightmap read_heightmap(const std::filesystem::path& path) {
    return read_image(path, [](const ImageFile& image) {
        Heightmap map = {image.width(), image.height(), {}, 0, 1.0 / image.white()};
        const std::size_t pixels = std::size_t{map.width} * map.height;
        const std::uint32_t most_tint = image.white() / 64; // what JPEG or dithering leaves in grey
        image.decode(true, [&](const Pixel& pixel) {
            map.levels.reserve(pixels); // no sooner than the file has borne its header out
            const auto [least, most] = std::minmax({pixel.red, pixel.green, pixel.blue});
            if (pixel.alpha == 0) {
                map.holes.resize(pixels);
                map.holes[map.levels.size()] = true;
            } else if (most - least > most_tint) {
                throw InputError("it is in colour, as a shaded map or Terrain-RGB is, and a "
                                 "heightmap must be grey; export the heights as a 16-bit grey PNG");
            }
            map.levels.push_back(static_cast<float>(pixel.grey()));
        });
        return map;
    });
}

} // namespace bluebench
