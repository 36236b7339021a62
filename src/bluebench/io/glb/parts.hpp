#pragma once

// The parts of a glb file, in glTF's axes. One buffer holds all their data.

#include "bluebench/scenes/scene.hpp"

#include <tiny_gltf.h>

#include <span>

namespace bluebench::scenes {

struct Triangles {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals; ///< Or none, for flat shading.
    std::vector<std::uint32_t> corners;
};

/// It stands along Y. With under 8 sides, a cylinder has open ends.
Triangles triangles_of(Shape shape, std::uint32_t sides = 16);

// Each returns the number of what it adds. A `target` may be 0.
int add_view(tinygltf::Model& file, std::span<const std::byte> bytes, int target);
/// An accessor of floats, `width` to a row.
int add_rows(tinygltf::Model& file, std::span<const std::byte> bytes, int width, int target);

/// With no corners, its vertices are points.
tinygltf::Primitive add_triangles(tinygltf::Model& file, const Triangles& mesh);

} // namespace bluebench::scenes
