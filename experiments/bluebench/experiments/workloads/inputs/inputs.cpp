#include "bluebench/experiments/workloads/inputs/inputs.hpp"

#include "bluebench/catalog/accelerate.hpp"
#include "bluebench/experiments/verify/verifier.hpp"
#include "bluebench/io/values.hpp"

#include <fmt/format.h>

#include <numeric>

namespace bluebench::experiments {
namespace {

/// A random subset, in the file's order.
template <std::size_t D>
std::vector<Point<D>> subset_of(std::span<const Point<D>> all, std::size_t count, Random& random) {
    std::vector<Point<D>> points;
    points.reserve(count);
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (random.below(all.size() - at) < count - points.size()) {
            points.push_back(all[at]);
        }
    }
    return points;
}

template <std::size_t D> std::vector<Point<D>> input_points(const Case& subject, Random& random) {
    if constexpr (D == 2) {
        if (subject.file_points) {
            return subset_of<2>(*subject.file_points, subject.n(), random);
        }
    }
    if (subject.file_cloud) {
        return subset_of(subject.file_cloud->points<D>(), subject.n(), random);
    }
    return generated_points<D>(subject.text("input"), subject.n(), subject.seed(), random);
}

template <std::size_t D> void shuffle(std::vector<Point<D>>& points, Random random) {
    for (std::size_t at = 0; at < points.size(); ++at) {
        std::swap(points[at], points[random.below(at + 1)]);
    }
}

/// The middle of the points on each axis where they lie farther from 0 than they are wide.
template <std::size_t D> Point<D> far_centre(const std::vector<Point<D>>& points) {
    Box<D> box = Box<D>::empty();
    for (const Point<D>& point : points) {
        box.include(point);
    }
    Point<D> centre{};
    for (std::size_t axis = 0; axis < D; ++axis) {
        const double middle = std::midpoint(box.low[axis], box.high[axis]);
        centre[axis] = std::fabs(middle) > box.side(box.longest_axis()) ? middle : 0;
    }
    return centre;
}

std::string clean_radius(const std::string& text) {
    const double radius = parse_number(text);
    if (!(radius > 0) || !is_legal(radius)) {
        throw InputError(fmt::format("'{}' is not a distance above 0", text));
    }
    return fmt::to_string(radius);
}

std::string clean_input(const std::string& text) {
    return std::ranges::count(generated_inputs, lower_case(text)) > 0 ? lower_case(text) : text;
}

/// Left out of a case unless the suite names it.
Axis optional_choice_axis(const std::string& name, const std::vector<std::string>& choices) {
    Axis axis = choice_axis(name, choices);
    axis.fallback.clear();
    return axis;
}

std::vector<Case> general_references(const Case& subject) {
    if (!is_exact(subject)) {
        return {};
    }
    // About a second of scanning. Beyond it a tree stands in, and a Verifier scans for a few.
    constexpr double most_distances = 2e9;
    const double queries = subject.number(subject.axes.contains("queries") ? "queries" : "n");
    const Case plain = subject.without({"threads", "batch"});
    return queries * subject.n() <= most_distances
               ? usual_references(plain)
               : on_other_indexes(plain, {"kdtree", "quadtree", "bsp"});
}

void settle_queries(Case& subject) {
    if (subject.axes.contains("radius")) {
        subject.axes.erase("k");
    }
    if (subject.text("query_order") == "data" && subject.text("queries_near") != "data") {
        throw InputError("query_order = 'data' is only for queries near the data");
    }
}

} // namespace

std::vector<Axis> input_axes(std::vector<Axis> more) {
    more.insert(more.begin(), {{"input", "uniform", clean_input},
                               optional_choice_axis("point_order", {"given", "shuffled"}),
                               whole_axis("dimensions", "2", 2, 3),
                               optional_choice_axis("scalar", {"float64", "float32"}),
                               whole_axis("threads", "", 1, max_threads)});
    return more;
}

Axis batch_axis() { return optional_choice_axis("batch", {"one-at-a-time", "whole"}); }

std::vector<Axis> query_axes(std::vector<Axis> more) {
    more.insert(more.begin(), {whole_axis("queries", "10000", 1, max_points),
                               choice_axis("queries_near", {"data", "anywhere", "far"}),
                               {"query_file", "", [](const std::string& path) { return path; }},
                               optional_choice_axis("query_order", {"given", "shuffled", "data"}),
                               batch_axis()});
    return input_axes(std::move(more));
}

std::vector<Axis> ball_axes() {
    return {whole_axis("k", "10", 1, max_points), {"radius", "", clean_radius}};
}

bool add_general_workload(Workload workload, const Abilities& operations) {
    workload.references = general_references;
    workload.reuses_memory = true;
    workload.settle = [own = workload.settle](Case& subject) {
        settle_queries(subject);
        own(subject);
    };
    workload.metrics.insert(workload.metrics.end(), {"recall", "approximate"});
    workload.needs = [operations](const Case& subject) {
        // Only a stream has a window, and takes out its old frames in one of two ways.
        const Ability removal =
            subject.text("trim") == "box" ? Ability::remove_inside : Ability::remove;
        return needs_of(subject.count("dimensions"), subject.index_options())
            .add(operations)
            .add(removal, subject.axes.contains("window"));
    };
    return add_workload(std::move(workload));
}

template <std::size_t D>
Input<D>::Input(const Case& subject)
    : random(subject.seed()), scalar(subject.index_options().scalar) {
    points = input_points<D>(subject, random);
    if (subject.text("point_order") == "shuffled") {
        shuffle(points, Random(subject.seed()).fork(1));
    }
    if (scalar == Scalar::float32) {
        origin = far_centre(points);
        recentre(points);
    }
    space.region = Box<D>::empty();
    for (Point<D>& point : points) {
        point = rounded(point);
        space.region.include(point);
    }
}

template <std::size_t D> Point<D> Input<D>::rounded(Point<D> point) const {
    if (scalar == Scalar::float32) {
        for (double& coordinate : point) {
            coordinate = static_cast<float>(coordinate);
        }
    }
    return point;
}

template <std::size_t D> void Input<D>::recentre(std::vector<Point<D>>& some) const {
    for (Point<D>& point : some) {
        std::ranges::transform(point, origin, point.begin(), std::minus());
    }
}

template <std::size_t D> Point<D> Input<D>::near(Point<D> point) {
    const double spacing = 1 / std::pow(points.size(), 1.0 / D);
    for (std::size_t axis = 0; axis < D; ++axis) {
        point[axis] += random.uniform(-0.25, 0.25) * spacing * space.region.side(axis);
    }
    return rounded(point);
}

template <std::size_t D> Point<D> Input<D>::near_data() {
    return near(points[random.below(points.size())]);
}

/// In any direction from the centre of the bounding box, at the length of its diagonal.
template <std::size_t D> Point<D> Input<D>::far_off() {
    const Box<D> cube{bluebench::detail::filled<D>(-1), bluebench::detail::filled<D>(1)};
    Point<D> way{};
    while (distance2(way, {}) > 1 || way == Point<D>{}) {
        way = anywhere_in(cube, random);
    }
    const double scale =
        std::sqrt(distance2(space.region.low, space.region.high)) / std::sqrt(distance2(way, {}));
    for (std::size_t axis = 0; axis < D; ++axis) {
        way[axis] =
            std::clamp(space.region.low[axis] + space.region.side(axis) / 2 + scale * way[axis],
                       -max_coordinate, max_coordinate);
    }
    return way;
}

template <std::size_t D> std::vector<Point<D>> Input<D>::queries(const Case& subject) {
    const std::string where = subject.text("queries_near");
    std::vector<Point<D>> places(subject.count("queries"));
    if (subject.query_cloud) {
        places = subset_of<D>(points_of<D>(*subject.query_cloud), places.size(), random);
        recentre(places);
    } else if (subject.text("query_order") == "data") {
        for (std::size_t at = 0; at < places.size(); ++at) {
            places[at] = near(points[at * points.size() / places.size()]);
        }
    } else {
        for (Point<D>& place : places) {
            place = where == "anywhere" ? anywhere_in(space.region, random)
                    : where == "far"    ? far_off()
                                        : near_data();
        }
    }
    for (Point<D>& place : places) {
        place = rounded(place);
    }
    if (subject.text("query_order") == "shuffled") {
        shuffle(places, Random(subject.seed()).fork(0));
    }
    return places;
}

template <std::size_t D> double Input<D>::reach(std::size_t k) {
    std::array<double, 9> reaches{};
    std::vector<double> distances(points.size());
    std::vector<double> least(std::min(k, points.size()));
    for (double& one : reaches) {
        const Point<D> query = near_data();
        std::ranges::transform(points, distances.begin(),
                               [&](const Point<D>& point) { return distance2(query, point); });
        std::ranges::partial_sort_copy(distances, least);
        one = std::sqrt(least.back());
    }
    std::ranges::sort(reaches);
    return reaches[reaches.size() / 2];
}

template <std::size_t D> double Input<D>::radius(const Case& subject) {
    return subject.axes.contains("radius") ? subject.number("radius") : reach(subject.count("k"));
}

template struct Input<2>;
template struct Input<3>;

} // namespace bluebench::experiments
