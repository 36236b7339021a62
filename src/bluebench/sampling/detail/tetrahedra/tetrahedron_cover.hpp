#pragma once

#include "bluebench/indexes/detail/curve_order.hpp"
#include "bluebench/sampling/detail/surfaces/box_tree.hpp"
#include "bluebench/sampling/detail/surfaces/cell.hpp"
#include "bluebench/sampling/detail/surfaces/whole_domain.hpp"
#include "bluebench/sampling/detail/tetrahedra/hole.hpp"

namespace bluebench {
namespace detail {

/// The cover of a volume with one class: a box around the hole in each tetrahedron of the points.
/// Boxes overlap, so a draw counts only inside its own tetrahedron. Points near a side of the
/// volume have images beyond the opposite one. class_sampler.hpp describes each public function.
template <class Points> class TetrahedronCover {
public:
    /// A thin volume would be nearly all images. Points that the caller placed may lie on lines,
    /// where N of them can have N^2 tetrahedra.
    static bool suits(const Points& points) {
        const Point<3>& sides = points.domain().space().region.high;
        return points.rules().count() == 1 && points.size() == 0 &&
               *std::min_element(sides.begin(), sides.end()) * most_aspect >= 1;
    }

    TetrahedronCover(const Points& points, std::size_t /*class_id*/)
        : points_(points), region_(points.domain().space().region),
          tetrahedra_(far_images(points.positions(0)[0])) {}

    double rebuild(double threshold, double /*fall*/, const Threads& threads, MassTable& table) {
        catch_up(threshold);
        const std::vector<float>& bounds = tetrahedra_.bounds();
        const auto least = static_cast<float>(threshold * (1 - survey_error));
        due_.clear();
        for (std::uint32_t number = 0; number < bounds.size(); ++number) {
            if (bounds[number] > least) {
                due_.push_back(number);
            }
        }
        patches_.resize(due_.size());
        bounds_.resize(due_.size());
        threads.share(threads.tasks_for(due_.size(), holes_per_task), due_.size(),
                      [&](int /*task*/, std::size_t first, std::size_t last) {
                          cut_patches(first, last, least);
                      });
        for (const Patch& patch : patches_) {
            table.add(double{patch.sides[0]} * patch.sides[1] * patch.sides[2]);
        }
        return draws_per_hole * static_cast<double>(due_.size());
    }

    float bound(std::uint32_t patch) const { return bounds_[patch]; }
    void prefetch(std::uint32_t patch) const { prefetch_whole(patches_[patch]); }

    float bound(std::uint32_t number, const Point<3>& shares) const {
        const Patch& patch = patches_[number];
        Quad distances2 = all_four(0);
        Quad depths = load_quad(patch.depths);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Quad along = all_four(static_cast<float>(shares[axis]) * patch.sides[axis]);
            distances2 = distances2 + squared(along - load_quad(patch.corners[axis]));
            depths = depths + along * load_quad(patch.normals[axis]);
        }
        const float inside = quad_at_most(all_four(0), depths) == 15 ? 1 + survey_error : 0;
        return least_of(distances2)[0] * inside;
    }

    Drawn<3> spot_at(std::uint32_t number, const Point<3>& shares, Random& /*random*/) const {
        const Patch& patch = patches_[number];
        Point<3> at;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            at[axis] = patch.low[axis] + shares[axis] * patch.sides[axis];
        }
        return {{0, points_.domain().space().fold(at)}, bound(number, shares) > 0 ? 1.0 : 0.0};
    }

    void tighten_bounds(std::uint32_t number, const WeightedPoint& neighbour) {
        const Patch& patch = patches_[number];
        const Point<3> way = points_.domain().space().offset(patch.low, neighbour.position);
        double farthest2 = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            farthest2 += squared(greater(way[axis], patch.sides[axis] - way[axis]));
        }
        bounds_[number] = lesser(bounds_[number], bound_of(farthest2));
    }

    void note_winner(std::uint32_t patch) {
        homes_.resize(points_.size() - known_, none);
        homes_.back() = due_[patch];
    }

private:
    static constexpr double most_aspect = 8;
    /// In radii of the threshold's balls. A hole at a side is shaped by points about one away, and
    /// its tetrahedron by those up to two.
    static constexpr double image_reach = 1.6;
    static constexpr double draws_per_hole = 12; // in cost
    static constexpr std::size_t holes_per_task = 256;
    static constexpr std::size_t holes_ahead = 4; // to prefetch

    /// A box and its tetrahedron, with a lane for each corner or face. Places count from `low`.
    struct Patch {
        Point<3> low;
        float sides[3];
        float corners[3][4];
        float normals[3][4];
        float depths[4]; // of `low`, inside each face
    };

    /// Images of a point, whose tetrahedron holds the volume and half of it more on every side.
    std::array<Point<3>, 4> far_images(const Point<3>& point) const {
        std::array<Point<3>, 4> corners;
        corners.fill(moved(point, region_.high, -2));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            corners[axis + 1][axis] += 12 * region_.high[axis];
        }
        return corners;
    }

    /// The last cover held without the newer points, so they can all go in now, along a curve.
    void catch_up(double threshold) {
        std::vector<Point<3>> added;
        std::vector<std::uint32_t> hints;
        const std::vector<Point<3>>& placed = points_.positions(0);
        homes_.resize(placed.size() - known_, none);
        for (const std::uint32_t home : homes_) {
            const std::size_t first = added.size();
            const Point<3>& point = placed[known_++];
            added.push_back(point);
            hints.push_back(home);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const double side = region_.high[axis];
                const double at = point[axis];
                if (squared(lesser(at, side - at)) < squared(image_reach) * threshold) {
                    for (std::size_t image = first, end = added.size(); image < end; ++image) {
                        added.push_back(added[image]);
                        added.back()[axis] += 2 * at < side ? side : -side;
                        hints.push_back(none);
                    }
                }
            }
        }
        for (const Entry<3>& entry : in_curve_order(PointView<3>(added.data(), added.size()))) {
            tetrahedra_.insert(entry.point, hints[entry.id]);
        }
        homes_.clear();
    }

    void cut_patches(std::size_t first, std::size_t last, double threshold) {
        for (std::size_t at = first; at < last; ++at) {
            tetrahedra_.prefetch(due_[lesser(at + 2 * holes_ahead, last - 1)]);
            tetrahedra_.prefetch_corners(due_[lesser(at + holes_ahead, last - 1)]);
            const std::array<Point<3>, 4> corners = tetrahedra_.corners(due_[at]);
            const Hole hole(corners, threshold);
            const bool is_among_images =
                distance2_to_box(moved(corners[0], hole.centre, 1), region_) >
                dot(hole.centre, hole.centre) * (1 + survey_error);
            const float bound = is_among_images ? 0 : bound_of(hole.bound);
            tetrahedra_.bounds()[due_[at]] = bound;
            Box<3> box = {moved(corners[0], hole.box.low, 1), moved(corners[0], hole.box.high, 1)};
            patches_[at] = bound > 0 && clip(box, region_)
                               ? patch_of(hole, box, difference(box.low, corners[0]))
                               : Patch{};
            bounds_[at] = patches_[at].sides[0] > 0 ? bound : 0;
        }
    }

    /// False if nothing is left.
    static bool clip(Box<3>& box, const Box<3>& to) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            box.low[axis] = greater(box.low[axis], to.low[axis]);
            box.high[axis] = lesser(box.high[axis], to.high[axis]);
        }
        return box.side(0) > 0 && box.side(1) > 0 && box.side(2) > 0;
    }

    /// `low` is the box's low corner as the hole counts places.
    static Patch patch_of(const Hole& hole, const Box<3>& box, const Point<3>& low) {
        Patch patch;
        patch.low = box.low;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            patch.depths[lane] =
                static_cast<float>(dot(hole.normals[lane], low) - hole.offsets[lane]);
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            patch.sides[axis] = static_cast<float>(box.side(axis));
            for (std::size_t lane = 0; lane < 4; ++lane) {
                patch.corners[axis][lane] =
                    static_cast<float>(hole.corners[lane][axis] - low[axis]);
                patch.normals[axis][lane] = static_cast<float>(hole.normals[lane][axis]);
            }
        }
        return patch;
    }

    const Points& points_;
    Box<3> region_;
    Tetrahedra tetrahedra_;
    std::size_t known_ = 0;            // how many of the placed points it has
    std::vector<std::uint32_t> homes_; // the tetrahedra in which the others were drawn
    std::vector<std::uint32_t> due_;
    std::vector<Patch> patches_; // one for each of those; some are empty
    std::vector<float> bounds_;
};

} // namespace detail
} // namespace bluebench
