#pragma once

// The threshold step for one class on a mesh or in a volume. Its cover is a list of patches that do
// not overlap, and hold every spot which scores above the threshold. A cover offers:
//
//     // Adds each patch's mass to the table. The threshold has just fallen by the share `fall`.
//     // Returns the cost that a longer fall would have spread, counted in draws.
//     double rebuild(threshold, fall, threads, table);
//     float bound(patch);                      // no spot in it scores more
//     float bound(patch, shares);              // nor the spot at those uniform shares
//     Drawn spot_at(patch, shares, random);    // that spot, or a miss
//     void tighten_bounds(patch, neighbour);   // for a point that is newer than the patch
//     void note_winner(patch);                 // the last point was drawn there
//     void prefetch(patch);

#include "bluebench/sampling/detail/binomial.hpp"
#include "bluebench/sampling/detail/fall.hpp"
#include "bluebench/sampling/detail/surfaces/domain_points.hpp"
#include "bluebench/sampling/detail/surfaces/whole_domain.hpp"

#include <memory>

namespace bluebench {
namespace detail {

template <std::size_t D> struct ScoredSpot {
    DomainSpot<D> spot = {};
    Score score = 0;
    bool found = false;
    WeightedPoint neighbour = {};
    std::uint32_t patch = 0; ///< If it was drawn from a cover.
};

/// Chooses the points of one class.
template <std::size_t D> class AnyClassSampler {
public:
    virtual ~AnyClassSampler() = default;
    virtual ScoredSpot<D> choose(const Step& step, bool draw_all) = 0;
    /// Places what `choose` has just given.
    virtual void place(const ScoredSpot<D>& best) = 0;
};

template <class Points, class Cover>
class ClassSampler final : public AnyClassSampler<Points::dimensions> {
public:
    using Domain = typename Points::Domain;
    static constexpr std::size_t dimensions = Domain::dimensions;
    using Best = ScoredSpot<dimensions>;

    ClassSampler(Points& points, const WholeDomain<Domain>& whole, std::size_t class_id,
                 const Threads& threads)
        : points_(&points), whole_(&whole), class_id_(class_id), threads_(threads) {}

    Best choose(const Step& step, bool draw_all) override {
        // A cover starts with a query for each piece. Until the plain steps have cost about as
        // much, they are the faster. The last of them gives the first threshold.
        const bool opening =
            threshold_ == 0 || points_->counts()[class_id_] < opening_points ||
            squared(2.0 * points_->size()) < static_cast<double>(points_->domain().pieces());
        if (draw_all || (opening && !cover_)) {
            const Best best = best_of_all(Round::first_of(step));
            threshold_ = same_bits<double>(best.score);
            return best;
        }
        if (!cover_) {
            cover_ = std::make_unique<Cover>(*points_, class_id_);
            fall_ = Fall(step.candidates);
            lower(step);
        }
        return best_by_threshold(*this, step, step);
    }

    void place(const Best& best) override {
        points_->place(best.spot, class_id_);
        if (covered_) {
            const WeightedPoint itself = {points_->domain().position(best.spot),
                                          points_->closeness()(class_id_, class_id_), none};
            cover_->tighten_bounds(best.patch, itself);
            cover_->note_winner(best.patch);
        }
    }

    // The next three are what `best_by_threshold` asks of a cover.

    Score threshold() const { return as_score(threshold_); }

    Best best_of(const Round& round, const Step& /*step*/) {
        Best best = covered_ ? best_in_cover(round) : best_of_all(round);
        best.found = best.score > threshold() || threshold_ < least_threshold;
        return best;
    }

    void lower(const Step& step) {
        threshold_ *= 1 - fall_.share();
        covered_ = false;
        if (threshold_ < least_threshold) {
            return;
        }
        table_.clear(whole_->mass());
        const double cost = cover_->rebuild(threshold_, fall_.share(), threads_, table_);
        covered_ = table_.lay_out();
        hit_count_ = Binomial(covered_ ? table_.area() : +MassTable::whole, MassTable::whole,
                              step.candidates);
        fall_.steer(cost);
    }

private:
    /// Points so close are lost in the rounding of their coordinates, and no cover can be trusted.
    static constexpr double least_threshold = 1e-26;

    static constexpr double under_rounding = 1 - 1e-6; // of a float
    static constexpr double clearly_under = 0.999;     // more than a survey's error

    static constexpr float top_band = 0.4F; // of the patches' bounds, looked at first

    struct Hit {
        MassTable::Pick pick;
        float bound; // of its patch
    };

    struct Draw {
        MassTable::Pick pick;
        float bound;
        Point<dimensions> shares;
    };

    Best scored(const Drawn<dimensions>& drawn, double most_score) {
        if (drawn.density <= 0) {
            return {};
        }
        const double limit = lesser(points_->most_clearance(class_id_), most_score / drawn.density);
        const Clearance clearance = points_->clearance(drawn.spot, class_id_, limit);
        return {drawn.spot, as_score(clearance.value * drawn.density), true, clearance.neighbour};
    }

    /// Mitchell's own step, among the spots that do not score above the round's upper bound.
    Best best_of_all(Round round) {
        Best best;
        for (std::uint32_t left = round.candidates; left > 0;) {
            const Best candidate =
                scored(whole_->draw(points_->domain(), round.random), max_coordinate);
            if (candidate.score <= round.upper_bound) {
                best = !best.found || candidate.score > best.score ? candidate : best;
                --left;
            }
        }
        return best;
    }

    /// Most draws never get a place: a good one in the highest patches rules out the lower unseen.
    Best best_in_cover(const Round& round) {
        Random random = round.random;
        const std::uint32_t count = hit_count_.draw(round.candidates, random);
        fall_.count_draws(count);
        hits_.resize(greater<std::size_t>(hits_.size(), count + 1));
        Hit* end = hits_.data();
        const auto least = static_cast<float>(threshold_ * under_rounding);
        float highest = least;
        const Cover& cover = *cover_;
        table_.draw(count, random, [&](MassTable::Pick pick) {
            const float bound = cover.bound(pick.piece);
            *end = {pick, bound};
            end += bound > least ? 1 : 0;
            highest = greater(highest, bound);
        });
        Best best;
        const float band = highest - (highest - least) * top_band;
        consider(end, band, highest, round, random, best);
        consider(end,
                 greater(least, static_cast<float>(same_bits<double>(best.score) * under_rounding)),
                 band, round, random, best);
        return best;
    }

    /// Places the draws whose patches' bounds are in (low, high], and scores them from the highest
    /// bound down until none can win.
    void consider(const Hit* end, float low, float high, const Round& round, Random& random,
                  Best& best) {
        // Select the band, and ask memory for its patches.
        draws_.resize(greater(draws_.size(), hits_.size()));
        Draw* placed = draws_.data();
        for (const Hit* hit = hits_.data(); hit != end; ++hit) {
            placed->pick = hit->pick;
            placed += (hit->bound > low ? 1 : 0) & (hit->bound <= high ? 1 : 0);
        }
        std::for_each(draws_.data(), placed,
                      [&](const Draw& draw) { cover_->prefetch(draw.pick.piece); });
        // Place each draw, and keep those whose own bound could still win.
        Draw* live_end = draws_.data();
        const Score first_bound = greater(threshold(), best.score);
        for (const Draw* draw = draws_.data(); draw != placed; ++draw) {
            const Point<dimensions> shares = draw_shares<dimensions>(random);
            *live_end = {draw->pick, cover_->bound(draw->pick.piece, shares), shares};
            live_end += as_score(live_end->bound) > first_bound ? 1 : 0;
        }
        // Score them exactly, the most promising first.
        for (;;) {
            Draw* const top =
                std::max_element(draws_.data(), live_end,
                                 [](const Draw& a, const Draw& b) { return a.bound < b.bound; });
            const Score lower_bound = greater(threshold(), best.score);
            if (top == live_end || as_score(top->bound) <= lower_bound) {
                return;
            }
            if (as_score(cover_->bound(top->pick.piece)) > lower_bound) {
                const Best candidate = score_draw(*top, round, random);
                best = candidate.score > best.score ? candidate : best;
            }
            *top = *--live_end;
        }
    }

    Best score_draw(Draw draw, const Round& round, Random& random) {
        return round.score_hit(random, table_.area(), MassTable::whole, [&](bool again) {
            if (again) {
                draw.pick = table_.pick(random);
                draw.shares = draw_shares<dimensions>(random);
                draw.bound = cover_->bound(draw.pick.piece, draw.shares);
            }
            if (table_.is_padding(draw.pick)) {
                return Best{};
            }
            Best candidate =
                scored(cover_->spot_at(draw.pick.piece, draw.shares, random), draw.bound);
            candidate.patch = draw.pick.piece;
            // Under its bound, it has met a newer point, which may rule out the whole hole.
            if (candidate.neighbour.closeness > 0 &&
                candidate.score < as_score(clearly_under * draw.bound)) {
                cover_->tighten_bounds(candidate.patch, candidate.neighbour);
            }
            return candidate;
        });
    }

    Points* points_;
    const WholeDomain<Domain>* whole_;
    std::size_t class_id_;
    Threads threads_;
    double threshold_ = 0;
    Fall fall_;
    std::unique_ptr<Cover> cover_; // none until it is needed
    bool covered_ = false;         // if not, it is no smaller than the domain
    MassTable table_;
    Binomial hit_count_;
    // Kept only for their memory.
    std::vector<Hit> hits_;
    std::vector<Draw> draws_;
};

} // namespace detail
} // namespace bluebench
