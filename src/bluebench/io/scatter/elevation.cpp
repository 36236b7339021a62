#include "bluebench/io/scatter/elevation.hpp"

#include "bluebench/messages/errors.hpp"
#include "bluebench/messages/text.hpp"

#include <numbers>

namespace bluebench::landscape {
namespace {

// The WGS 84 ellipsoid.
constexpr double equator_radius = 6378137;
constexpr double eccentricity_squared = 0.00669437999014;

constexpr double radians_in_a_degree = std::numbers::pi / 180;

/// The metres in a radian eastwards, and in one northwards.
Point<2> radian_lengths(double latitude) {
    const double sine = std::sin(latitude);
    const double flattening = 1 - eccentricity_squared * sine * sine;
    const double across = equator_radius / std::sqrt(flattening);
    return {across * std::cos(latitude), across * (1 - eccentricity_squared) / flattening};
}

/// The true size of a grid in degrees or in Web Mercator, by the scale at its middle. It is refused
/// if the scale at an edge is far from that.
Point<2> size_on_the_earth(const Box<2>& box, bool is_web_mercator) {
    constexpr double most_stretch = 0.03;
    const double to_radians = is_web_mercator ? 1 / equator_radius : radians_in_a_degree;
    const auto latitude = [&](double y) {
        return is_web_mercator ? std::atan(std::sinh(y * to_radians)) : y * to_radians;
    };
    const Range latitudes = {latitude(box.low[1]), latitude(box.high[1])};
    if (std::max(-latitudes.low, latitudes.high) > 91 * radians_in_a_degree) {
        throw InputError("its latitudes pass the poles, so its unit is not the degree");
    }
    const Point<2> lengths = radian_lengths(latitudes.at(0.5));
    for (const double edge : {latitudes.low, latitudes.high}) {
        if (!(std::fabs(radian_lengths(edge)[0] / lengths[0] - 1) <= most_stretch)) {
            const double east = (box.low[0] + box.side(0) / 2) * to_radians / radians_in_a_degree;
            const long zone = std::lround(std::fmod(std::fabs(std::floor(east / 6) + 30), 60)) + 1;
            throw InputError(concat("it spans too many latitudes to be laid flat; reproject it: "
                                    "gdalwarp -t_srs EPSG:",
                                    (latitudes.at(0.5) < 0 ? 32700 : 32600) + zone,
                                    " -r bilinear -dstnodata -9999 FILE out.tif"));
        }
    }
    return {box.side(0) * to_radians * lengths[0], (latitudes.high - latitudes.low) * lengths[1]};
}

Box<2> region_of(const ElevationGrid& grid, const GridKeys& keys) {
    if (!keys.size && !grid.centres) {
        throw InputError("the file does not give its size; add size = [x, y], in metres");
    }
    if (!keys.size && !grid.unit) {
        throw InputError("the file does not make its unit clear; add unit = \"metre\", \"foot\", "
                         "\"us-foot\" or \"degree\"");
    }
    Point<2> origin = {};
    Point<2> size = keys.size.value_or(Point<2>{});
    if (grid.centres && grid.unit) {
        const Box<2>& box = *grid.centres;
        const double unit = *grid.unit;
        if (unit == degree_of_arc || grid.is_web_mercator) {
            size = keys.size ? size : size_on_the_earth(box, unit != degree_of_arc);
        } else {
            origin = {box.low[0] * unit, box.low[1] * unit};
            size = keys.size ? size : Point<2>{box.side(0) * unit, box.side(1) * unit};
        }
    }
    origin = keys.origin.value_or(origin);
    return {origin, {origin[0] + size[0], origin[1] + size[1]}};
}

void scale_heights(ElevationGrid& grid, const GridKeys& keys) {
    Heightmap& map = grid.map;
    const auto [lowest, highest] = std::ranges::minmax(map.levels);
    const bool may_be_levels = lowest >= 0 && highest <= grid.white;
    if (keys.height) {
        if (!may_be_levels) {
            throw InputError(concat("it holds the heights themselves, from ", lowest, " to ",
                                    highest, ", and not levels of grey; leave out `height`"));
        }
        map.base = keys.height->low;
        map.step = (keys.height->high - keys.height->low) / grid.white;
        return;
    }
    if (may_be_levels && !grid.centres) {
        throw InputError(concat("it holds levels from 0 to ", grid.white,
                                "; add height = [black, white], in metres"));
    }
    if (!grid.height_unit && grid.unit > 0.0 && grid.unit != 1.0) {
        throw InputError("its x and y are not in metres, and it gives no unit for its heights; add "
                         "height_unit = \"metre\", \"foot\" or \"us-foot\"");
    }
    map.base *= grid.height_unit.value_or(1);
    map.step *= grid.height_unit.value_or(1);
    if (grid.holds_depths) {
        map.base = -map.base;
        std::ranges::transform(map.levels, map.levels.begin(), std::negate());
    }
}

} // namespace

ElevationGrid ElevationGrid::sized(double width, double height) {
    for (const double side : {width, height}) {
        if (!(side >= 2 && side <= max_grid_side && side == std::floor(side))) {
            throw InputError(concat("it has ", width, " x ", height,
                                    " cells, and a side must have from 2 to ", max_grid_side));
        }
    }
    return {{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}};
}

void ElevationGrid::mark_holes(std::optional<double> no_data) {
    constexpr float no_height = 1e30F; // the largest float is a mark too, however it was rounded
    const bool is_named = no_data.has_value();
    const float mark = is_named && std::fabs(*no_data) < no_height ? *no_data : NAN;
    float lowest = no_height;
    for (std::size_t cell = 0; cell < map.levels.size(); ++cell) {
        const float level = map.levels[cell];
        if (!(std::fabs(level) < no_height) || level == mark ||
            (!is_named && (level == -9999 || level == -32767 || level == -32768))) {
            map.holes.resize(map.levels.size());
            map.holes[cell] = true;
        } else {
            lowest = std::min(lowest, level);
        }
    }
    if (lowest == no_height) {
        throw InputError("none of its cells has data");
    }
    for (std::size_t cell = 0; cell < map.holes.size(); ++cell) {
        map.levels[cell] = map.holes[cell] ? lowest : map.levels[cell];
    }
}

void ElevationGrid::assume_unit() {
    constexpr double coarsest_in_degrees = 0.1;
    const Box<2> earth = {{-181, -91}, {361, 91}};
    if (centres && !(earth.contains(centres->low) && earth.contains(centres->high) &&
                     centres->side(0) / (map.width - 1) < coarsest_in_degrees)) {
        unit = 1;
    }
}

void ElevationGrid::read_system_name(std::string_view name) {
    const auto has = [&](const char* word) { return name.find(word) != name.npos; };
    is_web_mercator = has("mercator_auxiliary_sphere") || has("pseudo-mercator");
    holds_depths = has(" depth") || has("_depth");
}

Ground ground_of(ElevationGrid grid, const GridKeys& keys) {
    grid.unit = keys.unit ? keys.unit : grid.unit;
    grid.height_unit = keys.height_unit ? keys.height_unit : grid.height_unit;
    const Box<2> region = region_of(grid, keys);
    scale_heights(grid, keys);
    return {region, std::move(grid.map)};
}

} // namespace bluebench::landscape
