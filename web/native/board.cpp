// The maze at a walker's scale, in the colours of the command's picture.

#include "walk.hpp"

#include "bluebench/sampling/random.hpp"

namespace bluebench::web {
namespace {

using scenes::Colour;
using scenes::maze_cell;
using scenes::Scene;
using scenes::Shape;
using scenes::Vector;

constexpr Colour way_out_colour = {40, 190, 110};

struct BoardColours {
    Colour stone;
    Colour ground;
    Colour sky;
};

/// Lower and upper floor of the first layer, then of the second.
constexpr std::array<BoardColours, 4> board_colours = {{
    {{92, 108, 134}, {204, 210, 220}, {196, 218, 240}},
    {{110, 150, 160}, {220, 232, 230}, {222, 240, 246}},
    {{176, 62, 60}, {232, 196, 186}, {250, 208, 180}},
    {{196, 96, 122}, {244, 214, 214}, {252, 228, 214}},
}};

/// In planks, or in staggered blocks of stone, with a post at each end.
void add_wall(Scene& scene, const Wall& wall, Colour stone) {
    const Place low(wall.foot.low[0], wall.foot.low[1]);
    const Place high(wall.foot.high[0], wall.foot.high[1]);
    const auto along = static_cast<int>(wall.foot.longest_axis());
    Random random(wall.number);
    const auto add_piece = [&](double from, double to, double bottom, double top, Colour colour) {
        Vector first(low, bottom);
        Vector last(high, top);
        first[along] = low[along] + from * maze_cell;
        last[along] = low[along] + to * maze_cell;
        scene.add_box(first, last, scenes::blend(colour, {255, 255, 255}, 0.05 * random.below(5)));
    };
    const int courses = wall.wooden ? 6 : 3;
    for (int course = 0; course < courses; ++course) {
        const double bottom = wall_height * course / courses;
        const double top = wall_height * (course + 1) / courses;
        if (wall.wooden) {
            add_piece(0, 1, bottom, top - 0.03, {214, 150, 66});
        } else {
            const double joint = course % 2 == 0 ? 0.35 : 0.65;
            add_piece(0, joint, bottom, top, stone);
            add_piece(joint, 1, bottom, top, stone);
        }
    }
    Place half_length(0);
    half_length[along] = maze_cell / 2;
    for (const double end : {-1.0, 1.0}) {
        const Place post = (low + high) / 2.0 + end * half_length;
        scene.add_box(Vector(post - 0.2, 0), Vector(post + 0.2, wall_height + 0.1),
                      scenes::blend(stone, {0, 0, 0}, 0.2));
    }
}

/// It rises over the walls from the lower floor, and out of a hole on the upper.
void add_ladder(Scene& scene, Place centre, bool from_above) {
    constexpr Colour blue = {30, 150, 220};
    const Vector foot(centre + 0.8, 0);
    const Vector side(0.22, -0.22, 0);
    const double height = from_above ? 1.3 : 4.5;
    for (const Vector& rail : {foot - side, foot + side}) {
        scene.add_rod(Shape::cylinder, rail, rail + Vector(0, 0, height), 0.08, blue);
    }
    for (Vector rung = foot + Vector(0, 0, 0.3); rung.z < height; rung.z += 0.35) {
        scene.add_rod(Shape::cylinder, rung - side, rung + side, 0.06, blue);
    }
    scene.instances.push_back(
        {Shape::cylinder, from_above ? Colour{20, 50, 90} : blue, foot, {1, 1, 0.04}});
}

void add_gate(Scene& scene, const Gate& gate) {
    constexpr Colour purple = {160, 70, 230};
    const Vector foot(gate.centre, 0);
    const Vector side = Vector(gate.front.y, -gate.front.x, 0) * (gate_width / 2);
    const Vector up(0, 0, gate_height);
    scene.add_rod(Shape::cube, foot - side, foot - side + up, 0.1, purple);
    scene.add_rod(Shape::cube, foot + side, foot + side + up, 0.1, purple);
    scene.add_rod(Shape::cube, foot - 1.2 * side + up, foot + 1.2 * side + up, 0.14, purple);
    // A doormat marks the side that lets one in.
    scene.instances.push_back(
        {Shape::cylinder, purple, Vector(gate.centre + 0.55 * gate.front, 0), {0.9, 0.9, 0.03}});
}

} // namespace

Scene draw_board(const Walk& walk, int board, std::span<const int> trail) {
    const scenes::Maze& maze = walk.maze();
    const BoardColours& colours = board_colours.at(board);
    Scene scene;
    scene.background = colours.sky;
    for (const int cell : walk.cells_around(walk.place(), board, cells_in_sight)) {
        const Place centre = walk.centre_of(cell);
        const bool is_dark = (maze.coordinate(cell, 0) + maze.coordinate(cell, 1)) % 2 == 0;
        scene.add_box(Vector(centre - maze_cell / 2, -0.2), Vector(centre + maze_cell / 2, 0),
                      scenes::blend(colours.ground, colours.stone, is_dark ? 0.12 : 0));
        for (const Wall& wall : walk.walls_of(cell)) {
            add_wall(scene, wall, colours.stone);
        }
        if (maze.passes(cell, floor_axis)) {
            add_ladder(scene, centre, maze.coordinate(cell, floor_axis) == 1);
        }
        if (const std::optional<Gate> gate = walk.gate_in(cell)) {
            add_gate(scene, *gate);
        }
        if (cell == maze.stride(4) - 1) {
            scene.add_rod(Shape::cone, Vector(centre, 0), Vector(centre, 6), 1.2, way_out_colour);
        }
    }
    for (std::size_t at = 1; at < trail.size(); ++at) {
        const Place from = walk.centre_of(trail[at - 1]);
        const Place to = walk.centre_of(trail[at]);
        scene.add_box(Vector(glm::min(from, to) - 0.15, 0), Vector(glm::max(from, to) + 0.15, 0.05),
                      way_out_colour);
    }
    return scene;
}

} // namespace bluebench::web
