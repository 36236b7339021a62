#pragma once

// Surveys a cell of a face whose density is even. Each near point rules out a disc. The cell is cut
// into convex polygons along the lines where two discs' rims cross, which for equal discs are the
// Voronoi edges. In each polygon one point alone then decides, and the farthest corner scores most.
// Any cut gives valid bounds, so nothing here needs an exact predicate.

#include "bluebench/sampling/detail/surfaces/convex_polygon.hpp"

namespace bluebench {
namespace detail {

/// A triangle at a high corner of a polygon. Its owner's clearance is highest at its first corner.
struct HighTriangle {
    CellPlace<2> corners[3];
    NearPoint<2> owner;
};

class PolygonSurvey {
public:
    /// Every corner that scores above 1 - `depth` gets wedges.
    template <class Frame>
    void run(const Frame& frame, const std::vector<NearPoint<2>>& nearby, float depth) {
        whole_ = frame.whole();
        level_ = 1 / whole_.density;
        high_ = (1 - depth) * level_;
        floor_ = far_under * level_;
        clearance_ = rest_ = 0;
        no_point_.assign(nearby.empty() ? 1 : 0, {{}, whole_.clearance, 1, none - 1});
        high_polygons_.clear();
        wedges_.clear();
        take_points(nearby.empty() ? no_point_ : nearby);
        const Place centre = {{whole_.high[0] / 2, whole_.high[1] / 2}};
        subdivide(outline(frame), point_with(least_power(centre), centre), 0);
        rest_ = high_polygons_.empty() ? rest_ : greater(rest_, floor_);
        for (const auto& polygon : high_polygons_) {
            add_wedges(polygon.first, near_[polygon.second]);
        }
    }

    /// The most clearance in the cell, and the most outside the wedges.
    float clearance() const { return greater(clearance_, rest_); }
    float rest() const { return rest_; }
    const std::vector<HighTriangle>& wedges() const { return wedges_; }

private:
    using Place = CellPlace<2>;
    using Polygon = ConvexPolygon;
    static constexpr int most_cuts = 40;
    /// Below this share of the threshold a loose bound does as well: new points will come first.
    static constexpr float far_under = 0.6F;

    /// The cell's box, less the corners that the face's two upper edges cut off.
    template <class Frame> Polygon outline(const Frame& frame) const {
        const float width = whole_.high[0];
        const float height = whole_.high[1];
        const Place bottom = frame.span(0);
        const Place top = frame.span(height);
        // The shares of the height at which those edges leave the box's sides.
        const auto share = [](float part, float whole) {
            return clamped(part / greater(whole, 1e-20F), 0.0F, 1.0F);
        };
        const float right = share(bottom[1] - width, bottom[1] - top[1]);
        const float left = share(-bottom[0], top[0] - bottom[0]);
        Polygon polygon;
        polygon.add_if(true, {{0, 0}});
        polygon.add_if(true, {{width, 0}});
        polygon.add_if(right > 1e-6F && right < 1, {{width, height * right}});
        polygon.add_if(true, {{lesser(top[1], width), height}});
        polygon.add_if(lesser(top[1], width) - greater(top[0], 0.0F) > 1e-6F * width,
                       {{greater(top[0], 0.0F), height}});
        polygon.add_if(left > 1e-6F && left < 1, {{0, height * left}});
        return polygon;
    }

    void take_points(const std::vector<NearPoint<2>>& nearby) {
        near_ = nearby.data();
        count_ = nearby.size();
        fours_.clear();
        for (std::size_t at = 0; at < count_; ++at) {
            const NearPoint<2> raised = {near_[at].at, power_over(at), 1, 0};
            if (at % 4 == 0) {
                fours_.emplace_back(NearPoint<2>{{}, most_float_distance2, 1, 0});
            }
            fours_.back().set(at % 4, raised);
        }
    }

    /// A point's power is its squared distance less its disc's squared radius, plus a constant that
    /// keeps it positive. This is its power at its own place in the plane.
    float power_over(std::size_t point) const {
        return near_[point].height2 + (level_ - level_ / near_[point].closeness);
    }

    float power(std::size_t point, const Place& place) const {
        return lane_of(fours_[point / 4].clearances(place), point % 4);
    }

    float least_power(const Place& place) const {
        Quad least = all_four(most_float_distance2);
        for (const NearQuad<2>& four : fours_) {
            least = quad_min(least, four.clearances(place));
        }
        return least_of(least)[0];
    }

    /// The point with that least power. Indexes find points in orders of their own, so the lowest
    /// number wins a tie.
    std::size_t point_with(float least, const Place& place) const {
        std::size_t found = count_;
        for (std::size_t first = 0; first < count_; first += 32) {
            std::uint64_t equal = 0;
            for (std::size_t at = first; at < lesser(first + 32, count_); at += 4) {
                const Quad powers = fours_[at / 4].clearances(place);
                equal |= std::uint64_t{quad_at_most(powers, all_four(least))} << at % 32;
            }
            for (; equal != 0; equal &= equal - 1) {
                const std::size_t at = first + static_cast<std::size_t>(lowest_bit(equal));
                found = found == count_ || near_[at].number < near_[found].number ? at : found;
            }
        }
        return found == count_ ? 0 : found; // fast math may round the two passes apart
    }

    /// Looks at the corners from the farthest in, until one is low. If another point is nearer to
    /// one of them, it cuts the polygon between the two.
    void subdivide(const Polygon& polygon, std::size_t owner, int cuts) {
        const NearPoint<2>& own = near_[owner];
        Polygon::Values distances2 = polygon.distances2(own);
        float highest = 0;
        for (std::size_t seen = 0; seen < polygon.size(); ++seen) {
            const float farthest = distances2.greatest();
            const float clearance = farthest * own.closeness * (1 + 1e-6F); // for the tag
            if (clearance > greater(rest_, floor_)) {
                const Place corner = polygon.corner(Polygon::Values::corner_of(farthest));
                const float least = least_power(corner);
                if (least < power(owner, corner) * (1 - 1e-5F) && cuts < most_cuts) {
                    cut(polygon, owner, point_with(least, corner), cuts + 1);
                    return;
                }
            }
            if (clearance <= high_) {
                rest_ = greater(rest_, clearance);
                break;
            }
            highest = greater(highest, clearance);
            distances2.strike_out(Polygon::Values::corner_of(farthest));
        }
        if (highest > 0) {
            clearance_ = greater(clearance_, highest);
            high_polygons_.emplace_back(polygon, owner);
        }
    }

    /// The difference of two powers is linear.
    void cut(const Polygon& polygon, std::size_t owner, std::size_t other, int cuts) {
        const Place& a = near_[owner].at;
        const Place& b = near_[other].at;
        Polygon kept;
        Polygon lost;
        if (polygon.size() == Polygon::most_corners) {
            polygon.halve(kept, lost);
            other = owner;
        } else if (!polygon.cut(power(owner, {}) - power(other, {}),
                                {{2 * (b[0] - a[0]), 2 * (b[1] - a[1])}}, kept, lost)) {
            subdivide(polygon, other, cuts); // it is all the other's
            return;
        }
        subdivide(lost, other, cuts);
        subdivide(kept, owner, cuts);
    }

    /// Each run of the outline outside the owner's disc, at the level of the rest, is closed by a
    /// chord and cut into a fan from its farthest corner.
    void add_wedges(const Polygon& polygon, const NearPoint<2>& owner) {
        const float rim2 = rest_ / owner.closeness * (1 + 1e-6F);
        const auto is_outside = [&](const Place& at) { return owner.distance2(at) > rim2; };
        const std::size_t size = polygon.size();
        std::size_t corner = 0;
        while (corner < size && is_outside(polygon.corner(corner))) {
            ++corner;
        }
        Place run[Polygon::most_corners + 1];
        std::size_t length = 0;
        if (corner == size) {
            for (; length < size; ++length) {
                run[length] = polygon.corner(length);
            }
            add_fan(run, run + length, owner);
            return;
        }
        Place from = polygon.corner(corner);
        for (std::size_t step = 0; step < size; ++step) {
            corner = corner + 1 < size ? corner + 1 : 0;
            const Place to = polygon.corner(corner);
            if (is_outside(to)) {
                if (length == 0) {
                    run[length++] = on_rim(from, to, owner, rim2);
                }
                run[length++] = to;
            } else if (length > 0) {
                run[length++] = on_rim(to, from, owner, rim2);
                add_fan(run, run + length, owner);
                length = 0;
            }
            from = to;
        }
    }

    void add_fan(const Place* first, const Place* last, const NearPoint<2>& owner) {
        const Place* const top = std::max_element(first, last, [&](const Place& a, const Place& b) {
            return owner.distance2(a) < owner.distance2(b);
        });
        const auto after = [&](const Place* at) { return at + 1 < last ? at + 1 : first; };
        for (const Place* next = after(top); after(next) != top; next = after(next)) {
            wedges_.push_back({{*top, *next, *after(next)}, owner});
        }
    }

    /// Where the way from a place in the disc to one outside it leaves.
    static Place on_rim(const Place& in, const Place& out, const NearPoint<2>& owner, float rim2) {
        const Place way = {{out[0] - in[0], out[1] - in[1]}};
        const float length2 = greater(squared(way[0]) + squared(way[1]), 1e-30F);
        const float along = way[0] * (in[0] - owner.at[0]) + way[1] * (in[1] - owner.at[1]);
        const float root = std::sqrt(squared(along) + length2 * (rim2 - owner.distance2(in)));
        const float part = clamped((root - along) / length2, 0.0F, 1.0F);
        return {{in[0] + way[0] * part, in[1] + way[1] * part}};
    }

    CellPart<2> whole_ = {};
    float level_ = 0; // the clearance that scores the threshold
    float high_ = 0;  // that above which a corner gets wedges
    float floor_ = 0; // that under which it is not worth a cut
    const NearPoint<2>* near_ = nullptr;
    std::size_t count_ = 0;
    std::vector<NearQuad<2>> fours_;     // the same points, whose clearances are their powers
    std::vector<NearPoint<2>> no_point_; // one that bounds nothing, for a cell with none near

    float clearance_ = 0;
    float rest_ = 0;
    std::vector<std::pair<Polygon, std::size_t>> high_polygons_; // with their owners
    std::vector<HighTriangle> wedges_;
};

} // namespace detail
} // namespace bluebench
