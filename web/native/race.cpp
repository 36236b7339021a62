// Blue noise beside random points, one step of best-candidate, and the time of a run.

#include "jobs.hpp"
#include "structures.hpp"

#include "bluebench/analysis/curves.hpp"
#include "bluebench/jobs/sample.hpp"
#include "bluebench/sampling/step.hpp"

#include <chrono>

namespace bluebench::web {
namespace {

// A spectrum takes N^2, and each step is sampled again from the start.
constexpr std::uint32_t most_compared_points = 20000;
constexpr std::uint32_t most_stepped_points = 2000;

SampleRequest sample_request(const Json& request, const std::string& count, std::uint32_t fewest,
                             std::uint32_t most) {
    SampleRequest wanted;
    std::vector<Setting> settings = sample_settings(wanted);
    std::erase_if(settings, [](const Setting& setting) { return setting.name == "count"; });
    store_settings(typed_values(request, settings), settings);
    wanted.count = static_cast<std::uint32_t>(whole_of(request, count, fewest, most));
    return wanted;
}

std::vector<Point<2>> sampled(const SampleRequest& request, const Watch& watch) {
    return run_sample(request, watch).points.points_of<2>(0);
}

Json catalog_job(const Json& /*request*/, const Watch& /*watch*/) {
    Json catalog = {{"winner", winning_index().name},
                    {"fastest", traits_of(Method::automatic).name}};
    for (const MethodTraits& method : method_table) {
        catalog["methods"].push_back({{"name", method.name},
                                      {"summary", method.summary},
                                      {"asksIndex", method.method != Method::delaunay}});
    }
    for (const IndexKind& kind : index_kinds()) {
        catalog["indexes"].push_back(kind.name);
    }
    return catalog;
}

Json with_spectrum(const SampleRequest& request, const Watch& watch) {
    const std::vector<Point<2>> points = sampled(request, watch);
    const Spectrum spectrum = mean_spectrum({&points, 1}, Space<2>::torus(), watch);
    std::vector<float> power;
    for (const std::vector<double>& row : spectrum.rows) {
        power.insert(power.end(), row.begin(), row.end());
    }
    return {{"points", typed_array("Float64", points)}, {"power", typed_array("Float32", power)}};
}

Json compare_job(const Json& request, const Watch& watch) {
    SampleRequest wanted = sample_request(request, "count", 16, most_compared_points);
    const Json blue = with_spectrum(wanted, watch);
    wanted.sampler = Sampler::random;
    wanted.method.reset();
    wanted.index = nullptr;
    return {{"blue", blue}, {"random", with_spectrum(wanted, watch)}};
}

/// The step after `placed` points, and the query of its winner on one index.
Json step_job(const Json& request, const Watch& watch) {
    SampleRequest wanted = sample_request(request, "placed", 0, most_stepped_points);
    wanted.method = Method::sieve; // it draws every candidate, so all can be shown
    const SamplerSettings settings = wanted.sampler_settings();
    const auto step = detail::Step::after(wanted.count++, settings);
    std::vector<Point<2>> points = sampled(wanted, watch);
    const Point<2> winner = points.back();
    points.pop_back();

    const Lattice lattice(settings.space);
    const detail::Candidates drawn(step.random);
    std::vector<Point<2>> candidates(step.candidates);
    for (std::uint32_t number = 0; number < step.candidates; ++number) {
        candidates[number] = lattice.position(drawn.site(number, lattice));
    }
    Json result = {{"points", typed_array("Float64", points)},
                   {"candidates", typed_array("Float64", candidates)},
                   {"winner", winner}};
    for (const IndexKind& kind : index_kinds()) {
        const bool is_shown = &kind == wanted.index;
        const StepTrace trace = trace_step(kind.position, points, candidates, winner,
                                           is_shown ? request.at("pixels").get<int>() : 0);
        result["distances"][kind.name] = trace.work.distances;
        if (is_shown) {
            result["cells"] = typed_array("Uint32", trace.cells);
            result["visited"] = trace.visited;
            result["measured"] = trace.measured;
            result["nearest"] = typed_array("Uint32", trace.nearest);
        }
    }
    return result;
}

/// A browser's clock is coarse, so a short run is repeated, and the mean is given.
Json time_sample_job(const Json& request, const Watch& /*watch*/) {
    constexpr double least_seconds = 0.03;
    const SampleRequest wanted = sample_request(request, "count", 1, max_points);
    const auto start = std::chrono::steady_clock::now();
    double seconds = 0;
    int runs = 0;
    for (; seconds < least_seconds; ++runs) {
        run_sample(wanted);
        seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    return {{"seconds", seconds / runs}};
}

const bool race_jobs_added = add_job("catalog", catalog_job) && add_job("compare", compare_job) &&
                             add_job("step", step_job) && add_job("timeSample", time_sample_job);

} // namespace
} // namespace bluebench::web
