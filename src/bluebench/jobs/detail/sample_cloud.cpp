// The sample job among the points of a cloud.

#include "bluebench/jobs/detail/sample_domains.hpp"
#include "bluebench/jobs/detail/spatial_run.hpp"
#include "bluebench/sampling/cloud_stream.hpp"

namespace bluebench::detail {
namespace {

/// The textbook loop, as an oracle and a baseline: each new point is measured against all.
class PlainFarthest {
public:
    explicit PlainFarthest(std::span<const Point<3>> cloud)
        : cloud_(cloud), distances2_(cloud.size(), unbounded) {}

    SpatialSample next() {
        const SpatialSample kept = {cloud_[farthest_], 0, farthest_};
        distances2_[kept.id] = taken;
        measure_from(kept.position);
        return kept;
    }

    bool place(const Point<3>& position, std::uint32_t /*class_id*/, double rounding) {
        Neighbour same = {max_id + 1, rounding * rounding};
        for (Id id = 0; id < cloud_.size(); ++id) {
            const Neighbour other = {id, distance2(cloud_[id], position)};
            same = distances2_[id] != taken && other < same ? other : same;
        }
        if (same.found()) {
            distances2_[same.id] = taken;
        }
        measure_from(position);
        return true;
    }

    std::uint32_t left() const { return cloud_.size() - std::ranges::count(distances2_, taken); }

private:
    static constexpr double taken = -1;

    void measure_from(const Point<3> position) {
        double most = taken;
        Id farthest = 0;
        for (Id id = 0; id < cloud_.size(); ++id) {
            const double nearest2 = std::min(distances2_[id], distance2(cloud_[id], position));
            distances2_[id] = nearest2;
            if (nearest2 > most) {
                most = nearest2;
                farthest = id;
            }
        }
        farthest_ = farthest;
    }

    std::span<const Point<3>> cloud_;
    std::vector<double> distances2_; // from each point to the nearest that was kept
    Id farthest_ = 0;
};

bool has_own_classes(const PointCloud& cloud) {
    return !cloud.classes.empty() && (cloud.class_count() > 1 || cloud.class_name(0) != "0");
}

/// Gives the points that were kept from those `rows` what the cloud says of them.
void inherit(PointCloud& kept, const PointCloud& cloud, const std::vector<Id>& rows,
             bool has_ratio) {
    const auto of_rows = [&]<class Value>(const std::vector<Value>& values) {
        std::vector<Value> chosen(rows.size());
        std::ranges::transform(rows, chosen.begin(), [&](Id row) { return values[row]; });
        return chosen;
    };
    if (cloud.attribute("id") == nullptr) {
        kept.attributes.push_back({"id", Attribute::Type::uint32, {rows.begin(), rows.end()}});
    }
    for (const auto& [name, type, values] : cloud.attributes) {
        kept.attributes.push_back({name, type, of_rows(values)});
    }
    if (cloud.classes.empty() || (has_ratio && !has_own_classes(cloud))) {
        return;
    }
    if (has_ratio) {
        kept.attributes.push_back(
            {"thin_class", Attribute::Type::uint32, {kept.classes.begin(), kept.classes.end()}});
    }
    kept.classes = of_rows(cloud.classes);
    kept.class_names = cloud.class_names;
}

/// The bounds of a flat cloud, with a margin so that no point lies on an edge.
Box<2> region_around(std::span<const Point<2>> points) {
    Box<2> box = points.empty() ? Box<2>::unit() : Box<2>::empty();
    for (const Point<2>& point : points) {
        box.include(point);
    }
    const double longest = box.side(box.longest_axis());
    const double margin =
        (longest > 0 ? longest : 1 + std::abs(box.low[0]) + std::abs(box.low[1])) / 50;
    return {{box.low[0] - margin, box.low[1] - margin},
            {box.high[0] + margin, box.high[1] + margin}};
}

/// With several classes the best score is not the greatest distance, so a gap wider than the least
/// distance can be left. Plain farthest-point sampling fills those, and the classes take turns.
void fill_last_gaps(PointView<3> cloud, const SampleRequest& request, const Start& start,
                    const Goal& goal, SpatialRun& run, std::vector<Id>& rows) {
    CloudStream stream(cloud, {}, true);
    const ClassRules rules(request.ratio);
    ClassCounts counts = start.counts();
    for (std::size_t number = 0; number < start.size(); ++number) {
        stream.place(start.position(number));
    }
    for (std::size_t number = 0; number < rows.size(); ++number) {
        stream.place(cloud[rows[number]]);
        ++counts[run.points.classes[number]];
    }
    run.draw(stream, goal, [&](const SpatialSample& sample) {
        rows.push_back(sample.id);
        run.points.classes.back() = static_cast<std::uint32_t>(rules.next(counts));
        ++counts[run.points.classes.back()];
    });
}

} // namespace

SampleResult sample_domain(const PointCloud& cloud, const SampleRequest& request,
                           const Watch& watch) {
    check_points(cloud, "cloud");
    const bool is_flat = cloud.dimensions == 2;
    const std::vector<Point<3>> raised = is_flat ? cloud.in_space() : std::vector<Point<3>>();
    const std::span<const Point<3>> points = is_flat ? raised : cloud.points<3>();
    const PointView<3> view(points.data(), points.size());
    Box<3> bounds = points.empty() ? Box<3>() : Box<3>::empty();
    for (const Point<3>& point : points) {
        bounds.include(point);
    }
    const double length = bounds.side(bounds.longest_axis());
    // The class column of a cloud's own rows is not that of the ratio.
    const Start start(request, bounds, 1e-3 * length, "outside the bounds of the cloud",
                      !has_own_classes(cloud));
    const double rounding = std::min(1e-4 * length, request.min_distance.value_or(length));

    SpatialRun run(request, {}, watch);
    std::vector<Id> rows;
    Goal goal = {};
    const char* cause = stream_is_full;
    const auto thin = [&](auto stream) {
        for (std::size_t number = 0; number < start.size(); ++number) {
            must(stream.place(start.position(number), start.class_of(number), rounding));
            run.stand(start.position(number));
        }
        goal = Goal::in_cloud(stream.left(), request);
        run.draw(stream, goal, [&](const SpatialSample& sample) { rows.push_back(sample.id); });
        cause = stream.left() == 0 ? "the cloud has no more points" : cause;
    };
    const SamplerSettings settings = request.sampler_settings();
    if (request.farthest && settings.method == Method::plain) {
        thin(PlainFarthest(points));
    } else {
        thin(CloudStream(view, settings, request.farthest));
    }
    if (request.farthest && request.ratio.size() > 1 && run.reached_distance) {
        fill_last_gaps(view, request, start, goal, run, rows);
    }

    SampleResult result = run.finish(start, "kept", cause);
    inherit(result.points, cloud, rows, request.ratio.size() > 1);
    if (is_flat) {
        result.region = region_around(cloud.points<2>());
    }
    return result;
}

} // namespace bluebench::detail
