#pragma once

#include "bluebench/io/files.hpp"
#include "bluebench/io/scatter/recipe.hpp"
#include "bluebench/placement/scattered.hpp"

#include <span>

namespace bluebench::landscape {

using Instances = std::span<const ScatterInstance>;

/// How the instances' CSV starts. Version 2 goes on with `id` and `model`.
constexpr std::string_view csv_header_of_any_version =
    "x,y,z,class,name,yaw,scale,qx,qy,qz,qw,version";

void write_csv(OutputFile& file, const Recipe& recipe, Instances instances);

/// Rows for the plugin's Best Candidate Instance Row.
void write_data_table(OutputFile& file, const Recipe& recipe, Instances instances);

/// A glb keeps every pixel of a heightmap up to this side, where it takes 800 MB.
constexpr std::uint32_t usual_ground_detail = 4097;

/// A group for each model of each class, on the ground. A heightmap keeps at most `ground_detail`
/// vertices a side, and the instances stand on what is kept.
scenes::Scene scene_of(const Recipe& recipe, const Scattered& scattered,
                       std::uint32_t ground_detail);

inline scenes::Rotation rotation_of(const ScatterInstance& instance) {
    const auto [x, y, z, w] = instance.rotation();
    return {w, x, y, z};
}

} // namespace bluebench::landscape
