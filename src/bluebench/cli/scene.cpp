#include "bluebench/jobs/scene.hpp"
#include "bluebench/catalog/accelerate.hpp"
#include "bluebench/cli/console.hpp"
#include "bluebench/cli/setting_flags.hpp"
#include "bluebench/io/files.hpp"
#include "bluebench/io/glb.hpp"
#include "bluebench/io/scenes/table.hpp"
#include "bluebench/render/gif.hpp"
#include "bluebench/render/picture.hpp"

#include <fmt/ranges.h>

namespace bluebench::cli {
namespace {

constexpr const char* model_group = "For a .glb, which is a model";

class SceneCommand : public Command {
public:
    explicit SceneCommand(CLI::App& app) : app_(app) {
        app.require_subcommand(0, 1);
        add_shared_flags(app);
        for (const scenes::SceneKind& kind : scenes::scene_kinds()) {
            CLI::App* scene = app.add_subcommand(kind.name, kind.summary);
            add_shared_flags(*scene);
            for (const Setting& setting : kind.draft().settings) {
                add_setting(*scene, setting,
                            [this, name = setting.name](const SettingValue& value) {
                                request_.settings[name] = value;
                            });
            }
            if (kind.is_model) {
                add_model_flags(*scene);
            }
            names_.push_back(kind.name);
        }
    }

    Exit run() override {
        if (app_.get_subcommands().empty()) {
            throw InputError(fmt::format("name a scene: {}", fmt::join(names_, ", ")));
        }
        request_.scene = app_.get_subcommands().front()->get_name();
        request_.options.accelerator = accelerator(1);
        scenes::check_scene(request_);
        const std::string format = extension_of(output_);
        if (format != ".png" && format != ".gif" && format != ".glb" && format != ".csv") {
            throw InputError("-o: name a file that ends in .png, .gif, .glb or .csv");
        }
        if (format != ".gif" && frames_ > 0) {
            throw InputError("--frames: only a .gif file holds an animation");
        }
        request_.options.as_model =
            format == ".glb" && scenes::find_scene(request_.scene).is_model && !plain_nodes_;
        for (const char* flag : {"--height", "--detail", "--plain-nodes"}) {
            const CLI::Option* option = app_.get_subcommands().front()->get_option_no_throw(flag);
            if (format != ".glb" && option != nullptr && option->get_group() == model_group &&
                option->count() > 0) {
                throw InputError(fmt::format("{}: this goes only with a .glb file", flag));
            }
        }
        request_.options.frames = format != ".gif" ? 1 : frames_ > 0 ? frames_ : 48;
        width_ = width_ > 0 ? width_ : format == ".gif" ? 640 : 1200;
        OutputFile file(output_);
        scenes::check_drawable(request_, width_, console_watch());
        const scenes::SceneResult result = scenes::run_scene(request_, console_watch());
        for (const std::string& note : result.notes) {
            fmt::print(stderr, "{}\n", with_flags(note));
        }
        file.write(encode(result.frames, format));
        file.commit();
        return Exit::done;
    }

private:
    std::string encode(const scenes::Frames& frames, const std::string& format) const {
        if (request_.options.as_model) {
            return scenes::encode_model_glb(frames.front(), request_.scene, model_);
        }
        if (format == ".glb") {
            return scenes::encode_glb(frames.front());
        }
        if (format == ".csv") {
            return scenes::encode_table(frames.front());
        }
        const std::vector<Image> images = scenes::draw_frames(frames, width_, console_watch());
        const int hundredths = scenes::find_scene(request_.scene).shows_stages ? 120 : 6;
        return format == ".png" ? images.front().png() : scenes::encode_gif(images, hundredths);
    }

    void add_model_flags(CLI::App& app) {
        const auto read_height = [this](const std::string& text) {
            model_.height = parse_number(text);
            if (model_.height < 1e-3 || model_.height > 1e6) {
                throw InputError("it must be from 0.001 to 1000000");
            }
        };
        CLI::Option* height = add_flag_value(app, "--height", "X", "In metres", read_height);
        CLI::Option* detail =
            add_whole(app, "--detail", model_.sides, 3, 16, "The sides of each round shape");
        app.add_flag("--plain-nodes", plain_nodes_, "A node for each shape, in place of one mesh")
            ->excludes(height->group(model_group), detail->group(model_group))
            ->group(model_group);
    }

    void add_shared_flags(CLI::App& app) {
        add_output(app, output_, "A .png, .gif, .glb or .csv (Unreal DataTable)");
        add_flag_value(app, "--title", "TEXT", "A heading for the picture",
                       [this](const std::string& text) { request_.title = text; });
        add_whole(app, "--seed", request_.options.seed, INT32_MIN, INT32_MAX,
                  "Any signed 32-bit integer");
        add_index(app, request_.options.index);
        add_whole(app, "--width", width_, 64, scenes::max_picture_width, "Pixels; 640 for a .gif")
            ->default_str("1200");
        add_whole(app, "--frames", frames_, 2, scenes::max_frames, "Of a .gif")->default_str("48");
    }

    CLI::App& app_;
    std::vector<std::string> names_;
    scenes::SceneRequest request_;
    std::string output_;
    int width_ = 0;
    std::size_t frames_ = 0;
    scenes::ModelSettings model_;
    bool plain_nodes_ = false;
};

const bool scene_added =
    add_command<SceneCommand>("scene", "Build a procedural scene", Group::scenes);

} // namespace
} // namespace bluebench::cli
