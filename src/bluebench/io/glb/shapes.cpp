#include "bluebench/io/glb/parts.hpp"

namespace bluebench::scenes {
namespace {

/// Four earlier vertices, anticlockwise from outside. A side of no length gives one triangle.
void add_quad(Triangles& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    if (mesh.positions[a] != mesh.positions[b]) {
        mesh.corners.insert(mesh.corners.end(), {a, b, c});
    }
    if (mesh.positions[c] != mesh.positions[d]) {
        mesh.corners.insert(mesh.corners.end(), {a, c, d});
    }
}

/// A circle about the axis, with the outward and upward parts of the normal there.
struct Ring {
    double radius;
    double height;
    glm::dvec2 normal;
};

/// Spins a smooth outline, given from the bottom up, about the axis.
void add_spun(Triangles& mesh, std::uint32_t sides, const std::vector<Ring>& rings) {
    for (std::size_t level = 0; level < rings.size(); ++level) {
        const Ring& ring = rings[level];
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = glm::two_pi<double>() * side / sides;
            const Vector out(std::sin(angle), 0, std::cos(angle));
            mesh.positions.emplace_back(out * ring.radius + Vector(0, ring.height, 0));
            mesh.normals.emplace_back(
                glm::normalize(out * ring.normal.x + Vector(0, ring.normal.y, 0)));
        }
        for (std::uint32_t side = 0; side < sides && level > 0; ++side) {
            const std::uint32_t next = first + (side + 1) % sides;
            add_quad(mesh, first + side - sides, next - sides, next, first + side);
        }
    }
}

void add_cube(Triangles& mesh) {
    for (std::uint32_t face = 0; face < 6; ++face) {
        glm::vec3 normal(0);
        normal[static_cast<int>(face % 3)] = face < 3 ? 1 : -1;
        const glm::vec3 across(normal.z, normal.x, normal.y);
        const glm::vec3 up = glm::cross(normal, across);
        for (const glm::vec3& corner : {-across - up, across - up, across + up, up - across}) {
            mesh.positions.push_back((normal + corner) / 2.0F);
            mesh.normals.push_back(normal);
        }
        add_quad(mesh, 4 * face, 4 * face + 1, 4 * face + 2, 4 * face + 3);
    }
}

} // namespace

Triangles triangles_of(Shape shape, std::uint32_t sides) {
    Triangles mesh;
    const bool has_ends = shape == Shape::cone || (shape == Shape::cylinder && sides >= 8);
    if (has_ends) {
        add_spun(mesh, sides, {{0, -0.5, {0, -1}}, {0.5, -0.5, {0, -1}}});
    }
    if (shape == Shape::cube) {
        add_cube(mesh);
    } else if (shape == Shape::sphere) {
        const auto bands = static_cast<int>(sides / 3); // on each side of the equator
        std::vector<Ring> rings;
        for (int level = -bands; level <= bands; ++level) {
            const double up = std::sin(glm::half_pi<double>() * level / bands);
            const double out = std::sqrt(1 - up * up);
            rings.push_back({out / 2, up / 2, {out, up}});
        }
        add_spun(mesh, sides, rings);
    } else if (shape == Shape::cone) {
        add_spun(mesh, sides, {{0.5, -0.5, {2, 1}}, {0, 0.5, {2, 1}}});
    } else {
        add_spun(mesh, sides, {{0.5, -0.5, {1, 0}}, {0.5, 0.5, {1, 0}}});
        if (has_ends) {
            add_spun(mesh, sides, {{0.5, 0.5, {0, 1}}, {0, 0.5, {0, 1}}});
        }
    }
    return mesh;
}

} // namespace bluebench::scenes
