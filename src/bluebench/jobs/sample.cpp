#include "bluebench/jobs/sample.hpp"

#include "bluebench/jobs/detail/sample_domains.hpp"
#include "bluebench/messages/refuse.hpp"
#include "bluebench/placement/refusal.hpp"
#include "bluebench/sampling/volume_stream.hpp"

namespace bluebench {
namespace {

template <class Kind> bool domain_is(const SampleRequest& request) {
    return std::holds_alternative<Kind>(request.domain);
}

void refuse_placement(const SampleRequest& request, std::string_view cause) {
    refuse_if(request.rules.excludes(), "exclude", cause);
    refuse_if(!request.rules.density.empty() && !domain_is<Mesh>(request), "density", cause);
    refuse_if(!request.rules.footprints.empty(), "footprint", cause);
    refuse_if(request.chunk.has_value(), "chunk", cause);
}

/// Outside the plane, a module has not promised that several threads may query it at once.
bool takes_threads(const SampleRequest& request) {
    const bool has_module = request.index != nullptr && !request.index->module_path.empty();
    return domain_is<Box<2>>(request) || (!domain_is<PointCloud>(request) && !has_module);
}

/// Refuses what the domain has no use for.
void check_domain(const SampleRequest& request) {
    check_wrap(request.domain, request.wrap);
    if (!domain_is<Box<2>>(request)) {
        const char* const cause = "only the plane takes this, not a mesh, a volume or a cloud";
        refuse_if(!request.rules.density.empty() && !domain_is<Mesh>(request), "density",
                  "only the plane and a mesh take this, not a volume or a cloud");
        refuse_placement(request, cause);
        refuse_if(request.refine > 0, "refine", cause);
        refuse_if(request.threads > 1 && !takes_threads(request), "threads",
                  "a cloud, and an `index` from a module, are sampled on one thread");
        refuse_if(request.sampler != Sampler::best_candidate && request.sampler != Sampler::random,
                  "sampler", "meshes, volumes and clouds take best-candidate and random");
    }
    if (!domain_is<Mesh>(request)) {
        refuse_if(request.on_mesh.two_sided, "two_sided", "only a `mesh` takes this");
        refuse_if(!request.on_mesh.density.is_even(), "density", "only a `mesh` takes this kind");
    }
    if (domain_is<PointCloud>(request)) {
        refuse_if(request.index != nullptr, "index", "thinning asks no index");
    } else {
        refuse_if(request.farthest, "farthest", "only a cloud takes this");
    }
}

/// Refuses what the way of choosing points has no use for.
void check_sampler(const SampleRequest& request) {
    if (request.farthest) {
        refuse_if(request.sampler != Sampler::best_candidate, "sampler",
                  "`farthest` is a sampler of its own");
        refuse_if(request.candidates.has_value(), "candidates", "`farthest` tries every point");
        refuse_if(request.seed != 0, "seed",
                  "`farthest` starts from the first point, or from `start`");
        refuse_if(request.method == Method::plain && request.ratio.size() > 1, "ratio",
                  "the plain loop of `farthest` has one class");
    }
    if (request.sampler != Sampler::best_candidate) {
        const std::string cause =
            concat("only best-candidate takes this, not `sampler` ", name_of(request.sampler));
        refuse_if(request.method.has_value(), "method", cause);
        refuse_if(request.candidates.has_value(), "candidates", cause);
        refuse_placement(request, cause);
        refuse_if(request.ratio.size() > 1 && domain_is<Box<2>>(request), "ratio", cause);
        refuse_if(request.on_mesh.two_sided, "two_sided", cause);
        refuse_if(request.min_distance.has_value(), "min_distance", cause);
        refuse_if(request.start.size() > 0, "start", cause);
        refuse_if(request.index != nullptr, "index", cause);
        refuse_if(request.threads > 1, "threads", cause);
    }
    refuse_if(request.candidates == 0U, "candidates", "there must be at least 1");
}

void check_plane(const SampleRequest& request, const SamplerSettings& settings) {
    if (request.refine > 0) {
        refuse_placement(request,
                         "`refine` would move points without regard to it; drop one of the two");
    }
    refuse_if(request.refine > 0 && request.min_distance &&
                  (request.ratio.size() > 1 || request.refine_for != RefineFor::spacing),
              "min_distance", "`refine` keeps it only for one class, with `refine_for` spacing");
    refuse_if(request.chunk && request.min_distance, "min_distance",
              "a `chunk` comes from the endless field, which takes a `count`");
    refuse_if(request.chunk && request.start.size() > 0, "start",
              "a `chunk` comes from the endless field, in which no other points stand");
    refuse_if(request.refine > max_sweeps, "refine",
              concat("the limit is ", max_sweeps, " sweeps"));
    refuse_if(request.chunk && request.wrap && *request.wrap != std::array<bool, 3>{}, "wrap",
              "a `chunk` joins its neighbours and does not wrap");
    refuse(settings.refusal());
    const std::size_t footprints = request.rules.footprints.size();
    refuse_if(footprints > 0 && footprints != request.ratio.size(), "footprint",
              concat("give one radius for each class; it has ", footprints, " and `ratio` has ",
                     request.ratio.size()));
    const std::uint32_t count = detail::Goal::in(settings.space.region, request).expected;
    refuse(request.chunk ? chunk_refusal(settings, request.rules, count, *request.chunk)
                         : placement_refusal(settings, request.rules, count));
}

} // namespace

SamplerSettings SampleRequest::sampler_settings() const {
    SamplerSettings settings;
    settings.seed = seed;
    settings.weights = ratio;
    settings.candidates = candidates.value_or(settings.candidates);
    settings.method = method.value_or(settings.method);
    if (const auto* region = std::get_if<Box<2>>(&domain)) {
        settings.space = space_of(*region, wrap);
        // Points on a line make triangles so thin that their cover is the whole region.
        if (start.size() > 0 && settings.method == Method::delaunay) {
            settings.method = Method::leap;
        }
    } else if (sampler == Sampler::random) {
        settings.candidates = 0; // which is how the streams in three dimensions give random points
    }
    settings.index = index_settings;
    settings.accelerator = accelerator;
    settings.accelerator.threads = takes_threads(*this) ? threads.value_or(accelerator.threads) : 1;
    return settings;
}

void check_sample(const SampleRequest& request) {
    detail::check_points(request.start, "start");
    check_domain(request);
    check_sampler(request);
    refuse_if(request.min_distance && !(*request.min_distance > 0), "min_distance",
              "it must be above 0");
    const SamplerSettings settings = request.sampler_settings();
    if (domain_is<Box<2>>(request)) {
        check_plane(request, settings);
        return;
    }
    refuse(settings.spatial_refusal());
    if (const auto* box = std::get_if<Box<3>>(&request.domain)) {
        refuse(volume_refusal(*box));
        detail::Goal::in(*box, request);
    } else if (domain_is<Mesh>(request)) {
        detail::Goal::on_area(0, request);
    }
}

SampleResult run_sample(const SampleRequest& request, const Watch& watch) {
    check_sample(request);
    return std::visit(
        [&](const auto& domain) { return detail::sample_domain(domain, request, watch); },
        request.domain);
}

std::string faster_way(const SampleRequest& request) {
    return request.method && !traits_of(*request.method).near_linear()
               ? "`method` auto draws from the same distribution in near-linear time."
               : "";
}

} // namespace bluebench
