#pragma once

#include "bluebench/sampling/detail/surfaces/box_survey.hpp"
#include "bluebench/sampling/detail/surfaces/cells.hpp"

namespace bluebench {
namespace detail {

/// Small boxes that hold every spot which scores above a threshold for one class. It serves any
/// domain, density and classes, and is the slowest cover: no box outlives its threshold.
/// class_sampler.hpp describes each public function.
template <class Points> class BoxCover {
public:
    using Domain = typename Points::Domain;
    static constexpr std::size_t dimensions = Domain::dimensions;

    BoxCover(const Points& points, std::size_t class_id)
        : points_(points), class_id_(class_id), cells_(points, class_id, points.domain()) {}

    double rebuild(double threshold, double fall, const Threads& threads, MassTable& table) {
        threshold_ = threshold;
        const BoxSurvey<Domain> survey(box_per_fall * fall, points_.closeness().most(class_id_));
        shares_.resize(static_cast<std::size_t>(greater(threads.count, 1)));
        for (Share& share : shares_) {
            share.survey = survey;
            share.patches.clear();
            share.kept_near.clear();
        }
        const std::size_t surveys = cells_.survey_due(threshold, threads, shares_);
        for (std::size_t number = 1; number < shares_.size(); ++number) {
            shares_[0].append(shares_[number]);
        }
        bounds_.clear();
        for (const Patch& patch : patches()) {
            table.add(box_of(patch).mass());
            bounds_.push_back(score_bound(patch.part.clearance, patch.part));
        }
        return static_cast<double>(draws_per_survey * surveys + patches().size());
    }

    static void note_winner(std::uint32_t /*patch*/) {}
    float bound(std::uint32_t patch) const { return bounds_[patch]; }
    void prefetch(std::uint32_t patch) const { prefetch_whole(patches()[patch]); }

    /// Where the density is even this is the spot's score, unless a point has come near since.
    float bound(std::uint32_t number, const Point<dimensions>& shares) const {
        const Patch& patch = patches()[number];
        CellPlace<dimensions> place = patch.part.low;
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            place[axis] += static_cast<float>(shares[axis]) * (patch.part.high[axis] - place[axis]);
        }
        Quad clearances = all_four(patch.part.clearance);
        for (std::uint32_t four = patch.first_near; four < patch.end_near; ++four) {
            clearances = quad_min(clearances, shares_[0].kept_near[four].clearances(place));
        }
        return score_bound(least_of(clearances)[0], patch.part);
    }

    Drawn<dimensions> spot_at(std::uint32_t patch, const Point<dimensions>& shares,
                              Random& random) const {
        return box_of(patches()[patch]).spot_at(shares, points_.domain(), random);
    }

    void tighten_bounds(std::uint32_t patch, const WeightedPoint& neighbour) {
        const std::uint32_t cell = patches()[patch].cell;
        const auto is_sibling = [&](std::size_t other) {
            return other < patches().size() && patches()[other].cell == cell;
        };
        while (is_sibling(patch - 1)) {
            --patch;
        }
        cells_.frame_of(cell).for_each_image(neighbour, [&](const Near& point) {
            for (std::uint32_t other = patch; is_sibling(other); ++other) {
                const CellPart<dimensions>& part = patches()[other].part;
                bounds_[other] = lesser(
                    bounds_[other], score_bound(point.most_clearance(part.low, part.high), part));
            }
        });
    }

private:
    using Near = NearPoint<dimensions>;

    // These were tuned in a cube, and the time is flat around them.
    static constexpr double box_per_fall = 2.5;         // BoxSurvey's fineness
    static constexpr std::size_t draws_per_survey = 16; // in cost

    /// A box as its survey saw it, with the points that matter in it.
    struct Patch {
        CellPart<dimensions> part;
        std::uint32_t cell;
        std::uint32_t first_near; // in `kept_near`
        std::uint32_t end_near;
    };

    /// One thread's share of the surveys. The first ends up with the patches of all.
    struct Share {
        BoxSurvey<Domain> survey = {0, 0};
        CellFindings<dimensions> findings = {};
        std::vector<Patch> patches;
        std::vector<NearQuad<dimensions>> kept_near;

        void operator()(const CellFrame<Domain>& frame, const std::vector<Near>& nearby,
                        std::uint32_t number, Cell<dimensions>& cell) {
            survey.run(frame, nearby, findings);
            const double threshold = squared(frame.unit());
            cell.clearance = lesser(cell.clearance, bound_of(findings.clearance * threshold));
            cell.score = bound_of(findings.score * threshold);
            if (findings.parts.empty()) {
                return;
            }
            const auto first_near = static_cast<std::uint32_t>(kept_near.size());
            keep_near(nearby);
            for (const CellPart<dimensions>& part : findings.parts) {
                const Box<dimensions> box = frame.on_piece(part);
                if (box.side(0) > 0 && box.side(1) > 0 && measure_of(box) > 0) {
                    patches.push_back(
                        {part, number, first_near, static_cast<std::uint32_t>(kept_near.size())});
                }
            }
        }

        /// Those that matter in the parts that were found.
        void keep_near(const std::vector<Near>& nearby) {
            CellPart<dimensions> all = findings.parts[0];
            for (const CellPart<dimensions>& part : findings.parts) {
                all.include(part);
            }
            std::size_t kept = 0;
            for (const Near& point : nearby) {
                if (point.least_clearance(all.low, all.high) <= all.clearance) {
                    if (kept % 4 == 0) {
                        kept_near.emplace_back(point);
                    }
                    kept_near.back().set(kept++ % 4, point);
                }
            }
        }

        void append(const Share& later) {
            const auto shift = static_cast<std::uint32_t>(kept_near.size());
            for (const Patch& patch : later.patches) {
                patches.push_back(
                    {patch.part, patch.cell, patch.first_near + shift, patch.end_near + shift});
            }
            kept_near.insert(kept_near.end(), later.kept_near.begin(), later.kept_near.end());
        }
    };

    const std::vector<Patch>& patches() const { return shares_[0].patches; }

    BoxPatch<dimensions> box_of(const Patch& patch) const {
        const CellFrame<Domain> frame = cells_.frame_of(patch.cell);
        return {frame.on_piece(patch.part), patch.part.density, frame.cell().piece};
    }

    /// The added term is for the rounding of a place, which is not in proportion to the clearance.
    float score_bound(float clearance, const CellPart<dimensions>& part) const {
        return (clearance * part.density * (1 + survey_error) + survey_error) *
               static_cast<float>(threshold_);
    }

    const Points& points_;
    std::size_t class_id_;
    double threshold_ = 0;
    Cells<Points> cells_;
    std::vector<Share> shares_;
    std::vector<float> bounds_; // apart from the patches, since most draws need no more
};

} // namespace detail
} // namespace bluebench
