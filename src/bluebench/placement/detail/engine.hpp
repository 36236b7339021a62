#pragma once

// The one placement engine. Class by class, it keeps a candidate if its rank is at most the class's
// density times its masks there, and no earlier instance forbids it. Nothing global decides where a
// candidate stands: a count only sets the cut-off.

#include "bluebench/placement/detail/gaps.hpp"
#include "bluebench/placement/detail/sources.hpp"

namespace bluebench {
namespace detail {
namespace scattering {

class Engine {
public:
    /// `counts` has one for each class, which is ignored if its amount is a density.
    Engine(Scenery& scenery, const std::vector<std::uint32_t>& counts,
           const ScatterOptions& options)
        : order(placing_order(scenery.landscape)), scenery_(scenery), window_(options.window),
          threads_(scenery.landscape.ground.trace ? Threads() : options.threads),
          layers_(counts.size()) {
        for (auto turn = order.rbegin(); turn != order.rend(); ++turn) {
            layers_[*turn].tally.wanted = counts[*turn];
            find_area(*turn);
        }
    }

    /// Where the class must be known, for the window and for later classes.
    const Box<2>& area(std::size_t class_id) const { return layers_[class_id].area; }

    /// Call it for each class in order, with the area of the whole ground. False if the source
    /// gives up on a density, for the size of the ground.
    bool place(std::size_t class_id, Source& source, double ground) {
        Layer& layer = layers_[class_id];
        const Filter filter(scenery_, class_id, layer.margin);
        const double density = density_of(classes_[class_id], scenery_.landscape.metre);
        if (layer.tally.wanted > 0) {
            search_cutoff(class_id, filter, source, ground);
        } else if (!is_empty(layer.area) &&
                   !gather(class_id, filter, source, density / DensityMap::white)) {
            return false;
        }
        sort_and_cut(layer);
        if (layer.is_consulted || layer.tally.missing > 0) {
            join_crowd(class_id);
        }
        // First among the hidden candidates, so that no row forms along a border or a rim.
        for (int pass = 0; pass < 2 && layer.tally.missing > 0 && !scenery_.is_mesh; ++pass) {
            fill_gaps(class_id, pass == 0);
        }
        if (layer.tally.missing > 0 && scenery_.going) {
            explain(class_id, source, ground);
        }
        ++done_;
        return true;
    }

    Scattered finish() const {
        Scattered scattered;
        std::vector<const Candidate*> all;
        const bool is_whole = lesser(window_.side(0), window_.side(1)) == 2 * max_coordinate;
        for (const Layer& layer : layers_) {
            const std::size_t before = all.size();
            std::copy_if(layer.shown.begin(), layer.shown.end(), std::back_inserter(all),
                         [&](auto* one) { return is_whole || holds(window_, position_of(*one)); });
            scattered.tallies.push_back(layer.tally);
            scattered.tallies.back().placed = static_cast<std::uint32_t>(all.size() - before);
        }
        scattered.cancelled = !scenery_.going;
        scattered.instances.resize(all.size());
        const auto fill = [&](int /*task*/, std::size_t at, std::size_t end) {
            for (; at < end; ++at) {
                scattered.instances[at] = instance_of(*all[at]);
            }
        };
        threads_.share(threads_.tasks_for(all.size(), light_grain), all.size(), fill);
        return scattered;
    }

    const std::vector<std::uint32_t> order;
    bool is_chunk = false; ///< Then what is found in gaps keeps out of its neighbours' reach.

private:
    /// What one part of a source gave.
    struct Harvest {
        std::deque<Candidate> kept;
        double tried = 0;
        double shown = 0;
        double unhindered = 0;
    };

    /// One class.
    struct Layer {
        Box<2> area = Box<2>::empty();
        double margin = 0;         // how far from open ground its hidden candidates matter
        bool is_consulted = false; // by a later class
        std::vector<Harvest> harvests;
        std::deque<Candidate> from_gaps;
        std::vector<const Candidate*> shown; // in the order in which they are due
        double cutoff = unbounded;
        ClassTally tally;

        double sum(double Harvest::*member) const {
            return std::accumulate(
                harvests.begin(), harvests.end(), 0.0,
                [&](double total, const Harvest& one) { return total + one.*member; });
        }
    };

    /// The later classes must have theirs, and the earlier ones not yet.
    void find_area(std::size_t class_id) {
        Layer& layer = layers_[class_id];
        const Box<2>& region = scenery_.region;
        if (layer.tally.wanted == 0 && density_of(classes_[class_id], 1) == 0) {
            return;
        }
        Box<2> needed = is_empty(overlap(window_, region)) ? layer.area : overlap(window_, region);
        layer.margin = layer.tally.wanted > 0 ? classes_.reach(class_id, class_id) : 0;
        for (std::size_t later = 0; later < layers_.size(); ++later) {
            const double reach = classes_.reach(class_id, later);
            const double sight = greater(reach, classes_.anchor(later, class_id));
            if (sight > 0 && !is_empty(layers_[later].area)) {
                layer.margin = greater(layer.margin, reach > 0 ? layers_[later].margin + reach : 0);
                needed.include(widened(layers_[later].area, sight).low);
                needed.include(widened(layers_[later].area, sight).high);
                layer.is_consulted = true;
            }
        }
        const Box<2> whole =
            widened(region, (std::min)({layer.margin, region.side(0), region.side(1)}));
        layer.area = scenery_.is_mesh         ? Box<2>::everywhere()
                     : layer.tally.wanted > 0 ? whole
                                              : overlap(needed, whole);
    }

    /// Finds all of the class that are due by the cut-off. False if the source gives up.
    bool gather(std::size_t class_id, const Filter& filter, Source& source, double cutoff) {
        Layer& layer = layers_[class_id];
        const double last_rank = source.last_rank(class_id);
        const std::size_t parts = source.plan(class_id, layer.area, [&](const Box<2>& box) {
            return lesser(cutoff * (scenery_.is_mesh ? filter.peak : filter.bound(box)), last_rank);
        });
        if (parts > Source::most_parts) {
            return false;
        }
        layer.harvests.assign(parts, {});
        const auto take = [&](Candidate& one, Harvest& harvest) {
            ++harvest.tried;
            if (one.class_id != class_id || one.rank > last_rank ||
                filter.admit(one, cutoff) != ScatterRule::none) {
                return;
            }
            if (layer.tally.wanted == 0 && !one.hidden && holds(window_, one.ground.position)) {
                // It stands also for those past the last rank.
                harvest.unhindered += greater(cutoff * one.level / last_rank, 1.0);
            }
            if (!one.crowded && scenery_.crowd.blocker(one) == nullptr) {
                harvest.shown += one.hidden ? 0 : 1;
                harvest.kept.push_back(one);
            }
        };
        // In batches, since the watch must be called on this thread. A stream that was cancelled
        // still gives what it has drawn.
        const int tasks = threads_.tasks_for(parts, 1);
        const std::size_t batch = tasks > 1 ? 16 * tasks : 1;
        for (std::size_t at = 0; at < parts && (at == 0 || scenery_.going); at += batch) {
            const std::size_t size = lesser(batch, parts - at);
            threads_.share_runs(tasks, size, 1, [&](int /*task*/, auto part, auto /*end*/) {
                Harvest harvest; // apart until the end, or threads would share cache lines
                source.read(at + part, [&](Candidate& one) { take(one, harvest); });
                layer.harvests[at + part] = std::move(harvest);
            });
            const double wanted = layer.tally.wanted;
            const double part = wanted > 0 ? layer.sum(&Harvest::shown) / wanted : 1.0 * at / parts;
            scenery_.tick((done_ + lesser(part, 1.0)) / layers_.size());
        }
        return true;
    }

    /// Raises the cut-off until the count is due by it, or no higher one would help. The guesses
    /// change only the time that it takes.
    void search_cutoff(std::size_t class_id, const Filter& filter, Source& source, double ground) {
        const Layer& layer = layers_[class_id];
        const ScatterClass& kind = classes_[class_id];
        const double count = layer.tally.wanted;
        const double peak = greater(filter.peak, 1.0);
        const double darkest =
            kind.density.empty() && kind.clumps.size == 0 && !filter.has_fade() ? peak : 1;
        const double guess = source.first_guess > 0 ? source.first_guess * count
                                                    : lesser(count + 3 * std::sqrt(count), 2048.0);
        double cutoff = guess / ground / peak;
        for (bool has_missed = false; gather(class_id, filter, source, cutoff);) {
            const double shown = layer.sum(&Harvest::shown);
            if (shown >= count || layer.harvests.empty() ||
                cutoff * darkest >= source.last_rank(class_id) ||
                layer.sum(&Harvest::tried) > 1024 * shown + 65536 || !scenery_.going) {
                return;
            }
            // A few hundred tell the yield well enough to aim just past the count. If that misses,
            // footprints are lowering the yield. Past the last rank, only dark ground gains.
            const double growth = count / greater(shown, 1.0) * (1.01 + 2 / std::sqrt(shown + 1));
            const double careful = lesser(has_missed ? squared(growth) : growth, 8.0);
            const bool is_spent = cutoff * peak >= source.last_rank(class_id);
            cutoff *= is_spent                      ? (kind.density.empty() ? 65536 : 16)
                      : shown >= 256 && !has_missed ? growth
                                                    : careful;
            has_missed = shown >= 256;
        }
    }

    void sort_and_cut(Layer& layer) const {
        using Turn = std::pair<double, const Candidate*>;
        std::vector<Turn> turns;
        turns.reserve(static_cast<std::size_t>(layer.sum(&Harvest::shown)));
        for (const Harvest& harvest : layer.harvests) {
            for (const Candidate& one : harvest.kept) {
                turns.resize(turns.size() + (one.hidden ? 0 : 1), {one.due(), &one});
            }
        }
        const auto is_earlier = [](const Turn& a, const Turn& b) {
            return a.first != b.first ? a.first < b.first : a.second->key < b.second->key;
        };
        const int tasks = lesser(threads_.tasks_for(turns.size(), light_grain), 4);
        const auto edge = [&](int task) { return turns.begin() + turns.size() * task / tasks; };
        for (int task = 1; task < tasks; ++task) {
            std::nth_element(edge(task - 1), edge(task), turns.end(), is_earlier);
        }
        threads_.run(tasks, [&](int task) { std::sort(edge(task), edge(task + 1), is_earlier); });
        const std::size_t wanted = layer.tally.wanted;
        if (wanted > 0 && turns.size() >= wanted) {
            turns.resize(wanted);
            layer.cutoff = turns.back().first;
            layer.tally.per_hectare =
                layer.cutoff * DensityMap::white * squared(100 * scenery_.landscape.metre);
        }
        layer.tally.missing = static_cast<std::uint32_t>(wanted - lesser(wanted, turns.size()));
        layer.tally.unhindered = layer.sum(&Harvest::unhindered);
        layer.shown.resize(turns.size());
        std::transform(turns.begin(), turns.end(), layer.shown.begin(),
                       [](auto turn) { return turn.second; });
    }

    void join_crowd(std::size_t class_id) {
        const Layer& layer = layers_[class_id];
        std::vector<const Candidate*> all = layer.shown;
        for (const Harvest& harvest : layer.harvests) {
            for (const Candidate& one : harvest.kept) {
                all.resize(all.size() + (one.hidden && one.due() <= layer.cutoff ? 1 : 0), &one);
            }
        }
        scenery_.crowd.assign(class_id, std::move(all));
    }

    void fill_gaps(std::size_t class_id, bool counts_hidden) {
        Layer& layer = layers_[class_id];
        std::size_t standing = 0;
        Box<2> box = scenery_.region;
        for (std::size_t other = 0; other < layers_.size(); ++other) {
            standing += layers_[other].shown.size();
            box = overlap(
                box, widened(scenery_.region, is_chunk ? -classes_.reach(class_id, other) : 0));
        }
        const std::size_t first = layer.from_gaps.size();
        search_gaps(scenery_, class_id, box, counts_hidden, layer.tally.missing, standing,
                    layer.from_gaps);
        // The places along borders and rims are worth taking only if they meet the count, or most
        // of the room is there. `place` takes every one.
        const auto found = static_cast<std::uint32_t>(layer.from_gaps.size() - first);
        if (!counts_hidden && !scenery_.is_lattice && found < layer.tally.missing &&
            found <= layer.shown.size()) {
            join_crowd(class_id);
            return;
        }
        layer.tally.missing -= found;
        for (std::size_t at = first; at < first + found; ++at) {
            layer.shown.push_back(&layer.from_gaps[at]);
        }
    }

    /// Finds the rule that left a class short: the last that closes any of the ground.
    void explain(std::size_t class_id, Source& source, double ground) {
        ClassTally& tally = layers_[class_id].tally;
        const Filter filter(scenery_, class_id);
        std::vector<int> blocks(2 * layers_.size()); // by each class's distance, and its footprints
        // Open ground may be too small for any probe, but it is full if some of the class stand.
        blocks[2 * class_id + (classes_[class_id].footprint > 0)] =
            tally.missing < tally.wanted && classes_.reach(class_id, class_id) > 0;
        const double rank = lesser(4096 / ground, source.last_rank(class_id));
        const auto parts = source.plan(class_id, scenery_.region, [&](auto&) { return rank; });
        for (std::size_t part = 0; part < parts; ++part) {
            source.read(part, [&](Candidate& probe) {
                Candidate one(classes_, class_id, {}, probe.key);
                one.ground = probe.ground;
                ScatterRule rule = filter.admit(one);
                if (const Candidate* met =
                        rule == ScatterRule::none ? scenery_.crowd.blocker(one) : nullptr) {
                    const double apart = std::sqrt(
                        distance2(on_map(one.ground.position), on_map(met->ground.position)));
                    const bool is_away = apart < classes_.away(class_id, met->class_id);
                    ++blocks[2 * met->class_id + !is_away];
                    rule = is_away ? ScatterRule::keep_away : ScatterRule::none;
                }
                ++tally.closed[static_cast<std::size_t>(rule)];
                tally.rule = greater(tally.rule, rule);
            });
        }
        const auto most = std::max_element(blocks.begin(), blocks.end()) - blocks.begin();
        tally.other_class = static_cast<std::uint32_t>(most / 2);
        tally.rule = blocks[most] == 0 ? tally.rule
                     : most % 2 == 0   ? ScatterRule::keep_away
                                       : ScatterRule::footprint;
    }

    /// It sinks straight down on a map, and into the surface of a mesh.
    Point<3> position_of(const Candidate& one) const {
        const Point<3> out = scenery_.is_mesh ? one.ground.normal : Point<3>{{0, 0, 1}};
        return moved(one.ground.position, out, -classes_[one.class_id].sink * one.scale);
    }

    ScatterInstance instance_of(const Candidate& one) const {
        const ScatterClass& kind = classes_[one.class_id];
        const Point<3>& normal = one.ground.normal;
        Point<3> up = kind.lean == 1 ? normal : Point<3>{{0, 0, 1}};
        if (kind.lean > 0 && kind.lean < 1) {
            const double tilt = kind.lean * std::atan2(std::hypot(normal[0], normal[1]), normal[2]);
            const double way = std::atan2(normal[1], normal[0]);
            up = {{std::cos(way) * std::sin(tilt), std::sin(way) * std::sin(tilt), std::cos(tilt)}};
        }
        const double yaw = kind.yaw.at(draw(one.key, Draw::yaw));
        const auto model = static_cast<std::uint32_t>(draw(one.key, Draw::model) * kind.models);
        return {position_of(one), up, yaw, one.scale, one.class_id, model, one.key};
    }

    Scenery& scenery_;
    const ClassPairs& classes_ = scenery_.classes;
    Box<2> window_;
    Threads threads_;
    std::vector<Layer> layers_; // for each class
    double done_ = 0;           // classes
};

} // namespace scattering
} // namespace detail
} // namespace bluebench
