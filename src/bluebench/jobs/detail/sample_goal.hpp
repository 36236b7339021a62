#pragma once

// Where a run of the sample job begins and ends, on any domain.

#include "bluebench/jobs/sample.hpp"

namespace bluebench::detail {

/// How many new points a run may give. Making one throws SettingError if the count or the distance
/// asks for more than a stream can give.
struct Goal {
    std::uint32_t most;
    std::uint32_t expected; ///< For progress and memory.

    template <std::size_t D> static Goal in(const Box<D>& box, const SampleRequest& request) {
        double fitting = 1;
        for (std::size_t axis = 0; axis < D; ++axis) {
            fitting *= std::max(per_length(request, D) * box.side(axis), 1.0);
        }
        return of(fitting, request);
    }
    static Goal on_area(double area, const SampleRequest& request);
    /// With so many points to choose from.
    static Goal in_cloud(std::uint32_t size, const SampleRequest& request);

    /// Tells the watch, as seldom as will do. Throws Cancelled.
    void report(const Watch& watch, const SamplerSettings& settings, std::uint32_t made) const;

private:
    static double per_length(const SampleRequest& request, std::size_t dimensions);
    static Goal of(double fitting, const SampleRequest& request);
};

/// How far outside a region a start point may have been rounded, as a share of the longest side.
constexpr double edge_rounding = 1e-6;

/// The request's start points, with the numbers of their classes in `ratio`.
class Start {
public:
    /// Throws SettingError, or StartError for a point that is over `slack` outside the bounds.
    /// Messages call those `place`. Classes come from `thin_class`, or `by_label`, or take turns.
    Start(const SampleRequest& request, const Box<3>& bounds, double slack, const char* place,
          bool by_label = true);

    std::size_t size() const { return classes_.size(); }
    Point<3> position(std::size_t number) const { return points_.at(number); }
    /// Moved back in, if rounding took it out of the bounds.
    Point<3> inside(std::size_t number) const;
    std::uint32_t class_of(std::size_t number) const { return classes_[number]; }
    const ClassCounts& counts() const { return counts_; }

    [[noreturn]] void refuse_point(std::size_t number) const;
    /// Gives the new points the names of its classes, and says how it took those.
    void annotate(SampleResult& result) const;

private:
    std::vector<std::uint32_t> classes_by_label(std::size_t in_ratio);

    const PointCloud& points_;
    Box<3> bounds_;
    const char* place_;
    std::vector<std::uint32_t> classes_;
    ClassCounts counts_ = {};
    bool takes_turns_ = false;
    bool has_own_names_ = false;
};

/// Throws SettingError unless it is a table of legal points.
void check_points(const PointCloud& points, std::string_view setting);

/// Adds a note if a count was not met, or a distance not reached. `cause` is what ended the run,
/// or null for the distance.
void note_early_end(SampleResult& result, const SampleRequest& request, const char* verb,
                    const char* cause);

inline constexpr const char* stream_is_full = "that is the limit on points";

} // namespace bluebench::detail
