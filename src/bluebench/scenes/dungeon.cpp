#include "bluebench/scenes/dungeon.hpp"

#include "bluebench/scenes/links.hpp"
#include "bluebench/scenes/scene_job.hpp"

#include <set>
#include <unordered_map>

namespace bluebench::scenes {
namespace {

constexpr Colour main_floor = {232, 120, 84};
constexpr Colour side_floor = {120, 170, 196};
constexpr Colour hall_floor = {240, 214, 150};
constexpr Colour dungeon_wall = {96, 100, 120};

/// The tiles from `low` up to, but without, `high`.
struct TileBox {
    Tile low;
    Tile high;

    bool meets(const Room& room) const {
        return glm::all(glm::lessThan(glm::max(low, room.low()), glm::min(high, room.high())));
    }
};

/// Which room each tile of floor is in, and whether a hallway runs over it.
class FloorPlan {
public:
    /// A hallway is laid as room 0, after the rooms.
    void lay(const TileBox& patch, std::uint32_t room) {
        for (int y = patch.low.y; y < patch.high.y; ++y) {
            for (int x = patch.low.x; x < patch.high.x; ++x) {
                tiles_.try_emplace(key({x, y}), Floor{{x, y}, room, false}).first->second.hall =
                    room == 0;
            }
        }
    }

    /// Around all floor and between rooms, but never across a hallway.
    void add_walls(Scene& scene) const {
        std::set<std::array<int, 3>> edges; // the axis it blocks, its line, and how far along
        for (const auto& [unused, floor] : tiles_) {
            for (int side = 0; side < 4; ++side) {
                const int axis = side % 2;
                Tile beyond = floor.tile;
                beyond[axis] += side < 2 ? 1 : -1;
                const auto next = tiles_.find(key(beyond));
                if (next == tiles_.end() ||
                    (next->second.room != floor.room && !(floor.hall && next->second.hall))) {
                    edges.insert(
                        {axis, std::max(floor.tile[axis], beyond[axis]), beyond[1 - axis]});
                }
            }
        }
        for (auto edge = edges.begin(); edge != edges.end();) {
            const auto [axis, line, first] = *edge;
            int end = first;
            for (; edge != edges.end() && *edge == std::array{axis, line, end}; ++edge) {
                ++end;
            }
            Vector low(line - 0.2, first - 0.2, 0);
            Vector high(line + 0.2, end + 0.2, 1.5);
            std::swap(low[0], low[axis]);
            std::swap(high[0], high[axis]);
            scene.add_box(low, high, dungeon_wall, "Walls");
        }
    }

private:
    struct Floor {
        Tile tile;
        std::uint32_t room;
        bool hall;
    };

    static std::int64_t key(Tile tile) { return tile.y * (std::int64_t{1} << 32) + tile.x; }

    std::unordered_map<std::int64_t, Floor> tiles_;
};

void add_slab(Scene& scene, const TileBox& patch, double top, Colour colour, const char* part) {
    scene.add_box(Vector(patch.low, top - 0.5), Vector(patch.high, top), colour, part);
}

/// As blocks of differing heights, so that overlaps show.
Scene draw_rooms(const std::vector<Room>& rooms) {
    Scene scene;
    for (std::size_t at = 0; at < rooms.size(); ++at) {
        const Room& room = rooms[at];
        const double shade = static_cast<double>(at % 16) / 15;
        scene.add_box(Vector(room.low(), 0) + 0.15, Vector(room.high(), 1 + shade) - 0.15,
                      room.main ? main_floor : blend(side_floor, {200, 220, 230}, shade),
                      room.main ? "Main rooms" : "Side rooms");
    }
    return scene;
}

void add_links(Scene& scene, const std::vector<Tile>& places, const std::vector<Link>& links,
               Colour colour) {
    for (const auto& [from, to] : links) {
        scene.add_rod(Shape::cylinder, Vector(places[from], 3), Vector(places[to], 3), 0.9, colour,
                      "Links");
    }
}

/// Two legs for each link, two tiles wide.
std::vector<TileBox> hallways_of(const std::vector<Tile>& places, const Links& links,
                                 Random random) {
    std::vector<TileBox> legs;
    for (const auto* group : {&links.tree, &links.loops}) {
        for (const auto& [from, to] : *group) {
            const Tile a = places[from];
            const Tile b = places[to];
            const Tile bend = random.below(2) == 0 ? Tile(a.x, b.y) : Tile(b.x, a.y);
            for (const Tile& end : {a, b}) {
                legs.push_back({glm::min(end, bend) - 1, glm::max(end, bend) + 1});
            }
        }
    }
    return legs;
}

/// Keeps the main rooms, and the others that a hallway runs into.
Scene draw_level(const std::vector<Room>& rooms, const std::vector<TileBox>& legs,
                 AnyIndex<2>& index) {
    std::vector<Box<2>> boxes;
    boxes.reserve(legs.size());
    for (const auto& [low, high] : legs) {
        // A tile wider, because a room's tiles are rounded down from its centre.
        boxes.push_back({{low.x - 1.0, low.y - 1.0}, {high.x + 1.0, high.y + 1.0}});
    }
    Answers<Id> near;
    rooms_near(rooms, boxes, index, near);
    std::vector<bool> entered(rooms.size());
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        for (const Id room : near[leg]) {
            entered[room] = entered[room] || legs[leg].meets(rooms[room]);
        }
    }
    Scene scene;
    FloorPlan plan;
    for (std::uint32_t at = 0; at < rooms.size(); ++at) {
        if (const Room& room = rooms[at]; room.main || entered[at]) {
            plan.lay({room.low(), room.high()}, at + 1);
            add_slab(scene, {room.low(), room.high()}, 0.05, room.main ? main_floor : side_floor,
                     room.main ? "Main rooms" : "Side rooms");
        }
    }
    for (const TileBox& leg : legs) {
        plan.lay(leg, 0);
        add_slab(scene, leg, 0, hall_floor, "Hallways");
    }
    plan.add_walls(scene);
    return scene;
}

} // namespace

Frames make_dungeon(const DungeonSettings& settings, const SceneOptions& options) {
    const Random random(options.seed);
    const auto index = options.index->index<2>();
    std::vector<Room> rooms = scatter_rooms(settings.rooms, random.fork(0));
    Frames frames = {draw_rooms(rooms)};
    separate_rooms(rooms, 0, *index, watch_step(options.watch, 0, 0.5));
    frames.push_back(draw_rooms(rooms));
    choose_main_rooms(rooms, settings.main_share);
    separate_rooms(rooms, settings.spacing, *index, watch_step(options.watch, 0.5, 1));
    frames.insert(frames.end(), 4, draw_rooms(rooms));

    std::vector<Tile> places;
    for (const Room& room : rooms) {
        if (room.main) {
            places.push_back(room.middle());
        }
    }
    const Links links = link_places(places, settings.loop_share, random.fork(1));
    const auto at = [&](Stage stage) -> Scene& { return frames[static_cast<std::size_t>(stage)]; };
    for (const auto* group : {&links.tree, &links.loops, &links.unused}) {
        add_links(at(Stage::delaunay), places, *group, dungeon_wall);
    }
    add_links(at(Stage::tree), places, links.tree, dungeon_wall);
    at(Stage::loops) = at(Stage::tree);
    add_links(at(Stage::loops), places, links.loops, {40, 170, 90});
    frames.push_back(draw_level(rooms, hallways_of(places, links, random.fork(2)), *index));

    constexpr std::array titles = {"Scattered",     "Pushed apart", "Main rooms", "Delaunay edges",
                                   "Spanning tree", "Loops",        "Hallways"};
    frames.resize(static_cast<std::size_t>(settings.stage) + 1);
    for (std::size_t stage = 0; stage < frames.size(); ++stage) {
        frames[stage].azimuth = 20;
        frames[stage].elevation = 60;
        frames[stage].title = options.frames > 1 ? titles.at(stage) : "";
    }
    frames.erase(frames.begin(), options.frames > 1 ? frames.begin() : frames.end() - 1);
    require_room(static_cast<double>(frames.back().instances.size()), {}, "`rooms`");
    return frames;
}

namespace {

SceneSettings describe_dungeon(DungeonSettings& settings) {
    Setting loops =
        real_setting("loops", settings.loop_share, 0, 1, "The share of spare edges put back");
    loops.usual = "1/9";
    return {
        whole_setting("rooms", settings.rooms, 1, max_rooms, "How many are scattered"),
        real_setting("main", settings.main_share, 0, 1, "The share, by size, that are main rooms"),
        real_setting("spacing", settings.spacing, 0, 100, "The least metres between main rooms"),
        loops,
        choice_setting("stage", settings.stage,
                       {"scatter", "separate", "main", "delaunay", "tree", "loops", "hallways"},
                       "Where to stop"),
    };
}

const bool dungeon_added = add_scene({.name = "dungeon",
                                      .summary = "Rooms pushed apart and joined by hallways",
                                      .position = 2,
                                      .shows_stages = true},
                                     describe_dungeon, make_dungeon);

} // namespace
} // namespace bluebench::scenes
