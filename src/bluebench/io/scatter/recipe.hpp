#pragma once

// A recipe file, and all that it names (docs/scatter.md).

#include "bluebench/io/mesh.hpp"
#include "bluebench/placement/landscape.hpp"
#include "bluebench/scenes/scene.hpp"

#include <filesystem>

namespace bluebench::landscape {

/// How a class is shown. It has no say in where its instances stand.
struct Look {
    scenes::Shape shape; ///< It stands in for the model in a picture, and where there is none.
    scenes::Colour colour;
    std::vector<std::shared_ptr<const scenes::Model>> models = {}; ///< Or none.
    std::vector<std::string> model_names = {};                     ///< As the recipe has them.
};

struct Recipe {
    std::string title;
    Landscape landscape;
    std::vector<Look> looks;                      ///< One for each class.
    std::vector<std::string> inputs;              ///< Every file that was read.
    std::vector<std::array<float, 2>> ground_uvs; ///< Of a mesh, as in `MeshFile`.
};

/// Throws InputError that names the file, the line, the key and the cause.
Recipe read_recipe(const std::filesystem::path& path, const AllowedFolders& allowed = {});

} // namespace bluebench::landscape
