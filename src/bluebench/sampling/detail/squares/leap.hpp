#pragma once

#include "bluebench/sampling/detail/squares/square_cover.hpp"
#include "bluebench/sampling/detail/squares/square_draws.hpp"
#include "bluebench/sampling/detail/threshold_step.hpp"

namespace bluebench {
namespace detail {

/// For one class, the threshold step on a cover of squares (docs/internals/sampling.md).
class Leap {
public:
    template <class Points>
    ScoredCandidate choose(const Points& points, const Step& step, const Accelerator& accelerator) {
        // The opening's last winner gives the first threshold.
        if (points.counts()[step.class_id] < opening_points || opening_score_ == 0) {
            const ScoredCandidate best =
                best_candidate(points, step, {true, nullptr, 0}, accelerator);
            opening_score_ = best.score;
            return best;
        }
        if (!cover_.started()) {
            start(opening_score_, points, step, accelerator);
        }
        return best_by_threshold(*this, step, points, step, accelerator);
    }

    template <class Points>
    void start(Score threshold, const Points& points, const Step& step,
               const Accelerator& accelerator) {
        cover_.restart(points, step, threshold, accelerator);
    }

    Score threshold() const { return cover_.threshold(); }

    template <class Points>
    void lower(const Points& points, const Step& step, const Accelerator& accelerator) {
        cover_.lower(points, step, accelerator);
    }

    /// Works down through the draws' levels in bands, so most never get a site and few a query.
    template <class Points>
    ScoredCandidate best_of(const Round& round, const Points& points, const Step& step,
                            const Accelerator& /*accelerator*/) {
        Search<typename Points::Scorer> search{
            {points, step.class_id}, threshold(), cover_.level(), {}};
        search.scorer.set_lower_bound(search.threshold);
        Random random = round.random.fork(-1);
        const std::uint32_t hits = cover_.draw_hits(round.candidates, random);
        Level band_low = draws_.start(cover_.squares(), hits, random);
        const int band = (lesser(band_low, top_level) - search.lower_bound) / bands + 1;

        while (band_low > search.lower_bound) {
            // Once there is a best, few draws are left above the lower bound: one band takes them
            // all.
            const int next_low = search.best.found ? 0 : lesser(band_low, top_level) - band;
            band_low = static_cast<Level>(greater<int>(next_low, search.lower_bound));
            draws_.shortlist_above(band_low, cover_.squares(), round.random);
            for (std::uint32_t number = 0;
                 draws_.take_highest(greater(band_low, search.lower_bound), number);) {
                consider(number, round, points.lattice(), search);
            }
        }
        if (search.best.found) {
            cover_.rule_out(draws_.square(search.best.number), search.best.site, 0);
        }
        return search.best;
    }

    std::size_t bytes() const { return cover_.bytes() + draws_.bytes(); }

private:
    static constexpr int bands = 4;

    template <class Scorer> struct Search {
        Scorer scorer;
        Score threshold;
        Level lower_bound; // no draw at or under this level can be the best
        ScoredCandidate best;
    };

    template <class Scorer>
    void consider(std::uint32_t number, const Round& round, const Lattice& lattice,
                  Search<Scorer>& search) {
        const Squares& all = cover_.squares();
        std::uint32_t& square = draws_.square(number);
        if (all.level(square) <= search.lower_bound) {
            return; // ruled out a moment ago
        }
        Random own = round.random.fork(number);
        const ScoredCandidate drawn =
            round.score_hit(own, all.area(), lattice.area(), [&](bool again) {
                square = again ? own.below(all.size()) : square;
                const Site site = site_inside(lattice, square, own);
                return ScoredCandidate{site, search.scorer(site), true, number};
            });
        if (drawn.found && drawn.score <= search.threshold) {
            cover_.rule_out(square, drawn.site, drawn.score);
        } else if (drawn.beats(search.best)) {
            search.best = drawn;
            search.lower_bound = cover_.scale().level_under(drawn.score);
            search.scorer.set_lower_bound(drawn.score - 1); // an earlier draw would win a tie
        }
    }

    /// The part of a square outside the region is not in the cover, so a draw there starts over.
    Site site_inside(const Lattice& lattice, std::uint32_t& square, Random& random) const {
        for (;; square = random.below(cover_.squares().size())) {
            const Site site = cover_.squares().draw_site(square, random);
            if (site.x < lattice.width() && site.y < lattice.height()) {
                return site;
            }
        }
    }

    SquareCover cover_;
    SquareDraws draws_;
    Score opening_score_ = 0;
};

} // namespace detail
} // namespace bluebench
