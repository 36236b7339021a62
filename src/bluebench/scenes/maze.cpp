#include "bluebench/scenes/maze.hpp"

#include "bluebench/sampling/random.hpp"

#include <fmt/format.h>

namespace bluebench::scenes {
namespace {

constexpr Colour trail_colour = {40, 190, 110};

class MazeDrawing {
public:
    MazeDrawing(const Maze& maze, const MazeSettings& settings)
        : maze_(maze), settings_(settings) {}

    /// The middle of a cell's floor.
    Vector centre(int cell) const {
        const double floor = maze_.coordinate(cell, 2);
        const Vector upstairs(0, settings_.stacked ? 0 : maze_.sides[1] + 1.5, 1);
        return maze_cell *
               (Vector(maze_.coordinate(cell, 0), maze_.coordinate(cell, 1), 0) + floor * upstairs +
                Vector(maze_.coordinate(cell, 3) * (maze_.sides[0] + 1.5), 0, 0));
    }

    void add_cell(Scene& scene, int cell, std::array<bool, 2> destructible) const {
        const bool red =
            settings_.dimensions > 2 && maze_.coordinate(cell, settings_.dimensions - 1) == 1;
        const Colour stone = red ? Colour{200, 58, 54} : Colour{92, 108, 134};
        const Vector middle = centre(cell);
        const Vector half(maze_cell / 2, maze_cell / 2, 0);
        const bool over_ladder = maze_.coordinate(cell, 2) == 1 && maze_.passes(cell, 2);
        // Over a ladder, the far third of the floor is left open.
        scene.add_box(middle - half - Vector(0, 0, 0.3),
                      middle + half - Vector(0, over_ladder ? maze_cell * 0.4 : 0, 0),
                      red ? Colour{244, 206, 196} : Colour{222, 226, 232}, "Floors");
        for (int axis = 0; axis < 2; ++axis) {
            Vector out(0);
            out[axis] = maze_cell / 2;
            const int along = maze_.coordinate(cell, axis);
            if (along == 0) {
                add_wall(scene, middle - out, axis, stone, false);
            }
            if (!maze_.open[cell].at(axis)) {
                add_wall(scene, middle + out, axis, stone, destructible.at(axis));
            }
        }
        if (maze_.passes(cell, 2)) {
            const Vector foot = middle + Vector(0, 0.8, over_ladder ? -0.3 : 0);
            scene.add_rod(Shape::cylinder, foot, foot + Vector(0, 0, maze_cell - 0.3), 0.35,
                          {30, 150, 220}, "Poles");
        }
        if (maze_.passes(cell, 3)) {
            scene.add("Portals",
                      {Shape::sphere, {160, 70, 230}, middle + Vector(0, -0.1, 0.6), Vector(1.2)});
        }
    }

    void add_trail(Scene& scene, std::span<const int> cells) const {
        const Vector lift(0, 0, 0.3);
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const Vector here = centre(cells[at]) + lift;
            scene.add("Solution", {Shape::sphere, trail_colour, here, Vector(0.6)});
            if (at > 0 && cells[at] / maze_.stride(2) == cells[at - 1] / maze_.stride(2)) {
                scene.add_rod(Shape::cylinder, centre(cells[at - 1]) + lift, here, 0.6,
                              trail_colour, "Solution");
            }
        }
    }

private:
    static void add_wall(Scene& scene, const Vector& foot, int axis, Colour stone, bool weak) {
        // A destructible wall is a little smaller, so that no face is shared with a stone one.
        Vector size = weak ? Vector(maze_cell, maze_cell, 1.1) : Vector(3.4, 3.4, 1.3);
        size[axis] = weak ? 0.3 : 0.4;
        scene.add(weak ? "Wooden walls" : "Stone walls",
                  {Shape::cube, weak ? Colour{240, 180, 60} : stone,
                   foot + Vector(0, 0, size.z / 2), size});
    }

    const Maze& maze_;
    const MazeSettings& settings_;
};

} // namespace

Maze carve_maze(const MazeSettings& settings, std::int32_t seed) {
    Maze maze;
    maze.sides = {settings.width, settings.height, settings.dimensions > 2 ? 2 : 1,
                  settings.dimensions > 3 ? 2 : 1};
    const int cells = maze.stride(4);
    maze.open.resize(cells);
    Random random = Random(seed).fork(0);
    std::vector<bool> visited(cells);
    std::vector<int> path = {0};
    std::vector<std::pair<int, int>> ways; // the next cell, and the axis to it
    while (!path.empty()) {
        const int cell = path.back();
        if (cell == cells - 1 && !visited[cell]) {
            maze.solution = path;
        }
        visited[cell] = true;
        ways.clear();
        for (int axis = 0; axis < 4; ++axis) {
            for (const int step : {-1, 1}) {
                const int along = maze.coordinate(cell, axis) + step;
                const int next = cell + step * maze.stride(axis);
                // Level moves are likelier, or ladders and portals would crowd out the corridors.
                if (along >= 0 && along < maze.sides.at(axis) && !visited[next]) {
                    ways.insert(ways.end(), axis < 2 ? 32 : 1, {next, axis});
                }
            }
        }
        if (ways.empty()) {
            path.pop_back();
            continue;
        }
        const auto [next, axis] = ways[random.below(static_cast<std::uint32_t>(ways.size()))];
        maze.open[std::min(cell, next)].at(axis) = true;
        path.push_back(next);
    }
    return maze;
}

std::array<bool, 2> destructible_walls(const Maze& maze, int cell, const MazeSettings& settings,
                                       std::int32_t seed) {
    Random random = Random(seed).fork(1).fork(cell);
    std::array<bool, 2> destructible = {};
    for (int axis = 0; axis < 2; ++axis) {
        const bool inner = maze.coordinate(cell, axis) + 1 < maze.sides.at(axis);
        destructible.at(axis) =
            inner && !maze.open[cell].at(axis) && random.uniform() < settings.destructible;
    }
    return destructible;
}

Frames make_maze(const MazeSettings& settings, const SceneOptions& options) {
    // At most, for each cell: a floor, two walls, a pole, a portal and two pieces of trail.
    const double boards = 1 << (settings.dimensions - 2);
    require_room(
        boards * (7.0 * settings.width * settings.height + settings.width + settings.height) + 2,
        options, "`size`");
    report_progress(options.watch, "building", 0);
    const Maze maze = carve_maze(settings, options.seed);
    const MazeDrawing drawing(maze, settings);
    Scene scene;
    scene.azimuth = 14;
    scene.elevation = 56;
    for (int cell = 0; cell < maze.stride(4); ++cell) {
        drawing.add_cell(scene, cell, destructible_walls(maze, cell, settings, options.seed));
    }
    for (const int end : {maze.solution.front(), maze.solution.back()}) {
        const Vector foot = drawing.centre(end);
        scene.add_rod(Shape::cone, foot, foot + Vector(0, 0, 3.5), 1.8, trail_colour, "Ends");
    }
    Frames frames(options.frames, scene);
    for (std::size_t frame = 0; frame < options.frames && (settings.solved || options.frames > 1);
         ++frame) {
        report_progress(options.watch, "building", 1.0 * frame / options.frames);
        const std::size_t walked = maze.solution.size() * (frame + 1) / options.frames;
        drawing.add_trail(frames[frame], std::span(maze.solution).first(walked));
    }
    return frames;
}

SceneSettings describe_maze(MazeSettings& settings) {
    const auto store_size = [&](const SettingValue& given) {
        settings.width = static_cast<int>(given.numbers[0]);
        settings.height = static_cast<int>(given.numbers[1]);
    };
    return {
        {.name = "size",
         .type = Setting::Type::whole,
         .help = "Cells along x and y",
         .store = store_size,
         .form = "W,H",
         .usual = fmt::format("{},{}", settings.width, settings.height),
         .lowest = 1,
         .highest = max_maze_side,
         .length = 2,
         .parts = "width,height",
         .joiner = 'x'},
        whole_setting("dimensions", settings.dimensions, 2, 4, "2, 3 or 4"),
        real_setting("destructible", settings.destructible, 0, 1, "The chance for an inner wall"),
        switch_setting("solution", settings.solved, "Draw the way through"),
        switch_setting("stacked", settings.stacked,
                       "Put the upper floor above the lower, for play"),
    };
}

namespace {

const bool maze_added =
    add_scene({.name = "maze", .summary = "A maze in up to four dimensions", .position = 6},
              describe_maze, make_maze);

} // namespace
} // namespace bluebench::scenes
