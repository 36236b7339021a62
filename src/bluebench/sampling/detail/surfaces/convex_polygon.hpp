#pragma once

#include "bluebench/sampling/detail/surfaces/cell.hpp"

namespace bluebench {
namespace detail {

/// Up to eight corners, stored by axis. Nothing here branches on them, since no such branch could
/// be predicted.
class ConvexPolygon {
public:
    using Place = CellPlace<2>;
    static constexpr std::size_t most_corners = 8;

    /// One number for each corner.
    struct Values {
        Quad fours[2];

        float greatest() const { return -least_of(all_four(0) - quad_max(fours[0], fours[1]))[0]; }
        static std::size_t corner_of(float distance2) { return tag_of(distance2, 7); }

        void strike_out(std::size_t corner) {
            static constexpr float kept[] = {1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1};
            fours[0] = fours[0] * load_quad(kept + 7 - corner);
            fours[1] = fours[1] * load_quad(kept + 11 - corner);
        }
    };

    std::size_t size() const { return size_; }
    Place corner(std::size_t number) const { return {{at_[0][number], at_[1][number]}}; }

    /// The place must be finite even if it is not wanted.
    void add_if(bool wanted, const Place& place) {
        at_[0][size_] = place[0];
        at_[1][size_] = place[1];
        size_ += wanted ? 1 : 0;
    }

    /// Squared, with each corner's number in the three low bits, and about 0 past the last corner.
    Values distances2(const NearPoint<2>& from) const {
        static constexpr float used[] = {1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0};
        Values values;
        for (std::size_t first = 0; first < most_corners; first += 4) {
            const Quad distance2 = squared(load_quad(at_[0] + first) - all_four(from.at[0])) +
                                   squared(load_quad(at_[1] + first) - all_four(from.at[1])) +
                                   all_four(from.height2);
            const Quad counted = distance2 * load_quad(used + most_corners - size_ + first);
            values.fours[first / 4] = tagged(counted + all_four(least_float_distance2), 7,
                                             static_cast<std::int32_t>(first));
        }
        return values;
    }

    /// Parts it where a linear function passes 0. False if that is not within it. It must have room
    /// for one more corner.
    bool cut(float at_origin, const Place& slope, ConvexPolygon& under, ConvexPolygon& over) const {
        // Each array goes round twice, so that any run of corners stands together.
        float ring[3][2 * most_corners];
        Values values;
        for (std::size_t half = 0; half < 2; ++half) {
            values.fours[half] = all_four(at_origin) +
                                 all_four(slope[0]) * load_quad(at_[0] + 4 * half) +
                                 all_four(slope[1]) * load_quad(at_[1] + 4 * half);
        }
        const void* const rows[3] = {at_[0], at_[1], &values};
        for (std::size_t row = 0; row < 3; ++row) {
            std::memcpy(ring[row], rows[row], sizeof values);
            std::memcpy(ring[row] + most_corners, rows[row], sizeof values);
            std::memcpy(ring[row] + size_, rows[row], sizeof values);
        }
        const unsigned all = (1U << size_) - 1;
        const unsigned low = (quad_at_most(values.fours[0], all_four(0)) |
                              quad_at_most(values.fours[1], all_four(0)) << 4) &
                             all;
        if (low == 0 || low == all) {
            return false;
        }
        // The corners after which it rises through 0, and falls again.
        const unsigned next_low = (low | low << size_) >> 1;
        const auto rise = static_cast<std::size_t>(lowest_bit(low & ~next_low));
        const auto fall = static_cast<std::size_t>(lowest_bit(~low & next_low));
        const auto crossing = [&](std::size_t from) {
            const float part = ring[2][from] / (ring[2][from] - ring[2][from + 1]);
            return Place{{ring[0][from] + (ring[0][from + 1] - ring[0][from]) * part,
                          ring[1][from] + (ring[1][from + 1] - ring[1][from]) * part}};
        };
        const Place rising = crossing(rise);
        const Place falling = crossing(fall);
        const std::size_t high_corners = fall + (fall < rise ? size_ : 0) - rise;
        over.take(ring[0] + rise + 1, ring[1] + rise + 1, high_corners, falling, rising);
        under.take(ring[0] + fall + 1, ring[1] + fall + 1, size_ - high_corners, rising, falling);
        return true;
    }

    /// Cuts one that is full along a diagonal.
    void halve(ConvexPolygon& first, ConvexPolygon& second) const {
        for (std::size_t number = 0; number <= 4; ++number) {
            first.add_if(true, corner(number));
            second.add_if(true, corner((number + 4) % most_corners));
        }
    }

private:
    /// A run of corners, and then two more.
    void take(const float* x, const float* y, std::size_t count, const Place& next,
              const Place& last) {
        std::memcpy(at_[0], x, most_corners * sizeof(float));
        std::memcpy(at_[1], y, most_corners * sizeof(float));
        size_ = count;
        add_if(true, next);
        add_if(true, last);
    }

    float at_[2][most_corners] = {};
    std::size_t size_ = 0;
};

} // namespace detail
} // namespace bluebench
