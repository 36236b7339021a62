#pragma once

// Samples by distance in place of a count, from any stream. A stream's own score will not do, since
// classes and densities weight it.
//
//     EarlierPoints<Grid<2>> earlier(settings.space);
//     for (Sample one = stream.next(); earlier.from(one.position) >= 0.01; one = stream.next()) {
//         earlier.add(one.position);
//     }

#include "bluebench/indexes/index.hpp"
#include "bluebench/sampling/mesh.hpp"

namespace bluebench {

/// The points so far. Give normals only on a two-sided mesh: points on opposite sides of a wall
/// then ignore each other.
template <class Structure> class EarlierPoints {
public:
    using Position = Point<Structure::dimensions>;

    /// Distances are measured around the edges that wrap.
    explicit EarlierPoints(const Space<Structure::dimensions>& space) : index_(space) {}

    /// The position must be legal.
    void add(const Position& position, const Point<3>& normal = {}) {
        if (normal != Point<3>{}) {
            normals_.resize(index_.size());
            normals_.push_back(normal);
        }
        detail::must(index_.insert(static_cast<Id>(index_.size()), position));
    }

    /// The distance to the nearest point, or `unbounded`.
    double from(const Position& position, const Point<3>& normal = {}) const {
        // The angle is that of `MeshOptions::two_sided`.
        const Neighbour nearest = index_.nearest_if(position, [&](Id id) {
            return id >= normals_.size() || detail::dot(normals_[id], normal) > -0.501;
        });
        return nearest.found() ? nearest.distance() : unbounded;
    }

private:
    Index<Structure> index_;
    std::vector<Point<3>> normals_;
};

} // namespace bluebench
