#pragma once

#include "bluebench/sampling/detail/paged_array.hpp"
#include "bluebench/sampling/mesh.hpp"
#include "bluebench/sampling/random.hpp"

#include <algorithm>

namespace bluebench {
namespace detail {

/// Face i of a tetrahedron lies opposite corner i. These are its corners, anticlockwise as seen
/// from that one.
constexpr std::uint8_t face_corners[4][3] = {{1, 3, 2}, {0, 2, 3}, {0, 3, 1}, {0, 1, 2}};

/// The centre of the sphere through the origin and three more points, which run as a face does.
inline Point<3> circumcentre(const Point<3>& a, const Point<3>& b, const Point<3>& c) {
    const Point<3> across = cross(b, c);
    const Point<3> sum =
        moved(moved(scaled(across, dot(a, a)), cross(c, a), dot(b, b)), cross(a, b), dot(c, c));
    return scaled(sum, 0.5 / dot(a, across));
}

/// Tetrahedra that fill a first one and have the points for corners, by the insertion of Bowyer and
/// of Watson (both 1981). They are Delaunay's but for rounding. A cover holds with any tetrahedra,
/// so nothing here is exact: where rounding might fold one, the cavity grows instead.
class Tetrahedra {
public:
    explicit Tetrahedra(const std::array<Point<3>, 4>& corners)
        : points_(corners.begin(), corners.end()) {
        shape(create(), {{0, 1, 2, 3}}, none);
    }

    /// The squared radius of each one's sphere, rounded up, or 0 for a number that is free. The
    /// caller may lower them.
    std::vector<float>& bounds() { return bounds_; }

    std::array<Point<3>, 4> corners(std::uint32_t number) const {
        const std::array<std::uint32_t, 4>& own = all_[number].corners;
        return {{points_[own[0]], points_[own[1]], points_[own[2]], points_[own[3]]}};
    }

    void prefetch(std::uint32_t number) const { prefetch_line(&all_[number]); }
    void prefetch_corners(std::uint32_t number) const {
        for (const std::uint32_t corner : all_[number].corners) {
            prefetch_line(&points_[corner]);
        }
    }

    /// The point must lie well inside the first tetrahedron. It is quickest near the one numbered
    /// `hint`, or else near the last point.
    void insert(const Point<3>& point, std::uint32_t hint) {
        find_cavity(point, hint == none || all_[hint].radius2 < 0 ? last_made_ : hint);
        points_.push_back(point);
        fill_cavity();
    }

private:
    /// Face i of tetrahedron t is numbered 4t + i.
    using HalfFace = std::uint32_t;

    struct Tetrahedron {
        std::array<std::uint32_t, 4> corners;
        std::array<HalfFace, 4> twins; // `none` on the outside
        float centre[3];
        float radius2; // negative once it is in a cavity
    };

    /// A face on the rim of a cavity, as the new point sees it.
    struct RimFace {
        std::array<std::uint32_t, 3> corners;
        HalfFace outside;
    };

    struct OpenEdge {
        std::uint64_t ends;
        HalfFace face;
    };

    RimFace face_of(const Tetrahedron& own, std::uint32_t face) const {
        const std::uint8_t* const order = face_corners[face];
        return {{{own.corners[order[0]], own.corners[order[1]], own.corners[order[2]]}},
                own.twins[face]};
    }

    /// Whether a point is on a face's inner side, by more than rounding could feign.
    bool sees(const Point<3>& point, const RimFace& face) const {
        const Point<3> a = difference(points_[face.corners[0]], point);
        const Point<3> b = difference(points_[face.corners[1]], point);
        const Point<3> c = difference(points_[face.corners[2]], point);
        const double volume = dot(a, cross(c, b));
        return volume * std::fabs(volume) > 1e-18 * dot(a, a) * dot(b, b) * dot(c, c);
    }

    /// Crosses any face that has the point beyond it. A random choice among them ends any cycle.
    std::uint32_t locate(const Point<3>& point, std::uint32_t start) {
        for (std::uint32_t number = start;;) {
            const Tetrahedron& own = all_[number];
            std::array<Point<3>, 4> to = corners(number);
            for (Point<3>& corner : to) {
                corner = difference(corner, point);
            }
            const Point<3> first_two = cross(to[0], to[1]);
            const Point<3> last_two = cross(to[2], to[3]);
            const unsigned beyond =
                (dot(to[1], last_two) < 0 ? 1U : 0U) | (dot(to[0], last_two) > 0 ? 2U : 0U) |
                (dot(to[3], first_two) < 0 ? 4U : 0U) | (dot(to[2], first_two) > 0 ? 8U : 0U);
            // Rounding could keep it going round. Then the point is in the sphere, and that will
            // do.
            const auto turn = static_cast<unsigned>(walk_.bits() >> 56);
            if (beyond == 0 || (turn == 0 && holds(own, point))) {
                return number;
            }
            const auto face =
                (turn + static_cast<unsigned>(lowest_bit(beyond * 17 >> turn % 4))) % 4;
            number = own.twins[face] / 4;
        }
    }

    static bool holds(const Tetrahedron& own, const Point<3>& point) {
        return distance2(point, {{own.centre[0], own.centre[1], own.centre[2]}}) < own.radius2;
    }

    void take(std::uint32_t number) {
        Tetrahedron& own = all_[number];
        own.radius2 = -1;
        bounds_[number] = 0;
        free_.push_back(number);
        for (const HalfFace twin : own.twins) {
            prefetch(twin == none ? number : twin / 4);
        }
    }

    void find_cavity(const Point<3>& point, std::uint32_t start) {
        rim_.clear();
        std::size_t next = free_.size();
        take(locate(point, start));
        for (; next < free_.size(); ++next) {
            const Tetrahedron& own = all_[free_[next]];
            for (std::uint32_t face = 0; face < 4; ++face) {
                const HalfFace twin = own.twins[face];
                if (is_taken(twin)) {
                    continue;
                }
                const RimFace rim = face_of(own, face);
                if (twin != none && (holds(all_[twin / 4], point) || !sees(point, rim))) {
                    take(twin / 4);
                } else {
                    rim_.push_back(rim);
                }
            }
        }
        const auto is_inside = [&](const RimFace& face) { return is_taken(face.outside); };
        rim_.erase(std::remove_if(rim_.begin(), rim_.end(), is_inside), rim_.end());
    }

    bool is_taken(HalfFace face) const { return face != none && all_[face / 4].radius2 < 0; }

    /// Joins the last point to each face of the rim. Two that share an edge meet in a hash table.
    void fill_cavity() {
        int bits = 7;
        while (std::size_t{1} << bits < 6 * rim_.size()) {
            ++bits;
        }
        edges_.assign(std::size_t{1} << bits, {0, none});
        const auto apex = static_cast<std::uint32_t>(points_.size() - 1);
        for (const RimFace& rim : rim_) {
            const std::uint32_t number = last_made_ = create();
            shape(number, {{rim.corners[0], rim.corners[1], rim.corners[2], apex}}, rim.outside);
            for (std::uint32_t face = 0; face < 3; ++face) {
                const std::uint32_t a = rim.corners[(face + 1) % 3];
                const std::uint32_t b = rim.corners[(face + 2) % 3];
                const std::uint64_t ends = std::uint64_t{lesser(a, b)} << 32 | greater(a, b);
                auto slot = static_cast<std::size_t>(ends * 0x9E3779B97F4A7C15 >> (64 - bits));
                while (edges_[slot].ends != 0 && edges_[slot].ends != ends) {
                    slot = (slot + 1) & (edges_.size() - 1);
                }
                // The first of the two joins itself, which saves a branch.
                const HalfFace own = 4 * number + face;
                const HalfFace other = edges_[slot].face == none ? own : edges_[slot].face;
                edges_[slot] = {ends, own};
                twin_of(other) = own;
                twin_of(own) = other;
            }
        }
    }

    HalfFace& twin_of(HalfFace face) { return all_[face / 4].twins[face % 4]; }

    std::uint32_t create() {
        if (free_.empty()) {
            bounds_.push_back(0);
            return all_.add();
        }
        const std::uint32_t number = free_.back();
        free_.pop_back();
        return number;
    }

    /// Gives a tetrahedron its corners and sphere, and the neighbour opposite its last corner.
    void shape(std::uint32_t number, const std::array<std::uint32_t, 4>& corners, HalfFace base) {
        const Point<3>& apex = points_[corners[3]];
        const Point<3> way = circumcentre(difference(points_[corners[0]], apex),
                                          difference(points_[corners[1]], apex),
                                          difference(points_[corners[2]], apex));
        const auto centre = [&](std::size_t axis) {
            return static_cast<float>(apex[axis] + way[axis]);
        };
        const auto radius2 = static_cast<float>(dot(way, way));
        all_[number] = {
            corners, {{none, none, none, base}}, {centre(0), centre(1), centre(2)}, radius2};
        bounds_[number] = radius2 * (1 + 1e-5F);
        if (base != none) {
            twin_of(base) = 4 * number + 3;
        }
    }

    std::vector<Point<3>> points_;
    PagedArray<Tetrahedron> all_;
    std::vector<float> bounds_;
    std::vector<std::uint32_t> free_;
    std::uint32_t last_made_ = 0;
    Random walk_{0};
    // Kept only for their memory.
    std::vector<RimFace> rim_;
    std::vector<OpenEdge> edges_;
};

} // namespace detail
} // namespace bluebench
