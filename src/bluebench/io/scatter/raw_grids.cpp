// Heightmaps with no header.

#include "bluebench/io/detail/bytes.hpp"
#include "bluebench/io/scatter/elevation.hpp"
#include "bluebench/messages/choice.hpp"
#include "bluebench/messages/values.hpp"

namespace bluebench::landscape {
namespace {

constexpr const char* seems_swapped =
    "it seems to have the high byte first; add byte_order = \"big\", or \"little\" if it has not, "
    "and pixels if it is not square";

/// How far the levels are from lying on planes, as a share of their range, once `reading` has been
/// applied to each.
template <class Reading> double roughness(const Heightmap& map, Reading reading) {
    constexpr std::size_t most_probes = 100000;
    const std::size_t stride = map.levels.size() / most_probes | 1;
    const auto at = [&](std::size_t pixel) -> double {
        return reading(static_cast<std::uint16_t>(map.levels[pixel]));
    };
    double bends = 0;
    Range levels = {max_coordinate, 0};
    for (std::size_t pixel = map.width; pixel + map.width < map.levels.size(); pixel += stride) {
        if (const std::size_t x = pixel % map.width; x > 0 && x + 1 < map.width) {
            bends += std::fabs(at(pixel - 1) - 2 * at(pixel) + at(pixel + 1)) +
                     std::fabs(at(pixel - map.width) - 2 * at(pixel) + at(pixel + map.width));
            for (const double level : {at(pixel - 1), at(pixel), at(pixel + 1),
                                       at(pixel - map.width), at(pixel + map.width)}) {
                levels = {std::min(levels.low, level), std::max(levels.high, level)};
            }
        }
    }
    return bends / std::max(levels.high - levels.low, 1.0);
}

/// A raw file does not say how it was saved, but ground that is misread is far rougher.
void refuse_if_misread(const Heightmap& map, bool order_is_known) {
    constexpr std::size_t least_pixels = 64; // fewer can be smoother by chance
    constexpr double far = 4;
    const double own = roughness(map, [](int level) { return level; });
    const auto is_far_smoother = [&](auto reading) {
        return map.levels.size() >= least_pixels && far * roughness(map, reading) < own;
    };
    if (!order_is_known &&
        is_far_smoother([](int level) { return level % 256 * 256 + level / 256; })) {
        throw InputError(seems_swapped);
    }
    if (is_far_smoother([](int level) { return level ^ 0x8000; })) {
        throw InputError("it seems to hold negative levels; save it from 0 to 65535, or as a "
                         "16-bit PNG");
    }
}

template <class Number> Heightmap read_raw(std::string_view bytes, RawLayout layout) {
    const double count = static_cast<double>(bytes.size()) / sizeof(Number);
    Point<2>& pixels = layout.pixels;
    const bool is_told = pixels != Point<2>{};
    if (!is_told) {
        pixels.fill(std::round(std::sqrt(count)));
    }
    const auto is_side = [](double side) { return side >= 1 && side == std::floor(side); };
    if (!is_side(pixels[0]) || !is_side(pixels[1]) || pixels[0] * pixels[1] != count) {
        throw InputError(concat("it has ", bytes.size(), " bytes, which is not ", sizeof(Number),
                                " for each pixel of ",
                                is_told ? concat(pixels[0], " x ", pixels[1])
                                        : "a square; add pixels = [width, height]"));
    }
    Heightmap map = {static_cast<std::uint32_t>(pixels[0]), static_cast<std::uint32_t>(pixels[1]),
                     std::vector<float>(bytes.size() / sizeof(Number))};
    for (std::size_t pixel = 0; pixel < map.levels.size(); ++pixel) {
        map.levels[pixel] = detail::number_at<Number>(&bytes[sizeof(Number) * pixel],
                                                      layout.order.value_or(std::endian::little));
    }
    return map;
}

/// The longitude and latitude of the south-west corner, from a name that has N36W085 in it.
std::optional<Point<2>> tile_corner(const std::string& name) {
    const auto has = [&](std::size_t from, std::size_t count, const char* letters) {
        return name.find_first_not_of(letters, from) >= from + count;
    };
    for (std::size_t at = 0; at + 7 <= name.size(); ++at) {
        if (has(at, 1, "ns") && has(at + 1, 2, "0123456789") && has(at + 3, 1, "ew") &&
            has(at + 4, 3, "0123456789")) {
            return Point<2>{parse_number(name.substr(at + 4, 3)) * (name[at + 3] == 'w' ? -1 : 1),
                            parse_number(name.substr(at + 1, 2)) * (name[at] == 's' ? -1 : 1)};
        }
    }
    return std::nullopt;
}

} // namespace

Heightmap read_r16(std::string_view bytes, const RawLayout& layout) {
    Heightmap map = read_raw<std::uint16_t>(bytes, layout);
    map.step = 1.0 / 65535;
    refuse_if_misread(map, layout.order.has_value());
    return map;
}

ElevationGrid read_r32(std::string_view bytes, const RawLayout& layout) {
    ElevationGrid grid = {read_raw<float>(bytes, layout)};
    // With its bytes swapped, a float's exponent comes from its last digits.
    const std::size_t absurd = std::ranges::count_if(grid.map.levels, [](float level) {
        const float size = std::fabs(level);
        return (size > 0 && size < 1e-30F) || (size > 1e7F && size < 1e30F);
    });
    if (!layout.order && absurd > grid.map.levels.size() / 10) {
        throw InputError(seems_swapped);
    }
    grid.mark_holes(std::nullopt);
    return grid;
}

ElevationGrid read_hgt(std::string_view bytes, std::string_view name) {
    if (bytes.size() != 2 * 1201 * 1201 && bytes.size() != 2 * 3601 * 3601) {
        throw InputError(concat("it has ", bytes.size(),
                                " bytes, so it is cut short, or is no SRTM tile of 1201 or 3601 "
                                "cells a side"));
    }
    ElevationGrid grid = {read_raw<std::int16_t>(bytes, {{}, std::endian::big})};
    grid.mark_holes(-32768);
    if (const auto corner = tile_corner(lower_case(name))) {
        grid.centres = {*corner, {(*corner)[0] + 1, (*corner)[1] + 1}};
        grid.unit = degree_of_arc;
    }
    return grid;
}

} // namespace bluebench::landscape
