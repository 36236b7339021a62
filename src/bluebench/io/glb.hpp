#pragma once

// The one writer of binary glTF. Our (x, y, z) is its (x, z, -y).

#include "bluebench/scenes/scene.hpp"

namespace bluebench::scenes {

/// A node for the backdrop, for each instance, for each group and for the dots. A group uses
/// EXT_mesh_gpu_instancing, or with `plain_nodes` has a node for each of its poses. Far from the
/// origin, nodes hold an offset that floats could not. Throws past the format's limits.
///
/// Since version 2, which `asset.extras.bluebench` gives, a group's mesh has the extras `class` and
/// `model`, and its instances have an `_ID` of four 16-bit numbers, the lowest first.
std::string encode_glb(const Scene& scene, bool plain_nodes = false);

struct ModelSettings {
    double height = 0; ///< From its lowest point to its highest. 0 keeps its size.
    int sides = 4;     ///< Of each round shape.
};

/// The instances as one mesh, with a material and a primitive for each part. Its vertices' colours
/// shade the material's.
std::string encode_model_glb(const Scene& scene, const std::string& name,
                             const ModelSettings& settings);

} // namespace bluebench::scenes
