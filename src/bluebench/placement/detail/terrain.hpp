#pragma once

#include "bluebench/placement/detail/boxes.hpp"
#include "bluebench/placement/detail/rises.hpp"
#include "bluebench/placement/detail/row_test.hpp"
#include "bluebench/placement/scattered.hpp"

namespace bluebench {
namespace detail {
namespace scattering {

/// The range of a normal's z that a range of slopes allows.
inline Range upness_of(Range slope) {
    // A wall counts as 90 degrees, though its corners were rounded to floats.
    return {std::cos(slope.high * ScatterInstance::degree) - (slope.high == 90 ? 1e-6 : 1e-14),
            std::cos(slope.low * ScatterInstance::degree) + 1e-14};
}

/// The ground under a map: flat, traced, or a heightmap's triangles.
class Terrain {
public:
    explicit Terrain(const Ground& ground)
        : ground_(ground), map_(ground.heightmap),
          per_unit_{{(map_.width - 1.0) / greater(ground.region.side(0), 1e-100),
                     (map_.height - 1.0) / greater(ground.region.side(1), 1e-100)}},
          rises_(map_, per_unit_) {}

    /// Sets a point's z and normal. False if there is no ground. Past the border, the ground is as
    /// at the border. A point on a mesh stays as it is.
    bool settle(GroundPoint& point) const {
        const Point<2> at = overlap({on_map(point.position), {}}, ground_.region).low;
        if (ground_.trace) {
            GroundPoint traced = {};
            const bool found = ground_.trace(overlap({{}, at}, ground_.region).high, traced);
            point = {{{point.position[0], point.position[1], traced.position[2]}},
                     direction(traced.normal)};
            return found;
        }
        if (map_.levels.empty()) {
            return true;
        }
        const Cell cell = cell_at(at);
        const Point<2> inside = within(cell, at);
        const bool is_upper = inside[0] + inside[1] > 1;
        point.position[2] = height_of(cell, is_upper, inside);
        point.normal = normal_of(cell, is_upper);
        return !has_hole(cell);
    }

    void prefetch(const Point<3>& at) const {
        for (std::size_t row = 0; row < 2 && !map_.levels.empty(); ++row) {
            prefetch_line(&map_.levels[top_left(cell_at(on_map(at))) + row * map_.width]);
        }
    }

    /// False if plainly no place in the box is ground within both ranges.
    bool may_suit(const Box<2>& box, Range height, Range upness) const {
        if (map_.levels.empty()) {
            return ground_.trace || (height.contains(0) && upness.contains(1));
        }
        const Cell low = cell_at(box.low);
        const Cell high = cell_at(box.high);
        // The slope of a terrace is slow to measure, so it is left to smaller boxes.
        const bool is_slow =
            rises_.has_terraces() && (high[0] - low[0]) * (high[1] - low[1]) > 4096;
        const auto suits = [&](const Cell& cell) {
            const Box<2> part = {within(cell, box.low), within(cell, box.high)};
            const auto triangle_suits = [&](bool is_upper) {
                const auto z = [&](double x, double y) {
                    return height_of(cell, is_upper, place_in(part, x, y));
                };
                const auto ends = std::minmax({z(0, 0), z(0, 1), z(1, 0), z(1, 1)});
                return ends.first <= height.high && ends.second >= height.low &&
                       (is_slow || upness.contains(normal_of(cell, is_upper)[2]));
            };
            return !has_hole(cell) && ((part.low[0] + part.low[1] <= 1 && triangle_suits(false)) ||
                                       (part.high[0] + part.high[1] > 1 && triangle_suits(true)));
        };
        const RowTest rows(map_, per_unit_, height, rises_.has_terraces() ? Range{-1, 1} : upness);
        for (Cell cell = low; cell[1] <= high[1]; ++cell[1]) {
            cell[0] = low[0];
            if (!rows.may_suit(top_left(cell), high[0] - low[0] + 1)) {
                continue;
            }
            for (; cell[0] <= high[0]; ++cell[0]) {
                if (suits(cell)) {
                    return true;
                }
            }
        }
        return false;
    }

private:
    using Cell = std::array<std::size_t, 2>; // from the lowest x and y

    Cell cell_at(const Point<2>& at) const {
        return {{slice_of(ground_.region, 0, map_.width - 1, at[0]),
                 slice_of(ground_.region, 1, map_.height - 1, at[1])}};
    }

    /// The cell's nearest place, from 0 to 1 along each axis.
    Point<2> within(const Cell& cell, Point<2> at) const {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const double cells = (at[axis] - ground_.region.low[axis]) * per_unit_[axis];
            at[axis] = clamped(cells - static_cast<double>(cell[axis]), 0.0, 1.0);
        }
        return at;
    }

    std::size_t top_left(const Cell& cell) const {
        return (map_.height - 2 - cell[1]) * map_.width + cell[0];
    }

    bool has_hole(const Cell& cell) const {
        const std::size_t top = top_left(cell);
        return map_.is_hole(top) || map_.is_hole(top + 1) || map_.is_hole(top + map_.width) ||
               map_.is_hole(top + map_.width + 1);
    }

    /// On the plane of a triangle, whose right angle is at the cell's lowest corner or its highest.
    double height_of(const Cell& cell, bool is_upper, const Point<2>& at) const {
        const float* top = &map_.levels[top_left(cell)];
        const double corner = top[is_upper ? 1 : map_.width];
        const double left = top[0] - corner;
        const double right = top[map_.width + 1] - corner;
        const double rise =
            is_upper ? left * (1 - at[0]) + right * (1 - at[1]) : right * at[0] + left * at[1];
        return map_.base + map_.step * (corner + rise);
    }

    Point<3> normal_of(const Cell& cell, bool is_upper) const {
        const std::size_t top = map_.height - 2 - cell[1];
        const double right = rises_.rightwards(cell[0], is_upper ? top : top + 1) * per_unit_[0];
        const double down = rises_.downwards(is_upper ? cell[0] + 1 : cell[0], top) * per_unit_[1];
        const Point<3> normal = {{-right * map_.step, down * map_.step, 1}};
        return scaled(normal, 1 / std::sqrt(dot(normal, normal)));
    }

    const Ground& ground_;
    const Heightmap& map_;
    Point<2> per_unit_; // cells along x and y
    Rises rises_;
};

} // namespace scattering
} // namespace detail
} // namespace bluebench
