#pragma once

#include "bluebench/sampling/detail/surfaces/cells.hpp"
#include "bluebench/sampling/detail/surfaces/strips.hpp"
#include "bluebench/sampling/detail/surfaces/wedge.hpp"

#include <memory>

namespace bluebench {
namespace detail {

/// The cover of a mesh whose density is even on each face. A hole among the points is a few wedges,
/// in each of which one point bounds the score. A patch is the tip of a wedge, and grows as the
/// threshold falls, so a hole is surveyed only once. class_sampler.hpp describes each public
/// function.
template <class Points> class WedgeCover {
public:
    static bool suits(const Points& points) { return points.domain().is_even_on_each_piece(); }

    WedgeCover(const Points& points, std::size_t class_id)
        : points_(points), class_id_(class_id), ladders_(points.domain()) {}

    double rebuild(double threshold, double fall, const Threads& threads, MassTable& table) {
        if (!cells_ || (!ladders_.empty() && threshold < merge_again * merged_at_)) {
            start(threshold, fall);
        }
        drop_old_wedges(threshold);
        shares_.resize(static_cast<std::size_t>(greater(threads.count, 1)));
        for (Share& share : shares_) {
            share.depth = static_cast<float>(lesser(depth_per_fall * fall, most_depth));
            share.found.clear();
        }
        cells_->survey_due(threshold, threads, shares_);
        for (const Share& share : shares_) {
            wedges_.insert(wedges_.end(), share.found.begin(), share.found.end());
        }

        threshold_ = static_cast<float>(threshold) * (1 - survey_error);
        const float stretch = strips_ ? static_cast<float>(Strips::most_stretch) : 1;
        tips_.clear();
        bounds_.clear();
        for (std::uint32_t number = 0; number < wedges_.size(); ++number) {
            const KeptWedge& wedge = wedges_[number];
            if (wedge.bound > threshold_) {
                const Place reach = wedge.shape.tip(threshold_);
                tips_.push_back({number, reach});
                bounds_.push_back(wedge.bound);
                table.add(double{wedge.shape.mass()} * (reach[0] * reach[1] * stretch));
            }
        }
        return draws_per_wedge * static_cast<double>(wedges_.size());
    }

    static void note_winner(std::uint32_t /*patch*/) {}
    float bound(std::uint32_t patch) const { return bounds_[patch]; }
    void prefetch(std::uint32_t patch) const { prefetch_whole(wedges_[tips_[patch].wedge]); }

    float bound(std::uint32_t patch, const Point<2>& shares) const {
        const KeptWedge& wedge = wedges_[tips_[patch].wedge];
        const Place along = along_legs(tips_[patch], shares);
        return along[0] + along[1] > 1 ? 0 : wedge.shape.bound_at(along);
    }

    Drawn<2> spot_at(std::uint32_t patch, const Point<2>& shares, Random& random) const {
        const KeptWedge& wedge = wedges_[tips_[patch].wedge];
        const Place along = along_legs(tips_[patch], shares);
        DomainSpot<2> spot = wedge.shape.spot_at(along);
        if (along[0] + along[1] > 1 || (strips_ && !strips_->move_to_face(spot, random))) {
            return {};
        }
        return {spot, points_.domain().density(spot)};
    }

    /// A wedge that the point does not rule out has lost its shape, so its cell is due again.
    void tighten_bounds(std::uint32_t patch, const WeightedPoint& neighbour) {
        if (neighbour.number == wedges_[tips_[patch].wedge].owner) {
            return; // only the slack of a strip has put the score under its bound
        }
        const std::uint32_t cell = wedges_[tips_[patch].wedge].cell;
        const auto is_sibling = [&](std::size_t other) {
            return other < wedges_.size() && wedges_[other].cell == cell;
        };
        std::uint32_t first = tips_[patch].wedge;
        while (is_sibling(first - 1)) {
            --first;
        }
        const std::uint32_t piece = wedges_[first].shape.piece();
        const Projection<2> seen = surface().project(piece, neighbour.position);
        const double weight = neighbour.closeness * surface().density_in_plane({piece, seen.at});
        for (std::uint32_t number = first; is_sibling(number); ++number) {
            KeptWedge& wedge = wedges_[number];
            const double farthest =
                std::sqrt(wedge.shape.distance2_from(seen.at) + seen.height2) + slack_;
            wedge.bound = lesser(wedge.bound, bound_of(weight * squared(farthest)));
        }
        const float left = wedges_[tips_[patch].wedge].bound;
        if (left > threshold_) {
            cells_->raise(cell, left);
            for (std::uint32_t number = first; is_sibling(number); ++number) {
                wedges_[number].rest = greater(wedges_[number].rest, left);
            }
        }
        while (patch > 0 && tips_[patch - 1].wedge >= first) {
            --patch;
        }
        for (; patch < tips_.size() && is_sibling(tips_[patch].wedge); ++patch) {
            bounds_[patch] = wedges_[tips_[patch].wedge].bound;
        }
    }

private:
    using Place = CellPlace<2>;

    // These were tuned on the bunny and on a pipe, and the time is flat around them.
    static constexpr double depth_per_fall = 3; // of the corners that get wedges
    static constexpr double most_depth = 0.2;
    static constexpr double draws_per_wedge = 1.5; // in cost
    static constexpr double slack_per_fall = 0.25; // of strips, in spacings
    static constexpr double merge_again = 0.3;     // once the threshold has fallen to this share

    struct KeptWedge {
        Wedge shape;
        float bound; // its top, or less for newer points
        float rest;  // the score at which its cell is due, and it is replaced
        std::uint32_t cell;
        Id owner;
    };

    /// The triangle with a wedge's apex, and these shares of its legs.
    struct Tip {
        std::uint32_t wedge;
        Place reach;
    };

    /// One thread's share of the surveys.
    struct Share {
        PolygonSurvey survey;
        float depth = 0;
        std::vector<KeptWedge> found;

        void operator()(const CellFrame<Surface>& frame, const std::vector<NearPoint<2>>& nearby,
                        std::uint32_t number, Cell<2>& cell) {
            survey.run(frame, nearby, depth);
            const double unit = frame.unit();
            cell.clearance = lesser(cell.clearance, bound_of(survey.clearance() * squared(unit)));
            cell.score = bound_of(survey.rest() * squared(unit) * cell.density);
            for (const HighTriangle& triangle : survey.wedges()) {
                const Wedge wedge(triangle, cell, unit);
                found.push_back({wedge, wedge.top(), cell.score, number, triangle.owner.number});
            }
        }
    };

    const Surface& surface() const { return strips_ ? strips_->surface() : points_.domain(); }

    /// With new cells, on strips that are as flat as this spacing needs.
    void start(double threshold, double fall) {
        Slack slack;
        if (!ladders_.empty()) {
            slack.share = slack_per_fall * fall;
            slack.length = slack.share * std::sqrt(threshold / points_.closeness().most(class_id_));
            strips_ = std::make_unique<Strips>(points_.domain(), ladders_, slack.length);
        }
        slack_ = slack.length;
        merged_at_ = threshold;
        cells_ = std::make_unique<Cells<Points>>(points_, class_id_, surface(), slack);
        wedges_.clear();
    }

    /// Those that new points have ruled out, and those of the cells that are about to be surveyed.
    void drop_old_wedges(double threshold) {
        if (cells_->renumbers_at(threshold)) {
            for (const KeptWedge& wedge : wedges_) {
                cells_->raise(wedge.cell, wedge.bound);
            }
            wedges_.clear();
        }
        const auto is_old = [&](const KeptWedge& wedge) {
            return wedge.bound <= wedge.rest || wedge.rest > threshold;
        };
        wedges_.erase(std::remove_if(wedges_.begin(), wedges_.end(), is_old), wedges_.end());
    }

    /// The far half of the unit square folds onto the near one.
    static Place along_legs(const Tip& tip, const Point<2>& shares) {
        const double fold = shares[0] + shares[1] > 1 ? 1 : 0;
        return {{static_cast<float>(std::fabs(fold - shares[0])) * tip.reach[0],
                 static_cast<float>(std::fabs(fold - shares[1])) * tip.reach[1]}};
    }

    const Points& points_;
    std::size_t class_id_;
    Ladders ladders_;
    std::unique_ptr<Strips> strips_; // none without ladders
    double slack_ = 0;
    double merged_at_ = 0;
    std::unique_ptr<Cells<Points>> cells_;
    std::vector<Share> shares_;

    float threshold_ = 0;           // rounded down
    std::vector<KeptWedge> wedges_; // those of one cell stand together
    std::vector<Tip> tips_;
    std::vector<float> bounds_; // of the tips
};

} // namespace detail
} // namespace bluebench
