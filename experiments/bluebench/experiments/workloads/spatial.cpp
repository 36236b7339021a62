// Sampling in three dimensions: on a mesh, in a volume and from a cloud.

#include "bluebench/analysis/spacing.hpp"
#include "bluebench/catalog/accelerate.hpp"
#include "bluebench/experiments/workloads/inputs/generated_inputs.hpp"
#include "bluebench/experiments/workloads/inputs/inputs.hpp"
#include "bluebench/experiments/workloads/sampler_axes.hpp"
#include "bluebench/messages/errors.hpp"

#include <numbers>

namespace bluebench::experiments {
namespace {

/// A longer run is held to a reference this far, which keeps checking cheaper than timing.
constexpr std::uint32_t referenced_in_space = 20000;
/// Shorter prefixes are left out of `worst_prefix`, since their spacing is mostly luck.
constexpr std::size_t shortest_prefix = 3000;

std::vector<Axis> spatial_axes(std::vector<Axis> more) {
    more.insert(more.begin(), {sample_axis("method", "leap"), sample_axis("ratio", "1"),
                               sample_axis("candidates", "5")});
    return more;
}

SampleRequest spatial_request(const Case& subject) {
    SampleRequest request = sample_request(subject);
    request.count = subject.n();
    request.accelerator = accelerator(1);
    request.index = subject.axes.contains("index") ? &subject.index() : nullptr;
    return request;
}

/// Times one whole job, as the command calls it.
class SpatialTrial : public Trial {
public:
    SpatialTrial(SampleRequest request, std::optional<Extent> extent)
        : request_(std::move(request)), extent_(extent) {}

    void reset() override { points_ = {}; }
    void run() override { points_ = run_sample(request_).points; }
    double operations() const override { return request_.count; }

    std::uint64_t digest() const override {
        Digest digest;
        if (const Attribute* ids = points_.attribute("id")) {
            for (const double id : ids->values) {
                digest.add(static_cast<Id>(id));
            }
        }
        for (std::size_t at = 0; at < std::min<std::size_t>(points_.size(), referenced_in_space);
             ++at) {
            for (const double coordinate : points_.at(at)) {
                digest.add_number(coordinate);
            }
            digest.add(points_.classes[at]);
        }
        return digest.value();
    }

    Metrics metrics() const override {
        Metrics numbers;
        if (!extent_ || points_.size() < 2) {
            return numbers;
        }
        const Measures measures = measure_spacing(points_.points<3>(), *extent_);
        numbers["min_distance"] = measures.min_distance.value_or(0);
        numbers["mean_distance"] = measures.mean_distance.value_or(0);
        if (const auto worst =
                worst_prefix_spacing(points_.points<3>(), *extent_, shortest_prefix)) {
            numbers["worst_prefix"] = *worst;
        }
        return numbers;
    }

private:
    SampleRequest request_;
    std::optional<Extent> extent_;
    PointCloud points_;
};

bool is_quadratic(const Case& subject) {
    return !traits_of(find_method(subject.text("method"))).near_linear();
}

double rough_spatial_seconds(const Case& subject, double each_point) {
    const double n = subject.n();
    return is_quadratic(subject) ? 2e-7 * subject.number("candidates") * n * n : each_point * n;
}

/// As a CAD program meshes a pipe: 40,000 slivers that run its whole length, askew to the axes.
Mesh pipe_of_slivers() {
    constexpr std::uint32_t sides = 20000;
    Mesh pipe;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        for (const double z : {0.0, 6.0}) {
            const double x = 0.8 * std::cos(angle) + 0.6 * z;
            const double y = std::sin(angle);
            pipe.vertices.push_back(
                {0.6 * x + 0.8 * y, 0.6 * y - 0.8 * x, 0.8 * z - 0.6 * std::cos(angle)});
        }
        const std::uint32_t next = (side + 1) % sides;
        pipe.faces.push_back({2 * side, 2 * next, 2 * side + 1});
        pipe.faces.push_back({2 * next, 2 * next + 1, 2 * side + 1});
    }
    return pipe;
}

const bool mesh_workload_added = add_workload({
    .name = "mesh",
    .summary = "Place N points on the surface of a mesh, and measure their spacing",
    .unit = "point",
    .axes = spatial_axes(
        {{"mesh", "", [](const std::string& path) { return path; }}, sample_axis("threads", "1")}),
    .metrics = {"min_distance", "mean_distance", "worst_prefix"},
    .make =
        [](const Case& subject, Counting) {
            SampleRequest request = spatial_request(subject);
            request.domain = subject.mesh ? *subject.mesh : pipe_of_slivers();
            const Extent extent = Extent::of(std::get<Mesh>(request.domain));
            return std::make_unique<SpatialTrial>(std::move(request), extent);
        },
    .rough_seconds = [](const Case& subject) { return rough_spatial_seconds(subject, 2e-5); },
    .references =
        [](const Case& subject) {
            const std::string n = std::to_string(std::min(subject.n(), referenced_in_space));
            return subject.axes.contains("index")
                       ? std::vector<Case>()
                       : on_other_indexes(subject.with("n", n), {"kdtree", "quadtree"});
        },
    .settle =
        [](Case& subject) {
            subject = subject.without_index();
            if (!subject.axes.contains("mesh")) {
                throw InputError("it needs a mesh, as in mesh = \"bunny.obj\"");
            }
        },
});

const bool volume_workload_added = add_workload({
    .name = "volume",
    .summary = "Place N points in a box, and measure their spacing",
    .unit = "point",
    .axes = spatial_axes({sample_axis("region", "0,0,0,1,1,1"), sample_axis("threads", "1"),
                          choice_axis("wrap", {"xyz", "xy", "xz", "yz", "x", "y", "z", "none"})}),
    .metrics = {"min_distance", "mean_distance", "worst_prefix"},
    .make =
        [](const Case& subject, Counting) {
            const SampleRequest request = spatial_request(subject);
            return std::make_unique<SpatialTrial>(
                request, Extent::of(space_of(std::get<Box<3>>(request.domain), request.wrap)));
        },
    .rough_seconds = [](const Case& subject) { return rough_spatial_seconds(subject, 3e-5); },
    .references =
        [](const Case& subject) {
            const std::string n = std::to_string(std::min(subject.n(), referenced_in_space));
            return on_other_indexes(subject.with("n", n), {"grid", "kdtree", "quadtree"});
        },
    .settle =
        [](Case& subject) {
            const SampleRequest request = spatial_request(subject.without_index());
            if (!std::holds_alternative<Box<3>>(request.domain)) {
                throw InputError("its region is x0,y0,z0,x1,y1,z1");
            }
            check_sample(request);
        },
});

bool is_farthest(const Case& subject) { return subject.text("pick") == "farthest"; }

template <std::size_t D> PointCloud cloud_for(const Case& subject) {
    PointCloud cloud{D};
    for (const Point<D>& point : Input<D>(subject).points) {
        cloud.add(point);
    }
    return cloud;
}

SampleRequest thin_request(const Case& subject, PointCloud cloud) {
    SampleRequest request = sample_request(subject.without({"region", "wrap"})); // the input's
    request.domain = std::move(cloud);
    request.count = std::min(subject.count("keep"), subject.n());
    request.farthest = is_farthest(subject);
    request.seed = request.farthest ? 0 : request.seed;
    return request;
}

const bool thin_workload_added = add_workload({
    .name = "thin",
    .summary = "Keep some of a cloud of N points, by best-candidate or farthest-point sampling",
    .unit = "kept point",
    .axes = input_axes(spatial_axes({choice_axis("pick", {"best-candidate", "farthest"}),
                                     whole_axis("keep", "1000", 1, max_points)})),
    .make =
        [](const Case& subject, Counting) {
            return std::make_unique<SpatialTrial>(
                thin_request(subject, subject.count("dimensions") == 3 ? cloud_for<3>(subject)
                                                                       : cloud_for<2>(subject)),
                std::nullopt);
        },
    .rough_seconds =
        [](const Case& subject) {
            const double keep = subject.number("keep");
            const double compared = is_farthest(subject) ? subject.n() : 5 * keep;
            return 1e-6 * subject.n() + keep * (is_quadratic(subject) ? 2e-9 * compared : 5e-6);
        },
    // The slow loop is held to the fast method, which costs nothing more.
    .references =
        [](const Case& subject) {
            return is_farthest(subject) && subject.text("method") == "plain"
                       ? std::vector{subject.with("method", "leap")}
                       : std::vector<Case>();
        },
    .settle =
        [](Case& subject) {
            subject = subject.without_index().without({"threads"});
            subject = is_farthest(subject) ? subject.without({"candidates"}) : subject;
            check_sample(thin_request(subject, {}));
        },
});

} // namespace
} // namespace bluebench::experiments
