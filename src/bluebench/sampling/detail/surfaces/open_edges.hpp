#pragma once

// The edges at which a surface ends, or turns wholly black. Faces are joined wherever they touch,
// whether or not they share vertices.

#include "bluebench/sampling/detail/surfaces/box_tree.hpp"
#include "bluebench/sampling/detail/surfaces/surface.hpp"
#include "bluebench/sampling/detail/surfaces/whole_domain.hpp"

namespace bluebench {
namespace detail {

/// Side s of piece p has the number 3p + s, and runs from the flat face's corner s to the next.
struct FaceSide {
    Point<3> from;
    Point<3> along;   ///< Of length 1.
    Point<3> outward; ///< The same, in the plane of the face.
    double length;

    FaceSide(const Surface& surface, std::uint32_t number) {
        const std::array<Point<3>, 3> corners = surface.corners(number / 3);
        from = corners[number % 3];
        const Point<3> way = difference(corners[(number + 1) % 3], from);
        along = direction(way);
        outward = cross(along, surface.normal(number / 3));
        length = dot(way, along);
    }

    Point<3> at(double way) const { return moved(from, along, way); }

    double distance2_to(const Point<3>& point) const {
        return distance2(point, at(clamped(dot(difference(point, from), along), 0.0, length)));
    }
};

/// Whether the density is 0 all over a box. A texture's bound is loose, and halving tightens it.
inline bool is_black(const Surface& surface, std::uint32_t piece, const Box<2>& box,
                     int halvings = 6) {
    if (surface.most_density(piece, box) <= 0) {
        return true;
    }
    bool black = halvings > 0 && surface.has_black_pixels();
    if (black) {
        for_each_half(surface, piece, box, [&](const Box<2>& half) {
            black = black && is_black(surface, piece, half, halvings - 1);
        });
    }
    return black;
}

/// The sides, in order, whose two ends no other of these pieces has. The back of a two-sided face
/// is not another.
inline std::vector<std::uint32_t> unpaired_sides(const Surface& surface,
                                                 const std::vector<std::uint32_t>& pieces) {
    const std::vector<std::uint64_t> hashes = vertex_hashes(surface.mesh());
    const auto corner = [&](std::uint32_t side, std::uint32_t ahead) {
        const FlatFace& flat = surface.face(side / 3);
        return hashes[surface.mesh().faces[flat.face][(flat.first + side + ahead) % 3]];
    };
    std::vector<std::pair<std::uint64_t, std::uint32_t>> by_ends;
    by_ends.reserve(3 * pieces.size());
    for (const std::uint32_t piece : pieces) {
        for (std::uint32_t side = 3 * piece; side < 3 * piece + 3; ++side) {
            by_ends.emplace_back(corner(side, 0) + corner(side, 1), side);
        }
    }
    std::sort(by_ends.begin(), by_ends.end());

    std::vector<std::uint32_t> unpaired;
    for (auto next = by_ends.begin(); next != by_ends.end();) {
        const auto first = *next++;
        bool paired = false;
        for (; next != by_ends.end() && next->first == first.first; ++next) {
            paired = paired || corner(next->second, 2) != corner(first.second, 2);
        }
        if (!paired) {
            unpaired.push_back(first.second);
        }
    }
    std::sort(unpaired.begin(), unpaired.end());
    return unpaired;
}

/// Whether a piece carries the surface on from a point of a side, across at most a crack.
inline bool continues(const Surface& surface, std::uint32_t piece, const FaceSide& side,
                      const Point<3>& point, double crack) {
    const Projection<2> seen = surface.project(piece, point);
    if (seen.height2 > squared(crack) || seen.at[0] < -crack ||
        seen.at[0] > surface.face(piece).base + crack) {
        return false;
    }
    Point<3> to_centre = {};
    for (std::uint32_t number = 3 * piece; number < 3 * piece + 3; ++number) {
        const FaceSide border(surface, number);
        if (dot(difference(point, border.from), border.outward) > crack) {
            return false;
        }
        to_centre = moved(to_centre, difference(border.from, point), 1);
    }
    // The side's own face lies behind it, and so do slivers beside that one: within 27 degrees.
    const double rise = std::fabs(dot(to_centre, cross(side.along, side.outward)));
    return dot(to_centre, side.outward) > -2 * rise;
}

inline std::vector<FaceSide> open_edges(const Surface& surface) {
    std::vector<std::uint32_t> pieces;
    for (std::uint32_t piece = 0; piece < surface.pieces(); ++piece) {
        if (!is_black(surface, piece, surface.box(piece))) {
            pieces.push_back(piece);
        }
    }
    const std::vector<std::uint32_t> unpaired = unpaired_sides(surface, pieces);

    // An unpaired side is still closed at a T-junction, where it stands on another face, or where
    // rounding has parted the copies of a vertex.
    const BoxTree tree(unpaired.empty() ? 0 : pieces.size(),
                       [&](std::uint32_t number) { return surface.corners(pieces[number]); });
    std::vector<FaceSide> edges;
    for (const std::uint32_t number : unpaired) {
        const FaceSide side(surface, number);
        // The whole mesh is 1 long, so the first is about a hundred roundings of a float.
        const double crack = lesser(1e-5, side.length / 1000);
        const auto is_closed_at = [&](double share) {
            const Point<3> point = side.at(share * side.length);
            double reach2 = squared(crack);
            tree.for_each_near(point, reach2, [&](std::uint32_t nearby) {
                reach2 = continues(surface, pieces[nearby], side, point, crack) ? 0 : reach2;
            });
            return reach2 <= 0;
        };
        if (!is_closed_at(0.5) || !is_closed_at(0.1) || !is_closed_at(0.9)) {
            edges.push_back(side);
        }
    }
    // Long faces put the sides at their two ends next to each other.
    std::vector<Point<3>> middles;
    middles.reserve(edges.size());
    for (const FaceSide& edge : edges) {
        middles.push_back(edge.at(edge.length / 2));
    }
    std::vector<FaceSide> in_order;
    in_order.reserve(edges.size());
    for (const Entry<3>& entry : in_curve_order(PointView<3>(middles.data(), middles.size()))) {
        in_order.push_back(edges[entry.id]);
    }
    return in_order;
}

} // namespace detail
} // namespace bluebench
