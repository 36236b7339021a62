// The command's scatter, on a recipe and files that the worker has put in its own folder.

#include "painting.hpp"

#include "bluebench/io/glb.hpp"
#include "bluebench/io/scatter/writers.hpp"
#include "bluebench/jobs/scatter.hpp"

namespace bluebench::web {
namespace {

constexpr std::uint32_t shown_ground_detail = 193;
constexpr int paint_pixels = 512;

/// The paint is seen from above, so that a road stays crisp on large faces. Each vertex says how
/// its slope changes that colour.
Json ground_of(const scenes::Backdrop& backdrop, const scenes::Vector& corner) {
    const scenes::Vector up(0, 0, 1);
    const Mesh& mesh = backdrop.mesh;
    const std::vector<scenes::Vector> normals = backdrop.vertex_normals();
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> tints;
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        const scenes::Vector place = scenes::vector_of(mesh.vertices[vertex]);
        positions.emplace_back(place - corner);
        tints.emplace_back(backdrop.paint(place, normals[vertex]) / backdrop.paint(place, up));
    }
    const Box<3> bounds = backdrop.bounds();
    std::vector<std::uint8_t> paint;
    for (int row = 0; row < paint_pixels; ++row) {
        for (int column = 0; column < paint_pixels; ++column) {
            const scenes::Vector place(
                bounds.low[0] + bounds.side(0) * (column + 0.5) / paint_pixels,
                bounds.low[1] + bounds.side(1) * (row + 0.5) / paint_pixels, 0);
            const scenes::Colour colour = scenes::from_linear(backdrop.paint(place, up));
            paint.insert(paint.end(), {colour[0], colour[1], colour[2], 255});
        }
    }
    return {{"positions", typed_array("Float32", positions)},
            {"tints", typed_array("Float32", tints)},
            {"faces", typed_array("Uint32", mesh.faces)},
            {"paint", typed_array("Uint8", paint)},
            {"low", bounds.low},
            {"high", bounds.high}};
}

Json view_of(const landscape::Recipe& recipe, const ScatterResult& result) {
    scenes::Scene scene = landscape::scene_of(recipe, result.scattered, shown_ground_detail);
    scene.ungroup();
    // Floats are too short for a survey's coordinates, so all is drawn from the ground's corner.
    const scenes::Vector corner = scenes::vector_of(scene.backdrop.bounds().low);
    for (scenes::Instance& instance : scene.instances) {
        instance.position -= corner;
    }
    Json classes = Json::array();
    for (std::size_t class_id = 0; class_id < recipe.looks.size(); ++class_id) {
        classes.push_back(
            {{"name", recipe.landscape.classes[class_id].name},
             {"placed", result.scattered.tallies[class_id].placed},
             {"wanted", result.scattered.tallies[class_id].wanted},
             {"perHectare", result.scattered.tallies[class_id].per_hectare},
             {"colour", fmt::format("#{:02x}", fmt::join(recipe.looks[class_id].colour, ""))}});
    }
    Json notes = Json::array();
    for (const std::string& note : result.notes) {
        notes.push_back(respell_settings(note, [](const std::string& name) { return name; }));
    }
    return {{"scene", packed(scene)},
            {"ground", ground_of(scene.backdrop, corner)},
            {"classes", classes},
            {"notes", notes},
            {"inputs", recipe.inputs}};
}

Json paintings_job(const Json& request, const Watch& /*watch*/) {
    Json files = Json::object();
    for (const Json& painting : request.at("paintings")) {
        files[painting.at("name")] = typed_array("Uint8", painted_png(painting));
    }
    return {{"files", files}};
}

Json scatter_job(const Json& request, const Watch& watch) {
    for (const Json& painting : request.at("paintings")) {
        write_file(painting.at("name").get<std::string>(), painted_png(painting));
    }
    const landscape::Recipe recipe = landscape::read_recipe("recipe.toml");
    if (recipe.landscape.count > scenes::max_instances) {
        throw InputError(fmt::format("count: the limit here is {}; the command takes {}",
                                     scenes::max_instances, max_scatter_count));
    }
    const ScatterResult result =
        run_scatter(recipe.landscape, watch, {.limit = scenes::max_instances});
    if (request.at("output") == "glb") {
        const scenes::Scene scene =
            landscape::scene_of(recipe, result.scattered, landscape::usual_ground_detail);
        return {{"file", typed_array("Uint8", scenes::encode_glb(scene))}};
    }
    if (request.at("output") == "csv") {
        const std::filesystem::path path = "/tmp/instances.csv";
        OutputFile file(path);
        landscape::write_csv(file, recipe, result.scattered.instances);
        file.commit();
        return {{"file", typed_array("Uint8", read_file(path, SIZE_MAX))}};
    }
    return view_of(recipe, result);
}

const bool scatter_jobs_added =
    add_job("scatter", scatter_job) && add_job("paintings", paintings_job);

} // namespace
} // namespace bluebench::web
