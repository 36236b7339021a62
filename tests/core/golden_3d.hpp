#pragma once

// A seed's points on a mesh, in a volume and from a cloud. They are chosen in floating point, so
// these hashes hold without fast math and fused multiply-adds.

#include "bluebench/sampling/cloud_stream.hpp"
#include "bluebench/sampling/mesh_stream.hpp"
#include "bluebench/sampling/volume_stream.hpp"

namespace golden {

struct SpatialCase {
    const char* name;
    std::uint64_t (*run)();
    std::uint64_t hash;
};

template <class PointStream> std::uint64_t hash_of_positions(PointStream stream, int count) {
    std::uint64_t hash = 0;
    for (int i = 0; i < count; ++i) {
        for (const double coordinate : stream.next().position) {
            hash =
                bluebench::scramble(hash + bluebench::detail::same_bits<std::uint64_t>(coordinate));
        }
    }
    return hash;
}

/// Bumpy ground on a raster, whose coordinates tie.
inline bluebench::Mesh ground(std::uint32_t side) {
    bluebench::Mesh mesh;
    bluebench::Random random(1);
    for (std::uint32_t y = 0; y < side; ++y) {
        for (std::uint32_t x = 0; x < side; ++x) {
            const std::uint32_t at = y * side + x;
            mesh.vertices.push_back({{1.0 * x, 1.0 * y, 0.25 * random.below(4)}});
            if (x > 0 && y > 0) {
                mesh.faces.push_back({{at - side - 1, at - side, at}});
                mesh.faces.push_back({{at - side - 1, at, at - 1}});
            }
        }
    }
    return mesh;
}

inline std::uint64_t on_a_mesh() {
    const bluebench::Mesh mesh = ground(9);
    return hash_of_positions(bluebench::MeshStream(mesh), 1000);
}

inline std::uint64_t on_a_closed_mesh() {
    const bluebench::Mesh mesh = {{{{0, 0, 0}}, {{3, 0, 0}}, {{0, 2, 0}}, {{1, 1, 2}}},
                                  {{{0, 2, 1}}, {{0, 1, 3}}, {{1, 2, 3}}, {{2, 0, 3}}}};
    return hash_of_positions(bluebench::MeshStream(mesh), 500);
}

inline std::uint64_t on_slivers() {
    bluebench::Mesh mesh;
    for (std::uint32_t rung = 0; rung < 400; ++rung) {
        const double across = rung / 400.0;
        mesh.vertices.push_back({{across, 0, across * across}});
        mesh.vertices.push_back({{across, 3, across * across}});
        if (rung > 0) {
            mesh.faces.push_back({{2 * rung - 2, 2 * rung, 2 * rung - 1}});
            mesh.faces.push_back({{2 * rung, 2 * rung + 1, 2 * rung - 1}});
        }
    }
    return hash_of_positions(bluebench::MeshStream(mesh), 200);
}

inline std::uint64_t under_a_density() {
    const bluebench::Mesh mesh = ground(5);
    bluebench::SamplerSettings settings;
    settings.weights = {1, 4};
    bluebench::MeshOptions options;
    options.two_sided = true;
    for (const bluebench::Point<3>& vertex : mesh.vertices) {
        options.density.vertices.push_back(static_cast<float>(vertex[0] / 4));
    }
    return hash_of_positions(bluebench::MeshStream(mesh, settings, options), 300);
}

inline std::uint64_t in_a_volume() {
    bluebench::SamplerSettings settings;
    settings.seed = -7;
    return hash_of_positions(bluebench::VolumeStream({{{-1, 0, 2}}, {{2, 2, 3}}}, settings), 300);
}

inline std::uint64_t from_a_cloud() {
    const std::vector<bluebench::Point<3>> cloud = ground(70).vertices;
    return hash_of_positions(bluebench::CloudStream({cloud.data(), cloud.size()}), 500);
}

inline std::vector<SpatialCase> spatial_cases() {
    return {
        {"mesh", on_a_mesh, 0x4BA976FF017CB5EE},
        {"closed mesh", on_a_closed_mesh, 0x4306D5BE16111180},
        {"slivers", on_slivers, 0x2A3ADB5D58C067FB},
        {"density", under_a_density, 0x51C47589EFDA5181},
        {"volume", in_a_volume, 0xBB4CE20BD82D4A7C},
        {"cloud", from_a_cloud, 0xD5E0B09583B6FC66},
    };
}

} // namespace golden
