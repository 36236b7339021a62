#pragma once

// Elevation grids as terrain tools and surveyors save them (docs/scatter.md). Every function throws
// InputError. Only the reader of TIFF uses a library or opens a file.

#include "bluebench/placement/landscape.hpp"

#include <bit>
#include <filesystem>
#include <optional>
#include <string_view>

namespace bluebench::landscape {

/// A unit is its length in metres. An arc of a degree has none, so it has this in its place.
constexpr double degree_of_arc = -1;
constexpr double international_foot = 0.3048;
constexpr double us_survey_foot = 1200.0 / 3937;

constexpr std::uint32_t max_grid_side = 16384;

/// What a file says, in its own units.
struct ElevationGrid {
    Heightmap map;    ///< A cell with no data is a hole.
    double white = 1; ///< The level that stands for the top of a recipe's `height`.
    /// The centres of its corner cells, if the file has a place on the earth.
    std::optional<Box<2>> centres = {};
    std::optional<double> unit = {}; ///< Of x and y. None if the file leaves it in doubt.
    std::optional<double> height_unit = {};
    bool is_web_mercator = false;
    bool holds_depths = false; ///< Its numbers grow downwards, as a sea chart's do.

    /// Throws unless each side has from 2 to `max_grid_side` cells.
    static ElevationGrid sized(double width, double height);
    /// Makes holes of the cells that hold NaN or the file's mark for no data. If it names none,
    /// the customary marks count: -9999, -32767 and -32768.
    void mark_holes(std::optional<double> no_data);
    /// For a file with no coordinate system: metres, unless its numbers could well be degrees.
    void assume_unit();
    /// Takes what the lower-case name of its coordinate system tells, in EPSG's or Esri's words.
    void read_system_name(std::string_view name);
};

/// What a recipe says besides. It overrules the file.
struct GridKeys {
    std::optional<Point<2>> size;
    std::optional<Point<2>> origin;
    std::optional<Range> height;
    std::optional<double> unit;
    std::optional<double> height_unit;
};

/// In metres. A grid in degrees starts at (0, 0).
Ground ground_of(ElevationGrid grid, const GridKeys& keys);

/// How a file with no header is laid out. It is square unless `pixels` says otherwise. With no
/// `order`, the low byte is first, and a file that plainly has it otherwise is refused.
struct RawLayout {
    Point<2> pixels;
    std::optional<std::endian> order;
};

/// Unsigned levels of 16 bits. Black is at z = 0 and white at 1.
Heightmap read_r16(std::string_view bytes, const RawLayout& layout);
/// Floats of 32 bits.
ElevationGrid read_r32(std::string_view bytes, const RawLayout& layout);
/// An SRTM tile, whose `name` gives its place, as in N36W085.hgt.
ElevationGrid read_hgt(std::string_view bytes, std::string_view name);
/// Esri's ASCII grid. `projection` is the text of its .prj file, or empty.
ElevationGrid read_esri_grid(std::string_view text, std::string_view projection);
/// A GeoTIFF, or a plain grey TIFF.
ElevationGrid read_tiff(const std::filesystem::path& path);

} // namespace bluebench::landscape
