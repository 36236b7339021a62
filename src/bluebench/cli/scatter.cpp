#include "bluebench/jobs/scatter.hpp"
#include "bluebench/catalog/accelerate.hpp"
#include "bluebench/cli/console.hpp"
#include "bluebench/cli/folder_flag.hpp"
#include "bluebench/io/glb.hpp"
#include "bluebench/io/scatter/writers.hpp"
#include "bluebench/render/picture.hpp"

#include <fmt/format.h>

namespace bluebench::cli {
namespace {

class ScatterCommand : public Command {
public:
    explicit ScatterCommand(CLI::App& app) : app_(app) {
        app.add_option("recipe", recipe_, "A TOML file: the ground, the classes and the exclusions")
            ->required()
            ->type_name("FILE");
        app.add_option("-o,--output", outputs_,
                       "A .csv, .glb or .png; may be repeated. Without it, CSV is printed")
            ->type_name("FILE")
            ->allow_extra_args(false);
        add_whole(app, "-n,--count", count_, 0, max_scatter_count, "In place of the recipe's")
            ->default_str("");
        add_whole(app, "--seed", seed_, INT32_MIN, INT32_MAX, "In place of the recipe's")
            ->default_str("");
        add_flag_value(app, "--window", "X0,Y0,X1,Y1",
                       "Only the instances with X0 <= x < X1 and Y0 <= y < Y1",
                       [this](const std::string& text) { read_window(text); });
        add_flag_value(app, "--tiles", "SIDE",
                       "Write a CSV for each tile into the folder that -o names",
                       [this](const std::string& text) { tile_side_ = parse_number(text); });
        add_whole(app, "--threads", threads_, 1, max_threads,
                  "Changes the speed, never the instances")
            ->default_str("");
        app.add_flag("--datatable", data_table_, "Write the CSV as an Unreal DataTable");
        app.add_flag("--plain-nodes", plain_nodes_,
                     "Give the .glb a node for each instance, in place of EXT_mesh_gpu_instancing");
        add_whole(app, "--ground-detail", ground_detail_, 2, 8193,
                  "Thin the .glb's heightmap to that many vertices a side")
            ->default_str("");
        add_whole(app, "--width", width_, 64, scenes::max_picture_width, "Of the .png, in pixels");
        add_allowed_folders(app, allowed_);
    }

    Exit run() override {
        check_outputs();
        landscape::Recipe recipe = landscape::read_recipe(recipe_, allowed_);
        Landscape& landscape = recipe.landscape;
        landscape.count = app_.count("-n") > 0 ? count_ : landscape.count;
        landscape.seed = app_.count("--seed") > 0 ? seed_ : landscape.seed;
        options_.threads = accelerator(threads_).pool();
        options_.limit = plain_nodes_ ? scenes::max_instances : options_.limit;
        if (plain_nodes_ && landscape.count > options_.limit) {
            throw InputError(
                fmt::format("--plain-nodes: the limit is {} instances", options_.limit));
        }
        OutputFiles files;
        const ScatterResult result =
            tile_side_ ? write_tiles(files, recipe, *tile_side_) : write_whole(files, recipe);
        files.commit();
        tell(result.notes);
        return result.scattered.complete() ? Exit::done : Exit::too_few_fit;
    }

private:
    void read_window(const std::string& text) {
        const std::vector<double> corners = parse_numbers(text, 4, "x0,y0,x1,y1");
        options_.window = {{corners[0], corners[1]}, {corners[2], corners[3]}};
        if (options_.window.side(0) <= 0 || options_.window.side(1) <= 0) {
            throw InputError("'" + text + "' is empty: x1 must exceed x0, and y1 must exceed y0");
        }
    }

    ScatterResult write_tiles(OutputFiles& files, const landscape::Recipe& recipe,
                              double side) const {
        const std::filesystem::path folder = outputs_[0];
        std::set<std::filesystem::path> others = tiles_in(folder);
        const auto write_tile = [&](TileId id, landscape::Instances instances) {
            with_context("-o", [&] { make_folder(folder); });
            const std::filesystem::path path = folder / fmt::format("tile_{}_{}.csv", id[0], id[1]);
            others.erase(path);
            OutputFile& file = files.add(path);
            write_table(file, recipe, instances);
            file.close();
        };
        ScatterResult result =
            run_scatter_tiles(recipe.landscape, side, write_tile, console_watch(), options_);
        // They are not removed, since they may be those of another window or a neighbouring ground.
        if (!others.empty()) {
            result.notes.push_back(fmt::format(
                "the folder also holds tiles of an earlier run, such as {}; delete those if they "
                "had another side",
                others.begin()->filename().string()));
        }
        return result;
    }

    static std::set<std::filesystem::path> tiles_in(const std::filesystem::path& folder) {
        std::set<std::filesystem::path> tiles;
        std::error_code unknown;
        for (const auto& entry : std::filesystem::directory_iterator(folder, unknown)) {
            if (entry.path().filename().string().starts_with("tile_")) {
                tiles.insert(entry.path());
            }
        }
        return tiles;
    }

    ScatterResult write_whole(OutputFiles& files, const landscape::Recipe& recipe) const {
        std::map<std::string, OutputFile*> by_format;
        for (const std::string& output : outputs_) {
            by_format[format_of(output)] = &files.add(output);
        }
        if (by_format.contains(".glb") && side_of(recipe) > ground_detail_ &&
            app_.count("--ground-detail") == 0) {
            throw InputError(fmt::format("a heightmap of over {} pixels a side is too large for a "
                                         ".glb; thin it, as with --ground-detail 2049",
                                         ground_detail_));
        }
        ScatterResult result = run_scatter(recipe.landscape, console_watch(), options_);
        for (const auto& [format, file] : by_format) {
            write(*file, format, recipe, result.scattered);
        }
        return result;
    }

    static std::string format_of(const std::string& output) {
        return extension_of(output).empty() ? ".csv" : extension_of(output);
    }

    static std::uint32_t side_of(const landscape::Recipe& recipe) {
        const Heightmap& map = recipe.landscape.ground.heightmap;
        return std::max(map.width, map.height);
    }

    void check_outputs() {
        std::error_code unknown;
        if (tile_side_ && (outputs_.size() != 1 || outputs_[0] == "-" ||
                           std::filesystem::is_regular_file(outputs_[0], unknown))) {
            throw InputError("--tiles: name one folder with -o");
        }
        outputs_.resize(std::max<std::size_t>(outputs_.size(), 1), "-");
        std::set<std::string> formats;
        for (const std::string& output : outputs_) {
            const std::string format = tile_side_ ? ".csv" : format_of(output);
            if (format != ".csv" && format != ".glb" && format != ".png") {
                throw InputError("-o: name a file that ends in .csv, .glb or .png");
            }
            if (!formats.insert(format).second) {
                throw InputError(fmt::format("-o: name only one {} file", format));
            }
        }
        for (const auto& [flag, format] : {std::pair{"--datatable", ".csv"},
                                           {"--plain-nodes", ".glb"},
                                           {"--ground-detail", ".glb"},
                                           {"--width", ".png"}}) {
            if (app_.count(flag) > 0 && !formats.contains(format)) {
                throw InputError(fmt::format("{}: this goes only with a {} file", flag, format));
            }
        }
    }

    void write(OutputFile& file, const std::string& format, const landscape::Recipe& recipe,
               const Scattered& scattered) const {
        if (format == ".png") {
            constexpr std::uint32_t preview_ground_detail = 513;
            scenes::Frames frames(1);
            frames[0] = landscape::scene_of(recipe, scattered, preview_ground_detail);
            frames[0].ungroup();
            file.write(scenes::draw_frames(frames, width_, console_watch()).front().png());
        } else if (format == ".glb") {
            file.write(scenes::encode_glb(landscape::scene_of(recipe, scattered, ground_detail_),
                                          plain_nodes_));
        } else {
            write_table(file, recipe, scattered.instances);
        }
    }

    void write_table(OutputFile& file, const landscape::Recipe& recipe,
                     landscape::Instances instances) const {
        (data_table_ ? landscape::write_data_table : landscape::write_csv)(file, recipe, instances);
    }

    CLI::App& app_;
    std::string recipe_;
    AllowedFolders allowed_;
    std::vector<std::string> outputs_;
    std::uint32_t count_ = 0;
    std::int32_t seed_ = 0;
    ScatterOptions options_;
    std::optional<double> tile_side_;
    int threads_ = available_threads();
    bool data_table_ = false;
    bool plain_nodes_ = false;
    std::uint32_t ground_detail_ = landscape::usual_ground_detail;
    int width_ = 1200;
};

const bool scatter_added =
    add_command<ScatterCommand>("scatter", "Dress a landscape from a recipe", Group::scenes);

} // namespace
} // namespace bluebench::cli
