#pragma once

// Best-candidate on a domain, which is a mesh or a volume (docs/surfaces.md).

#include "bluebench/sampling/detail/binomial.hpp"
#include "bluebench/sampling/detail/fall.hpp"
#include "bluebench/sampling/detail/surfaces/box_cover.hpp"

#include <functional>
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
template <class Points> class ClassSampler {
public:
    using Domain = typename Points::Domain;
    static constexpr std::size_t dimensions = Domain::dimensions;
    using Best = ScoredSpot<dimensions>;

    ClassSampler(Points& points, const WholeDomain<Domain>& whole, std::size_t class_id)
        : points_(&points), whole_(&whole), class_id_(class_id) {}

    Best choose(const Step& step, bool draw_all) {
        // A cover starts with a query for each piece. Until the plain steps have cost about as
        // much, they are the faster.
        const bool opening =
            points_->counts()[class_id_] < opening_points ||
            squared(2.0 * points_->size()) < static_cast<double>(points_->domain().pieces());
        if (draw_all || (opening && !cover_)) {
            const Best best = best_of_all(Round::first_of(step));
            threshold_ = same_bits<double>(best.score);
            return best;
        }
        if (!cover_) {
            threshold_ = threshold_ > 0 ? threshold_ : points_->most_clearance(class_id_);
            cover_ = std::make_unique<BoxCover<Points>>(*points_, class_id_, *whole_);
            lower(step);
        }
        return best_by_threshold(*this, step, step);
    }

    /// Places what `choose` has just given.
    void place(const Best& best) {
        points_->place(best.spot, class_id_);
        if (covered_) {
            const WeightedPoint itself = {points_->domain().position(best.spot),
                                          points_->closeness()(class_id_, class_id_), 0};
            cover_->tighten_bounds(best.patch, itself);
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
        const std::size_t surveys = cover_->rebuild(threshold_, box_per_fall * fall_.share());
        covered_ = cover_->patches().lay_out(whole_->mass());
        const std::uint64_t area = covered_ ? cover_->patches().table.area() : +whole_area;
        hit_count_ = Binomial(area, whole_area, step.candidates);
        fall_.steer(
            static_cast<double>(draws_per_survey * surveys + cover_->patches().list.size()));
    }

private:
    static constexpr std::uint64_t whole_area = Patches<dimensions>::whole;
    /// Points so close are lost in the rounding of their coordinates, and no cover can be trusted.
    static constexpr double least_threshold = 1e-26;

    static constexpr double under_rounding = 1 - 1e-6; // of a float
    static constexpr double clearly_under = 0.999;     // more than a survey's error

    // These were tuned on the bunny and in a cube, and the time is flat around them. They change a
    // seed's points, but not the distribution.
    static constexpr double box_per_fall = 2.5;         // BoxSurvey's fineness
    static constexpr std::size_t draws_per_survey = 16; // in cost
    static constexpr float top_band = 0.4F;             // of the patches' bounds, looked at first

    struct Hit {
        AreaTable::Pick pick;
        float bound; // of its patch
    };

    struct Draw {
        AreaTable::Pick pick;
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
        const BoxCover<Points>& cover = *cover_;
        cover_->patches().table.draw(count, random, [&](AreaTable::Pick pick) {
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
        std::for_each(draws_.data(), placed,
                      [&](const Draw& draw) { cover_->prefetch_near(draw.pick.piece); });
        // Place each draw, and keep those whose own bound could still win.
        Draw* live_end = draws_.data();
        const Score first_bound = greater(threshold(), best.score);
        for (const Draw* draw = draws_.data(); draw != placed; ++draw) {
            const Point<dimensions> shares = Patches<dimensions>::draw_shares(random);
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
        const Patches<dimensions>& patches = cover_->patches();
        return round.score_hit(random, patches.table.area(), whole_area, [&](bool again) {
            if (again) {
                draw.pick = patches.pick(random);
                draw.shares = patches.draw_shares(random);
                draw.bound = cover_->bound(draw.pick.piece, draw.shares);
            }
            Best candidate = scored(
                patches.spot_of(draw.pick, draw.shares, points_->domain(), random), draw.bound);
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
    double threshold_ = 0;
    Fall fall_;
    std::unique_ptr<BoxCover<Points>> cover_; // none until it is needed
    bool covered_ = false;                    // if not, it is no smaller than the domain
    Binomial hit_count_;
    // Kept only for their memory.
    std::vector<Hit> hits_;
    std::vector<Draw> draws_;
};

/// A volume has no edges.
struct NoSkirt {
    explicit NoSkirt(const Volume& /*volume*/) {}
    template <class... Winner> static bool place_ghost(const Winner&... /*winner*/) {
        return false;
    }
};

template <class Domain, class ClassIndex, class EdgeRule = NoSkirt> class DomainSampler {
public:
    using Points = DomainPoints<Domain, ClassIndex>;
    using MakeIndex = std::function<ClassIndex(const IndexPlan&)>;

    DomainSampler(Domain domain, const SamplerSettings& settings, const MakeIndex& index)
        : settings_(settings),
          points_(std::make_unique<Points>(std::move(domain), settings, index)),
          whole_(std::make_unique<WholeDomain<Domain>>(points_->domain())),
          skirt_(points_->domain()) {
        for (std::size_t class_id = 0; class_id < settings.weights.size(); ++class_id) {
            classes_.emplace_back(*points_, *whole_, class_id);
        }
    }

    /// The area or volume, weighted by the density, in the domain's unit.
    double mass() const { return whole_->mass(); }

    Refusal refusal() const { return settings_.count_refusal(size() + 1); }

    std::uint32_t next_class() const {
        return static_cast<std::uint32_t>(points_->rules().next(points_->counts()));
    }

    DomainSpot<Domain::dimensions> next() {
        ClassSampler<Points>& sampler = classes_[next_class()];
        for (Step step = Step::after(size(), settings_, next_class());;
             step.random = step.random.fork(-1)) {
            const auto winner = sampler.choose(step, draws_all(settings_));
            if (settings_.candidates == 0 ||
                !skirt_.place_ghost(*points_, winner.spot, same_bits<double>(winner.score), step,
                                    mass())) {
                sampler.place(winner);
                return winner.spot;
            }
        }
    }

    /// Adds a point that stands already, on or beside that piece. False if it is of no class.
    bool place(const Point<3>& position, std::uint32_t piece, std::uint32_t class_id) {
        if (class_id >= classes_.size()) {
            return false;
        }
        points_->place(position, piece, class_id);
        return true;
    }

    const Domain& domain() const { return points_->domain(); }
    std::uint32_t size() const { return points_->size(); }

private:
    SamplerSettings settings_;
    std::unique_ptr<Points> points_; // these two stay put when the sampler moves
    std::unique_ptr<WholeDomain<Domain>> whole_;
    EdgeRule skirt_;
    std::vector<ClassSampler<Points>> classes_;
};

} // namespace detail
} // namespace bluebench
