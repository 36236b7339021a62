#include "bluebench/io/scatter/recipe.hpp"

#include "bluebench/io/files.hpp"
#include "bluebench/io/image.hpp"
#include "bluebench/io/meshes/model.hpp"
#include "bluebench/io/parse_toml.hpp"
#include "bluebench/io/scatter/recipe_tables.hpp"
#include "bluebench/io/values.hpp"

#include <fmt/format.h>

namespace bluebench::landscape {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_recipe_bytes = 16 << 20;

/// The files of a recipe on a disk. It adds each to the recipe's inputs.
class RecipeFolder final : public RecipeFiles {
public:
    RecipeFolder(fs::path folder, AllowedFolders allowed, Recipe& recipe)
        : folder_(std::move(folder)), allowed_(std::move(allowed)), recipe_(recipe) {
        allowed_.push_back(folder_);
    }

    void find(const std::string& name) override {
        const fs::path path = folder_ / name;
        std::error_code unknown;
        if (!fs::exists(path, unknown)) {
            std::vector<std::string> others;
            for (const auto& other : fs::directory_iterator(path.parent_path() / ".", unknown)) {
                others.push_back(other.path().filename().string());
            }
            std::ranges::sort(others);
            const std::string hint = did_you_mean(path.filename().string(), others);
            throw InputError(fmt::format("there is no file {}{}{}", path.string(),
                                         hint.empty() ? "" : "; ", hint));
        }
        recipe_.inputs.push_back(path.string());
    }

    bool exists(const std::string& name) const override {
        std::error_code unknown;
        return fs::is_regular_file(folder_ / name, unknown);
    }

    std::string bytes(const std::string& name) override {
        return read_file(folder_ / name, sizeof(float) * max_image_pixels);
    }
    Heightmap heightmap(const std::string& name, bool /*to_unit_range*/) override {
        return read_heightmap(folder_ / name);
    }
#ifndef __EMSCRIPTEN__ // the playground has no libtiff
    ElevationGrid tiff(const std::string& name) override { return read_tiff(folder_ / name); }
#endif
    DensityMap density(const std::string& name) override { return read_density(folder_ / name); }

    MeshFile mesh(const std::string& name) override {
        MeshFile file = read_mesh(folder_ / name, allowed_);
        recipe_.inputs.insert(recipe_.inputs.end(), file.files_read.begin(), file.files_read.end());
        recipe_.ground_uvs = std::move(file.uvs);
        return file;
    }

    /// Classes that name the same one share it.
    std::shared_ptr<const scenes::Model> model(const std::string& name) {
        std::shared_ptr<const scenes::Model>& model = models_[name];
        if (!model) {
            find(name);
            model = std::make_shared<scenes::Model>(scenes::read_model(folder_ / name, allowed_));
            recipe_.inputs.insert(recipe_.inputs.end(), model->files_read.begin(),
                                  model->files_read.end());
        }
        return model;
    }

private:
    fs::path folder_;
    AllowedFolders allowed_;
    Recipe& recipe_;
    std::map<std::string, std::shared_ptr<const scenes::Model>> models_;
};

/// Dark green, and then hues that the golden ratio keeps apart.
scenes::Colour usual_colour(std::size_t class_id) {
    return scenes::from_hsv(0.38 + 0.618034 * static_cast<double>(class_id), 0.7,
                            class_id == 0 ? 0.45 : 0.8);
}

Look read_look(const SettingTable& table, const Landscape& landscape, std::size_t class_id,
               RecipeFolder& folder) {
    Look look = {landscape.classes[class_id].footprint > 0 ? scenes::Shape::cone
                                                           : scenes::Shape::sphere,
                 usual_colour(class_id)};
    if (const auto shape = table.choice("shape", {"cube", "sphere", "cylinder", "cone"})) {
        look.shape = static_cast<scenes::Shape>(*shape);
    }
    for (const char* key : {"colour", "color"}) {
        if (table.has(key)) {
            const std::string typed = table.text(key);
            look.colour = table.with_context(key, [&] { return scenes::parse_colour(typed); });
        }
    }
    const std::string key = table.has("model") ? "model" : "models";
    look.model_names = key == "model" ? std::vector{table.text(key)} : table.texts(key);
    for (const std::string& name : look.model_names) {
        look.models.push_back(
            table.with_context(key, [&] { return folder.model(file_name(name)); }));
    }
    return look;
}

} // namespace

Recipe read_recipe(const fs::path& path, const AllowedFolders& allowed) {
    const SettingTable top =
        table_of(parse_toml(read_file(path, max_recipe_bytes), path.string()), path.string());
    Recipe recipe;
    recipe.title = top.text("title", is_utf8(path.stem().string()) ? path.stem().string() : "");
    recipe.inputs = {path.string()};
    RecipeFolder folder(path.parent_path(), allowed, recipe);
    recipe.landscape = landscape_of(top, folder);
    for (const SettingTable& table : top.tables("class")) {
        recipe.looks.push_back(read_look(table, recipe.landscape, recipe.looks.size(), folder));
    }
    return recipe;
}

} // namespace bluebench::landscape
