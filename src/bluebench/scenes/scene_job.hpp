#pragma once

// What a scene's file needs to offer its scene to the scene job, jobs/scene.hpp (docs/scenes.md).

#include "bluebench/messages/settings.hpp"
#include "bluebench/scenes/scene.hpp"

#include <memory>

namespace bluebench::scenes {

using SceneSettings = std::vector<Setting>;

/// A scene's own settings, at their defaults until they are stored, and the way to build from them.
struct SceneDraft {
    SceneSettings settings;
    std::function<Frames(const SceneOptions&)> make;
};

struct SceneKind {
    std::string name;
    std::string summary;
    int position = 1000; ///< In lists. Equal ones go by name.
    /// Its animation is a few stages to be read one by one, however many frames are asked for.
    bool shows_stages = false;
    /// How many times too tall its sketch may be, for a picture of some width.
    double sketch_slack = 1.5;
    bool is_model = false; ///< It is one thing, which a glb holds as one mesh.
    std::function<SceneDraft()> draft = {};
};

const std::vector<SceneKind>& scene_kinds();
/// Throws InputError, naming the choices.
const SceneKind& find_scene(std::string_view name);

namespace detail {
bool add_scene_kind(SceneKind kind);
}

/// Each scene's file calls this once, to initialise a constant.
template <class Settings>
bool add_scene(SceneKind kind, SceneSettings (*describe)(Settings&),
               Frames (*make)(const Settings&, const SceneOptions&)) {
    kind.draft = [describe, make] {
        const auto settings = std::make_shared<Settings>();
        return SceneDraft{describe(*settings), [settings, make](const SceneOptions& options) {
                              return make(*settings, options);
                          }};
    };
    return detail::add_scene_kind(std::move(kind));
}

} // namespace bluebench::scenes
