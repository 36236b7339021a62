#pragma once

// Shapes, and a test of the law that shares no code with the samplers but the index.

#include "bluebench/indexes/kdtree.hpp"
#include "bluebench/sampling/classes.hpp"
#include "bluebench/sampling/mesh.hpp"
#include "bluebench/sampling/random.hpp"
#include "support/catch.hpp"

#include <functional>

namespace bluebench::oracle {

/// Two triangles for each of `columns` x `rows` steps across the unit square, bent by `shape`.
inline Mesh sheet(std::uint32_t columns, std::uint32_t rows,
                  const std::function<Point<3>(double, double)>& shape) {
    Mesh mesh;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(shape(1.0 * column / columns, 1.0 * row / rows));
            if (row < rows && column < columns) {
                mesh.faces.push_back({at, at + 1, at + columns + 2});
                mesh.faces.push_back({at, at + columns + 2, at + columns + 1});
            }
        }
    }
    return mesh;
}

inline Mesh square(std::uint32_t steps = 1) {
    return sheet(steps, steps, [](double u, double v) { return Point<3>{u, v, 0}; });
}

inline void add_part(Mesh& mesh, const Mesh& part) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), part.vertices.begin(), part.vertices.end());
    for (const Face& face : part.faces) {
        mesh.faces.push_back({face[0] + first, face[1] + first, face[2] + first});
    }
}

/// Each side is a sheet of its own, with `steps` to its edge, or one more on the sides across x.
inline Mesh cube(std::uint32_t steps = 1, bool with_t_junctions = false) {
    Mesh mesh;
    for (std::size_t side = 0; side < 6; ++side) {
        const std::uint32_t own = steps + (with_t_junctions && side % 3 == 0 ? 1 : 0);
        add_part(mesh, sheet(own, own, [=](double u, double v) {
                     Point<3> at = {side < 3 ? 0.0 : 1.0, u, v};
                     std::rotate(at.rbegin(), at.rbegin() + side % 3, at.rend());
                     return at;
                 }));
    }
    return mesh;
}

constexpr double full_turn = 6.283185307179586;

inline Mesh ring() {
    return sheet(40, 20, [](double u, double v) {
        const double radius = 1 + 0.4 * std::cos(full_turn * v);
        return Point<3>{radius * std::cos(full_turn * u), radius * std::sin(full_turn * u),
                        0.4 * std::sin(full_turn * v)};
    });
}

/// As a CAD program meshes a shaft: long slivers, sharp rims, and faces of no area on the axis.
inline Mesh shaft() {
    return sheet(100, 3, [](double u, double v) {
        const double radius = v > 0 && v < 1 ? 1 : 0;
        return Point<3>{radius * std::cos(full_turn * u), radius * std::sin(full_turn * u),
                        v < 0.5 ? 0.0 : 4.0};
    });
}

/// The same with slivers so thin that they merge into strips, and askew to the axes.
inline Mesh fine_shaft() {
    return sheet(1500, 3, [](double u, double v) {
        const double radius = v > 0 && v < 1 ? 1 : 0;
        const double x = radius * std::cos(full_turn * u);
        const double z = v < 0.5 ? 0.0 : 4.0;
        return Point<3>{0.8 * x + 0.6 * z, radius * std::sin(full_turn * u), 0.8 * z - 0.6 * x};
    });
}

inline double area_of(const std::array<Point<3>, 3>& corners) {
    const double a = distance2(corners[0], corners[1]);
    const double b = distance2(corners[1], corners[2]);
    const double c = distance2(corners[2], corners[0]);
    return std::sqrt(std::max(4 * a * b - (a + b - c) * (a + b - c), 0.0)) / 4; // Heron
}

/// What the law says of one domain.
struct Law {
    Space<3> space;
    double dimensions;
    std::function<Point<3>(Random&)> uniform;
    std::function<double(const Point<3>&)> density = [](const Point<3>&) { return 1.0; };

    static Law on(const Mesh& mesh) {
        std::vector<double> sums;
        sums.reserve(mesh.faces.size());
        for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
            sums.push_back((face > 0 ? sums.back() : 0) + area_of(mesh.corners(face)));
        }
        return {Space<3>::open(mesh.bounds()), 2, [mesh, sums](Random& random) {
                    const auto face =
                        std::lower_bound(sums.begin(), sums.end(), random.uniform() * sums.back());
                    const double out = std::sqrt(random.uniform());
                    const double across = random.uniform();
                    return mesh.position(face - sums.begin(),
                                         {1 - out, out * across, out * (1 - across)});
                }};
    }

    static Law in(const Space<3>& space) {
        return {space, 3, [box = space.region](Random& random) {
                    return Point<3>{random.uniform(box.low[0], box.high[0]),
                                    random.uniform(box.low[1], box.high[1]),
                                    random.uniform(box.low[2], box.high[2])};
                }};
    }
};

/// If a point is the best of k = 5n candidates and T fresh ones are needed to beat it, k / (k + T)
/// is uniform on (0, 1). This is the z-score of its mean, over the points from `skipped` to
/// `count`.
template <class AStream>
double law_z(AStream& stream, const Law& law, const std::vector<std::uint32_t>& weights,
             std::uint32_t skipped, std::uint32_t count) {
    const ClassRules rules(weights);
    std::vector<Index<KdTree<3>>> placed(weights.size(), Index<KdTree<3>>(law.space));
    Random random(-77);
    double sum = 0;
    for (std::uint32_t n = 0; n < count; ++n) {
        const auto sample = stream.next();
        std::vector<double> closeness;
        closeness.reserve(placed.size());
        for (std::size_t other = 0; other < placed.size(); ++other) {
            closeness.push_back(
                std::pow(rules.closeness(sample.class_id, other), 2 / law.dimensions));
        }
        const auto score_of = [&](const Point<3>& at, double bar) {
            const double density = law.density(at);
            double score = unbounded;
            for (std::size_t other = 0; other < placed.size() && score > bar; ++other) {
                const double weight = density * closeness[other];
                score = std::min(score, weight * placed[other].least_distance2(at, bar / weight));
            }
            return score;
        };
        const double k = 5.0 * n;
        const double score = score_of(sample.position, -1);
        // T has no mean, so it is cut off; beyond the cut the value averages half its bound.
        const auto most = static_cast<std::uint32_t>(n < skipped ? 0 : 6 * k);
        for (std::uint32_t tries = 1; tries <= most; ++tries) {
            Point<3> at = law.uniform(random);
            while (random.uniform() >= law.density(at)) {
                at = law.uniform(random);
            }
            if (tries == most || score_of(at, score) > score) {
                sum += k / (k + tries - 0.5) / (tries == most ? 2 : 1);
                break;
            }
        }
        REQUIRE(placed[sample.class_id].insert(n, sample.position));
    }
    return (sum / (count - skipped) - 0.5) * std::sqrt(12.0 * (count - skipped));
}

} // namespace bluebench::oracle
