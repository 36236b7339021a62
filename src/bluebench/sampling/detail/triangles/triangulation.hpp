#pragma once

#include "bluebench/sampling/detail/paged_array.hpp"
#include "bluebench/sampling/detail/triangles/predicates.hpp"

#include <vector>

namespace bluebench {
namespace detail {

/// Side i of triangle t is numbered 4t + i, and runs from corner i to the next.
using HalfEdge = std::uint32_t;

struct Triangle {
    Vec2 corners[3];   // anticlockwise and unwrapped, so some may lie past the torus's edge
    HalfEdge twins[3]; // the same sides, as the neighbours number them
    float bound;       // for the cover to set
};

/// The triangles whose circumcircles hold a site. The point nearest to the site is on their rim.
struct Cavity {
    struct Edge {
        Vec2 from; // as seen from the site; it ends where the next edge starts
        HalfEdge outside;
    };

    Vec2 site = {};
    Vec2 nearest = {};                    // as seen from the site
    std::int64_t reach2 = 0;              // to the farthest corner of the rim
    std::vector<std::uint32_t> triangles; // the first holds the site
    std::vector<Edge> rim;                // anticlockwise
};

/// The Delaunay triangulation of points on a torus, from the first point on. A triangle may have
/// several images of one point as its corners. Points on one circle keep whichever triangles they
/// have. A triangle's number is reused nearby when it is replaced.
class Triangulation {
public:
    /// Each period must be from 1 to 2^24.
    Triangulation(Vec2 period, Vec2 first) : period_(period) {
        const Vec2 right = first + Vec2{period.x, 0};
        const Vec2 above = first + Vec2{0, period.y};
        triangles_.add({{first, right, first + period}, {5, 6, 4}, 0});
        triangles_.add({{first, first + period, above}, {2, 0, 1}, 0});
    }

    std::uint32_t size() const { return triangles_.size(); }
    Vec2 period() const { return period_; }

    const Triangle& operator[](std::uint32_t number) const { return triangles_[number]; }
    template <class Visit> void for_each(Visit visit) { triangles_.for_each(visit); }

    /// The same place, from 0 up to the period.
    Vec2 fold(Vec2 place) const { return {fold(place.x, period_.x), fold(place.y, period_.y)}; }

    /// Finds the cavity of a folded site, by a walk that is short if triangle `start` is near it.
    void find_cavity(Vec2 site, std::uint32_t start, Cavity& cavity) {
        Vec2 image = site;
        const std::uint32_t home = walk(start, image);
        cavity.site = site;
        cavity.triangles.assign(1, home);
        cavity.rim.clear();
        // Depth first, so that the rim comes out in order.
        const Triangle& first = at(home);
        Cavity::Edge edge = {first.corners[0] - image, first.twins[0]};
        Vec2 to = first.corners[1] - image;
        Vec2 nearest = edge.from;
        std::int64_t least = length2(nearest);
        std::int64_t most = least;
        waiting_.push_back({edge.from, first.twins[2]});
        waiting_.push_back({first.corners[2] - image, first.twins[1]});
        for (;;) {
            const Triangle& beyond = at(edge.outside / 4);
            const unsigned side = edge.outside % 4;
            const Vec2 apex = beyond.corners[before(side)] - beyond.corners[side] + to;
            if (circle_holds_origin(to, edge.from, apex)) {
                cavity.triangles.push_back(edge.outside / 4);
                waiting_.push_back({to, beyond.twins[before(side)]});
                prefetch(waiting_.back().outside / 4);
                edge.outside = beyond.twins[after(side)];
                to = apex;
                continue;
            }
            cavity.rim.push_back(edge);
            if (waiting_.empty()) {
                break;
            }
            nearest = length2(to) < least ? to : nearest;
            least = lesser(least, length2(to));
            most = greater(most, length2(to));
            edge = {to, waiting_.back().outside};
            to = waiting_.back().to;
            waiting_.pop_back();
        }
        cavity.nearest = nearest;
        cavity.reach2 = most;
    }

    /// Adds the site of the cavity, which must be current and no point yet, and calls `made(number,
    /// triangle)` for each new triangle. This is the insertion of Bowyer and of Watson (both 1981).
    template <class Made> void insert(Cavity& cavity, Made made) {
        // A cavity that is narrower than the torus cannot touch its own images.
        if (4 * cavity.reach2 >= squared<std::int64_t>(lesser(period_.x, period_.y))) {
            insert_by_flips(cavity.site, cavity.triangles[0], made);
        } else {
            fill(cavity, made);
        }
    }

    BLUEBENCH_INLINE void prefetch(std::uint32_t number) const {
        const Triangle& triangle = (*this)[number];
        prefetch_line(&triangle);
        prefetch_line(&triangle.bound);
    }

    /// Asks memory for a triangle's neighbours, or for theirs.
    void prefetch_around(std::uint32_t number, bool second_ring) const {
        for (const HalfEdge twin : (*this)[number].twins) {
            if (second_ring) {
                const Triangle& neighbour = (*this)[twin / 4];
                prefetch(neighbour.twins[after(twin % 4)] / 4);
                prefetch(neighbour.twins[before(twin % 4)] / 4);
            } else {
                prefetch(twin / 4);
            }
        }
    }

    std::size_t bytes() const { return triangles_.bytes() + bytes_of(waiting_); }

private:
    /// A side that the search for a cavity has yet to cross. It starts where the last one ended.
    struct WaitingEdge {
        Vec2 to;
        HalfEdge outside;
    };

    // The sides next to one, from tables of two bits an entry.
    static unsigned after(unsigned side) { return 0x09U >> 2 * side & 3; }
    static unsigned before(unsigned side) { return 0x12U >> 2 * side & 3; }

    static std::int32_t fold(std::int32_t value, std::int32_t period) {
        return 0 <= value && value < period ? value : (value % period + period) % period;
    }

    Triangle& at(std::uint32_t number) { return triangles_[number]; }
    HalfEdge& twin_of(HalfEdge edge) { return at(edge / 4).twins[edge % 4]; }

    /// Crosses any side that has the place beyond it, which always ends in a Delaunay
    /// triangulation. Returns the triangle that holds the place, and moves the place to its image
    /// in there.
    std::uint32_t walk(std::uint32_t number, Vec2& place) const {
        const Vec2 low = (*this)[number].corners[0] - Vec2{period_.x / 2, period_.y / 2};
        place = low + fold(place - low);
        for (unsigned side = 0; side < 3;) {
            const Triangle& here = (*this)[number];
            const Vec2 to = here.corners[after(side)];
            if (cross(here.corners[side] - place, to - place) >= 0) {
                ++side;
                continue;
            }
            number = here.twins[side] / 4;
            place = place - to + (*this)[number].corners[here.twins[side] % 4];
            side = 0;
        }
        return number;
    }

    /// Replaces the cavity's triangles by a fan from its site to its rim.
    template <class Made> void fill(Cavity& cavity, Made made) {
        std::vector<std::uint32_t>& fan = cavity.triangles;
        fan.push_back(triangles_.add());
        fan.push_back(triangles_.add());
        const Vec2 site = cavity.site;
        std::uint32_t last = fan[fan.size() - 2];
        std::uint32_t number = fan.back();
        Cavity::Edge edge = cavity.rim.back();
        const Cavity::Edge* next_edge = cavity.rim.data();
        for (const std::uint32_t next : fan) {
            twin_of(edge.outside) = 4 * number;
            Triangle& triangle = at(number);
            triangle = {{site + edge.from, site + next_edge->from, site},
                        {edge.outside, 4 * next + 2, 4 * last + 1},
                        0};
            made(number, triangle);
            last = number;
            number = next;
            edge = *next_edge++;
        }
    }

    /// While points are few or the torus is narrow, a cavity can wrap round and meet itself. The
    /// flips of Lawson (1977) look at two triangles at a time, so that cannot mislead them.
    template <class Made>
    BLUEBENCH_NOINLINE void insert_by_flips(Vec2 site, std::uint32_t start, Made made) {
        Vec2 image = site;
        Cavity split;
        split.site = site;
        split.triangles.push_back(walk(start, image));
        const Triangle& home = at(split.triangles[0]);
        for (unsigned side = 0; side < 3; ++side) {
            split.rim.push_back({home.corners[side] - image, home.twins[side]});
        }
        // A site on a side leaves a flat triangle, which the flip of that side removes.
        std::vector<HalfEdge> suspects;
        fill(split, [&](std::uint32_t number, const Triangle& /*made*/) {
            suspects.push_back(4 * number);
        });
        std::vector<std::uint32_t>& changed = split.triangles;
        while (!suspects.empty()) {
            const HalfEdge edge = suspects.back();
            const std::uint32_t pair[2] = {edge / 4, twin_of(edge) / 4};
            suspects.pop_back();
            if (flip_unless_delaunay(edge)) {
                for (const std::uint32_t number : pair) {
                    suspects.insert(suspects.end(), {4 * number, 4 * number + 1});
                    changed.push_back(number);
                }
            }
        }
        for (const std::uint32_t number : changed) {
            made(number, at(number));
        }
    }

    /// Turns the triangles a b c and b a d into c a d and d b c.
    bool flip_unless_delaunay(HalfEdge ab) {
        const HalfEdge ba = twin_of(ab);
        const Vec2* const one = at(ab / 4).corners;
        const Vec2* const other = at(ba / 4).corners;
        const Vec2 c = fold(one[before(ab % 4)]);
        const Vec2 a = one[ab % 4] - one[before(ab % 4)] + c;
        const Vec2 b = one[after(ab % 4)] - one[ab % 4] + a;
        const Vec2 d = other[before(ba % 4)] - other[ba % 4] + b;
        if (!circle_holds_origin(a - d, b - d, c - d)) {
            return false;
        }
        const HalfEdge first = ab / 4 * 4;
        const HalfEdge second = ba / 4 * 4;
        // The outer sides c a, a d, d b and b c, some of which may be twins of each other.
        const HalfEdge was[4] = {first + before(ab % 4), second + after(ba % 4),
                                 second + before(ba % 4), first + after(ab % 4)};
        const HalfEdge now[4] = {first, first + 1, second, second + 1};
        HalfEdge twins[4];
        for (int i = 0; i < 4; ++i) {
            const auto among = std::find(was, was + 4, twin_of(was[i])) - was;
            twins[i] = among < 4 ? now[among] : twin_of(was[i]);
        }
        at(ab / 4) = {{c, a, d}, {twins[0], twins[1], second + 2}, 0};
        at(ba / 4) = {{d, b, c}, {twins[2], twins[3], first + 2}, 0};
        for (int i = 0; i < 4; ++i) {
            twin_of(twins[i]) = now[i];
        }
        return true;
    }

    Vec2 period_;
    PagedArray<Triangle> triangles_;
    std::vector<WaitingEdge> waiting_; // kept only for its memory
};

} // namespace detail
} // namespace bluebench
