#pragma once

#include "bluebench/sampling/detail/threshold_step.hpp"

namespace bluebench {
namespace detail {

/// For the threshold step, which compares integers. The bits of doubles from 0 up are in order.
inline Score as_score(double score) { return same_bits<Score>(score); }

/// How far a threshold falls after a failed round. A longer fall means fewer new covers, but more
/// draws in each step. The best one depends on the number of points, the classes and the shape of
/// the domain, so it is steered towards where the two cost about the same.
class Fall {
public:
    Fall() = default;
    /// For a first step of that many candidates, which are many if points stand already.
    explicit Fall(std::uint32_t candidates)
        : share_(lesser(0.1, 1 / static_cast<double>(floor_cbrt(candidates)))) {}

    /// Of the threshold.
    double share() const { return share_; }

    void count_draws(std::uint32_t draws) { draws_ += draws; }

    /// After making a cover, at a cost that is counted in draws.
    void steer(double cost) {
        // The fourth root damps the correction.
        const double factor = std::sqrt(std::sqrt((cost + 1) / (draws_ + 1)));
        share_ =
            clamped(share_ * clamped(factor, least_factor, most_factor), least_share, most_share);
        draws_ = 0;
    }

private:
    // The costs are noisy, so one cover changes the share only a little.
    static constexpr double least_factor = 0.85;
    static constexpr double most_factor = 1.1;
    static constexpr double least_share = 1e-3;
    static constexpr double most_share = 0.2;

    double share_ = 0.1;
    double draws_ = 0; // in the last cover
};

} // namespace detail
} // namespace bluebench
