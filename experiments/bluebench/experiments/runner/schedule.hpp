#pragma once

#include "bluebench/experiments/loader/suite.hpp"

namespace bluebench::experiments {

/// Part `number` of `count`, from 1.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;

    /// From "K/N". Throws InputError.
    static Shard parse(const std::string& text);
    std::string text() const;
};

/// A case of a suite's plan, with guesses at its cost.
struct Entrant {
    const Case* subject;
    const Budget* budget;
    double rough_run_seconds = 0;
    double rough_repetition_seconds = 0;
    double rough_checking_seconds = 0;

    /// A first run that is shorter than this is not counted.
    double longest_warm_up() const;

    /// Of the repetitions that the suite asks for, with the checking.
    double rough_seconds() const {
        return budget->repetitions * rough_repetition_seconds + rough_checking_seconds;
    }
};

/// Cases that are compared, and so take turns: all indexes and methods on one problem, and both
/// sides of a target.
using Group = std::vector<Entrant>;

/// The groups of one workload and input, and any that a target ties to them, with N rising.
using Heat = std::vector<Group>;

inline const std::string& section_of(const Heat& heat) { return heat.at(0).at(0).subject->suite; }

/// The heats of a shard, the longest first. Nothing here depends on the order of a suite's lists.
std::vector<Heat> schedule(const Suite& suite, const Shard& shard);

} // namespace bluebench::experiments
