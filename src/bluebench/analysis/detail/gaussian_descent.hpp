#pragma once

// Refinement for the spectrum, after Ahmed, Ren and Wonka, "Gaussian Blue Noise" (2022).
//
// The sum of a Gaussian over all pairs of points is the periodogram weighted by another Gaussian,
// so to lower it is to empty the low frequencies. We descend on one such sum for the union and one
// for each class, with momentum. A Gaussian is flat on top and would let two points come close, so
// each has a stiff core as well.

#include "bluebench/messages/cancel.hpp"
#include "bluebench/sampling/settings.hpp"

namespace bluebench::detail {

class GaussianDescent {
public:
    /// The first `fixed` samples stay put. The momentum suits that many sweeps.
    GaussianDescent(const std::vector<Sample>& samples, const SamplerSettings& settings,
                    std::size_t fixed, std::uint32_t sweeps);

    void sweep(std::uint32_t number, const Watch& watch);
    Site site(std::size_t sample) const;

private:
    /// Lengths are in units of 1 / sqrt(density) of the points that it acts among.
    struct Kernel {
        double sigma;
        double core;
        double stiffness; // of the core, over the Gaussian's
        double step;      // of the descent
    };

    /// The union or a class, with the pairs that are within reach of each other.
    struct Group {
        Kernel kernel;
        std::vector<Id> members = {};
        double spacing = 0;
        double reach = 0; // of its Gaussian
        std::vector<Id> neighbours = {};
        std::vector<std::size_t> ends = {}; // for each member that moves
    };

    struct Particle {
        Point<2> at;
        Point<2> velocity = {};
    };

    void list_neighbours(Group& group, const Watch& watch) const;
    void push_apart(const Group& group);
    void move();

    Point<2> sides_; // of the lattice
    Id fixed_;
    double momentum_;
    std::vector<Particle> particles_; // the fixed ones, then the others along a curve
    std::vector<Id> particle_of_;     // each sample
    std::vector<Group> groups_;       // the union first
    std::vector<Point<2>> drifts_;    // since the lists were made; empty if they are stale
};

} // namespace bluebench::detail
