#pragma once

// The one reader of meshes (docs/sampling.md).

#include "bluebench/sampling/mesh.hpp"

#include <filesystem>

namespace bluebench {

/// A glTF file may name other files. It may read those under its own folder, and under these.
using AllowedFolders = std::vector<std::filesystem::path>;

struct MeshFile {
    Mesh mesh;                     ///< It can be sampled. Faces keep the order of the file.
    std::vector<float> brightness; ///< Of each vertex's colour, from 0 to 1. Empty without colours.
    /// Texture coordinates for the three corners of each face, with v upwards. May be empty.
    std::vector<std::array<float, 2>> uvs;
    bool y_is_up = false; ///< Only glTF says which way is up. Coordinates are never turned.
    std::vector<std::string> files_read; ///< Besides its own.
};

/// From axes with y up, such as glTF's, to axes with z up.
inline Point<3> from_y_up(const Point<3>& at) { return {at[0], -at[2], at[1]}; }

/// Reads OBJ, PLY, STL, OFF, glTF or glb. Polygons become triangles, and the transforms of glTF's
/// nodes are applied. Throws InputError that names the file, the place and the cause.
MeshFile read_mesh(const std::filesystem::path& path, const AllowedFolders& allowed = {});

/// Of a file that has been read, and may have no faces. The caller adds its name to an InputError.
std::vector<Point<3>> read_mesh_vertices(std::string_view bytes, const std::filesystem::path& path);

} // namespace bluebench
