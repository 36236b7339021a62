#include "bluebench/experiments/report/timings.hpp"

#include <set>

namespace bluebench::experiments {
namespace {

/// Fills in the times of `timing` from those of one case's results.
void estimate_times(Timing& timing, const std::vector<const Result*>& seeds) {
    std::map<std::string, std::vector<double>> values;
    std::map<std::string, Rounds> rounds;
    for (const Result* result : seeds) {
        const auto used = result->used_repetitions();
        timing.repetitions += used.size();
        for (const Repetition& repetition : result->repetitions) {
            Metrics times = repetition.times;
            times["seconds"] = repetition.seconds;
            for (const auto& [name, seconds] : times) {
                if (repetition.is_fresh == used.front().is_fresh) {
                    values[name].push_back(seconds);
                }
                if (Rounds& of = rounds[name]; repetition.round > 0) {
                    (repetition.is_fresh ? of.fresh : of.pilot)[repetition.round] = seconds;
                }
            }
        }
    }
    for (const auto& [name, seconds] : values) {
        Estimate& time = name == "seconds"         ? timing.seconds
                         : name == "build_seconds" ? timing.build_seconds.emplace()
                                                   : timing.times[name];
        time = median_time_of(seconds);
        time.rounds = std::move(rounds[name]);
    }
}

Timing pooled(const Case& subject, const std::vector<const Result*>& seeds) {
    Timing timing;
    timing.subject = subject;
    for (const Result* result : seeds) {
        if (result->status != Status::ok && timing.status != Status::wrong) {
            timing.status = result->status;
            timing.note = result->note;
        }
        for (const auto& [name, value] : result->metrics) {
            timing.metrics[name] += value / seeds.size();
        }
    }
    if (timing.status == Status::ok) {
        estimate_times(timing, seeds);
    }
    return timing;
}

/// The machine's pace drifts, and the cases of a group may run in different numbers of rounds. So
/// the one with the most keeps its median, and each other's time is that times their paired ratio.
void level_times(Timings& timings) {
    std::map<std::pair<std::uint64_t, std::string>, std::vector<Estimate*>> groups;
    for (Timing& timing : timings) {
        const auto add = [&](const std::string& name, Estimate& time) {
            if (!time.rounds.pilot.empty()) {
                groups[{time.rounds.pilot.begin()->first, name}].push_back(&time);
            }
        };
        add("seconds", timing.seconds);
        for (auto& [name, time] : timing.times) {
            add(name, time);
        }
    }
    for (const auto& [key, times] : groups) {
        const Estimate anchor = *std::ranges::max(times, {}, [](const Estimate* time) {
            return std::pair(time->rounds.fresh.size(), time->rounds.pilot.size());
        });
        for (Estimate* time : times) {
            Estimate level = scaled(*time, anchor.value * (*time / anchor).value / time->value);
            level.rounds = std::move(time->rounds);
            *time = std::move(level);
        }
    }
}

} // namespace

std::optional<Estimate> Timing::quantity(const std::string& name) const {
    const auto metric = [this](const std::string& key) {
        return metrics.contains(key) ? metrics.at(key) : 0;
    };
    if (name == "seconds") {
        return seconds;
    }
    if (times.contains(name)) {
        return times.at(name);
    }
    if (name == "build_seconds" || name == "speed_up") {
        return name == "speed_up" ? speed_up : build_seconds;
    }
    if (name == "ns_per_operation" || name == "ns_per_candidate") {
        const double count =
            metric(name == "ns_per_operation" ? "operations" : "candidates_by_rule");
        return count > 0 ? std::optional(scaled(seconds, 1e9 / count)) : std::nullopt;
    }
    if (name == "peak_bytes_per_point") {
        return Estimate{metric("peak_bytes") / subject.n()};
    }
    if (metrics.contains(name)) {
        return Estimate{metric(name)};
    }
    const std::optional<double> value = as_number(subject.text(name));
    return value ? std::optional(Estimate{*value}) : std::nullopt;
}

Timings timings_of(const Results& results) {
    Timings timings;
    for (const auto& [subject, result] : results) {
        timings.push_back(pooled(subject, {&result}));
    }
    level_times(timings);
    return timings;
}

Timings pool_seeds(const Results& results) {
    const auto index_on_input = [](const Case& subject) {
        return std::array{subject.workload, subject.text("index"), subject.text("input")};
    };
    std::map<Case, std::vector<const Result*>> by_case;
    std::set<std::array<std::string, 3>> distrusted;
    for (const auto& [subject, result] : results) {
        by_case[subject.without({"seed"})].push_back(&result);
        if (result.status == Status::wrong && subject.axes.contains("index")) {
            distrusted.insert(index_on_input(subject));
        }
    }
    Timings timings;
    for (const auto& [subject, seeds] : by_case) {
        Timing& timing = timings.emplace_back(pooled(subject, seeds));
        if (timing.status == Status::ok && distrusted.contains(index_on_input(subject))) {
            timing.status = Status::wrong;
            timing.note = "this index was wrong in another case of this workload and input";
        }
    }
    level_times(timings);
    std::ranges::stable_sort(timings, {}, [](const Timing& timing) { return timing.subject.n(); });
    return timings;
}

Timings select(const Timings& timings, const Selector& selector) {
    Timings picked;
    std::ranges::copy_if(timings, std::back_inserter(picked), [&](const Timing& timing) {
        return timing.status == Status::ok && picks(selector, timing.subject);
    });
    return picked;
}

Timings exact_only(Timings timings) {
    std::erase_if(timings, [](const Timing& timing) { return timing.value_of("approximate") > 0; });
    return timings;
}

bool is_faster(const Timing& a, const Timing& b) {
    return std::tie(a.status, a.seconds.value, a.subject) <
           std::tie(b.status, b.seconds.value, b.subject);
}

Timing choose_fastest(const Timings& timings, const std::string& part) {
    Timing fastest = *std::ranges::min_element(timings, {}, [&](const Timing& timing) {
        const Estimate& time = timing.times.contains(part) ? timing.times.at(part) : timing.seconds;
        std::vector<double> pilot;
        pilot.reserve(time.rounds.pilot.size());
        for (const auto& [round, seconds] : time.rounds.pilot) {
            pilot.push_back(seconds);
        }
        return std::tuple(timing.status, pilot.empty() ? time.value : geometric_mean(pilot),
                          timing.subject);
    });
    fastest.is_chosen |= std::ranges::count(timings, Status::ok, &Timing::status) > 1;
    return fastest;
}

std::optional<PowerLaw> growth_of(const Timings& timings, FittedSizes sizes) {
    std::map<double, Estimate> fastest;
    for (const Timing& timing : timings) {
        if (timing.status == Status::ok) {
            Estimate& least = fastest.emplace(timing.subject.n(), timing.seconds).first->second;
            least = std::ranges::min(least, timing.seconds, {}, &Estimate::value);
        }
    }
    return fit_power_law(fastest, sizes);
}

bool picks(const Selector& selector, const Case& subject) {
    return std::ranges::all_of(selector, [&](const auto& wanted) {
        const auto& [axis, values] = wanted;
        // A suite writes an index's own default setting as 0, and the case then lacks the axis.
        const std::string value = axis == "workload"            ? subject.workload
                                  : axis == "suite"             ? subject.suite
                                  : subject.axes.contains(axis) ? subject.text(axis)
                                                                : "0";
        return std::ranges::count(values, value) > 0;
    });
}

Case problem_at_any_size(const Case& subject) { return subject.without_index().without({"n"}); }

Case without_settings(const Case& subject) {
    return subject.axes.contains("index")
               ? subject.without_index().with("index", subject.text("index"))
               : subject;
}

Axes settings_of(const Case& subject) {
    Axes settings;
    std::ranges::set_difference(subject.axes, without_settings(subject).axes,
                                std::inserter(settings, settings.end()));
    return settings;
}

bool is_query(const Case& subject, const Header& header) {
    const auto unit = header.units.find(subject.workload);
    return unit != header.units.end() && unit->second == "query";
}

void add_build_times(Timings& timings, const Header& header) {
    std::map<Case, Estimate> builds;
    std::set<std::string> build_axes;
    for (const Timing& timing : select(timings, {{"workload", {"build"}}})) {
        builds.emplace(timing.subject, timing.seconds);
        for (const auto& [axis, value] : timing.subject.axes) {
            build_axes.insert(axis);
        }
    }
    for (Timing& timing : timings) {
        if (!is_query(timing.subject, header)) {
            continue;
        }
        Case build{timing.subject.suite, "build", settings_of(timing.subject)};
        std::ranges::copy_if(timing.subject.axes, std::inserter(build.axes, build.axes.end()),
                             [&](const auto& axis) { return build_axes.contains(axis.first); });
        if (const auto found = builds.find(build); found != builds.end()) {
            timing.build_seconds = found->second;
        }
    }
}

void add_speed_ups(Timings& timings, const std::string& axis, const std::string& baseline) {
    const auto problem_of = [&](const Case& subject) {
        return axis == "index" ? subject.without_index() : subject.without({axis.c_str()});
    };
    const auto baselines = group_by(exact_only(select(timings, {{axis, {baseline}}})), problem_of);
    for (Timing& timing : timings) {
        const auto found = baselines.find(problem_of(timing.subject));
        if (found != baselines.end() && timing.status == Status::ok) {
            const Timing fastest = choose_fastest(found->second);
            timing.speed_up =
                fastest.subject == timing.subject ? Estimate{1} : fastest.seconds / timing.seconds;
        }
    }
}

} // namespace bluebench::experiments
