#pragma once

#include "bluebench/placement/landscape.hpp"

namespace bluebench::landscape {

/// Flat ground or a heightmap as triangles, on at most `detail` of its lines along each axis.
class GroundGrid {
public:
    GroundGrid(const Ground& ground, std::uint32_t detail);

    const Mesh& mesh() const { return mesh_; }
    bool is_thinned() const { return is_thinned_; }
    /// On the triangles.
    double height_at(const Point<3>& place) const;

private:
    std::array<std::vector<double>, 2> lines_; // the x of each column, and the y of each row
    Mesh mesh_;
    bool is_thinned_;
};

} // namespace bluebench::landscape
