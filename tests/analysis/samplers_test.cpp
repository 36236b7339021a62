#include "bluebench/analysis/refine.hpp"
#include "bluebench/jobs/sample.hpp"
#include "patterns.hpp"
#include "support/catch.hpp"

#include <set>

using namespace patterns;

namespace {

std::uint64_t hash_of_sites(const std::vector<Sample>& samples) {
    std::uint64_t hash = 0;
    for (const Sample& sample : samples) {
        hash = scramble(hash + (std::uint64_t{sample.site.x} << 32 | sample.site.y));
    }
    return hash;
}

} // namespace

TEST_CASE("every sampler gives exactly N distinct points in any region") {
    const Sampler sampler = find_sampler(GENERATE("random", "jittered", "darts", "bridson", "r2"));
    const Space<2> space = GENERATE(oblong(0), oblong(3), Space<2>::torus({{0, 0}, {1, 60000}}),
                                    Space<2>::open({{0, 0}, {60000, 1}}));
    for (const std::uint32_t count :
         sanitized ? std::vector{0, 1, 17} : std::vector{0, 1, 2, 3, 17, 200}) {
        CAPTURE(name_of(sampler), count, space.region.side(0), space.wraps[0]);
        const Points points = drawn(sampler, count, 5, space);
        CHECK(points.size() == count);
        CHECK(std::set(points.begin(), points.end()).size() == count);
        CHECK(std::ranges::all_of(
            points, [&](const Point<2>& point) { return space.region.contains(point); }));
    }
}

TEST_CASE("Poisson-disk samplers keep their distance and leave no bare patch") {
    const Sampler sampler = GENERATE(Sampler::darts, Sampler::bridson);
    const Space<2> space = oblong(GENERATE(0, 1, 2, 3));
    const int seed = GENERATE(range(1, sanitized ? 2 : 3));
    // Whatever wraps, they are spaced around the edges.
    const Measures measures =
        measure(drawn(sampler, 1500, seed, space), Space<2>::torus(space.region));
    CAPTURE(name_of(sampler), space.wraps, seed);
    CHECK(value(measures.min_distance) > (sampler == Sampler::darts ? 0.7499 : 0.72));
    // A point taken out of a full set would leave a hole of about 1.2.
    CHECK(value(measures.coverage_radius) < 1.1);
}

TEST_CASE("a jittered grid has one point in each cell") {
    std::set<std::pair<int, int>> cells;
    for (const auto& [x, y] :
         drawn(Sampler::jittered, 200, 3, Space<2>::open({{0, 0}, {20, 10}}))) {
        cells.emplace(x, y);
    }
    CHECK(cells.size() == 200);
}

TEST_CASE("R2 steps by the powers of the plastic number") {
    const double plastic =
        std::cbrt(0.5 + std::sqrt(69) / 18) + std::cbrt(0.5 - std::sqrt(69) / 18);
    const Points points = drawn(Sampler::r2, 1001, 9);
    CHECK(std::fabs(std::remainder(points[1000][0] - points[0][0] - 1000 / plastic, 1)) < 2e-7);
    CHECK(std::fabs(std::remainder(points[1000][1] - points[0][1] - 1000 / plastic / plastic, 1)) <
          2e-7);
}

TEST_CASE("a seed's points never change") {
    std::vector<std::uint64_t> hashes;
    std::vector<Sample> samples;
    for (const std::string_view name : std::span(sampler_names).subspan(1)) {
        samples = comparison_samples(find_sampler(name), 500, -7);
        hashes.push_back(hash_of_sites(samples));
        CHECK(hashes.back() != hash_of_sites(comparison_samples(find_sampler(name), 500, 7)));
    }
    refine(samples, {}, 2);
    hashes.push_back(hash_of_sites(samples));
    CHECK(hashes == std::vector<std::uint64_t>{0xc46a1b4b18ae4321, 0x9d14d201ea70d1ea,
                                               0xc9f89110d6932a23, 0xff6b1b4e409229d5,
                                               0x5646e92c57bb9c39, 0xdc7aff7d83649aa0});
}

TEST_CASE("a hundred sweeps reach the promised spacing", "[slow]") {
    const auto [weights, promised] = GENERATE(table<std::vector<std::uint32_t>, double>(
        {{{1}, 0.91}, {{1, 1}, 0.78}, {{1, 4}, 0.78}, {{1, 4, 16}, 0.78}}));
    SamplerSettings settings;
    settings.weights = weights;
    std::vector<Sample> samples = best_candidate(1024, settings);
    const PointCloud before = cloud_of(samples);
    refine(samples, settings, 100);
    CHECK(cloud_of(samples).classes == before.classes);
    CHECK(value(measure(cloud_of(samples)).worst_min_distance()) >= promised);
}

TEST_CASE("refining never brings the closest pair closer, and stays in the region") {
    SamplerSettings settings;
    settings.space = oblong(GENERATE(0, 1, 3));
    std::vector<Sample> samples = comparison_samples(Sampler::random, 200, 1, settings.space);
    double least = 0;
    for (settings.seed = 0; settings.seed < 8; ++settings.seed) {
        refine(samples, settings, 1);
        const double now = value(measure(cloud_of(samples), settings.space).all.min_distance);
        CHECK(now > least - 1e-6);
        least = now;
    }
    CHECK(least > 0.8);
    samples[0].class_id = 1;
    CHECK_THAT(error_of([&] { refine(samples, settings, 1); }), mentions("of no class"));
}

TEST_CASE("refinement for the spectrum reaches the promised power and spacing", "[slow]") {
    const bool has_classes = GENERATE(false, true);
    SamplerSettings settings;
    settings.weights.resize(has_classes ? 2 : 1, 1);
    settings.space = GENERATE(Space<2>::torus(), oblong(3));
    std::vector<Sample> samples = best_candidate(sanitized ? 1024 : 4096, settings);
    refine(samples, settings, 200, {RefineFor::spectrum});
    const Quality quality = measure(cloud_of(samples), settings.space);
    CHECK(value(quality.all.low_power) <= (has_classes ? 1e-3 : 1e-4));
    CHECK(value(quality.worst_min_distance()) >= (has_classes ? 0.67 : 0.85));
    for (const Measures& one : quality.classes) {
        CHECK(value(one.low_power) <= 5e-3);
    }
}

TEST_CASE("refinement leaves fixed points alone, and the others in the region") {
    SamplerSettings settings;
    settings.weights = {1, 1000, 3}; // two of them have no points
    settings.space = GENERATE(oblong(0), Space<2>::torus({{0, 0}, {500, 1}}));
    const std::vector<Sample> before =
        comparison_samples(Sampler::random, GENERATE(2, 5, 200), 1, settings.space);
    std::vector<Sample> after = before;
    refine(after, settings, 20, {GENERATE(RefineFor::spacing, RefineFor::spectrum), 1});
    CHECK(after[0].site == before[0].site);
    const auto spacing = [&](const std::vector<Sample>& samples) {
        const Space<2> torus = Space<2>::torus(settings.space.region);
        return value(measure(cloud_of(samples), torus).all.min_distance);
    };
    CHECK(spacing(after) >= spacing(before));
}

TEST_CASE("only a quadratic method is told of a faster one") {
    CHECK_THAT(faster_way({.method = Method::sieve}), mentions("auto"));
    CHECK(faster_way({}).empty());
    CHECK(faster_way({.method = Method::delaunay}).empty());
}
