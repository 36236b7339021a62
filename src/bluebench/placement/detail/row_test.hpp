#pragma once

#include "bluebench/placement/landscape.hpp"

namespace bluebench {
namespace detail {
namespace scattering {

/// Rules out whole runs of a heightmap's cells by height and slope. It works in floats and has no
/// branch, so that compilers vectorise it, and it errs only towards keeping a run.
class RowTest {
public:
    RowTest(const Heightmap& map, const Point<2>& cells_per_unit, Range height, Range upness)
        : map_(map), across_(rounded(map.step * cells_per_unit[0])),
          down_(rounded(map.step * cells_per_unit[1])) {
        const double noise = 1e-9 * std::fabs(map.base);
        const double step = greater(map.step, 1e-100);
        levels_ = with_slack(
            {(height.low - map.base - noise) / step, (height.high - map.base + noise) / step});
        const auto tangent2 = [](double z) { return 1 / squared(greater(z, 1e-100)) - 1; };
        tangents2_ = with_slack({tangent2(upness.high), tangent2(upness.low)});
    }

    /// For `count` cells, from the one whose top left pixel is `first`.
    bool may_suit(std::size_t first, std::size_t count) const {
        const float* top = &map_.levels[first];
        const float* bottom = top + map_.width;
        int found = 0;
        for (std::size_t at = 0; at < count; ++at) {
            const float a = top[at];
            const float b = top[at + 1];
            const float c = bottom[at];
            const float d = bottom[at + 1];
            const float lowest = lesser(lesser(a, b), lesser(c, d));
            const float highest = greater(greater(a, b), greater(c, d));
            found |= levels_.meets(lowest, highest) &
                     (slope_suits(b - a, d - b) | slope_suits(d - c, c - a));
        }
        return found != 0;
    }

private:
    struct Limits {
        float low;
        float high;

        int meets(float from, float to) const {
            return (from <= high ? 1 : 0) & (to >= low ? 1 : 0);
        }
    };

    static constexpr double most = 1e30; // stands for any larger value

    static float rounded(double value) { return static_cast<float>(clamped(value, -most, most)); }

    static Limits with_slack(Range range) {
        const auto slack = [](double end) { return 1e-5 * std::fabs(end) + 1e-12; };
        return {rounded(range.low - slack(range.low)), rounded(range.high + slack(range.high))};
    }

    int slope_suits(float rightwards, float downwards) const {
        const float tangent2 = lesser(squared(rightwards * across_) + squared(downwards * down_),
                                      static_cast<float>(most));
        return tangents2_.meets(tangent2, tangent2);
    }

    const Heightmap& map_;
    float across_; // the tangent of a rise of one level from a pixel to the next
    float down_;
    Limits levels_ = {};
    Limits tangents2_ = {};
};

} // namespace scattering
} // namespace detail
} // namespace bluebench
