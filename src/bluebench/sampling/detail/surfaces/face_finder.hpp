#pragma once

#include "bluebench/sampling/detail/surfaces/open_edges.hpp"

namespace bluebench {
namespace detail {

/// Finds the piece of a surface that a point stands on.
class FaceFinder {
public:
    explicit FaceFinder(const Surface& surface)
        : surface_(surface),
          tree_(surface.pieces(), [&](std::uint32_t piece) { return surface.corners(piece); }) {}

    /// `none` if no piece is within reach.
    std::uint32_t nearest(const Point<3>& point, double reach) const {
        std::uint32_t found = none;
        double least2 = squared(reach);
        tree_.for_each_near(point, least2, [&](std::uint32_t piece) {
            const Projection<2> seen = surface_.project(piece, point);
            if (seen.height2 >= least2) {
                return;
            }
            double apart2 = surface_.holds({piece, seen.at}) ? seen.height2 : unbounded;
            for (std::uint32_t side = 3 * piece; side < 3 * piece + 3; ++side) {
                apart2 = lesser(apart2, FaceSide(surface_, side).distance2_to(point));
            }
            found = apart2 < least2 ? piece : found;
            least2 = lesser(apart2, least2);
        });
        return found;
    }

private:
    const Surface& surface_;
    BoxTree tree_;
};

} // namespace detail
} // namespace bluebench
