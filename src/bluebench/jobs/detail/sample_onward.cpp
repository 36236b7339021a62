// The plane, where the run is not known beforehand to be the first N points of a stream. `place`
// ranks a candidate by its number in an unused stream and aims at a count, so it cannot serve.

#include "bluebench/indexes/winner.hpp"
#include "bluebench/jobs/detail/sample_domains.hpp"
#include "bluebench/placement/detail/lattice_rules.hpp"
#include "bluebench/sampling/least_distance.hpp"

#include <queue>

namespace bluebench::detail {
namespace {

/// Holds each point of a stream back until it is due under the rules of placement, or drops it.
class RuleQueue {
public:
    RuleQueue(const SamplerSettings& settings, const PlacementRules& rules,
              const ClassCounts& standing)
        : on_lattice_(settings, rules),
          scenery_(on_lattice_.landscape, no_watch_, settings.space.wraps),
          classes_(settings.weights), counts_(standing), has_footprints_(!rules.footprints.empty()),
          waiting_(classes_.count()) {
        for (std::size_t class_id = 0; class_id < classes_.count(); ++class_id) {
            filters_.emplace_back(scenery_, class_id);
        }
    }

    /// Its footprint keeps later points away.
    void stand(const Sample& sample) {
        if (has_footprints_) {
            scenery_.crowd.add(standing_.emplace_back(candidate_of(sample)));
        }
    }

    /// `rank` is in proportion to the density at which it appeared, and never falls.
    void offer(const Sample& sample, double rank) {
        rank_ = rank;
        scattering::Candidate one = candidate_of(sample);
        if (has_footprints_ && scenery_.crowd.blocker(one) != nullptr) {
            ++misses_[sample.class_id];
            return;
        }
        misses_[sample.class_id] = 0;
        stand(sample); // even if it is hidden, so that no row lines the rim of an exclusion
        const scattering::Filter& filter = filters_[sample.class_id];
        if (filter.admit(one) == ScatterRule::none) {
            waiting_[sample.class_id].push({rank * (filter.peak / one.level), offers_++, sample});
        }
    }

    /// The next point, if its class's turn has come and no later offer could be due before it.
    /// After the `last` offer, a class with none that is due loses its turn.
    std::optional<Sample> take(bool last) {
        const auto is_due = [&](std::size_t of) {
            return !waiting_[of].empty() && (waiting_[of].top().due <= rank_ || is_full(of));
        };
        const std::size_t of = classes_.next(
            counts_, [&](std::size_t id) { return is_due(id) || !(last || is_full(id)); });
        if (of == max_classes || !is_due(of)) {
            return std::nullopt;
        }
        const Sample sample = waiting_[of].top().sample;
        waiting_[of].pop();
        ++counts_[of];
        return sample;
    }

    bool is_full() const {
        return classes_.next(counts_, [&](std::size_t of) { return !is_full(of); }) == max_classes;
    }

private:
    struct Waiting {
        double due;
        std::uint32_t number;
        Sample sample;

        bool operator>(const Waiting& other) const {
            return std::tie(due, number) > std::tie(other.due, other.number);
        }
    };

    scattering::Candidate candidate_of(const Sample& sample) const {
        return {scenery_.classes, sample.class_id, {1.0 * sample.site.x, 1.0 * sample.site.y}, 0};
    }

    /// So many of its footprints in a row have found no room.
    bool is_full(std::size_t of) const { return misses_[of] >= 1024; }

    Watch no_watch_;
    scattering::LatticeRules on_lattice_;
    scattering::Scenery scenery_;
    std::vector<scattering::Filter> filters_; // for each class
    ClassRules classes_;
    ClassCounts counts_;
    ClassCounts misses_ = {};
    bool has_footprints_;
    std::deque<scattering::Candidate> standing_;
    std::vector<std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>>> waiting_;
    double rank_ = 0;
    std::uint32_t offers_ = 0;
};

Sample nearest_site(const Point<3>& position, std::uint32_t class_id, const Space<2>& space) {
    const Lattice lattice(space);
    const auto steps = [&](std::size_t axis, std::uint32_t side) {
        const double share = (position[axis] - space.region.low[axis]) / space.region.side(axis);
        return std::min(static_cast<std::uint32_t>(std::lround(share * side)), side - 1);
    };
    const Site site = {steps(0, lattice.width()), steps(1, lattice.height())};
    return {{position[0], position[1]}, site, class_id};
}

} // namespace

std::vector<Sample> carry_on(const SampleRequest& request, const Start& start, const char*& cause,
                             const Watch& watch) {
    const SamplerSettings settings = request.sampler_settings();
    const PlacementRules& rules = request.rules;
    const Goal goal = Goal::in(settings.space.region, request);
    const auto stream =
        (request.index != nullptr ? *request.index : winning_index()).stream(settings);
    // Among start points, only the room that a point has can tell the density around it.
    const bool ranks_by_room = start.size() > 0 && !rules.density.empty();
    const bool measures = request.min_distance || ranks_by_room;
    // Refinement keeps only a distance that holds around every edge.
    EarlierPoints<Winner<2>> earlier(request.refine > 0 ? Space<2>::torus(settings.space.region)
                                                        : settings.space);
    RuleQueue queue(settings, rules, start.counts());

    std::vector<Sample> samples;
    for (std::size_t number = 0; number < start.size(); ++number) {
        samples.push_back(
            nearest_site(start.inside(number), start.class_of(number), settings.space));
        must(stream->place(samples.back().site, samples.back().class_id));
        queue.stand(samples.back());
        if (measures) {
            earlier.add({start.position(number)[0], start.position(number)[1]});
        }
    }
    // Where the rules leave next to no ground open, only this ends a run by count.
    const double patience = traits_of(settings.method).near_linear() ? 1 << 18 : 1 << 14;
    const double most_drawn = 32.0 * (goal.most + start.size()) + patience;
    const std::size_t wanted = start.size() + goal.most;
    cause = stream_is_full;
    double rank = 0;
    for (bool going = true; going && samples.size() < wanted;) {
        goal.report(watch, settings, stream->size() - start.size());
        going = false;
        if (queue.is_full()) {
            cause = "no more room was found for a footprint";
        } else if (stream->size() >= most_drawn) {
            cause = "too little ground is left open by the exclusions and the density map";
        } else if (stream->size() < settings.capacity()) {
            const Sample sample = stream->next();
            const double room = measures ? earlier.from(sample.position) : unbounded;
            going = room >= request.min_distance.value_or(0);
            if (!going) {
                cause = nullptr;
            } else {
                const double across = settings.space.region.side(0) / room;
                rank = ranks_by_room ? std::max(rank, squared(across)) : stream->size() - 0.5;
                queue.offer(sample, rank);
            }
            if (measures) {
                earlier.add(sample.position);
            }
        }
        for (std::optional<Sample> due; samples.size() < wanted && (due = queue.take(!going));) {
            samples.push_back(*due);
        }
    }
    return samples;
}

} // namespace bluebench::detail
