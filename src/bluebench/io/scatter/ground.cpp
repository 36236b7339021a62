#include "bluebench/io/scatter/ground.hpp"

#include <optional>

namespace bluebench::landscape {
namespace {

/// At most `detail` of `count` lines, evenly spread, with the first and the last.
std::vector<std::size_t> lines_kept(std::size_t count, std::size_t detail) {
    std::vector<std::size_t> lines(std::min(count, detail));
    for (std::size_t line = 0; line < lines.size(); ++line) {
        lines[line] = line * (count - 1) / (lines.size() - 1);
    }
    return lines;
}

/// With y upwards.
std::size_t pixel_at(const Heightmap& map, std::size_t x, std::size_t y) {
    return (map.height - 1 - y) * map.width + x;
}

/// A pixel of some cell between these lines that is ground, if any is.
std::optional<std::size_t> ground_between(const Heightmap& map, std::size_t left, std::size_t right,
                                          std::size_t bottom, std::size_t top) {
    for (std::size_t y = bottom; y < top; ++y) {
        for (std::size_t x = left; x < right; ++x) {
            const std::size_t pixel = pixel_at(map, x, y);
            if (!map.is_hole(pixel) && !map.is_hole(pixel + 1) && !map.is_hole(pixel - map.width) &&
                !map.is_hole(pixel - map.width + 1)) {
                return pixel;
            }
        }
    }
    return std::nullopt;
}

} // namespace

GroundGrid::GroundGrid(const Ground& ground, std::uint32_t detail)
    : is_thinned_(std::max(ground.heightmap.width, ground.heightmap.height) > detail) {
    const Heightmap flat = {2, 2, {0, 0, 0, 0}};
    const Heightmap& map = ground.heightmap.levels.empty() ? flat : ground.heightmap;
    const std::array kept = {lines_kept(map.width, detail), lines_kept(map.height, detail)};
    for (const std::size_t axis : {0, 1}) {
        for (const std::size_t line : kept.at(axis)) {
            lines_.at(axis).push_back(ground.region.low[axis] + ground.region.side(axis) *
                                                                    static_cast<double>(line) /
                                                                    kept.at(axis).back());
        }
    }
    const auto& [columns, rows] = kept;
    const auto height_of = [&](std::size_t at) { return map.base + map.step * map.levels[at]; };
    std::vector<bool> holes;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < columns.size(); ++x) {
            const std::size_t pixel = pixel_at(map, columns[x], rows[y]);
            const auto corner = static_cast<std::uint32_t>(holes.size());
            holes.push_back(map.is_hole(pixel));
            mesh_.vertices.push_back({lines_[0][x], lines_[1][y], height_of(pixel)});
            if (x == 0 || y == 0) {
                continue;
            }
            // A wide cell stays if an instance could stand in it, so its corners need heights.
            const std::optional<std::size_t> inside =
                ground_between(map, columns[x - 1], columns[x], rows[y - 1], rows[y]);
            if (!inside) {
                continue;
            }
            const auto below = static_cast<std::uint32_t>(corner - columns.size());
            for (const std::uint32_t vertex : {below - 1, below, corner - 1, corner}) {
                if (holes[vertex]) {
                    mesh_.vertices[vertex][2] = height_of(*inside);
                }
            }
            mesh_.faces.push_back({below - 1, below, corner - 1});
            mesh_.faces.push_back({below, corner, corner - 1});
        }
    }
}

double GroundGrid::height_at(const Point<3>& place) const {
    std::array<std::size_t, 2> cell = {};
    Point<2> inside = {};
    for (const std::size_t axis : {0, 1}) {
        const std::vector<double>& lines = lines_.at(axis);
        const auto next = std::upper_bound(lines.begin() + 1, lines.end() - 1, place[axis]);
        cell.at(axis) = next - lines.begin() - 1;
        inside[axis] = (place[axis] - next[-1]) / (next[0] - next[-1]);
    }
    const auto z = [&](std::size_t x, std::size_t y) {
        return mesh_.vertices[(cell[1] + y) * lines_[0].size() + cell[0] + x][2];
    };
    const auto [x, y] = inside;
    return x + y > 1 ? z(1, 1) + (z(0, 1) - z(1, 1)) * (1 - x) + (z(1, 0) - z(1, 1)) * (1 - y)
                     : z(0, 0) + (z(1, 0) - z(0, 0)) * x + (z(0, 1) - z(0, 0)) * y;
}

} // namespace bluebench::landscape
