#include "bluebench/experiments/report/targets.hpp"

#include "bluebench/experiments/report/wording.hpp"

namespace bluebench::experiments {
namespace {

/// The rest, such as bytes and distances, are counted and so need no interval.
bool is_timed(const std::string& quantity) {
    return quantity == "exponent" || quantity == "speed_up" || quantity.ends_with("seconds") ||
           quantity.starts_with("ns_per_");
}

bool compares_times(const Target& target) {
    return is_timed(target.quantity) && target.quantity != "exponent";
}

bool index_and_method_differ(const Case& a, const Case& b) {
    return std::ranges::all_of(std::array{"index", "method"}, [&](const char* axis) {
        return a.axes.contains(axis) && b.axes.contains(axis) && a.text(axis) != b.text(axis);
    });
}

TargetOutcome outcome_of_one(const Target& target, const Timings& timings) {
    TargetOutcome outcome{target, {}, {}, 1};
    const auto value_of = [&](const Selector& selector) -> std::optional<Estimate> {
        const Timings picked = select(timings, selector);
        if (picked.empty()) {
            return std::nullopt;
        }
        if (target.quantity == "exponent") {
            outcome.fit = growth_of(picked, selector.contains("n") ? FittedSizes::all
                                                                   : FittedSizes::last_tenfold);
            outcome.used.push_back(picked.back());
            return outcome.fit ? std::optional(outcome.fit->exponent) : std::nullopt;
        }
        return outcome.used.emplace_back(choose_fastest(picked, target.quantity))
            .quantity(target.quantity);
    };
    outcome.value = value_of(target.of);
    if (!target.over.empty()) {
        const std::optional<Estimate> below = value_of(target.over);
        outcome.value = outcome.value && below && below->value != 0
                            ? std::optional(*outcome.value / *below)
                            : std::nullopt;
        outcome.mixes_gains = outcome.value && index_and_method_differ(outcome.used[0].subject,
                                                                       outcome.used[1].subject);
    }
    if (outcome.value && compares_times(target)) {
        outcome.comparisons = {{outcome.used.front(), outcome.used.back(), target.quantity}};
    }
    return outcome;
}

/// By way of the case that has the index of one side and the method of the other.
void split_gains(TargetOutcome& outcome, const Timings& timings) {
    const Timing& of = outcome.used.at(0);
    const Timing& over = outcome.used.at(1);
    for (const Timing& between : select(timings)) {
        if (between.subject == over.subject.with("method", of.subject.text("method"))) {
            outcome.index_gain = of.seconds / between.seconds;
            outcome.method_gain = between.seconds / over.seconds;
            return;
        }
        if (between.subject == of.subject.with("method", over.subject.text("method"))) {
            outcome.method_gain = of.seconds / between.seconds;
            outcome.index_gain = between.seconds / over.seconds;
        }
    }
}

/// What the two sides must share: all but the index, and the axes on which the target sets them
/// apart.
Case shared_problem(const Target& target, const Case& subject) {
    Case problem = subject.without_index();
    if (target.quantity == "exponent") {
        problem.axes.erase("n");
    }
    Selector apart;
    if (!target.over.empty()) {
        std::ranges::set_symmetric_difference(target.of, target.over,
                                              std::inserter(apart, apart.end()));
    }
    std::erase_if(problem.axes, [&](const auto& axis) { return apart.contains(axis.first); });
    problem.workload = apart.contains("workload") ? "" : problem.workload;
    return problem;
}

/// One for each problem that both sides were set and support.
std::vector<TargetOutcome> outcomes_by_problem(const Target& target, const Timings& timings) {
    std::vector<TargetOutcome> outcomes;
    for (const auto& [problem, group] :
         group_by(timings, [&](const Case& subject) { return shared_problem(target, subject); })) {
        const auto entered = [&cases = group](const Selector& side) {
            return std::ranges::any_of(cases, [&](const Timing& timing) {
                return timing.status != Status::unsupported && picks(side, timing.subject);
            });
        };
        if (entered(target.of) && entered(target.over)) {
            outcomes.push_back(outcome_of_one(target, group));
        }
    }
    return outcomes;
}

/// Its interval reaches as far as that of any, so it is met only if all are.
Estimate worst_of(const std::vector<Estimate>& values, bool least) {
    const auto worse = [least](double a, double b) {
        return least ? std::min(a, b) : std::max(a, b);
    };
    Estimate worst = values.front();
    for (const Estimate& one : values) {
        const std::optional<Interval>& interval = one.interval;
        worst.value = worse(worst.value, one.value);
        worst.interval = worst.interval && interval
                             ? std::optional(Interval{worse(worst.interval->low, interval->low),
                                                      worse(worst.interval->high, interval->high)})
                             : std::nullopt;
    }
    return worst;
}

TargetOutcome combined_outcome(const Target& target, const Timings& timings) {
    const std::vector<TargetOutcome> parts = outcomes_by_problem(target, timings);
    TargetOutcome all{target, {}, {}, parts.size()};
    std::vector<Estimate> values;
    for (const TargetOutcome& part : parts) {
        if (!part.value) {
            return part; // leaving a failure out would flatter the rest
        }
        values.push_back(*part.value);
        all.used.insert(all.used.end(), part.used.begin(), part.used.end());
        std::ranges::copy(part.comparisons, std::back_inserter(all.comparisons));
        all.mixes_gains = all.mixes_gains || part.mixes_gains;
    }
    if (values.empty()) {
        return all;
    }
    if (target.combine == "mean") {
        all.value = geometric_mean_of(values);
        return all;
    }
    const Estimate worst = worst_of(values, target.at_least != 0);
    const auto place = std::ranges::find(values, worst.value, &Estimate::value) - values.begin();
    all.value = worst;
    all.used = parts.at(place).used;
    all.fit = parts.at(place).fit;
    return all;
}

} // namespace

std::string TargetOutcome::verdict() const {
    if (!value) {
        return "no data";
    }
    if (target.at_least == 0 && target.at_most == 0) {
        return "";
    }
    if (!value->interval && is_timed(target.quantity)) {
        return "undecided";
    }
    const auto [low, high] = value->interval.value_or(Interval{value->value, value->value});
    const double least = target.at_least != 0 ? target.at_least : -HUGE_VAL;
    const double most = target.at_most != 0 ? target.at_most : HUGE_VAL;
    if (high < least || low > most) {
        return "missed";
    }
    return low >= least && high <= most ? "met" : "undecided";
}

std::string TargetOutcome::advice() const {
    if (!value || verdict() != "undecided") {
        return "";
    }
    if (fit) {
        return "more sizes from " + sizes_text(*fit);
    }
    const bool floor_in_doubt =
        target.at_most == 0 || (value->interval && value->interval->low < target.at_least);
    return advice_text(*value, floor_in_doubt ? target.at_least : target.at_most, used);
}

std::optional<Case> pairing_key(const Target& target, const Case& subject) {
    const bool picked =
        picks(target.of, subject) || (!target.over.empty() && picks(target.over, subject));
    if (!picked || !compares_times(target)) {
        return std::nullopt;
    }
    const Case problem = target.combine.empty() ? Case() : shared_problem(target, subject);
    return problem.with("seed", subject.text("seed"));
}

TargetOutcome outcome_of(const Target& target, const Timings& timings) {
    if (!target.combine.empty()) {
        return combined_outcome(target, timings);
    }
    TargetOutcome outcome = outcome_of_one(target, timings);
    if (outcome.mixes_gains && target.quantity == "seconds") {
        split_gains(outcome, timings);
    }
    return outcome;
}

} // namespace bluebench::experiments
