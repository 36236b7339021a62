#include "bluebench/experiments/runner/schedule.hpp"

#include "bluebench/experiments/report/targets.hpp"
#include "bluebench/io/values.hpp"
#include "bluebench/messages/errors.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace bluebench::experiments {
namespace {

Case problem_of(const Case& subject) { return subject.without_index().without({"method", "copy"}); }

Case input_of(const Case& subject) {
    Case input{subject.suite, subject.workload, {}};
    for (const char* axis : {"input", "dimensions", "seed"}) {
        input.axes[axis] = subject.text(axis);
    }
    return input;
}

/// Splits the cases as finely as it can without parting any that have the same key, or that a
/// target compares. It is a union-find.
std::vector<Group> split_by(Case (*key_of)(const Case&), const Group& cases, const Suite& suite) {
    std::vector<std::size_t> parents(cases.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](std::size_t at) {
        while (parents[at] != at) {
            at = parents[at] = parents[parents[at]];
        }
        return at;
    };
    std::map<std::pair<const Target*, Case>, std::size_t> first_with;
    for (std::size_t at = 0; at < cases.size(); ++at) {
        const auto join = [&](const Target* target, const Case& key) {
            const std::size_t first = first_with.emplace(std::pair(target, key), at).first->second;
            parents[root_of(at)] = root_of(first);
        };
        const Case& subject = *cases[at].subject;
        join(nullptr, key_of(subject));
        for (const Target& target :
             std::ranges::find(suite.sections, subject.suite, &Section::name)->targets) {
            if (const std::optional<Case> key = pairing_key(target, subject)) {
                join(&target, *key);
            }
        }
    }
    std::vector<Group> parts(cases.size());
    for (std::size_t at = 0; at < cases.size(); ++at) {
        parts[root_of(at)].push_back(cases[at]);
    }
    std::erase_if(parts, [](const Group& part) { return part.empty(); });
    return parts;
}

/// A reference that is among the `known` costs nothing more.
Entrant priced(const Case& subject, const Budget& budget, std::set<Case>& known) {
    if (!lacking_for(subject).empty()) {
        return {&subject, &budget, 0, 1e-6, 0};
    }
    const Workload& workload = find_workload(subject.workload);
    const double run = std::min(workload.rough_seconds(subject), budget.time_limit);
    const double set_up = 0.004 + (subject.axes.contains("input") ? 200e-9 * subject.n() : 0);
    const bool counts =
        budget.count_work && subject.axes.contains("index") && !subject.index().is_peer;
    Entrant entrant{&subject, &budget, run, set_up + run, counts ? run : 0};
    if (run < entrant.longest_warm_up()) {
        entrant.rough_repetition_seconds += std::max(run, budget.min_time);
    }
    const std::vector<Case> references = workload.references(subject.without({"copy"}));
    if (!references.empty() && known.insert(references.front()).second) {
        entrant.rough_checking_seconds += workload.rough_seconds(references.front());
    }
    return entrant;
}

} // namespace

double Entrant::longest_warm_up() const {
    // A second run must fit in the time limit.
    const bool reuses_memory = find_workload(subject->workload).reuses_memory;
    return std::max(budget->min_time, reuses_memory ? budget->time_limit / 4 : 0);
}

Shard Shard::parse(const std::string& text) {
    const std::vector<std::string> parts = split(text, '/');
    if (parts.size() != 2) {
        throw InputError(fmt::format("'{}' is not K/N, as in 1/4", text));
    }
    const std::int64_t count = parse_whole(parts[1], 1, max_cases);
    return {static_cast<std::size_t>(parse_whole(parts[0], 1, count)),
            static_cast<std::size_t>(count)};
}

std::string Shard::text() const { return fmt::format("{}/{}", number, count); }

std::vector<Heat> schedule(const Suite& suite, const Shard& shard) {
    Group all;
    std::set<Case> references;
    for (const auto& [subject, budget] : suite.plan) {
        all.push_back(priced(subject, budget, references));
    }
    std::multimap<double, Group, std::greater<>> longest_first;
    for (const Group& cases : split_by(input_of, all, suite)) {
        longest_first.emplace(std::transform_reduce(cases.begin(), cases.end(), 0.0, std::plus(),
                                                    std::mem_fn(&Entrant::rough_seconds)),
                              cases);
    }
    std::vector<double> loads(std::min(shard.count, longest_first.size()));
    std::vector<Heat> heats;
    for (const auto& [seconds, cases] : longest_first) {
        const auto idlest = std::ranges::min_element(loads);
        *idlest += seconds;
        if (static_cast<std::size_t>(idlest - loads.begin()) + 1 == shard.number) {
            std::ranges::stable_sort(heats.emplace_back(split_by(problem_of, cases, suite)), {},
                                     [](const Group& group) { return group.front().subject->n(); });
        }
    }
    return heats;
}

} // namespace bluebench::experiments
