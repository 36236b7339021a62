#pragma once

#include "bluebench/sampling/detail/clouds/cloud_cover.hpp"

namespace bluebench {

inline Refusal cloud_refusal(const PointView<3>& cloud) {
    if (cloud.size() > max_id) {
        return {"cloud", "it is over the limit of 2^31 points"};
    }
    for (std::size_t id = 0; id < cloud.size(); ++id) {
        if (!is_legal(cloud[id])) {
            return {"cloud", "its coordinates must be finite and within 1e150"};
        }
    }
    return {};
}

/// Mitchell's best-candidate algorithm with a cloud's own points for candidates, one point at a
/// time. Every prefix is an even thinning of the cloud.
class CloudStream {
public:
    /// The stream keeps its own copy of the cloud. `farthest` asks for exact farthest-point
    /// sampling: every point is a candidate, and the lowest id wins a tie. Unless a point is placed
    /// first, that starts from point 0. It has no use for a seed.
    explicit CloudStream(const PointView<3>& cloud, const SamplerSettings& settings = {},
                         bool farthest = false)
        : refusal_(first_refusal({cloud_refusal(cloud), settings.spatial_refusal()})),
          settings_(refusal_ ? SamplerSettings{} : settings), farthest_(farthest),
          rules_(settings_.weights),
          scores_(refusal_ ? PointView<3>(static_cast<const Point<3>*>(nullptr), 0) : cloud,
                  rules_) {
        for (std::size_t class_id = 0; class_id < rules_.count(); ++class_id) {
            covers_.emplace_back(class_id);
        }
    }

    /// Why `next` has no point to give. Calling it then stops the program.
    Refusal refusal() const {
        return first_refusal({refusal_,
                              settings_.count_refusal(size_ + 1),
                              {"count", left() > 0 ? nullptr : "the cloud has no more points"}});
    }

    SpatialSample next() {
        detail::stop_if(refusal());
        const auto class_id = static_cast<std::uint32_t>(rules_.next(counts_));
        const Id id = farthest_ ? scores_.top(class_id) : best_candidate(class_id);
        take(id);
        add(scores_.position(id), class_id);
        return {scores_.position(id), class_id, id};
    }

    /// Adds a point as though the stream had chosen it. It need not be one of the cloud's, but the
    /// nearest of those within `rounding` is taken for the same, and is never chosen. False if it
    /// is illegal or of no class.
    bool place(const Point<3>& position, std::uint32_t class_id = 0, double rounding = 0) {
        if (refusal_ || !is_legal(position) || class_id >= rules_.count()) {
            return false;
        }
        Neighbour same = {max_id + 1, rounding * rounding};
        scores_.find_nearest(position, same);
        if (same.found()) {
            take(same.id);
        }
        add(position, class_id);
        return true;
    }

    std::uint32_t size() const { return size_; }
    /// How many of the cloud's points can still be chosen.
    std::uint32_t left() const { return scores_.size() - taken_; }

private:
    void take(Id id) {
        scores_.take(id);
        ++taken_;
    }

    void add(const Point<3>& position, std::uint32_t class_id) {
        scores_.repel_from(position, class_id);
        ++counts_[class_id];
        ++size_;
    }

    Id best_candidate(std::uint32_t class_id) {
        detail::CloudCover& cover = covers_[class_id];
        const bool plain =
            detail::draws_all(settings_) || counts_[class_id] < detail::opening_points;
        // A step whose candidates have all been kept already is taken again.
        for (auto step = detail::Step::after(size_, settings_, class_id);;
             step.random = step.random.fork(-1)) {
            const auto best = plain ? cover.best_of_all(scores_, step)
                                    : detail::best_by_threshold(cover, step, scores_, step);
            if (best.score > 0) {
                return best.id;
            }
        }
    }

    Refusal refusal_;
    SamplerSettings settings_;
    bool farthest_;
    ClassRules rules_;
    detail::CloudScores scores_;
    std::vector<detail::CloudCover> covers_; // one for each class
    ClassCounts counts_ = {};
    std::uint32_t size_ = 0;
    std::uint32_t taken_ = 0;
};

} // namespace bluebench
