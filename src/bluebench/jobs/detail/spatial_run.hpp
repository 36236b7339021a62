#pragma once

#include "bluebench/indexes/kdtree.hpp"
#include "bluebench/jobs/detail/sample_goal.hpp"
#include "bluebench/sampling/least_distance.hpp"

namespace bluebench::detail {

/// Takes a stream's points until the goal or the least distance ends the run.
class SpatialRun {
public:
    SpatialRun(const SampleRequest& request, const Space<3>& space, const Watch& watch)
        : request_(request), earlier_(space), watch_(watch) {}

    /// For each start point.
    void stand(const Point<3>& position, const Point<3>& normal = {}) {
        if (request_.min_distance) {
            earlier_.add(position, request_.on_mesh.two_sided ? normal : Point<3>{});
        }
    }

    /// Adds the positions and classes to `points`. `take` sees each point for its other values.
    template <class PointStream, class Take>
    void draw(PointStream& stream, const Goal& goal, Take take) {
        const SamplerSettings settings = request_.sampler_settings();
        points.coordinates.reserve(std::size_t{3} * goal.expected);
        points.classes.reserve(goal.expected);
        for (reached_distance = false; points.size() < goal.most;) {
            goal.report(watch_, settings, static_cast<std::uint32_t>(points.size()));
            const SpatialSample sample = stream.next();
            if (request_.min_distance &&
                earlier_.from(sample.position, sample.normal) < *request_.min_distance) {
                reached_distance = true;
                return;
            }
            stand(sample.position, sample.normal);
            points.add(sample.position);
            points.classes.push_back(sample.class_id);
            take(sample);
        }
    }

    /// `cause` is what ended the run, unless the distance did.
    SampleResult finish(const Start& start, const char* verb, const char* cause = stream_is_full) {
        SampleResult result{std::move(points)};
        start.annotate(result);
        note_early_end(result, request_, verb, reached_distance ? nullptr : cause);
        return result;
    }

    PointCloud points{3};
    bool reached_distance = false;

private:
    const SampleRequest& request_;
    EarlierPoints<KdTree<3>> earlier_;
    const Watch& watch_;
};

} // namespace bluebench::detail
