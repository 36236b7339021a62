#pragma once

// What the cuts of the quadtree and the BSP tree share.

#include "bluebench/indexes/geometry.hpp"

#include <algorithm>

namespace bluebench {
namespace detail {

/// The squared distance from a probe to the side of an axis-aligned plane that it is not on.
template <class Probe> double axis_gap2(const Probe& probe, std::size_t axis, double plane) {
    if (!Probe::is_box) {
        return squared(probe.centre()[axis] - plane);
    }
    return probe.low()[axis] <= plane && plane <= probe.high()[axis] ? 0 : 1;
}

/// A value near the median of `key(point)` that has at least one entry below it, if any can be.
template <std::size_t D, class Key>
double dividing_value(const Entry<D>* first, const Entry<D>* last, Key key) {
    const auto count = static_cast<std::size_t>(last - first);
    assert(count > 0);
    // The median of m samples misses the middle by 1 / (2 sqrt m) of the points: 12% for the small
    // sample, which also holds all of a leaf that has just overflowed, and 6% for the large one.
    constexpr std::size_t small_sample = 17;
    constexpr std::size_t large_sample = 63;
    constexpr std::size_t worth_large_sample = 1024;
    double sample[large_sample];
    const std::size_t taken =
        count > worth_large_sample ? large_sample : lesser(count, +small_sample);
    for (std::size_t i = 0; i < taken; ++i) {
        sample[i] = key(first[sample_position(i, taken, count)].point);
    }
    std::nth_element(sample, sample + taken / 2, sample + taken);
    const double median = sample[taken / 2];
    double above = unbounded;
    for (; first != last; ++first) {
        const double value = key(first->point);
        if (value < median) {
            return median;
        }
        above = value > median ? lesser(above, value) : above;
    }
    return above;
}

} // namespace detail
} // namespace bluebench
