// Any scene by name, as the command builds it.

#include "jobs.hpp"

namespace bluebench::web {
namespace {

Json describe_job(const Json& request, const Watch& /*watch*/) {
    Json described = Json::object();
    for (const Setting& setting :
         scenes::find_scene(request.at("scene").get<std::string>()).draft().settings) {
        const bool is_switch = setting.type == Setting::Type::on_off;
        described[setting.name] = {{"form", setting.form},
                                   {"usual", is_switch ? "0" : setting.usual}};
    }
    return described;
}

Json scene_job(const Json& request, const Watch& watch) {
    scenes::SceneRequest wanted = scene_request(request.at("scene"), request);
    wanted.options.frames = request.value("frames", 1);
    const scenes::SceneResult result = scenes::run_scene(wanted, watch);
    Json frames = Json::array();
    for (const scenes::Scene& frame : result.frames) {
        frames.push_back(packed(frame));
    }
    return {{"frames", frames}, {"notes", result.notes}};
}

const bool scene_jobs_added = add_job("describe", describe_job) && add_job("scene", scene_job);

} // namespace

scenes::SceneRequest scene_request(const std::string& scene, const Json& request) {
    scenes::SceneRequest wanted{scene};
    wanted.options.seed = seed_of(request);
    const Json& typed = request.at("settings");
    if (typed.contains("title")) {
        wanted.title = typed.at("title").get<std::string>();
    }
    wanted.settings = typed_values(request, scenes::find_scene(scene).draft().settings);
    return wanted;
}

Json packed(const scenes::Scene& scene) {
    std::vector<float> rows;
    for (const auto& [shape, colour, position, size, turn, part] : scene.instances) {
        for (const double value :
             {static_cast<double>(shape), 65536.0 * colour[0] + 256.0 * colour[1] + colour[2],
              position.x, position.y, position.z, size.x, size.y, size.z, turn.x, turn.y, turn.z,
              turn.w}) {
            rows.push_back(static_cast<float>(value));
        }
    }
    return {{"instances", typed_array("Float32", rows)},
            {"background", fmt::format("#{:02x}", fmt::join(scene.background, ""))},
            {"title", scene.title},
            {"byline", scene.byline},
            {"azimuth", scene.azimuth},
            {"elevation", scene.elevation}};
}

} // namespace bluebench::web
