#pragma once

#include "bluebench/placement/detail/classes.hpp"

#include <numeric>

namespace bluebench {

struct ScatterOptions {
    /// Only the instances with low <= (x, y) < high are given, as the whole ground has them.
    Box<2> window = Box<2>::everywhere();
    Threads threads = {};                    ///< They never change an instance.
    std::uint32_t limit = max_scatter_count; ///< More instances than about this are refused.
};

struct ScatterInstance {
    Point<3> position;
    Point<3> up; ///< Of length 1: the vertical, leant towards the ground's normal.
    double yaw;  ///< Anticlockwise, seen from above.
    double scale;
    std::uint32_t class_id;
    std::uint32_t model; ///< Which of its class's, from 0.
    std::uint64_t id;    ///< Of 63 bits. It outlives every edit but that of the seed or the name.

    /// A unit quaternion (x, y, z, w): the yaw about z, and then the shortest turn from z to `up`.
    std::array<double, 4> rotation() const {
        const double across = std::hypot(up[0], up[1]);
        const double half_tilt = std::atan2(across, up[2]) / 2;
        const double x = std::sin(half_tilt) * (across > 0 ? -up[1] / across : 1);
        const double y = std::sin(half_tilt) * (across > 0 ? up[0] / across : 0);
        const double w = std::cos(half_tilt);
        const double sine = std::sin(yaw * degree / 2);
        const double cosine = std::cos(yaw * degree / 2);
        return {{x * cosine + y * sine, y * cosine - x * sine, w * sine, w * cosine}};
    }

    static constexpr double degree = 3.14159265358979323846 / 180;
};

/// What can rule a place out, in the order in which they are tried.
enum class ScatterRule {
    none,
    density,
    exclude,
    ground,
    height,
    slope,
    stay_near,
    keep_away,
    footprint
};
constexpr std::size_t scatter_rule_count = 9;

/// As a recipe spells it.
inline const char* name_of(ScatterRule rule) {
    const std::array<const char*, scatter_rule_count> names = {
        {"", "density", "exclude", "ground", "height", "slope", "near", "away", "footprint"}};
    return names[static_cast<std::size_t>(rule)];
}

/// How one class fared.
struct ClassTally {
    std::uint32_t placed = 0; ///< In the window.
    /// With a density: about how many there would be without footprints and `keep_away`.
    double unhindered = 0;
    /// With a count that needed no search of the gaps: the density that gives the same instances.
    double per_hectare = 0;
    /// With a count, over the whole ground. The rest means something only if some are missing.
    std::uint32_t wanted = 0;
    std::uint32_t missing = 0;
    ScatterRule rule = ScatterRule::none; ///< It took the last of the room.
    std::uint32_t other_class = 0;        ///< Whose footprints or distance that mostly was.
    /// How many probes each rule is the first to close, footprints aside. The rest are `none`.
    std::array<double, scatter_rule_count> closed = {};
};

struct Scattered {
    std::vector<ScatterInstance> instances; ///< Class by class. Each prefix of a class is even.
    std::vector<ClassTally> tallies;        ///< One for each class.
    bool cancelled = false;
    Refusal refusal = {};
    double expected = 0; ///< About how many instances it needs, if that is over the limit.

    bool complete() const {
        return !cancelled && !refusal &&
               detail::holds_for_all(tallies, [](const ClassTally& of) { return of.missing == 0; });
    }
};

namespace detail {

inline std::string shortfall_of(const Landscape& landscape, const Scattered& scattered,
                                std::size_t class_id) {
    const ClassTally& tally = scattered.tallies[class_id];
    std::string text = "class '" + landscape.classes[class_id].name + "': placed " +
                       std::to_string(tally.wanted - tally.missing) + " of " +
                       std::to_string(tally.wanted) + ": no room is left by the rule '" +
                       name_of(tally.rule) + "'";
    if (tally.rule >= ScatterRule::keep_away) {
        text += tally.other_class == class_id
                    ? ", mostly between its own instances"
                    : ", mostly against '" + landscape.classes[tally.other_class].name + "'";
    }
    std::string shares;
    const double probes = std::accumulate(tally.closed.begin(), tally.closed.end(), 1e-30);
    for (std::size_t rule = 1; rule < scatter_rule_count; ++rule) {
        const double part = tally.closed[rule] / probes;
        if (part >= 0.005) {
            const long percent = detail::lesser(std::lround(100 * part), part < 1 ? 99L : 100L);
            shares += (shares.empty() ? " (of the ground, '" : ", '") +
                      std::string(name_of(static_cast<ScatterRule>(rule))) + "' closes " +
                      std::to_string(percent) + "%";
        }
    }
    return shares.empty() ? text : text + shares + ")";
}

} // namespace detail

/// A line for each class that fell short of its count, or by over 1% of its density.
inline std::vector<std::string> notes_on(const Landscape& landscape, const Scattered& scattered) {
    std::vector<std::string> notes;
    for (std::size_t class_id = 0; class_id < scattered.tallies.size(); ++class_id) {
        const ClassTally& tally = scattered.tallies[class_id];
        const ScatterClass& kind = landscape.classes[class_id];
        if (tally.missing > 0) {
            notes.push_back(detail::shortfall_of(landscape, scattered, class_id));
        } else if (tally.placed + 1 <= 0.99 * tally.unhindered) {
            const double asked = detail::scattering::density_of(kind, landscape.metre) *
                                 detail::squared(100 * landscape.metre);
            std::array<char, 96> text = {};
            std::snprintf(text.data(), text.size(), "from %.6g to %.4g a hectare", asked,
                          asked * tally.placed / tally.unhindered);
            notes.push_back("class '" + kind.name +
                            "': footprints and distances lower its density " + text.data());
        }
    }
    return notes;
}

} // namespace bluebench
