#pragma once

// Where candidates come from. A source marks those that conflict with an earlier one of its own. It
// knows of no mask, so no edit can start a chain of conflicts.

#include "bluebench/placement/detail/field.hpp"
#include "bluebench/placement/detail/filter.hpp"
#include "bluebench/placement/detail/open_tiles.hpp"

#include <deque>

namespace bluebench {
namespace detail {
namespace scattering {

class Source {
public:
    using Take = std::function<void(Candidate&)>;
    static constexpr std::size_t most_parts = 1 << 16;

    /// It serves the classes whose weight is above 0.
    Source(Scenery& scenery, const std::vector<std::uint32_t>& weights) : scenery_(scenery) {
        for (std::size_t one = 0; one < weights.size(); ++one) {
            shares_.push_back(weights[one] / std::accumulate(weights.begin(), weights.end(), 0.0));
            for (std::size_t other = 0; other <= one; ++other) {
                reach_ = greater(reach_, shares_[one] * shares_[other] > 0
                                             ? scenery.classes.reach(one, other)
                                             : 0);
            }
        }
    }
    virtual ~Source() = default;

    /// Gets ready to give the class's candidates in an area, and says in how many parts. What
    /// `wanted` refers to must last until they are read.
    virtual std::size_t plan(std::size_t class_id, const Box<2>& area, const Wanted& wanted) = 0;
    /// Parts may be read at the same time. They may hold other classes and higher ranks too.
    virtual void read(std::size_t part, const Take& take) const = 0;

    /// At eight times the density of the first conflicts, footprints cover nearly half the ground,
    /// and more candidates would add few.
    double last_rank(std::size_t class_id) const {
        const double reach = greater(scenery_.classes.least_reach(class_id), 1e-100);
        return lesser(most_density_ * shares_[class_id], 8 * least_packing / squared(reach));
    }

    double first_guess = 0; ///< Of the candidates that a count needs for each instance, if known.

protected:
    Scenery& scenery_;
    std::vector<double> shares_;
    double reach_ = 0;        // of any conflict
    double most_density_ = 0; // of all its classes together
};

/// An exact stream that covers an area once. Its order is the rank.
class StreamSource final : public Source {
public:
    StreamSource(Scenery& scenery, const std::vector<std::uint32_t>& weights, double area,
                 double most, std::function<Candidate()> next)
        : Source(scenery, weights), area_(area), most_(most), next_(std::move(next)) {
        most_density_ = most / area;
    }

    std::size_t plan(std::size_t class_id, const Box<2>& area, const Wanted& wanted) override {
        // With a float as a factor a rank is exact, so ties under a density map stay ties.
        const auto rank_of = [&](double number, std::size_t of) {
            return (number + 0.5) * static_cast<float>(shares_[of] / area_);
        };
        const double rank = wanted(area);
        std::uint64_t& expected = scenery_.progress.points;
        for (double number = drawn_.size();
             number < most_ && rank_of(number, class_id) <= rank && !is_spent(class_id); ++number) {
            expected = expected > 0 ? greater<std::uint64_t>(expected, drawn_.size()) : 0;
            if (drawn_.size() % 16 == 0 && !scenery_.tick(expected > 0 ? number / expected : 0)) {
                break;
            }
            drawn_.push_back(next_());
            Candidate& one = drawn_.back();
            one.rank = rank_of(number, one.class_id);
            one.crowded = reach_ > 0 && (is_spent(one.class_id) || crowd_.blocker(one) != nullptr);
            misses_[one.class_id] = one.crowded ? misses_[one.class_id] + 1 : 0;
            if (reach_ > 0 && !one.crowded) {
                crowd_.add(one);
            }
        }
        return 1;
    }

    void read(std::size_t /*part*/, const Take& take) const override {
        std::for_each(drawn_.begin(), drawn_.end(), [&](Candidate copy) { take(copy); });
    }

private:
    /// After so many conflicts in a row, the room on a map is better found by searching the gaps.
    bool is_spent(std::size_t of) const { return !scenery_.is_mesh && misses_[of] >= 32; }

    std::array<int, max_scatter_classes> misses_ = {};
    double area_;
    double most_;
    std::function<Candidate()> next_;
    std::deque<Candidate> drawn_;
    Crowd crowd_{scenery_.classes, scenery_.space, scenery_.is_mesh};
};

/// The endless field, block by block. Ground that the rules close is skipped.
class FieldSource final : public Source {
public:
    /// With a `period`, classes take turns at runs of ranks, the rarest first so that it is even by
    /// itself. Otherwise they mix at random. There are no candidates outside `world`.
    FieldSource(Scenery& scenery, const std::vector<std::uint32_t>& weights, std::uint64_t seed,
                const Box<2>& world, double period = 0)
        : Source(scenery, weights), coarse_{seed, 0}, world_(world), period_(period),
          turns_(weights.size()) {
        std::iota(turns_.begin(), turns_.end(), 0);
        std::sort(turns_.begin(), turns_.end(), [&](auto a, auto b) {
            return std::tie(weights[a], a) < std::tie(weights[b], b);
        });
        // Doubles must hold the field's steps, and a lattice tell its points apart.
        const Box<2> box = in_field(scenery.region);
        const double farthest = (std::max)({-box.low[0], -box.low[1], box.high[0], box.high[1]});
        most_density_ =
            1 / squared(greater(std::ldexp(farthest * metre_, -41), scenery.is_lattice ? 2.0 : 0));
        coarse_.top = radius_of(box) <= 1 << 24 ? 26 : 50; // grounds up to 20,000 km share a world
    }

    std::size_t plan(std::size_t class_id, const Box<2>& area, const Wanted& wanted) override {
        blocks_.clear();
        wanted_ = [wanted, share = shares_[class_id]](const Box<2>& box) {
            return wanted(box) / share;
        };
        divide(area, wanted_(area));
        if (!blocks_.empty()) {
            // Some hundreds of shared points for each block save it a dozen levels of its own.
            const double across = clamped(14 * std::sqrt(1.0 * blocks_.size()), 24.0, 180.0);
            const double spacing =
                greater(radius_of(area) / across, 4 / std::sqrt(blocks_[0].rank));
            coarse_ =
                coarse_.grown({in_field(widened(area, 14 * spacing))}, squared(metre_ / spacing));
        }
        return blocks_.size();
    }

    void read(std::size_t part, const Take& take) const override {
        const Block& block = blocks_[part];
        const OpenTiles open(block.box, tile_spacings / std::sqrt(block.rank), wanted_);
        std::vector<Candidate> all;
        for (double margin = margin_for(block.rank); !resolve(open, block.rank, margin, all);) {
            margin *= 2;
        }
        for (Candidate& one : all) {
            scenery_.terrain.prefetch(lesser(&one + 8, &all.back())->ground.position);
            one.rank *= shares_[one.class_id];
            if (open.is_near(one.ground.position, 0)) {
                take(one);
            }
        }
    }

private:
    static constexpr double tile_spacings = 3;

    struct Block {
        Box<2> box;
        double rank;
    };

    Box<2> in_field(const Box<2>& box) const {
        return {{{(box.low[0] - origin_[0]) / metre_, (box.low[1] - origin_[1]) / metre_}},
                {{(box.high[0] - origin_[0]) / metre_, (box.high[1] - origin_[1]) / metre_}}};
    }

    /// How far around a block chains of conflicts are likely to matter. Early ranks have none.
    double margin_for(double rank) const {
        const double crowding = squared(reach_) * rank / least_packing;
        return crowding <= 1 + 1e-6 ? 0 : reach_ * lesser(2 + crowding, period_ > 0 ? 3.0 : 6.0);
    }

    /// Into blocks that suit a thread's cache, and smaller ones where a half is closed.
    void divide(const Box<2>& box, double rank) {
        if (rank <= 0 || blocks_.size() > most_parts) {
            return;
        }
        const std::array<Box<2>, 2> halves = halves_of(box);
        const Point<2> ranks = {{wanted_(halves[0]), wanted_(halves[1])}};
        const double reach = radius_of(box) * std::sqrt(rank); // in spacings
        if ((reach < 160 || radius_of(box) < 2 * margin_for(rank)) &&
            (reach < 8 || ranks[0] * ranks[1] > 0)) {
            blocks_.push_back({box, rank});
            return;
        }
        divide(halves[0], ranks[0]);
        divide(halves[1], ranks[1]);
    }

    std::vector<Candidate> candidates_near(const OpenTiles& open, double margin,
                                           double rank) const {
        std::vector<Box<2>> boxes;
        for (const Box<2>& run : open.runs()) {
            const Box<2> box = overlap(widened(run, margin), world_);
            if (!is_empty(box)) {
                // Snapping and rounding move a point by less than this.
                boxes.push_back(
                    in_field(widened(box, scenery_.is_lattice ? 1 : 0.01 / std::sqrt(rank))));
            }
        }
        std::vector<Candidate> all;
        if (boxes.empty()) {
            return all;
        }
        rank *= squared(metre_) * (1 + 1e-9);
        for (const FieldPoint& point : coarse_.grown(boxes, rank).points) {
            const Point<3> at = scenery_.snapped(point.at[0] * metre_ + origin_[0],
                                                 point.at[1] * metre_ + origin_[1]);
            if (point.rank <= rank && holds(world_, at) && open.is_near(at, margin)) {
                double part =
                    period_ > 0 ? std::fmod(point.rank / period_, 1) : draw(point.key, Draw::kind);
                auto turn = turns_.begin();
                for (; turn + 1 != turns_.end() && part >= shares_[*turn]; ++turn) {
                    part -= shares_[*turn];
                }
                all.emplace_back(scenery_.classes, *turn, at, point.key >> 1);
                all.back().rank = point.rank / squared(metre_);
            }
        }
        return all;
    }

    /// Gives the candidates on open tiles and in their margin, with their conflicts marked. Near
    /// the margin's edge those cannot be told, and the doubt spreads from conflict to conflict.
    /// False if it reaches the tiles, which then need a wider margin.
    bool resolve(const OpenTiles& open, double rank, double margin,
                 std::vector<Candidate>& all) const {
        all = candidates_near(open, margin, rank);
        if (margin == 0) {
            return true;
        }
        std::sort(all.begin(), all.end(), [](const Candidate& a, const Candidate& b) {
            return std::tie(a.rank, a.key) < std::tie(b.rank, b.key);
        });
        Crowd crowd(scenery_.classes, {}, false); // here the hidden are those in doubt
        for (Candidate& one : all) {
            const bool is_early = margin_for(one.rank) == 0;
            const Candidate* met = is_early ? nullptr : crowd.blocker(one);
            one.crowded = met != nullptr && (!met->hidden || crowd.blocker(one, false) != nullptr);
            one.hidden = !is_early && !one.crowded &&
                         (met != nullptr || !open.is_near(one.ground.position, margin - reach_));
            if (one.hidden && open.is_near(one.ground.position, 0)) {
                return false;
            }
            if (!one.crowded) {
                crowd.add(one);
            }
        }
        return true;
    }

    Field coarse_; // the levels that all blocks share
    Box<2> world_;
    double period_;
    std::vector<std::size_t> turns_;
    double metre_ = scenery_.landscape.metre;
    Point<2> origin_ = scenery_.landscape.world_origin;
    Wanted wanted_; // of all its classes together
    std::vector<Block> blocks_;
};

} // namespace scattering
} // namespace detail
} // namespace bluebench
