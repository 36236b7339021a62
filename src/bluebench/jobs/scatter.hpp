#pragma once

// The scatter job: what every front end calls to dress a landscape (docs/scatter.md).

#include "bluebench/placement/scattered.hpp"

#include <span>

namespace bluebench {

struct ScatterResult {
    Scattered scattered;
    /// For each class that fell short of its count, the rule that left no room. For each that
    /// footprints thinned, the density that it reached. And a window that misses the ground.
    std::vector<std::string> notes;
};

/// Throws SettingError, which spells settings as a recipe does, or Cancelled.
ScatterResult run_scatter(const Landscape& landscape, const Watch& watch = {},
                          const ScatterOptions& options = {});

/// Tile (i, j) holds the instances with i <= x / side < i + 1, and the same for j and y.
using TileId = std::array<std::int64_t, 2>;
using TakeTile = std::function<void(TileId, std::span<const ScatterInstance>)>;
constexpr std::int64_t max_tiles = 100000;

/// Hands over each tile that the ground and the window share, and gives a result with no instances.
/// The limit on instances holds for each tile, and for the classes that need the whole ground.
ScatterResult run_scatter_tiles(const Landscape& landscape, double side, const TakeTile& take,
                                const Watch& watch = {}, const ScatterOptions& options = {});

} // namespace bluebench
