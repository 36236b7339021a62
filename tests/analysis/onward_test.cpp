// The sample job with a least distance and with start points, against brute force.

#include "bluebench/jobs/sample.hpp"
#include "bluebench/sampling/random.hpp"
#include "support/catch.hpp"

#include <set>

using namespace bluebench;

namespace {

using Places = std::vector<Point<3>>;

PointCloud sampled(const SampleRequest& request) { return run_sample(request).points; }

Places joined(const PointCloud& first, const PointCloud& second) {
    Places all = first.in_space();
    std::ranges::copy(second.in_space(), std::back_inserter(all));
    return all;
}

/// From a place to the first `count` points. `period` is that of every axis.
double to_nearest(const Point<3>& place, const Places& points, std::size_t count,
                  double period = unbounded) {
    double least2 = unbounded;
    for (std::size_t other = 0; other < count; ++other) {
        double sum = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double way = std::fabs(place[axis] - points[other][axis]);
            sum += std::min(way, period - way) * std::min(way, period - way);
        }
        least2 = std::min(least2, sum);
    }
    return std::sqrt(least2);
}

/// Among the pairs whose later point is at `first` or after.
double least_apart(const Places& points, std::size_t first, double period = unbounded) {
    double least = unbounded;
    for (std::size_t at = first; at < points.size(); ++at) {
        least = std::min(least, to_nearest(points[at], points, at, period));
    }
    return least;
}

/// Two squares that face away from each other.
Mesh wall(double thickness) {
    Mesh mesh = {{}, {{0, 3, 1}, {0, 2, 3}, {4, 5, 7}, {4, 7, 6}}};
    for (int corner = 0; corner < 8; ++corner) {
        mesh.vertices.push_back(
            {1.0 * (corner & 1), (corner & 2) / 2.0, corner < 4 ? 0 : thickness});
    }
    return mesh;
}

/// A raster, a line, duplicates or a random cloud.
PointCloud awkward_cloud(int shape) {
    PointCloud cloud{3};
    Random random(shape);
    for (int at = 0; at < 900; ++at) {
        const Point<3> any = {random.uniform(0, 1), random.uniform(0, 1), random.uniform(0, 1)};
        cloud.add(std::array<Point<3>, 4>{{{at % 30 / 32.0, std::floor(at / 30.0) / 32, 0},
                                           {any[0], any[0], 0},
                                           {at % 7 / 8.0, at % 5 / 8.0, at % 3 / 8.0},
                                           any}}[shape]);
    }
    return cloud;
}

Domain domain_of(int kind) {
    return std::array<Domain, 4>{Box<2>::unit(), Box<3>::unit(), wall(0.5), awkward_cloud(3)}[kind];
}

} // namespace

TEST_CASE("a least distance gives the longest prefix that keeps it, on every domain") {
    const int kind = GENERATE(0, 1, 2, 3);
    SampleRequest request{domain_of(kind), 6};
    request.ratio = GENERATE(std::vector<std::uint32_t>{1}, std::vector<std::uint32_t>{1, 3});
    request.start = GENERATE(false, true) ? sampled(request) : PointCloud();
    const bool wraps = kind < 2 && GENERATE(false, true);
    if (kind < 2) {
        request.wrap = {wraps, wraps, wraps};
    }
    const double distance = kind == 0 ? 0.06 : 0.13;
    request.count = 500;
    const Places longer = joined(request.start, sampled(request));
    std::size_t kept = request.start.size();
    while (to_nearest(longer.at(kept), longer, kept, wraps ? 1 : unbounded) >= distance) {
        ++kept;
    }
    CHECK(kept > 50);

    request.min_distance = distance;
    CHECK_THAT(run_sample(request).notes.back(), mentions("nearer than `min_distance`"));
    request.count = 0;
    CHECK((joined(request.start, sampled(request)) == Places(&longer[0], &longer[kept])));
    request.count = 20;
    CHECK(sampled(request).size() == 20);
}

TEST_CASE("new points keep from the start as they would from their own") {
    const int kind = GENERATE(0, 1, 2, 3);
    SampleRequest request{domain_of(kind), 300};
    const double usual = least_apart(sampled(request).in_space(), 0);
    request.count = 150;
    request.start = sampled(request);
    CHECK(least_apart(joined(request.start, sampled(request)), 150) > 0.8 * usual);
}

TEST_CASE("the sieve carries on from its own points, with or without their classes") {
    SampleRequest request{Box<2>{{-3, 10}, {4, 12.5}}, 100};
    request.method = Method::sieve;
    request.ratio = {1, 4};
    const Places whole = sampled(request).in_space();
    request.count = 50;
    request.start = sampled(request);
    CHECK((joined(request.start, sampled(request)) == whole));
    request.start.classes.clear();
    CHECK((joined(request.start, sampled(request)) == whole));
}

TEST_CASE("a start may be a raster, a line or duplicates, in the plane or in a box") {
    const PointCloud cloud = awkward_cloud(GENERATE(0, 1, 2));
    const bool is_flat = GENERATE(false, true);
    SampleRequest request{domain_of(is_flat ? 0 : 1)};
    request.start = cloud;
    for (std::size_t at = 0; is_flat && at < cloud.size(); ++at) {
        request.start.coordinates[3 * at + 2] = 0;
    }
    request.start.add(Point<3>{1, 1, 0});
    request.min_distance = is_flat ? 0.02 : 0.1;
    const Places all = joined(request.start, sampled(request));
    CHECK(all.size() > 1000);
    CHECK(least_apart(all, request.start.size(), 1) >= *request.min_distance);
}

TEST_CASE("the sides of a two-sided wall each reach the least distance") {
    SampleRequest request{wall(1e-4), 40};
    request.on_mesh.two_sided = true;
    request.start = sampled(request);
    request.count = 0;
    request.min_distance = 0.08;
    std::array<Places, 2> sides;
    for (const Point<3>& point : joined(request.start, sampled(request))) {
        sides[point[2] > 0 ? 1 : 0].push_back(point);
    }
    for (const Places& side : sides) {
        CHECK(side.size() > 70);
        CHECK(least_apart(side, 0) >= 0.08);
    }
}

TEST_CASE("farthest points leave no point of the cloud beyond the least distance") {
    const PointCloud cloud = awkward_cloud(GENERATE(0, 1, 2, 3));
    SampleRequest request{cloud};
    request.farthest = true;
    request.min_distance = 0.125;
    request.start = {3};
    if (GENERATE(false, true)) {
        request.start.add(cloud.at(77));
        request.start.add(Point<3>{0.3, 0.3, 0});
    }
    request.ratio = GENERATE(std::vector<std::uint32_t>{1}, std::vector<std::uint32_t>{1, 4, 16});
    const Places kept = joined(request.start, sampled(request));
    const auto widest_gap = [&](std::size_t count) {
        double widest = 0;
        for (const Point<3>& point : cloud.points<3>()) {
            widest = std::max(widest, to_nearest(point, kept, count));
        }
        return widest;
    };
    CHECK(least_apart(kept, request.start.size()) >= 0.125);
    CHECK(widest_gap(kept.size()) < 0.125);
    if (request.ratio.size() == 1) {
        CHECK(to_nearest(kept[2], kept, 2) == widest_gap(2));
        request.method = Method::plain;
        CHECK((joined(request.start, sampled(request)) == kept));
    }
}

TEST_CASE("thinning never gives a start point again, though it was rounded") {
    SampleRequest request{awkward_cloud(3), 100};
    request.farthest = GENERATE(false, true);
    request.start = sampled(request);
    for (double& coordinate : request.start.coordinates) {
        coordinate = std::round(coordinate * 1e5) / 1e5;
    }
    request.count = 900;
    const PointCloud rest = sampled(request);
    std::set<double> ids(rest.attributes[0].values.begin(), rest.attributes[0].values.end());
    ids.insert(request.start.attributes[0].values.begin(),
               request.start.attributes[0].values.end());
    CHECK(rest.size() == 800);
    CHECK(ids.size() == 900);
}

TEST_CASE("start points and a least distance follow the rules of placement") {
    SampleRequest request{.count = 600, .ratio = {1, 2}};
    request.rules.density = {2, 1, {65535, 16384}};
    request.rules.excluded_boxes = {{{0, 0}, {1, 0.25}}};
    const PointCloud by_count = sampled(request);
    request.min_distance = 1e-9;
    CHECK(sampled(request).coordinates == by_count.coordinates);

    request.start = by_count;
    request.count = GENERATE(0, 300);
    request.min_distance = request.count > 0 ? std::nullopt : std::optional(0.014);
    const PointCloud more = sampled(request);
    const Places places = more.in_space();
    const double in_white = std::ranges::count_if(places, [](auto& at) { return at[0] < 0.5; });
    CHECK(in_white / more.size() == Approx(0.8).margin(0.08));
    CHECK(std::ranges::all_of(places, [](auto& at) { return at[1] > 0.25; }));
    CHECK(least_apart(joined(by_count, more), 600, 1) >= 0.014);
    CHECK((request.count == 0 || std::ranges::count(more.classes, 0) == 100));
}

TEST_CASE("no footprint overlaps that of a start point") {
    SampleRequest request{.count = 40, .sampler = Sampler::random};
    request = {.count = 5000, .ratio = {1, 2}, .start = sampled(request)};
    request.start.classes[7] = 1;
    request.rules.footprints = {0.04, 0.01};
    const SampleResult result = run_sample(request);
    CHECK_THAT(result.notes.at(0), mentions("no more room"));
    const Places all = joined(request.start, result.points);
    const auto radius = [&](std::size_t at) {
        return request.rules
            .footprints[at < 40 ? request.start.classes[at] : result.points.classes[at - 40]];
    };
    double clearance = unbounded;
    for (std::size_t one = 40; one < all.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            clearance = std::min(clearance, to_nearest(all[one], {all[other]}, 1, 1) - radius(one) -
                                                radius(other));
        }
    }
    CHECK(all.size() > 400);
    CHECK(clearance >= 0);
}

TEST_CASE("refinement works around start points") {
    SampleRequest request{.count = 60};
    request.start = sampled(request);
    request.count = 340;
    const double before = least_apart(joined(request.start, sampled(request)), 60, 1);
    request.refine = 50;
    request.refine_for = GENERATE(RefineFor::spacing, RefineFor::spectrum);
    CHECK(least_apart(joined(request.start, sampled(request)), 60, 1) > 1.05 * before);
}
