#pragma once

// The rules of walking the command's maze. A board is one floor of one layer.

#include "bluebench/scenes/maze.hpp"

#include <set>

namespace bluebench::web {

using Place = glm::dvec2; ///< In metres, with the first cell's centre at the origin.

constexpr int floor_axis = 2;
constexpr int layer_axis = 3;
constexpr double eye_height = 1.45;
constexpr double wall_height = 2.4;
constexpr double gate_width = 1.1;
constexpr double gate_height = 2.1;
constexpr int cells_in_sight = 12;

struct Wall {
    int number; ///< Twice the cell before it, plus the axis that it blocks; -1 on the low edges.
    Box<2> foot;
    bool wooden;
};

/// A portal. Whoever crosses it from the front comes out behind its twin in the other layer.
struct Gate {
    Place centre;
    Place front; ///< The way that it faces.
};

class Walk {
public:
    /// It starts in the first cell, on the doormat if a gate stands there.
    Walk(const scenes::MazeSettings& settings, std::int32_t seed, std::set<int> broken);

    /// In degrees from the x axis: towards a way out of the first cell.
    double first_heading() const;
    /// False, and no change, if that is outside the maze or inside a wall.
    bool start_at(Place place, int board);
    /// Slides along walls, and passes through gates.
    void move(Place way);
    /// Changes floor, if there is a ladder in this cell.
    void climb();
    /// The wall that one sees that way, if it is in reach and not through a gate. The line of sight
    /// rises by `rise` over each metre.
    std::optional<Wall> wall_seen(Place direction, double rise) const;
    /// The cells from here to the end, by the shortest way.
    std::vector<int> way_out() const;

    /// Those that stand after a cell along x and y, and before it at the edge of the board.
    std::vector<Wall> walls_of(int cell) const;
    std::optional<Gate> gate_in(int cell) const;
    /// The cells of a board that lie within `reach` cells of a place.
    std::vector<int> cells_around(Place place, int board, int reach) const;
    Place centre_of(int cell) const;

    const scenes::Maze& maze() const { return maze_; }
    Place place() const { return place_; }
    int board() const { return board_; }
    int cell() const { return cells_around(place_, board_, 0).at(0); }
    /// The board that a ladder or a gate leads to.
    int board_across(int axis) const { return board_ ^ (axis == floor_axis ? 1 : 2); }

private:
    std::optional<Wall> wall_at(Place place, double margin) const;
    /// Whether a short step enters a gate from its front.
    bool enters_gate(Place from, Place to) const;

    scenes::MazeSettings settings_;
    std::int32_t seed_;
    scenes::Maze maze_;
    std::set<int> broken_;
    Place place_{0};
    int board_ = 0;
};

/// One board as the walker sees it, with a trail through the cells of `trail`.
scenes::Scene draw_board(const Walk& walk, int board, std::span<const int> trail);

} // namespace bluebench::web
