#include "bluebench/catalog/placing.hpp"
#include "bluebench/jobs/detail/sample_domains.hpp"
#include "bluebench/placement/world.hpp"

namespace bluebench::detail {
namespace {

Placement place_best_candidates(const SampleRequest& request, const SamplerSettings& settings,
                                const Watch& watch) {
    const IndexKind& index = request.index != nullptr ? *request.index : winning_index();
    if (request.chunk) {
        return World(settings, request.rules, request.count).chunk(*request.chunk, watch);
    }
    return place_on(index, settings, request.rules, request.count, watch);
}

bool is_whole_stream(const SampleRequest& request) {
    const PlacementRules& rules = request.rules;
    return request.sampler == Sampler::best_candidate && request.index == nullptr &&
           !request.chunk && request.refine == 0 && !rules.excludes() && rules.density.empty() &&
           rules.footprints.empty();
}

/// Straight into the table: a list of samples beside the stream would add a sixth to the memory.
PointCloud first_points(const SampleRequest& request, const SamplerSettings& settings,
                        const Watch& watch) {
    const Goal goal = Goal::in(settings.space.region, request);
    const auto stream = winning_index().stream(settings);
    PointCloud points{2};
    points.coordinates.reserve(std::size_t{2} * goal.most);
    points.classes.reserve(goal.most);
    while (stream->size() < goal.most) {
        goal.report(watch, settings, stream->size());
        const Sample sample = stream->next();
        points.add(sample.position);
        points.classes.push_back(sample.class_id);
    }
    return points;
}

std::string shortfall_note(const Placement& placement, const SampleRequest& request) {
    std::string note = concat("placed ", placement.samples.size(), " of ", request.count, ": ",
                              placement.reason());
    for (std::uint32_t id = 0; request.ratio.size() > 1 && id < request.ratio.size(); ++id) {
        note += concat(id == 0 ? ';' : ',', " class ", id, " has ",
                       std::ranges::count(placement.samples, id, &Sample::class_id));
    }
    return note;
}

} // namespace

SampleResult sample_domain(const Box<2>& region, const SampleRequest& request, const Watch& watch) {
    const SamplerSettings settings = request.sampler_settings();
    const Start start(request, {{region.low[0], region.low[1]}, {region.high[0], region.high[1]}},
                      edge_rounding * region.side(region.longest_axis()), "outside the `region`");
    const bool is_onward = start.size() > 0 || request.min_distance;
    const char* cause = nullptr;
    SampleResult result{{}, chunk_region(region, request.chunk.value_or(ChunkId{}))};
    Placement placement;
    if (is_onward) {
        placement.samples = carry_on(request, start, cause, watch);
    } else if (is_whole_stream(request)) {
        result.points = first_points(request, settings, watch);
    } else if (request.sampler == Sampler::best_candidate) {
        placement = place_best_candidates(request, settings, watch);
    } else {
        report_progress(watch, "sampling", 0);
        placement.samples =
            comparison_samples(request.sampler, request.count, request.seed, settings.space, watch);
    }
    if (placement.shortfall == Shortfall::cancelled) {
        throw Cancelled();
    }
    if (result.points.size() == 0) {
        refine(placement.samples, settings, request.refine, {request.refine_for, start.size()},
               watch);
        result.points = cloud_of(std::span(placement.samples).subspan(start.size()));
    }
    start.annotate(result);
    if (is_onward) {
        note_early_end(result, request, "placed", cause);
    } else if (placement.shortfall != Shortfall::none) {
        result.notes.push_back(shortfall_note(placement, request));
    }
    if (request.chunk && (request.method || request.candidates || request.index != nullptr)) {
        result.notes.emplace_back("a `chunk` comes from the endless field, in which `method`, "
                                  "`candidates` and `index` play no part");
    } else if (!request.chunk && request.threads > 1 && settings.method == Method::delaunay &&
               request.ratio.size() == 1) {
        result.notes.emplace_back("`threads`: one was used, since a triangulation takes no more");
    }
    return result;
}

} // namespace bluebench::detail
