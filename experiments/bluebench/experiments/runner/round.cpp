#include "bluebench/experiments/runner/round.hpp"

#include "bluebench/experiments/runner/isolate.hpp"
#include "bluebench/experiments/runner/timing.hpp"
#include "bluebench/experiments/runner/turns.hpp"

#include <sched.h>

#include <list>

namespace bluebench::experiments {
namespace {

/// Each holds a descriptor of the runner's, of which there are often only 1,024.
constexpr std::size_t max_live_processes = 200;

std::optional<double> known_run_seconds(const Entrant& entrant, const Results& earlier) {
    const auto found = earlier.find(*entrant.subject);
    return found == earlier.end() ? std::nullopt
                                  : std::optional(found->second.repetitions.back().seconds);
}

/// A short first run is a warm-up, and a long one counts. The line between them is moved clear of
/// the cases' times, so that it does not favour one of two that are close.
double longest_warm_up_among(const Group& cases, const Results& earlier) {
    constexpr double clearance = 1.3;
    double longest = 0;
    std::vector<double> times;
    for (const Entrant& entrant : cases) {
        longest = std::max(longest, entrant.longest_warm_up());
        times.push_back(known_run_seconds(entrant, earlier).value_or(0));
    }
    std::ranges::sort(times);
    for (const double seconds : times) {
        longest = seconds < clearance * longest ? std::max(longest, clearance * seconds) : longest;
    }
    return longest;
}

struct LiveCase {
    std::size_t place; ///< In the group.
    std::unique_ptr<IsolatedProcess> process;
    double expected_seconds;
    std::size_t turns = 0;
};

} // namespace

std::vector<Repetition> time_round(const Group& cases, const Results& earlier,
                                   const std::function<void(const Case&)>& waiting) {
    const int core = sched_getcpu();
    const double longest_warm_up = longest_warm_up_among(cases, earlier);
    std::vector<Repetition> repetitions(cases.size());
    std::list<LiveCase> live;
    const auto waiting_for = [&](const LiveCase& one) {
        return [&] { waiting(*cases[one.place].subject); };
    };
    const auto finish = [&](const LiveCase& one) {
        repetitions[one.place] = one.process->finish(waiting_for(one));
    };
    // A case that would crowd the machine runs to its end at once, with no more turns between.
    const auto give_turn = [&](const LiveCase& one) {
        one.process->resume(waiting_for(one));
        double megabytes = 0;
        for (const LiveCase& other : live) {
            megabytes += other.process->megabytes();
        }
        if (megabytes > cases[one.place].budget->memory_limit_mb ||
            one.place >= max_live_processes) {
            finish(one);
        }
    };

    double longest = 0;
    for (const Entrant& entrant : cases) {
        const Budget& budget = *entrant.budget;
        const std::optional<double> known = known_run_seconds(entrant, earlier);
        const double run = known.value_or(entrant.rough_run_seconds);
        const double expected = run < longest_warm_up ? run + std::max(run, budget.min_time) : run;
        const auto job = [&] {
            return time_case(*entrant.subject, budget, longest_warm_up, !known);
        };
        live.push_back({live.size(),
                        std::make_unique<IsolatedProcess>(
                            job, Limits{budget.time_limit, budget.memory_limit_mb}, core),
                        std::max(turn_seconds, std::min(expected, budget.time_limit))});
        longest = std::max(longest, live.back().expected_seconds);
        give_turn(live.back()); // to make its input
    }
    const auto is_timing = [](const LiveCase& one) { return one.process->is_timing(); };
    for (std::size_t pass = 1; std::ranges::any_of(live, is_timing); ++pass, live.reverse()) {
        for (LiveCase& one : live) {
            // A short case sits some passes out, so that its turns span those of the longest.
            if (is_timing(one) && one.turns + 0.5 <= pass * one.expected_seconds / longest) {
                ++one.turns;
                give_turn(one);
            }
        }
    }
    std::ranges::for_each(live, finish);
    // If one is charged for the time that other programs took, then so are all.
    if (std::ranges::any_of(repetitions, &Repetition::waited)) {
        for (Repetition& repetition : repetitions) {
            repetition.seconds = std::max(repetition.seconds, repetition.times["wall_seconds"]);
        }
    }
    return repetitions;
}

} // namespace bluebench::experiments
