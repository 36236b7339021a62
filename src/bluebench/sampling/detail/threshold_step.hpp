#pragma once

// The step that the near-linear methods share: draw only the candidates that fall in a cover of the
// sites above a threshold, and lower the threshold if none beats it. docs/internals/sampling.md
// shows why the winner has the distribution of the best of all candidates. Nothing here knows what
// a site is.

#include "bluebench/sampling/detail/best_candidate.hpp"
#include "bluebench/sampling/integer_math.hpp"

namespace bluebench {
namespace detail {

/// A class draws every candidate until it has this many points. With fewer, one unlucky step could
/// push the threshold far down, and it never rises again.
constexpr std::uint32_t opening_points = 16;

/// In three dimensions there is no bitmap, and one kind of cover for each domain. So a method
/// either uses that cover or draws every candidate.
inline bool draws_all(const SamplerSettings& settings) {
    return !traits_of(settings.method).near_linear() || settings.candidates == 0;
}

/// One attempt at a step.
struct Round {
    Random random;
    std::uint32_t candidates;
    Score upper_bound; // earlier rounds have shown that no candidate scores above this

    static Round first_of(const Step& step) {
        return {step.random.fork(0), step.candidates, top_score};
    }

    /// Scores one candidate that fell in the cover. `score(again)` gives it as it lies or, if
    /// `again`, after a fresh throw into the cover. Not `found` if it ends up outside the cover.
    template <class ScoreDraw>
    auto score_hit(Random& own, std::uint64_t cover_area, std::uint64_t region_area,
                   ScoreDraw score) const -> decltype(score(false)) {
        auto scored = score(false);
        // A score above the upper bound is known not to have happened: throw over the whole region.
        while (scored.score > upper_bound) {
            if (mul_div(own.bits() >> 1, region_area, std::uint64_t{1} << 63) >= cover_area) {
                return {};
            }
            scored = score(true);
        }
        return scored;
    }
};

/// The best of a step's candidates. A cover holds every site that scores above its threshold, and
/// must not depend on the random numbers of a round that is still to come. It offers:
///
///     Score threshold();
///     Best best_of(const Round&, const Context&...); // `found` if it beats the threshold
///     void lower(const Context&...);                 // lowers the threshold, and grows to match
template <class Cover, class... Context>
auto best_by_threshold(Cover& cover, const Step& step, const Context&... context) {
    Round round = Round::first_of(step);
    for (int failures = 1;; ++failures) {
        const auto best = cover.best_of(round, context...);
        if (best.found) {
            return best;
        }
        round = {step.random.fork(failures), step.candidates, cover.threshold()};
        cover.lower(context...);
    }
}

} // namespace detail
} // namespace bluebench
