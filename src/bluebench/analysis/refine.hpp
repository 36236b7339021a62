#pragma once

#include "bluebench/messages/cancel.hpp"
#include "bluebench/sampling/settings.hpp"

namespace bluebench {

constexpr std::uint32_t max_sweeps = 1000000;

enum class RefineFor {
    spacing,  ///< Each sample moves to a place that scores better by the rules of best-candidate.
    spectrum, ///< The samples slide down a sum of Gaussians, which empties the low frequencies.
};

struct RefineOptions {
    RefineFor aim = RefineFor::spacing;
    std::size_t fixed = 0; ///< So many of the first samples stay where they are.
};

/// Moves the samples, in sweeps that each take linear time. Order and classes stay, but a prefix is
/// no longer a sample of its own. Uses the seed, weights and space of `settings`, on whose lattice
/// the samples must lie; otherwise throws InputError.
void refine(std::vector<Sample>& samples, const SamplerSettings& settings, std::uint32_t sweeps,
            const RefineOptions& options = {}, const Watch& watch = {});

} // namespace bluebench
