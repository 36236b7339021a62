#pragma once

#include "bluebench/experiments/records.hpp"
#include "bluebench/experiments/report/statistics.hpp"

namespace bluebench::experiments {

inline const std::vector<std::string> derived_quantities = {
    "seconds",          "cpu_seconds",   "wall_seconds", "ns_per_operation",
    "ns_per_candidate", "build_seconds", "speed_up",     "peak_bytes_per_point"};

/// A case with its seeds pooled.
struct Timing {
    Case subject;
    Status status = Status::ok;
    std::string note;
    Estimate seconds; ///< Meaningless unless the status is ok.
    Metrics metrics;  ///< The mean over seeds.
    std::size_t repetitions = 0;
    /// For queries: the time to build the index that answered them.
    std::optional<Estimate> build_seconds = {};
    std::optional<Estimate> speed_up = {};      ///< Over the baseline on the same problem.
    std::map<std::string, Estimate> times = {}; ///< Such as cpu_seconds and p99_seconds.
    bool is_chosen = false;                     ///< As the fastest of several.

    /// One of `derived_quantities` or `times`, a metric or a numeric axis. Empty if there is no
    /// such number.
    std::optional<Estimate> quantity(const std::string& name) const;
    /// Zero if there is no such number.
    double value_of(const std::string& name) const {
        return quantity(name).value_or(Estimate()).value;
    }
};

using Timings = std::vector<Timing>;

/// Two cases whose ratio a finding rests on.
struct Comparison {
    Timing of;
    Timing over;
    std::string quantity = "seconds";
};

/// One for each case and seed, in the order of the results.
Timings timings_of(const Results& results);
/// An index that answered wrongly counts as wrong in every case of that workload and input.
Timings pool_seeds(const Results& results);

bool picks(const Selector& selector, const Case& subject);
/// The good timings that the selector picks; by default all good ones.
Timings select(const Timings& timings, const Selector& selector = {});

/// Approximate answers are cheaper, so they are not ranked with exact ones.
Timings exact_only(Timings timings);

/// A good timing comes before a failed one, and a fast one before a slow one.
bool is_faster(const Timing& a, const Timing& b);

/// The fastest in the pilot, of one or more. Fresh repetitions have no say, so that the luck which
/// won the choice does not flatter the time that is reported.
/// `part` may name one of their `times` to go by, in place of the whole.
Timing choose_fastest(const Timings& timings, const std::string& part = {});

/// Over the fastest good timing at each N.
std::optional<PowerLaw> growth_of(const Timings& timings,
                                  FittedSizes sizes = FittedSizes::last_tenfold);

/// Without its index and its size: what the entrants of a contest share.
Case problem_at_any_size(const Case& subject);
/// With its index, but none of that index's settings.
Case without_settings(const Case& subject);
/// Empty for an index as shipped.
Axes settings_of(const Case& subject);
bool is_query(const Case& subject, const Header& header);

template <class Key> std::map<Case, Timings> group_by(const Timings& timings, Key key_of) {
    std::map<Case, Timings> groups;
    for (const Timing& timing : timings) {
        groups[std::invoke(key_of, timing.subject)].push_back(timing);
    }
    return groups;
}

/// A `build` case is looped, so it replaces the single load that a query case timed.
void add_build_times(Timings& timings, const Header& header);
/// Over the case that differs only in having `baseline` on `axis`, which is "index" or "method".
/// An index serves at its fastest setting.
void add_speed_ups(Timings& timings, const std::string& axis, const std::string& baseline);

} // namespace bluebench::experiments
