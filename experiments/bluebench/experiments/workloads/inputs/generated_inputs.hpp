#pragma once

// The inputs that need no file.

#include "bluebench/indexes/geometry.hpp"
#include "bluebench/sampling/random.hpp"

#include <string_view>
#include <vector>

namespace bluebench::experiments {

constexpr std::string_view simulated_input = "lidar";
/// Any other value of the `input` axis is a point file.
constexpr std::array<std::string_view, 11> generated_inputs = {
    "uniform", "clustered", "sorted", "duplicates", simulated_input, "line",
    "pole",    "diagonal",  "raster", "wall",       "tilted"};

/// Any other value of the `mesh` axis is a file.
constexpr std::string_view generated_mesh = "pipe";

template <std::size_t D> Point<D> anywhere_in(const Box<D>& box, Random& random) {
    Point<D> point;
    for (std::size_t axis = 0; axis < D; ++axis) {
        point[axis] = random.uniform(box.low[axis], box.high[axis]);
    }
    return point;
}

/// `random` must have been made from the seed.
template <std::size_t D>
std::vector<Point<D>> generated_points(std::string_view input, std::size_t count, std::int32_t seed,
                                       Random& random);

} // namespace bluebench::experiments
