#include "bluebench/io/meshes/model.hpp"
#include "bluebench/io/scatter/ground.hpp"
#include "bluebench/io/scatter/writers.hpp"
#include "bluebench/placement/excluded.hpp"

#include <fmt/format.h>

namespace bluebench::landscape {
namespace {

using scenes::Vector;

constexpr std::size_t most_in_legend = 24; // more would crowd out the picture

/// Grass that turns to rock as it steepens, and sand where any class is excluded.
scenes::Backdrop backdrop_of(const Recipe& recipe, const GroundGrid& grid) {
    const Landscape& landscape = recipe.landscape;
    const Mesh& own = landscape.ground.mesh;
    scenes::Backdrop backdrop = scenes::Backdrop::of(own.faces.empty() ? grid.mesh() : own);
    backdrop.corner_uvs = recipe.ground_uvs;
    backdrop.mapped = landscape.ground.bounds();
    backdrop.is_smooth = landscape.ground.mesh.faces.empty();
    backdrop.paint =
        [excluded = ExcludedGround(landscape), grass = scenes::to_linear({164, 178, 124}),
         rock = scenes::to_linear({172, 162, 148}),
         sand = scenes::to_linear({226, 208, 168})](const Vector& place, const Vector& normal) {
            const Vector bare = glm::mix(rock, grass, glm::smoothstep(0.78, 0.95, normal.z));
            const double share = excluded.share_at(scenes::point_of(place));
            return glm::mix(bare, sand, share == 1 ? 1 : share > 0 ? 0.35 : 0);
        };
    return backdrop;
}

std::string legend_text(const std::string& name, std::uint32_t count) {
    constexpr std::size_t most_letters = 14;
    const std::u32string letters = std::filesystem::path(name).u32string();
    return fmt::format("{}{}: {}", std::filesystem::path(letters.substr(0, most_letters)).string(),
                       letters.size() > most_letters ? "…" : "", count);
}

/// The plain shape that shows a class at a scale of 1.
scenes::Instance stand_in(const Recipe& recipe, std::size_t class_id, const scenes::Model* model,
                          const Box<3>& ground, std::size_t instances) {
    const Look& look = recipe.looks[class_id];
    const double extent = ground.side(ground.longest_axis());
    if (model != nullptr) {
        const Box<3>& box = model->bounds;
        const Vector middle = (scenes::vector_of(box.low) + scenes::vector_of(box.high)) / 2.0;
        const Vector size(box.side(0), box.side(2), box.side(1));
        return {look.shape,
                look.colour,
                {middle.x, -middle.z, middle.y},
                glm::max(size, 1e-6 * extent)};
    }
    const double footprint = recipe.landscape.classes[class_id].footprint;
    const double spacing = extent / std::sqrt(std::max<std::size_t>(instances, 1000));
    const double width = footprint > 0 ? std::max(2 * footprint, 1e-6 * extent) : spacing / 5;
    const bool is_tall = look.shape == scenes::Shape::cone || look.shape == scenes::Shape::cylinder;
    const double height = width * (is_tall ? 2 : 0.7);
    // Sunk a little, so that no edge floats over a slope.
    return {
        look.shape, look.colour, {0, 0, height * (is_tall ? 0.45 : 0.25)}, {width, width, height}};
}

} // namespace

scenes::Scene scene_of(const Recipe& recipe, const Scattered& scattered,
                       std::uint32_t ground_detail) {
    scenes::Scene scene;
    scene.title = recipe.title;
    scene.azimuth = 20;
    scene.elevation = 33;
    const GroundGrid grid(recipe.landscape.ground, ground_detail);
    scene.backdrop = backdrop_of(recipe, grid);
    const Box<3> ground = scene.backdrop.bounds();
    std::vector<std::size_t> first_groups;
    for (std::size_t class_id = 0; class_id < recipe.looks.size(); ++class_id) {
        const std::string& name = recipe.landscape.classes[class_id].name;
        const Look& look = recipe.looks[class_id];
        first_groups.push_back(scene.groups.size());
        for (std::size_t number = 0; number < std::max<std::size_t>(look.models.size(), 1);
             ++number) {
            const auto model = look.models.empty() ? nullptr : look.models[number];
            scene.groups.push_back(
                {look.models.size() > 1 ? fmt::format("{}_{}", name, number) : name, name, number,
                 stand_in(recipe, class_id, model.get(), ground, scattered.instances.size()),
                 model});
        }
        if (class_id < most_in_legend) {
            scene.legend.push_back(
                {legend_text(name, scattered.tallies[class_id].placed), look.colour});
        }
    }
    for (const ScatterInstance& instance : scattered.instances) {
        Vector place = scenes::vector_of(instance.position);
        if (grid.is_thinned()) {
            place.z = grid.height_at(instance.position) -
                      recipe.landscape.classes[instance.class_id].sink * instance.scale;
        }
        scene.groups[first_groups[instance.class_id] + instance.model].poses.push_back(
            {place, rotation_of(instance), instance.scale, instance.id});
    }
    return scene;
}

} // namespace bluebench::landscape
