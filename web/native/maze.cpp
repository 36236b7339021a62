// Where a move in the maze ends, and what the walker sees.

#include "jobs.hpp"
#include "walk.hpp"

#include "bluebench/io/values.hpp"

namespace bluebench::web {
namespace {

/// The whole maze is carved again for each move.
constexpr int most_walked_cells = 40000;

Json json_of(Place place) { return {place.x, place.y}; }
Place place_of(const Json& pair) { return {pair.at(0).get<double>(), pair.at(1).get<double>()}; }

Walk walk_of(const Json& request) {
    scenes::MazeSettings settings;
    store_settings(scene_request("maze", request).settings, scenes::describe_maze(settings));
    if (settings.width * settings.height << (settings.dimensions - 2) > most_walked_cells) {
        throw SettingError(
            fmt::format("`size`: a maze to walk has at most {} cells", most_walked_cells));
    }
    std::set<int> broken;
    read_setting(request, "broken", [&](const std::string& text) {
        for (const std::string& number :
             text.empty() ? std::vector<std::string>() : split(text, ',')) {
            broken.insert(static_cast<int>(parse_whole(number, 0, INT32_MAX)));
        }
    });
    Walk walk(settings, seed_of(request), std::move(broken));
    read_setting(request, "at", [&](const std::string& text) {
        if (text.empty()) {
            return;
        }
        const std::vector<double> at = parse_numbers(text, 3, "x,y,board");
        if (!walk.start_at({at[0], at[1]}, static_cast<int>(std::clamp(at[2], -1.0, 4.0)))) {
            throw InputError(fmt::format("'{}' is not a place in this maze", text));
        }
    });
    return walk;
}

/// The part of the way out that lies on the walker's board, and what to do where it ends.
std::pair<std::vector<int>, const char*> hint_for(const Walk& walk) {
    std::vector<int> way = walk.way_out();
    const auto board_of = [&](int cell) { return cell / walk.maze().stride(floor_axis); };
    const auto leaves =
        std::ranges::find_if(way, [&](int cell) { return board_of(cell) != walk.board(); });
    const char* goal = leaves == way.end()                                  ? "end"
                       : board_of(*leaves) == walk.board_across(floor_axis) ? "ladder"
                                                                            : "portal";
    way.erase(leaves, way.end());
    return {way, goal};
}

Json move_job(const Json& request, const Watch& /*watch*/) {
    Walk walk = walk_of(request);
    if (request.contains("move")) {
        walk.move(place_of(request["move"]));
    }
    if (request.contains("climb")) {
        walk.climb();
    }
    Json result = {{"place", json_of(walk.place())}, {"board", walk.board()}};
    if (const auto wall = request.contains("strike")
                              ? walk.wall_seen(place_of(request["strike"]), request.at("rise"))
                              : std::nullopt) {
        result["struck"] = {{"number", wall->number},
                            {"wooden", wall->wooden},
                            {"low", wall->foot.low},
                            {"high", wall->foot.high}};
    }
    return result;
}

Json sight_job(const Json& request, const Watch& /*watch*/) {
    const Walk walk = walk_of(request);
    Json result;
    std::vector<int> trail;
    if (whole_of(request, "hint", 0, 1) == 1) {
        std::tie(trail, result["hint"]) = hint_for(walk);
    }
    result["gates"] = Json::array();
    for (const int cell : walk.cells_around(walk.place(), walk.board(), cells_in_sight)) {
        if (const std::optional<Gate> gate = walk.gate_in(cell)) {
            result["gates"].push_back(
                {{"centre", json_of(gate->centre)}, {"front", json_of(gate->front)}});
        }
    }
    result["here"] = packed(draw_board(walk, walk.board(), trail));
    if (!result["gates"].empty()) {
        result["beyond"] = packed(draw_board(walk, walk.board_across(layer_axis), {}));
    }
    result["gateSize"] = {gate_width, gate_height};
    result["firstHeading"] = walk.first_heading();
    result["eyeHeight"] = eye_height;
    result["place"] = json_of(walk.place());
    result["board"] = walk.board();
    result["ladder"] = walk.maze().passes(walk.cell(), floor_axis);
    result["ended"] = walk.cell() == walk.maze().stride(4) - 1;
    return result;
}

const bool maze_jobs_added = add_job("move", move_job) && add_job("sight", sight_job);

} // namespace
} // namespace bluebench::web
