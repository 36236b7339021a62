#include "walk.hpp"

namespace bluebench::web {
namespace {

using scenes::maze_cell;

constexpr double body_radius = 0.3;
constexpr double stride = 0.1; // shorter than a wall is thick, so that none is stepped over
constexpr double arm_reach = 3 * maze_cell;

/// The address keeps no more digits, and rounding there could carry a walker through a gate.
double in_whole_millimetres(double metres) { return std::round(1000 * metres) / 1000; }

} // namespace

Walk::Walk(const scenes::MazeSettings& settings, std::int32_t seed, std::set<int> broken)
    : settings_(settings), seed_(seed), maze_(scenes::carve_maze(settings, seed)),
      broken_(std::move(broken)) {
    if (const std::optional<Gate> gate = gate_in(0)) {
        place_ = gate->front;
    }
}

double Walk::first_heading() const {
    if (maze_.open[0][0] || maze_.open[0][1]) {
        return maze_.open[0][0] ? 0 : 90;
    }
    const std::optional<Gate> gate = gate_in(0);
    return gate ? glm::degrees(std::atan2(-gate->front.y, -gate->front.x)) : 45; // or the ladder
}

bool Walk::start_at(Place place, int board) {
    if (board < 0 || board >= maze_.sides[floor_axis] * maze_.sides[layer_axis] ||
        glm::length(place) > 2 * maze_cell * scenes::max_maze_side ||
        cells_around(place, board, 0).empty()) {
        return false;
    }
    std::swap(board, board_);
    if (wall_at(place, 0)) {
        board_ = board;
        return false;
    }
    place_ = place;
    return true;
}

void Walk::move(Place way) {
    const int strides = static_cast<int>(glm::length(way) / stride) + 1;
    for (int taken = 0; taken < strides; ++taken) {
        const Place from = place_;
        for (int axis = 0; axis < 2; ++axis) {
            Place next = place_;
            next[axis] = in_whole_millimetres(next[axis] + way[axis] / strides);
            // A climb or a gate may end too near a wall, and one must be able to step away.
            const double margin = wall_at(place_, body_radius) ? stride : body_radius;
            place_ = wall_at(next, margin) ? place_ : next;
        }
        if (enters_gate(from, place_)) {
            board_ = board_across(layer_axis);
        }
    }
}

void Walk::climb() {
    if (maze_.passes(cell(), floor_axis) && !start_at(place_, board_across(floor_axis))) {
        start_at(centre_of(cell()), board_across(floor_axis));
    }
}

std::optional<Wall> Walk::wall_seen(Place direction, double rise) const {
    for (double reach = stride; reach < arm_reach; reach += stride) {
        const Place place = place_ + reach * direction;
        const double height = eye_height + reach * rise;
        if (height < 0 || height > wall_height ||
            (height < gate_height && enters_gate(place - stride * direction, place))) {
            break;
        }
        if (const std::optional<Wall> wall = wall_at(place, 0)) {
            return wall;
        }
    }
    return {};
}

std::vector<int> Walk::way_out() const {
    // Breadth first from the end, so that each cell learns its next one.
    const int end = maze_.stride(4) - 1;
    std::vector<int> next(end + 1, -1);
    std::vector<int> reached = {next[end] = end};
    for (std::size_t at = 0; at < reached.size(); ++at) {
        const int here = reached[at];
        for (int way = 0; way < 8; ++way) {
            const int axis = way / 2;
            const int step = way % 2 == 0 ? -1 : 1;
            const int along = maze_.coordinate(here, axis) + step;
            const int other = here + step * maze_.stride(axis);
            if (along < 0 || along >= maze_.sides.at(axis) || next[other] >= 0) {
                continue;
            }
            const int before = std::min(here, other);
            const auto stands = [&](const Wall& wall) { return wall.number == 2 * before + axis; };
            if (axis < floor_axis ? std::ranges::none_of(walls_of(before), stands)
                                  : maze_.open[before].at(axis)) {
                next[other] = here;
                reached.push_back(other);
            }
        }
    }
    std::vector<int> way = {cell()};
    while (way.back() != end) {
        way.push_back(next[way.back()]);
    }
    return way;
}

std::vector<Wall> Walk::walls_of(int cell) const {
    const std::array<bool, 2> wooden = scenes::destructible_walls(maze_, cell, settings_, seed_);
    std::vector<Wall> walls;
    const auto add = [&](int axis, double side, int number, bool is_wooden) {
        Place middle = centre_of(cell);
        middle[axis] += side * maze_cell / 2;
        Place half(maze_cell / 2);
        half[axis] = is_wooden ? 0.08 : 0.15;
        walls.push_back(
            {number,
             {{middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y}},
             is_wooden});
    };
    for (int axis = 0; axis < 2; ++axis) {
        if (maze_.coordinate(cell, axis) == 0) {
            add(axis, -1, -1, false);
        }
        const int number = 2 * cell + axis;
        if (!maze_.open[cell].at(axis) && !(wooden.at(axis) && broken_.contains(number))) {
            add(axis, 1, number, wooden.at(axis));
        }
    }
    return walls;
}

std::optional<Gate> Walk::gate_in(int cell) const {
    if (!maze_.passes(cell, layer_axis)) {
        return {};
    }
    // Twins face the same way, towards a corridor, so that a step back never undoes the passage.
    const int first = cell % maze_.stride(layer_axis);
    Gate gate{centre_of(cell), {0, -1}};
    for (const int twin : {first + maze_.stride(layer_axis), first}) {
        for (int axis = 0; axis < 2; ++axis) {
            const Place forward(1 - axis, axis);
            const bool open_behind =
                maze_.coordinate(twin, axis) > 0 && maze_.open[twin - maze_.stride(axis)].at(axis);
            gate.front = open_behind ? -forward : maze_.open[twin].at(axis) ? forward : gate.front;
        }
    }
    return gate;
}

std::vector<int> Walk::cells_around(Place place, int board, int reach) const {
    const glm::ivec2 home(glm::floor(place / maze_cell + 0.5));
    const glm::ivec2 low = glm::max(home - reach, 0);
    const glm::ivec2 high = glm::min(home + reach + 1, {maze_.sides[0], maze_.sides[1]});
    std::vector<int> cells;
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            cells.push_back(x + y * maze_.stride(1) + board * maze_.stride(floor_axis));
        }
    }
    return cells;
}

Place Walk::centre_of(int cell) const {
    return maze_cell * Place(maze_.coordinate(cell, 0), maze_.coordinate(cell, 1));
}

bool Walk::enters_gate(Place from, Place to) const {
    const std::vector<int> cells = cells_around(to, board_, 0);
    const std::optional<Gate> gate = cells.empty() ? std::nullopt : gate_in(cells[0]);
    return gate && glm::dot(from - gate->centre, gate->front) > 0 &&
           glm::dot(to - gate->centre, gate->front) <= 0 &&
           glm::distance(to, gate->centre) < gate_width / 2;
}

std::optional<Wall> Walk::wall_at(Place place, double margin) const {
    for (const int near : cells_around(place, board_, 1)) {
        for (const Wall& wall : walls_of(near)) {
            const Box<2>& foot = wall.foot;
            if (foot.low[0] - margin < place.x && place.x < foot.high[0] + margin &&
                foot.low[1] - margin < place.y && place.y < foot.high[1] + margin) {
                return wall;
            }
        }
    }
    return {};
}

} // namespace bluebench::web
