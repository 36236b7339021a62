#pragma once

// Where repetitions are spent after the pilot (docs/internals/timing.md).

#include "bluebench/experiments/report/timings.hpp"
#include "bluebench/experiments/runner/schedule.hpp"

namespace bluebench::experiments {

/// Works out from the records so far how many fresh pairs each ratio wants, and deals them out
/// within one section's budget. The cheapest group goes first, and may take an equal share of what
/// is left, so that what it does not need passes on to the dearer ones.
class Allocation {
public:
    struct Round {
        Group cases;
        double seconds = 0; ///< That it should take.
    };

    /// The `heats` are one or more of one section. It keeps looking at them, and at the `records`,
    /// to which the caller adds each round.
    Allocation(const std::vector<Heat>& heats, const Suite& suite, const RunRecords& records);

    /// Roughly, for all its rounds.
    double seconds() const { return seconds_; }
    /// True if every ratio had what it wants already.
    bool is_met() const { return is_met_; }
    std::optional<Round> next();

private:
    /// Two cases of one seed, and the fresh rounds that they should share.
    struct Ratio {
        std::array<const Entrant*, 2> sides;
        std::size_t fewest; ///< With fewer than the pilot had, they are not used.
        std::size_t wanted;
        /// A side that was chosen as the fastest of several gets the `fewest` whatever the budget.
        bool is_required;
    };

    static std::optional<Ratio> ratio_for(const Comparison& comparison, const Entrant& of,
                                          const Entrant& over, std::size_t seeds);
    std::size_t shared_rounds(const Ratio& ratio) const;
    double seconds_of(const Entrant& entrant) const;
    double seconds_to_finish(const std::vector<Ratio>& ratios) const;
    /// The cheapest ratios come first, so that a slow case cannot crowd the others out.
    Round round_within(double seconds, const std::vector<Ratio>& ratios) const;

    double seconds_left() const { return budget_ - records_.elapsed.at(section_); }

    const RunRecords& records_;
    std::string section_;
    double budget_;
    std::multimap<double, std::vector<Ratio>> cheapest_group_first_;
    std::optional<double> held_back_; ///< Of the budget, for the groups after the first.
    double seconds_ = 0;
    bool is_met_ = true;
};

} // namespace bluebench::experiments
