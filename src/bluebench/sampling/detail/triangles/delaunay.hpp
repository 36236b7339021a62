#pragma once

#include "bluebench/sampling/detail/binomial.hpp"
#include "bluebench/sampling/detail/threshold_step.hpp"
#include "bluebench/sampling/detail/triangles/triangle_cover.hpp"

namespace bluebench {
namespace detail {

inline Vec2 vec_of(Site site) {
    return {static_cast<std::int32_t>(site.x), static_cast<std::int32_t>(site.y)};
}

/// The threshold step on a cover cut from the Delaunay triangulation (docs/internals/sampling.md).
/// It serves one class, and asks no index.
class Delaunay {
public:
    Delaunay(const Lattice& lattice, Site first)
        : cover_(vec_of({lattice.width(), lattice.height()}), vec_of(first)) {}

    /// `placed` holds every point so far, and the caller must add the one returned.
    ScoredCandidate choose(const std::vector<Placed>& placed, const SamplerSettings& settings) {
        const auto number = static_cast<std::uint32_t>(placed.size());
        const Step step = Step::after(number, settings);
        catch_up(placed, step);
        look_ahead(number, settings);
        current_ = number % ring;
        const ScoredCandidate best = best_by_threshold(*this, step, step);
        cover_.insert(best_cavity_);
        ++known_;
        return best;
    }

    // The next three are what `best_by_threshold` asks of a cover.

    Score threshold() const { return cover_.threshold(); }

    /// Scores draws from the highest bound down. Usually the first is the winner.
    ScoredCandidate best_of(const Round& round, const Step& /*step*/) {
        Draws& draws = draws_[current_];
        if (draws.candidates != round.candidates) {
            make_draws(round, draws);
            find_highest(draws);
        }
        draws.candidates = 0;
        best_ = {};
        if (can_win(draws.highest_bound)) {
            consider(draws.highest, round, draws);
        }
        // If it scores what its bound allows, no other can beat it or, coming earlier, tie.
        if (can_win(draws.highest_bound) && best_.score < draws.highest_bound) {
            consider_others(round, draws);
        }
        if (best_.found) {
            cover_.rule_out(best_draw_, {0, 0});
        }
        return best_;
    }

    /// Winning scores scatter by about one part in the cube root of the candidates, and the
    /// threshold falls by 5/8 of that. A longer fall means fewer rebuilds but more draws; the time
    /// is flat from 4/8 to 6/8. A seed's points depend on it.
    void lower(const Step& step) {
        const Score fall = 5 * threshold() / (8 * floor_cbrt(step.candidates));
        rebuild(threshold() - lesser(greater<Score>(fall, 1), threshold()), step);
    }

    std::size_t bytes() const { return cover_.bytes(); }

private:
    /// The candidates of one round that fell in the cover.
    struct Draws {
        std::uint32_t candidates = 0; // tells the steps apart; 0 once the draws are of no use
        std::uint32_t count = 0;
        std::vector<TriangleCover::Draw> list; // these two only grow
        std::vector<Score> bounds;
        std::uint32_t highest = 0; // the first draw with the highest bound
        Score highest_bound = 0;
        std::uint32_t triangle = 0; // near that draw
    };

    static constexpr std::uint32_t ring = 8; // room for the steps that `look_ahead` has in hand

    void rebuild(Score threshold, const Step& step) {
        cover_.rebuild(threshold, static_cast<std::size_t>(floor_cbrt(step.candidates)));
        hits_ = Binomial(cover_.area(), cover_.region_area(), step.candidates);
        forget_draws();
    }

    void forget_draws() {
        for (Draws& draws : draws_) {
            draws.candidates = 0;
            draws.count = 0;
        }
    }

    void make_draws(const Round& round, Draws& draws) {
        Random random = round.random;
        draws.candidates = round.candidates;
        draws.count = hits_.draw(round.candidates, random);
        if (draws.count > draws.list.size()) {
            draws.list.resize(draws.count);
            draws.bounds.resize(draws.count);
        }
        cover_.draw(draws.count, random, draws.list.data());
    }

    BLUEBENCH_NOINLINE void find_highest(Draws& draws) const {
        std::uint32_t top = 0;
        Score highest = 0;
        for (std::uint32_t number = 0, count = draws.count; number < count; ++number) {
            const Score bound = draws.bounds[number] = cover_.bound(draws.list[number]);
            // The borrow of a subtraction, as a mask: a compiler would branch, and mispredict.
            top += (number - top) & static_cast<std::uint32_t>(0 - ((highest - bound) >> 63));
            highest = greater(highest, bound);
        }
        draws.highest = top;
        draws.highest_bound = highest;
        draws.triangle = highest == 0 ? 0 : cover_.pieces()[draws.list[top].piece].triangle;
    }

    /// A step would spend most of its time waiting for memory. But the cover seldom changes, so a
    /// later step's draws can be made now: they are those that it would make itself. Each step
    /// until then takes them one stage on, from their pieces to the triangles around the highest.
    void look_ahead(std::uint32_t number, const SamplerSettings& settings) {
        const auto after = [&](std::uint32_t steps) -> Draws& {
            return draws_[(number + steps) % ring];
        };
        const Triangulation& triangles = cover_.triangles();
        find_highest(after(3));
        // Together, so that their look-ups in the page tables overlap.
        triangles.prefetch(after(3).triangle);
        triangles.prefetch_around(after(2).triangle, false);
        triangles.prefetch_around(after(1).triangle, true);
        make_draws(Round::first_of(Step::after(number + 4, settings)), after(4));
    }

    bool can_win(Score bound) const { return bound > threshold() && bound >= best_.score; }

    /// All but the highest, which sorts first.
    void consider_others(const Round& round, const Draws& draws) {
        others_.resize(draws.count);
        std::size_t kept = 0;
        const Score least = greater(threshold() + 1, best_.score);
        for (std::uint32_t number = 0; number < draws.count; ++number) {
            others_[kept] = number;
            kept += draws.bounds[number] >= least ? 1 : 0;
        }
        const auto higher = [&](std::uint32_t a, std::uint32_t b) {
            return std::make_pair(draws.bounds[a], b) > std::make_pair(draws.bounds[b], a);
        };
        others_.resize(kept);
        std::sort(others_.begin(), others_.end(), higher);
        for (std::size_t i = 1; i < kept && can_win(draws.bounds[others_[i]]); ++i) {
            consider(others_[i], round, draws);
        }
    }

    void consider(std::uint32_t number, const Round& round, const Draws& draws) {
        TriangleCover::Draw draw = draws.list[number];
        Random own = round.random.fork(number);
        const ScoredCandidate scored =
            round.score_hit(own, cover_.area(), cover_.region_area(), [&](bool again) {
                cover_.draw(again ? 1 : 0, own, &draw);
                const Score score = cover_.score(draw, cavity_);
                const Site site = {static_cast<std::uint32_t>(cavity_.site.x),
                                   static_cast<std::uint32_t>(cavity_.site.y)};
                return ScoredCandidate{site, score, true, number};
            });
        if (scored.score > threshold() && scored.beats(best_)) {
            best_ = scored;
            best_draw_ = draw;
            std::swap(best_cavity_, cavity_);
        }
    }

    /// Adds the points that came from elsewhere: the opening's, and those of `Stream::place`.
    void catch_up(const std::vector<Placed>& placed, const Step& step) {
        const std::size_t count = placed.size() - known_;
        if (count == 0) {
            return;
        }
        forget_draws(); // the steps that were skipped did not do their share of `look_ahead`
        std::vector<std::pair<std::uint64_t, std::size_t>> order;
        order.reserve(count);
        for (; known_ < placed.size(); ++known_) {
            order.emplace_back(insertion_key(placed[known_].site, known_), known_);
        }
        std::sort(order.begin(), order.end());
        for (const auto& entry : order) {
            cover_.insert(vec_of(placed[entry.second].site));
        }
        // The old cover still holds, but after many new points most draws in it would be wasted.
        if (count * floor_cbrt(placed.size()) >= placed.size()) {
            rebuild(threshold(), step);
        }
    }

    /// The biased randomised insertion order of Amenta, Choi and Rote (2003): random rounds of
    /// growing size, each along a Z-order curve. Walks stay short, and so do cavities.
    static std::uint64_t insertion_key(Site site, std::size_t number) {
        const int round = 31 - lowest_bit(scramble(number) | std::uint64_t{1} << 63) / 2;
        auto key = static_cast<std::uint64_t>(round);
        for (int bit = 23; bit >= 0; --bit) {
            key = key << 2 | (site.y >> bit & 1) << 1 | (site.x >> bit & 1);
        }
        return key;
    }

    TriangleCover cover_;
    std::size_t known_ = 1; // how many of the placed points the cover has
    Binomial hits_;
    std::array<Draws, ring> draws_; // of the next few steps, by their number
    std::size_t current_ = 0;
    ScoredCandidate best_; // of the current round, with its draw and its cavity
    TriangleCover::Draw best_draw_ = {};
    Cavity best_cavity_;
    // Kept only for their memory.
    Cavity cavity_;
    std::vector<std::uint32_t> others_;
};

} // namespace detail
} // namespace bluebench
