#include "bluebench/experiments/runner/allocation.hpp"

#include "bluebench/experiments/report/findings.hpp"

#include <set>

namespace bluebench::experiments {
namespace {

/// For each case without its seed, its entrant in each group.
using Places = std::map<Case, std::map<const Group*, const Entrant*>>;

Places places_in(const std::vector<Heat>& heats) {
    Places places;
    for (const Heat& heat : heats) {
        for (const Group& group : heat) {
            for (const Entrant& entrant : group) {
                places[entrant.subject->without({"seed"})][&group] = &entrant;
            }
        }
    }
    return places;
}

/// The tighter of the two that are given, or zero.
double precision_of(const Budget& a, const Budget& b) {
    const auto [tighter, looser] = std::minmax(a.precision, b.precision);
    return tighter > 0 ? tighter : looser;
}

} // namespace

Allocation::Allocation(const std::vector<Heat>& heats, const Suite& suite,
                       const RunRecords& records)
    : records_(records), section_(section_of(heats.front())), budget_(suite.budgets.at(section_)) {
    const Places places = places_in(heats);
    std::map<const Group*, std::vector<Ratio>> open;
    const Findings findings = find_out({records});
    const auto found = std::ranges::find_if(
        findings.sections, [&](const auto& one) { return one.section.name == section_; });
    for (const Comparison& comparison : found->comparisons()) {
        const auto& others = places.at(comparison.over.subject);
        for (const auto& [group, of] : places.at(comparison.of.subject)) {
            const std::optional<Ratio> ratio =
                others.contains(group)
                    ? ratio_for(comparison, *of, *others.at(group), others.size())
                    : std::nullopt;
            if (ratio && shared_rounds(*ratio) < ratio->wanted) {
                open[group].push_back(*ratio);
            }
        }
    }
    for (auto& [group, ratios] : open) {
        std::ranges::stable_sort(ratios, {}, [this](const Ratio& ratio) {
            return seconds_of(*ratio.sides[0]) + seconds_of(*ratio.sides[1]);
        });
        seconds_ += cheapest_group_first_.emplace(seconds_to_finish(ratios), ratios)->first;
    }
    is_met_ = open.empty();
    seconds_ = seconds_left() > 0 ? std::min(seconds_, seconds_left()) : seconds_;
}

std::optional<Allocation::Ratio> Allocation::ratio_for(const Comparison& comparison,
                                                       const Entrant& of, const Entrant& over,
                                                       std::size_t seeds) {
    const double precision = &of == &over ? 0 : precision_of(*of.budget, *over.budget);
    const auto value_of = [&](const Timing& side) {
        return side.quantity(comparison.quantity).value_or(Estimate());
    };
    const std::size_t pairs =
        precision > 0 ? pairs_wanted(value_of(comparison.of), value_of(comparison.over), precision)
                      : 0;
    const bool is_chosen = comparison.of.is_chosen || comparison.over.is_chosen;
    const auto [fewer, more] = std::minmax(of.budget->repetitions, over.budget->repetitions);
    if (fewer == 1 || (pairs == 0 && !is_chosen)) {
        return std::nullopt;
    }
    // The report pools seeds, so they share the pairs out.
    return Ratio{{&of, &over},
                 more,
                 std::clamp((pairs + seeds - 1) / seeds, more, max_repetitions),
                 is_chosen};
}

std::size_t Allocation::shared_rounds(const Ratio& ratio) const {
    std::map<std::uint64_t, int> sides_in;
    for (const Entrant* side : ratio.sides) {
        for (const Repetition& repetition : records_.results.at(*side->subject).repetitions) {
            sides_in[repetition.round] += repetition.is_fresh ? 1 : 0;
        }
    }
    return std::ranges::count_if(sides_in, [](const auto& round) { return round.second == 2; });
}

double Allocation::seconds_of(const Entrant& entrant) const {
    const std::vector<Repetition>& repetitions = records_.results.at(*entrant.subject).repetitions;
    std::vector<double> elapsed(repetitions.size());
    std::ranges::transform(repetitions, elapsed.begin(), &Repetition::elapsed);
    return median_of(elapsed).value;
}

double Allocation::seconds_to_finish(const std::vector<Ratio>& ratios) const {
    std::map<const Entrant*, std::size_t> rounds;
    for (const Ratio& ratio : ratios) {
        for (const Entrant* side : ratio.sides) {
            rounds[side] = std::max(rounds[side], ratio.wanted - shared_rounds(ratio));
        }
    }
    double seconds = 0;
    for (const auto& [entrant, count] : rounds) {
        seconds += count * seconds_of(*entrant);
    }
    return seconds;
}

Allocation::Round Allocation::round_within(double seconds, const std::vector<Ratio>& ratios) const {
    const auto is_good = [this](const Entrant* side) {
        return records_.results.at(*side->subject).status == Status::ok;
    };
    std::set<const Entrant*> taken;
    double reserved = 0; // for all that the cheaper ratios want
    for (const Ratio& ratio : ratios) {
        const std::size_t shared = shared_rounds(ratio);
        if (shared >= ratio.wanted || !std::ranges::all_of(ratio.sides, is_good)) {
            continue;
        }
        double added = 0;
        for (const Entrant* side : ratio.sides) {
            added += taken.contains(side) ? 0 : seconds_of(*side);
        }
        const std::size_t until_used = ratio.fewest - std::min(shared, ratio.fewest - 1);
        if ((ratio.is_required && shared < ratio.fewest) ||
            reserved + until_used * added <= seconds) {
            taken.insert(ratio.sides.begin(), ratio.sides.end());
            reserved += (ratio.wanted - shared) * added;
        }
    }
    Round round;
    for (const Entrant* entrant : taken) {
        round.cases.push_back(*entrant);
        round.seconds += seconds_of(*entrant);
    }
    return round;
}

std::optional<Allocation::Round> Allocation::next() {
    while (!cheapest_group_first_.empty()) {
        const std::vector<Ratio>& ratios = cheapest_group_first_.begin()->second;
        if (!held_back_) {
            held_back_ = seconds_left() - seconds_left() / cheapest_group_first_.size();
        }
        if (Round round = round_within(seconds_left() - *held_back_, ratios);
            !round.cases.empty()) {
            return round;
        }
        cheapest_group_first_.erase(cheapest_group_first_.begin());
        held_back_.reset();
    }
    return std::nullopt;
}

} // namespace bluebench::experiments
