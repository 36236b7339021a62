// libtiff decodes the cells. What the tags mean is in OGC's GeoTIFF standard, and GDAL adds two.

#include "bluebench/io/detail/bytes.hpp"
#include "bluebench/io/files.hpp"
#include "bluebench/io/scatter/elevation.hpp"
#include "bluebench/messages/choice.hpp"
#include "bluebench/messages/values.hpp"

#include <tiffio.h>

#include <cfloat>
#include <map>
#include <memory>
#include <span>

namespace bluebench::landscape {
namespace {

enum GeoTag : std::uint32_t {
    model_pixel_scale = 33550,
    model_tiepoint = 33922,
    model_transformation = 34264,
    geo_key_directory = 34735,
    geo_ascii_params = 34737,
    gdal_metadata = 42112,
    gdal_no_data = 42113,
};

enum GeoKey {
    model_type = 1024,
    raster_type = 1025,
    angular_units = 2054,
    projected_system = 3072,
    linear_units = 3076,
    vertical_system = 4096,
    vertical_units = 4099,
};

/// libtiff reports to one handler for the whole program.
std::string& first_tiff_error() {
    thread_local std::string error;
    return error;
}

void note_tiff_error(const char* /*module*/, const char* form, va_list values) {
    if (std::array<char, 200> text = {}; first_tiff_error().empty()) {
        std::vsnprintf(text.data(), text.size(), form, values);
        first_tiff_error() = text.data();
    }
}

/// A tag past the end of the file is only a warning to libtiff, but it may be the no-data mark.
void note_tiff_warning(const char* module, const char* form, va_list values) {
    if (std::string_view(form).starts_with("IO error")) {
        note_tiff_error(module, form, values);
    }
}

class TiffFile {
public:
    explicit TiffFile(const std::filesystem::path& path) {
        TIFFSetErrorHandler(note_tiff_error);
        TIFFSetWarningHandler(note_tiff_warning);
        first_tiff_error().clear();
        note_input(path);
        file_.reset(TIFFOpen(path.c_str(), "rm"));
        check(file_ != nullptr);
    }

    TIFF* get() const { return file_.get(); }

    static void check(bool worked) {
        if (!worked || !first_tiff_error().empty()) {
            throw InputError("it is damaged, cut short, or no TIFF: " + first_tiff_error());
        }
    }

    template <class Number = std::uint16_t> Number field(std::uint32_t tag) const {
        Number number = 0;
        TIFFGetFieldDefaulted(get(), tag, &number);
        return number;
    }

    /// A tag that libtiff does not know, which it hands over with a count of 32 bits.
    template <class Item> std::span<const Item> list(GeoTag tag, TIFFDataType type) const {
        const TIFFField* const found = TIFFFindField(get(), tag, type);
        std::uint32_t count = 0;
        const Item* items = nullptr;
        if (found != nullptr) {
            check(TIFFFieldReadCount(found) == TIFF_VARIABLE2);
            TIFFGetField(get(), tag, &count, &items);
        }
        return {items, count};
    }

    /// In lower case.
    std::string text(GeoTag tag) const {
        const std::span<const char> letters = list<char>(tag, TIFF_ASCII);
        return lower_case(std::string(letters.begin(), std::ranges::find(letters, '\0')));
    }

private:
    std::unique_ptr<TIFF, void (*)(TIFF*)> file_{nullptr, TIFFClose};
};

const detail::NumberType& cell_type(const TiffFile& tiff) {
    const int format = tiff.field(TIFFTAG_SAMPLEFORMAT);
    const int bits = tiff.field(TIFFTAG_BITSPERSAMPLE);
    const char* const letter = format == SAMPLEFORMAT_UINT     ? "u"
                               : format == SAMPLEFORMAT_INT    ? "i"
                               : format == SAMPLEFORMAT_IEEEFP ? "f"
                                                               : "";
    const detail::NumberType* const type = detail::find_number_type(concat(letter, bits / 8.0));
    if (tiff.field(TIFFTAG_SAMPLESPERPIXEL) != 1 ||
        tiff.field(TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_MINISBLACK) {
        throw InputError(
            "it has colours, alpha or several bands, and a heightmap has one; keep the "
            "first: gdalwarp -ot Float32 -dstnodata -9999 FILE all.tif, and then "
            "gdal_translate -b 1 -colorinterp gray all.tif out.tif");
    }
    if (type == nullptr || tiff.field(TIFFTAG_ORIENTATION) != ORIENTATION_TOPLEFT) {
        throw InputError("its kind of number or its order of rows is not supported; convert it: "
                         "gdal_translate -ot Float32 -co NBITS=32 FILE out.tif");
    }
    return *type;
}

/// A strip is read as a tile of the full width. GDAL may leave out those that hold only `blank`.
void read_cells(const TiffFile& tiff, const detail::NumberType& type, float blank, Heightmap& map) {
    const bool is_tiled = TIFFIsTiled(tiff.get()) != 0;
    const std::size_t across = is_tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : map.width;
    const std::size_t down =
        is_tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                 : std::min(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), map.height);
    TiffFile::check(std::min(across, down) > 0 && std::max(across, down) <= max_grid_side);
    const std::size_t size = across * down * type.size;
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);
    const auto decode = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    std::uint32_t tile = 0;
    for (std::size_t top = 0; top < map.height; top += down) {
        const std::size_t rows = std::min(down, map.height - top);
        for (std::size_t left = 0; left < map.width; left += across, ++tile) {
            const bool is_stored = TIFFGetStrileByteCount(tiff.get(), tile) > 0;
            TiffFile::check(!is_stored || decode(tiff.get(), tile, bytes.get(), size) >=
                                              static_cast<tmsize_t>(across * rows * type.size));
            map.levels.resize((top + rows) * map.width, blank); // once the file bears it out
            for (std::size_t y = 0; y < rows && is_stored; ++y) {
                for (std::size_t x = 0; x < std::min(across, map.width - left); ++x) {
                    map.levels[(top + y) * map.width + left + x] = std::clamp<double>(
                        type.read(&bytes[(y * across + x) * type.size], std::endian::native),
                        -FLT_MAX, FLT_MAX);
                }
            }
        }
    }
}

/// Those whose value is a code. A key that is absent gives 0.
std::map<int, int> geo_keys(const TiffFile& tiff) {
    const auto numbers = tiff.list<std::uint16_t>(geo_key_directory, TIFF_SHORT);
    std::map<int, int> keys;
    for (std::size_t at = 4; at + 4 <= numbers.size(); at += 4) {
        keys[numbers[at]] = numbers[at + 1] == 0 ? numbers[at + 3] : 0;
    }
    return keys;
}

void read_place(const TiffFile& tiff, std::map<int, int> keys, ElevationGrid& grid) {
    constexpr int pixel_is_point = 2;
    const auto scale = tiff.list<double>(model_pixel_scale, TIFF_DOUBLE);
    const auto tie = tiff.list<double>(model_tiepoint, TIFF_DOUBLE);
    const auto matrix = tiff.list<double>(model_transformation, TIFF_DOUBLE);
    Point<2> start = {};
    Point<2> step = {}; // from a column or a row to the next
    if (scale.size() >= 2 && tie.size() >= 6) {
        step = {scale[0], -scale[1]};
        start = {tie[3] - tie[0] * step[0], tie[4] - tie[1] * step[1]};
        if (scale.size() > 2 && scale[2] > 0 && keys[vertical_system] != 0) { // as GDAL reads it
            grid.map.step = scale[2];
            grid.map.base = tie[5] - tie[2] * scale[2];
        }
    } else if (matrix.size() == 16) {
        step = matrix[1] == 0 && matrix[4] == 0 ? Point<2>{matrix[0], matrix[5]} : Point<2>{};
        start = {matrix[3], matrix[7]};
    } else {
        return;
    }
    if (!(step[0] > 0 && step[1] < 0 && is_legal(step) && is_legal(start))) {
        throw InputError("its north is not up; turn it: gdalwarp -r bilinear -dstnodata -9999 FILE "
                         "out.tif");
    }
    const double to_centre = keys[raster_type] == pixel_is_point ? 0 : 0.5;
    const double west = start[0] + to_centre * step[0];
    const double north = start[1] + to_centre * step[1];
    grid.centres = {{west, north + (grid.map.height - 1) * step[1]},
                    {west + (grid.map.width - 1) * step[0], north}};
}

/// By its EPSG code, or by that of a vertical datum of the United States that implies it.
std::optional<double> unit_of_code(int code) {
    const std::map<int, double> units = {{9001, 1},
                                         {9002, international_foot},
                                         {9003, us_survey_foot},
                                         {5703, 1},
                                         {8228, international_foot},
                                         {6360, us_survey_foot},
                                         {5702, us_survey_foot}};
    return units.contains(code) ? std::optional(units.at(code)) : std::nullopt;
}

void read_units(const TiffFile& tiff, std::map<int, int> keys, ElevationGrid& grid) {
    constexpr int geographic = 2;
    constexpr int degrees = 9102;
    constexpr int web_mercator = 3857;
    const int system = keys[projected_system];
    const std::string names = tiff.text(geo_ascii_params);
    const std::string name = names.substr(0, names.find(" + ")); // without the vertical datum's
    const auto is_named = [&](const char* word) { return name.find(word) != name.npos; };
    grid.read_system_name(names);
    grid.is_web_mercator = grid.is_web_mercator || system == web_mercator;
    grid.height_unit = unit_of_code(keys[keys[vertical_units] ? vertical_units : vertical_system]);
    if (keys[model_type] == geographic) {
        if (keys[angular_units] == 0 || keys[angular_units] == degrees) {
            grid.unit = degree_of_arc;
        }
    } else if (keys[linear_units] != 0) {
        grid.unit = unit_of_code(keys[linear_units]);
    } else if (system == 0) {
        grid.assume_unit();
    } else if (is_named("(ftus)") || is_named("(ft)")) {
        // GeoTIFF 1.1 leaves the unit to the system's code, and EPSG's names mark those in feet.
        grid.unit = is_named("(ft)") ? international_foot : us_survey_foot;
    } else if (!name.empty() || grid.is_web_mercator || system / 100 == 326 ||
               system / 100 == 327) {
        grid.unit = 1; // the two hundreds of codes are those of UTM
    }
}

/// GDAL keeps a band's scale, offset and unit in a tag, as in <Item role="scale">0.1</Item>. A file
/// beside the TIFF overrules that, as in <Scale>0.1</Scale>, and may hold the no-data mark too.
class BandMetadata {
public:
    BandMetadata(const TiffFile& tiff, std::filesystem::path path)
        : tag_(tiff.text(gdal_metadata)) {
        constexpr std::size_t most_bytes = 64 << 20;
        if (std::error_code unknown; std::filesystem::exists(path += ".aux.xml", unknown)) {
            beside_ = lower_case(read_file(path, most_bytes));
        }
    }

    /// Empty if neither has it.
    std::string item(const char* name) const {
        const std::string overruling = text_after(beside_, concat('<', name));
        return overruling.empty() ? text_after(tag_, concat("role=\"", name, '"')) : overruling;
    }

private:
    static std::string text_after(const std::string& xml, const std::string& mark) {
        const std::size_t start = xml.find('>', xml.find(mark));
        return start == xml.npos ? "" : xml.substr(start + 1, xml.find('<', start) - start - 1);
    }

    std::string tag_;
    std::string beside_;
};

void read_band_scale(const BandMetadata& band, ElevationGrid& grid) {
    const std::string scale = band.item("scale");
    const std::string offset = band.item("offset");
    const std::string unit = band.item("unittype");
    grid.map.step = scale.empty() ? grid.map.step : parse_number(scale);
    grid.map.base = offset.empty() ? grid.map.base : parse_number(offset);
    for (const auto& [symbol, word, metres] : {std::tuple{"m", "met", 1.0},
                                               {"dm", "decimet", 0.1},
                                               {"cm", "centimet", 0.01},
                                               {"mm", "millimet", 0.001}}) {
        if (unit == symbol || unit.starts_with(word)) {
            grid.height_unit = metres;
        }
    }
    if (unit.find("ft") != unit.npos || unit.find("foot") != unit.npos || unit == "feet") {
        grid.height_unit = unit.find("us") != unit.npos ? us_survey_foot : international_foot;
    }
}

} // namespace

ElevationGrid read_tiff(const std::filesystem::path& path) {
    const TiffFile tiff(path);
    ElevationGrid grid = ElevationGrid::sized(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                                              tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    const detail::NumberType& type = cell_type(tiff);
    grid.white = type.code == "u1" ? 255 : type.code == "u2" ? 65535 : 1;

    const BandMetadata band(tiff, path);
    std::string mark = band.item("nodatavalue");
    mark = mark.empty() ? split(tiff.text(gdal_no_data), ' ').back() : mark;
    std::optional<double> no_data;
    if (!mark.empty()) {
        const double number = std::strtod(mark.c_str(), nullptr); // which also takes nan and inf
        no_data = std::fabs(number) <= FLT_MAX ? number : NAN;
    }
    read_cells(tiff, type, no_data.value_or(0), grid.map);
    grid.mark_holes(no_data);

    read_place(tiff, geo_keys(tiff), grid);
    read_units(tiff, geo_keys(tiff), grid);
    read_band_scale(band, grid);

    while (TIFFReadDirectory(tiff.get()) != 0) { // overviews, or a mask
        if ((tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_MASK) != 0) {
            throw InputError("it marks its missing cells by a mask; give them a value: gdalwarp "
                             "-ot Float32 -dstnodata -9999 FILE out.tif");
        }
    }
    TiffFile::check(true);
    return grid;
}

} // namespace bluebench::landscape
