#pragma once

// Measures that are functions. Each takes several runs of one sampler, of two points or more each.

#include "bluebench/indexes/geometry.hpp"
#include "bluebench/messages/cancel.hpp"

#include <optional>
#include <span>
#include <vector>

namespace bluebench {

using Runs = std::span<const std::vector<Point<2>>>;

/// Frequencies are over the square root of the points' density.
struct Spectrum {
    struct Ring {
        double frequency;
        double power;
        /// Variance over squared mean, in decibels. K runs of an isotropic sampler give
        /// -10 log10 K. Empty where there is no power.
        std::optional<double> anisotropy;
    };
    static constexpr double reach = 2.5;

    std::vector<Ring> rings;
    double anisotropy_floor = 0;

    /// The mean periodogram, in rows from the lowest frequency up, with zero in the middle.
    std::vector<std::vector<double>> rows;
    Point<2> step = {}; ///< The frequency from one column, and from one row, to the next.
};

/// Costs N^2 for each run.
Spectrum mean_spectrum(Runs runs, const Space<2>& space, const Watch& watch = {});

struct PairRing {
    double distance; ///< Of the ring's middle, over the spacing of a hexagonal lattice.
    double correlation;
};

/// Out to 8 spacings, or half the region's shorter side if that is less. Empty if the points are
/// so clustered that the pairs are too many to count.
std::vector<PairRing> pair_correlation(Runs runs, const Space<2>& space, const Watch& watch = {});

} // namespace bluebench
