#pragma once

// An endless plane of blue noise, in which each point has a rank: the density at which it appears.
// Any box has the same points as any larger one, and a higher density only adds points.
//
// It is farthest-point sampling, made local. Each level lays a finer grid over the plane. Every
// cell proposes the one of its 8 x 8 candidates that is farthest from the points so far, and that
// is taken if it is also far enough from the better proposals around it. So a level looks only two
// cells outwards, and all coarser levels together about twelve. The floats below are whole numbers
// of a level's steps, and exact wherever they decide anything, so no compiler can change a point.

#include "bluebench/indexes/detail/quad.hpp"
#include "bluebench/placement/detail/boxes.hpp"
#include "bluebench/sampling/random.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace bluebench {
namespace detail {
namespace scattering {

struct FieldPoint {
    Point<2> at;
    double rank;
    std::uint64_t key;
};

/// The cells of one level that bear on some boxes. Those of level 0 are 2^top wide.
class FieldLevel {
public:
    FieldLevel(std::uint64_t seed, int top, int level, const std::vector<Box<2>>& boxes)
        : seed_(scramble(seed + static_cast<std::uint64_t>(level))), cell_(cell_of(level)),
          step_(std::ldexp(1.0, top - 11 - level / 3)), ranks_{{rank_after(top, level - 1),
                                                                rank_after(top, level)}} {
        const Box<2> around = box_around(boxes);
        for (std::size_t axis = 0; axis < 2; ++axis) {
            first_[axis] = cell_at(axis, around.low[axis]) - 2;
            size_[axis] = static_cast<int>(cell_at(axis, around.high[axis]) + 3 - first_[axis]);
        }
        bounds_ = box_of({{{0, 0}}, {{size_[0] - 1, size_[1] - 1}}});
        for (const Box<2>& box : boxes) {
            const auto cell_of_place = [&](const Point<2>& at) {
                return Cell{{static_cast<int>(cell_at(0, at[0]) - first_[0]),
                             static_cast<int>(cell_at(1, at[1]) - first_[1])}};
            };
            wanted_.push_back({cell_of_place(box.low), cell_of_place(box.high)});
        }
    }

    /// Where it needs the points of the coarser levels.
    std::vector<Box<2>> needs() const {
        std::vector<Box<2>> boxes;
        boxes.reserve(wanted_.size());
        for (const Cells& cells : wanted_) {
            boxes.push_back(box_of(cells.widened(2)));
        }
        return boxes;
    }

    static double rank_after(int top, int level) {
        constexpr double points_a_cell = 1.114; // measured
        return level < 0
                   ? 0
                   : points_a_cell / squared(std::ldexp(cell_of(level), top - 11 - level / 3));
    }

    /// `points` must hold those of the coarser levels in its `needs`. Others may be dropped.
    void add_to(std::vector<FieldPoint>& points) const {
        const auto is_outside = [&](const FieldPoint& point) { return !holds(bounds_, point.at); };
        points.erase(std::remove_if(points.begin(), points.end(), is_outside), points.end());
        const std::vector<Role> roles = cell_roles();
        const std::vector<Proposal> proposals = propose_all(points, roles);
        const float least2 = static_cast<float>(squared(cell_)) / 2;
        for (int row = 2; row < size_[1] - 2; ++row) {
            for (int column = 2; column < size_[0] - 2; ++column) {
                if (roles[row * size_[0] + column] != Role::wanted) {
                    continue;
                }
                const Proposal& own = proposals[row * size_[0] + column];
                const float clearance2 = own.clearance2 < least2 ? 0 : contested(&own);
                if (clearance2 < least2) {
                    continue;
                }
                // Anywhere within its step, or two fields would now and then share a place.
                const std::uint64_t key = scramble(key_of(column, row));
                const double x = (own.at[0] + static_cast<double>(key & 0xFF) / 256) * step_;
                const double y = (own.at[1] + static_cast<double>(key >> 8 & 0xFF) / 256) * step_;
                // The roomiest come first, which keeps the least spacing between two levels. The
                // curve is fitted to their measured distribution, so the density follows the rank.
                const double slack = 1 - 1.0 * least2 / clearance2;
                const double fitted = 1 - slack * (1.65 + 1.3 * slack);
                const double turn = fitted > 0.125 ? fitted : std::ldexp((key >> 40) + 1, -27);
                const double rank = ranks_[0] + (ranks_[1] - ranks_[0]) * turn;
                points.push_back({{{bounds_.low[0] + x, bounds_.low[1] + y}}, rank, key});
            }
        }
    }

private:
    using Cell = std::array<int, 2>;     // counted from the corner of the bounds
    using Offset = std::array<float, 2>; // in steps from the corner of the bounds

    /// A rival proposes a point only to contest those of the wanted cells beside it.
    enum class Role : std::uint8_t { none, rival, wanted };

    struct Cells {
        Cell first;
        Cell last;

        Cells widened(int by) const {
            return {{{first[0] - by, first[1] - by}}, {{last[0] + by, last[1] + by}}};
        }
    };

    struct Proposal {
        Offset at;
        float clearance2;
        std::uint32_t priority; // the clearance, with ties broken at random
    };

    /// In steps. Three levels halve a cell.
    static int cell_of(int level) {
        return 8 * (level % 3 == 0 ? 256 : level % 3 == 1 ? 203 : 161);
    }

    /// In steps, so that the levels' cells do not line up.
    std::int64_t shift(std::size_t axis) const {
        return static_cast<std::int64_t>(seed_ >> 16 * axis & 0x7FF);
    }

    std::int64_t cell_at(std::size_t axis, double place) const {
        const auto steps = static_cast<std::int64_t>(std::floor(place / step_)) - shift(axis);
        return steps / cell_ - (steps % cell_ < 0 ? 1 : 0);
    }

    Box<2> box_of(const Cells& cells) const {
        const auto edge = [&](std::size_t axis, int cell) {
            return static_cast<double>((first_[axis] + cell) * cell_ + shift(axis)) * step_;
        };
        return {{{edge(0, cells.first[0]), edge(1, cells.first[1])}},
                {{edge(0, cells.last[0] + 1), edge(1, cells.last[1] + 1)}}};
    }

    std::vector<Role> cell_roles() const {
        std::vector<Role> roles(size_[0] * size_[1]);
        for (const Role role : {Role::rival, Role::wanted}) {
            for (const Cells& wanted : wanted_) {
                const Cells cells = wanted.widened(role == Role::rival ? 1 : 0);
                for (int row = cells.first[1]; row <= cells.last[1]; ++row) {
                    Role* const line = &roles[row * size_[0]];
                    std::fill(line + cells.first[0], line + cells.last[0] + 1, role);
                }
            }
        }
        return roles;
    }

    std::uint64_t key_of(int column, int row) const {
        return scramble(scramble(seed_ + (first_[1] + row)) + (first_[0] + column));
    }

    std::vector<Proposal> propose_all(const std::vector<FieldPoint>& points,
                                      const std::vector<Role>& roles) const {
        // A counting sort by cell.
        const auto steps = [&, per_step = 1 / step_](std::size_t point, std::size_t axis) {
            return static_cast<int>((points[point].at[axis] - bounds_.low[axis]) * per_step);
        };
        std::vector<int> cells(points.size());
        std::vector<int> starts(size_[0] * size_[1] + 1);
        for (std::size_t point = 0; point < points.size(); ++point) {
            ++starts[cells[point] = steps(point, 1) / cell_ * size_[0] + steps(point, 0) / cell_];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<Offset> offsets(points.size());
        for (std::size_t point = 0; point < points.size(); ++point) {
            offsets[--starts[cells[point]]] = {{1.0F * steps(point, 0), 1.0F * steps(point, 1)}};
        }
        std::vector<Proposal> proposals(starts.size());
        for (int row = 1; row < size_[1] - 1; ++row) {
            for (int column = 1, cell = row * size_[0] + 1; column < size_[0] - 1;
                 ++column, ++cell) {
                if (roles[cell] != Role::none) {
                    proposals[cell] = propose(column, row, &starts[cell], offsets.data());
                }
            }
        }
        return proposals;
    }

    /// `starts` is at the cell's own entry.
    Proposal propose(int column, int row, const int* starts, const Offset* offsets) const {
        const std::uint64_t key = key_of(column, row);
        const float pitch = static_cast<float>(cell_) / 8;
        const float low_x = column * cell_ + (static_cast<int>(key & 0xFFFF) * cell_ >> 19);
        const float low_y = row * cell_ + (static_cast<int>(key >> 16 & 0xFFFF) * cell_ >> 19);
        const Quad left = all_four(low_x) + Quad{0, 1, 2, 3} * all_four(pitch);
        const Quad right = left + all_four(4 * pitch);
        Quad least[16]; // the nine cells tell no clearance over a cell's width
        std::fill_n(least, 16, all_four(static_cast<float>(squared(cell_))));
        for (const int line : {-size_[0], 0, size_[0]}) {
            for (int at = starts[line - 1]; at < starts[line + 2]; ++at) {
                const Quad left2 = squared(left - all_four(offsets[at][0]));
                const Quad right2 = squared(right - all_four(offsets[at][0]));
                Quad y = all_four(low_y - offsets[at][1]);
                for (Quad* pair = least; pair != least + 16; pair += 2, y = y + all_four(pitch)) {
                    pair[0] = quad_min(pair[0], left2 + y * y);
                    pair[1] = quad_min(pair[1], right2 + y * y);
                }
            }
        }
        Quad best = all_four(0); // a candidate's number rides in the lowest bits of its clearance
        for (int four = 0; four < 16; ++four) {
            best = quad_max(best, tagged(least[four], 63, 4 * four));
        }
        const auto bits =
            same_bits<std::uint32_t>((std::max)({best[0], best[1], best[2], best[3]}));
        const Offset at = {{low_x + pitch * (bits & 7), low_y + pitch * (bits >> 3 & 7)}};
        return {at, same_bits<float>(bits & ~63U),
                (bits & ~63U) | static_cast<std::uint32_t>(key >> 58)};
    }

    /// The squared clearance that the better proposals around this one leave it.
    float contested(const Proposal* own) const {
        float clearance2 = own->clearance2;
        for (const int way : {1, size_[0] - 1, size_[0], size_[0] + 1}) {
            for (const Proposal* other : {own - way, own + way}) {
                const float apart2 =
                    squared(other->at[0] - own->at[0]) + squared(other->at[1] - own->at[1]);
                clearance2 = lesser(clearance2, apart2 + 1e9F * (other->priority < own->priority));
            }
        }
        return clearance2;
    }

    std::uint64_t seed_;
    int cell_;
    double step_;
    std::array<double, 2> ranks_;
    std::array<std::int64_t, 2> first_ = {}; // the numbers of the lowest cell
    std::array<int, 2> size_ = {};
    Box<2> bounds_ = {};
    std::vector<Cells> wanted_;
};

struct Field {
    /// With every point of the boxes up to a rank, and some others. It starts from this one's
    /// points if they reach far enough, and otherwise from the top.
    Field grown(std::vector<Box<2>> boxes, double rank) const {
        Field next = {seed, top, 0, boxes.front()};
        while (FieldLevel::rank_after(top, next.levels - 1) < rank) {
            ++next.levels;
        }
        std::vector<FieldLevel> needed; // from the finest, since each says what the next must cover
        for (int left = next.levels; left > 0; --left) {
            const Box<2> part = box_around(boxes);
            if (left == levels && known.contains(part.low) && known.contains(part.high)) {
                for (const FieldPoint& point : points) {
                    if (part.contains(point.at)) {
                        next.points.push_back(point);
                    }
                }
                break;
            }
            needed.emplace_back(seed, top, left - 1, boxes);
            boxes = needed.back().needs();
        }
        std::for_each(needed.rbegin(), needed.rend(), [&](auto& one) { one.add_to(next.points); });
        return next;
    }

    std::uint64_t seed;
    int top;
    int levels = 0;
    Box<2> known = {}; // the first of the boxes that it was grown for
    std::vector<FieldPoint> points = {};
};

} // namespace scattering
} // namespace detail
} // namespace bluebench
