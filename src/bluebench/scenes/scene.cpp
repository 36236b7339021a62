#include "bluebench/scenes/scene.hpp"

#include "bluebench/messages/errors.hpp"

#include <fmt/format.h>

namespace bluebench::scenes {

Backdrop Backdrop::of(Mesh mesh) {
    const Box<3> used = mesh.bounds();
    for (Point<3>& vertex : mesh.vertices) {
        vertex = mesh.faces.empty() || used.contains(vertex) ? vertex : mesh.corners(0)[0];
    }
    return {std::move(mesh)};
}

Box<3> Backdrop::bounds() const {
    Box<3> box = Box<3>::empty();
    for (const Point<3>& vertex : mesh.vertices) {
        box.include(vertex);
    }
    return box;
}

std::vector<Vector> Backdrop::vertex_normals() const {
    std::vector<Vector> normals(mesh.vertices.size(), Vector(0));
    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        for (const std::uint32_t corner : mesh.faces[face]) {
            normals[corner] += vector_of(mesh.normal(face));
        }
    }
    for (Vector& normal : normals) {
        normal = normal == Vector(0) ? Vector(0, 0, 1) : glm::normalize(normal);
    }
    return normals;
}

void Scene::ungroup() {
    for (const Group& group : groups) {
        const Instance& shape = group.shape;
        for (const auto& [position, turn, scale, id] : group.poses) {
            instances.push_back({shape.shape, shape.colour,
                                 position + turn * shape.position * scale, shape.size * scale,
                                 turn});
        }
    }
    groups.clear();
}

void Scene::add(const char* part, Instance instance) {
    instance.part = part;
    instances.push_back(instance);
}

void Scene::add_box(const Vector& low, const Vector& high, Colour colour, const char* part) {
    add(part, {Shape::cube, colour, (low + high) / 2.0, high - low});
}

void Scene::add_rod(Shape shape, const Vector& from, const Vector& to, double width, Colour colour,
                    const char* part) {
    const double length = glm::distance(from, to);
    add(part, {shape, colour, (from + to) / 2.0, Vector(width, width, length),
               Rotation(Vector(0, 0, 1), (to - from) / length)});
}

void require_room(double instances, const SceneOptions& options, std::string_view settings) {
    if (instances > max_instances) {
        throw SettingError(fmt::format("{}: that makes up to {:.0f} instances, and the limit is {}",
                                       settings, instances, max_instances));
    }
    const std::size_t frames = std::max(options.frames, options.sketch_of);
    if (instances * static_cast<double>(frames) > max_animated_instances) {
        throw SettingError(
            fmt::format("`frames`: {} frames of up to {:.0f} instances pass the limit of {} in all",
                        frames, instances, max_animated_instances));
    }
}

Rotation turn_about_z(double radians) { return glm::angleAxis(radians, Vector(0, 0, 1)); }

} // namespace bluebench::scenes
