#pragma once

#include "bluebench/placement/detail/boxes.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace bluebench {
namespace detail {
namespace scattering {

/// The highest rank that a class wants in a box, or 0 if its rules plainly close the box.
using Wanted = std::function<double(const Box<2>&)>;

/// Which of a box's equal tiles the rules may leave open, so that a shoreline does not cost what
/// the land around it would.
class OpenTiles {
public:
    /// If much is open, the box is one tile: finding the rest would cost more than it saves.
    OpenTiles(const Box<2>& box, double side, const Wanted& wanted) : box_(box) {
        if (is_mostly_closed(wanted)) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                size_[axis] = static_cast<std::size_t>(box.side(axis) / side) + 1;
            }
            is_open_.assign(size_[0] * size_[1], 0);
            mark({{0, 0}}, size_, wanted);
        }
    }

    /// Whether an open tile is within that distance along both axes.
    bool is_near(const Point<3>& at, double distance) const {
        const auto tile = [&](std::size_t axis, double way) {
            return slice_of(box_, axis, size_[axis], at[axis] + way * distance);
        };
        if (!holds(widened(box_, distance), at)) {
            return false;
        }
        bool found = is_open_.empty();
        for (auto row = found ? 0 : tile(1, -1); !found && row <= tile(1, 1); ++row) {
            const std::uint8_t* tiles = &is_open_[row * size_[0]];
            found = std::count(tiles + tile(0, -1), tiles + tile(0, 1) + 1, 1) > 0;
        }
        return found;
    }

    /// One box for each run of open tiles in a row.
    std::vector<Box<2>> runs() const {
        std::vector<Box<2>> boxes(is_open_.empty() ? 1 : 0, box_);
        for (std::size_t row = 0; row * size_[0] < is_open_.size(); ++row) {
            const std::uint8_t* tiles = &is_open_[row * size_[0]];
            const auto find = [&](std::size_t from, int value) -> std::size_t {
                return std::find(tiles + from, tiles + size_[0], value) - tiles;
            };
            for (std::size_t first = find(0, 1); first < size_[0];) {
                const std::size_t end = find(first, 0);
                boxes.push_back(box_of({{first, row}}, {{end, row + 1}}));
                first = find(end, 1);
            }
        }
        return boxes;
    }

private:
    using Tile = std::array<std::size_t, 2>;

    bool is_mostly_closed(const Wanted& wanted) const {
        constexpr int probes = 6; // along each side
        int open = 0;
        for (int row = 0; row < probes; ++row) {
            for (int column = 0; column < probes; ++column) {
                const Point<2> at = place_in(box_, (column + 0.5) / probes, (row + 0.5) / probes);
                open += wanted(widened({at, at}, radius_of(box_) / 1024)) > 0 ? 1 : 0;
            }
        }
        return 4 * open < probes * probes;
    }

    /// A little too wide, since rounding may give a point on a border to either tile.
    Box<2> box_of(const Tile& first, const Tile& end) const {
        const auto corner = [&](const Tile& tile, double slack) {
            return place_in(box_, (tile[0] + slack) / size_[0], (tile[1] + slack) / size_[1]);
        };
        return {corner(first, -1.0 / 64), corner(end, 1.0 / 64)};
    }

    void mark(const Tile& first, const Tile& end, const Wanted& wanted) {
        if (wanted(box_of(first, end)) <= 0) {
            return;
        }
        const std::size_t axis = end[1] - first[1] > end[0] - first[0] ? 1 : 0;
        if (end[axis] - first[axis] == 1) {
            is_open_[first[1] * size_[0] + first[0]] = 1;
            return;
        }
        Tile lower_end = end;
        Tile upper_first = first;
        lower_end[axis] = upper_first[axis] = (first[axis] + end[axis]) / 2;
        mark(first, lower_end, wanted);
        mark(upper_first, end, wanted);
    }

    Box<2> box_;
    Tile size_ = {{1, 1}};
    std::vector<std::uint8_t> is_open_; // row by row; empty if the box is one open tile
};

} // namespace scattering
} // namespace detail
} // namespace bluebench
