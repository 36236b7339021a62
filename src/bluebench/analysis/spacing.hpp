#pragma once

// How well points are spread on a surface or in a volume (docs/sampling.md).

#include "bluebench/analysis/measures.hpp"
#include "bluebench/sampling/mesh.hpp"

namespace bluebench {

/// What points are spread over.
struct Extent {
    Space<3> space;
    bool is_surface;
    double side; ///< Of a square with the same area, or a cube with the same volume.

    /// These two throw SettingError. A repeated face counts once.
    static Extent of(const Mesh& mesh);
    static Extent of(const Space<3>& volume);

    /// That of the densest packing: hexagonal on a surface, and face-centred cubic in a volume.
    double ideal_spacing(std::size_t count) const;
};

/// Gives `min_distance` and `mean_distance`, over the ideal spacing, for two points or more.
Measures measure_spacing(std::span<const Point<3>> points, const Extent& extent);
Quality measure_spacing(const PointCloud& set, const Extent& extent);

/// The least `min_distance` among the prefixes of `shortest` points or more. Empty if there is
/// none.
std::optional<double> worst_prefix_spacing(std::span<const Point<3>> points, const Extent& extent,
                                           std::size_t shortest);

} // namespace bluebench
