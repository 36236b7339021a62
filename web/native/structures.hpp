#pragma once

#include "bluebench/indexes/settings.hpp"

#include <span>
#include <vector>

namespace bluebench::web {

/// What one index does in one step of best-candidate.
struct StepTrace {
    Work work;                          ///< For the nearest point to every candidate.
    std::vector<Id> nearest;            ///< Those points, if any is placed.
    std::vector<std::uint32_t> cells;   ///< The cell at each pixel, in rows from the lowest y.
    std::vector<std::uint32_t> visited; ///< The cells whose points the followed query measured.
    std::vector<Id> measured;           ///< Those points.
};

/// For the index at that position in the catalog, on the unit torus.
StepTrace trace_step(std::size_t position, std::span<const Point<2>> points,
                     std::span<const Point<2>> candidates, const Point<2>& followed, int pixels);

} // namespace bluebench::web
