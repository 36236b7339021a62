#pragma once

#include "bluebench/indexes/geometry.hpp"

#include <vector>

namespace bluebench {
namespace detail {
namespace scattering {

inline bool is_empty(const Box<2>& box) { return box.side(0) <= 0 || box.side(1) <= 0; }
inline double area_of(const Box<2>& box) { return is_empty(box) ? 0 : box.side(0) * box.side(1); }
inline double radius_of(const Box<2>& box) { return std::sqrt(distance2(box.low, box.high)) / 2; }
inline Point<2> on_map(const Point<3>& at) { return {{at[0], at[1]}}; }

inline Point<2> place_in(const Box<2>& box, double x = 0.5, double y = 0.5) {
    return {{box.low[0] + box.side(0) * x, box.low[1] + box.side(1) * y}};
}

/// Seen from above and without its high faces, so that boxes that touch share no point.
template <std::size_t D> bool holds(const Box<2>& box, const Point<D>& at) {
    return box.low[0] <= at[0] && at[0] < box.high[0] && box.low[1] <= at[1] && at[1] < box.high[1];
}

inline Box<2> widened(const Box<2>& box, double by) {
    return {{{box.low[0] - by, box.low[1] - by}}, {{box.high[0] + by, box.high[1] + by}}};
}

inline Box<2> overlap(const Box<2>& a, const Box<2>& b) {
    return {{{greater(a.low[0], b.low[0]), greater(a.low[1], b.low[1])}},
            {{lesser(a.high[0], b.high[0]), lesser(a.high[1], b.high[1])}}};
}

inline Box<2> box_around(const std::vector<Box<2>>& boxes) {
    Box<2> around = Box<2>::empty();
    for (const Box<2>& box : boxes) {
        around.include(box.low);
        around.include(box.high);
    }
    return around;
}

/// Across its longer side, with slack so that rounding does not choose for a square.
inline std::array<Box<2>, 2> halves_of(const Box<2>& box) {
    const std::size_t axis = box.side(1) > 1.001 * box.side(0) ? 1 : 0;
    std::array<Box<2>, 2> halves = {{box, box}};
    halves[0].high[axis] = halves[1].low[axis] = place_in(box)[axis];
    return halves;
}

/// Which of `count` equal slices of a box holds a value. What lies beyond is in the nearer end's.
inline std::size_t slice_of(const Box<2>& box, std::size_t axis, std::size_t count, double value) {
    const auto slices = static_cast<double>(count);
    const double slice = (value - box.low[axis]) * slices / greater(box.side(axis), 1e-100);
    return static_cast<std::size_t>(clamped(slice, 0.0, slices - 1));
}

} // namespace scattering
} // namespace detail
} // namespace bluebench
