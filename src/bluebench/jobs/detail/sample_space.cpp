// The sample job in three dimensions: on a mesh and in a box.

#include "bluebench/catalog/sampled_index.hpp"
#include "bluebench/jobs/detail/sample_domains.hpp"
#include "bluebench/jobs/detail/spatial_run.hpp"
#include "bluebench/messages/refuse.hpp"
#include "bluebench/sampling/mesh_stream.hpp"
#include "bluebench/sampling/volume_stream.hpp"

#include <cfloat>

namespace bluebench::detail {
namespace {

using ChosenIndex = Index<AnyIndex<3>>;

/// Makes the request's index, or else the one that suits the domain.
auto index_for(const SampleRequest& request) {
    return [&request](const IndexPlan& plan) {
        if (request.index == nullptr) {
            const IndexKind& kind = find_index(plan.prefers_tree ? "kdtree" : "grid");
            return ChosenIndex(kind.index(plan.space, plan.settings));
        }
        request.index->require(Abilities().add(Ability::insert).add(Ability::within));
        return ChosenIndex(request.index->index(plan.space, request.index_settings));
    };
}

/// `spacing` is about that of the points, and rounding must stay well under it.
void check_precision(const Box<3>& bounds, double spacing, std::string_view setting) {
    double farthest = 1e-140;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        farthest = std::max({farthest, -bounds.low[axis], bounds.high[axis]});
    }
    refuse_if(spacing < 8 * DBL_EPSILON * farthest ||
                  spacing < 1e-11 * bounds.side(bounds.longest_axis()),
              setting,
              "it is too small for its distance from the origin: its coordinates cannot tell that "
              "many points apart, so move it nearer to 0");
}

/// Of the faces that the start points stand on, where a least distance on a two-sided mesh needs
/// them. Otherwise they are 0.
std::vector<Point<3>> start_normals(const Mesh& mesh, const Start& start,
                                    const SampleRequest& request) {
    std::vector<Point<3>> normals(start.size());
    if (start.size() > 0 && request.min_distance && request.on_mesh.two_sided) {
        const Surface surface(mesh, {}, true);
        const FaceFinder finder(surface);
        for (std::size_t number = 0; number < start.size(); ++number) {
            const std::uint32_t piece = finder.nearest(surface.inner(start.position(number)), 2e-3);
            normals[number] = piece == none ? Point<3>{} : surface.normal(piece);
        }
    }
    return normals;
}

MeshOptions textured(MeshOptions options, const DensityMap& picture) {
    options.density.texture_width = picture.width;
    options.density.texture = picture.levels;
    return options;
}

} // namespace

SampleResult sample_domain(const Mesh& mesh, const SampleRequest& request, const Watch& watch) {
    const auto stream_with = [&](const MeshOptions& options) {
        return BasicMeshStream<ChosenIndex>(mesh, request.sampler_settings(), options,
                                            index_for(request));
    };
    const DensityMap& picture = request.rules.density;
    auto stream = picture.empty() ? stream_with(request.on_mesh)
                                  : stream_with(textured(request.on_mesh, picture));
    refuse(stream.refusal());
    const Box<3> bounds = mesh.bounds();
    const Goal goal = Goal::on_area(stream.area(), request);
    check_precision(bounds, std::sqrt(stream.area() / std::max(goal.expected, 1U)), "mesh");

    const Start start(request, bounds, bounds.side(bounds.longest_axis()), "not on the `mesh`");
    const std::vector<Point<3>> normals = start_normals(mesh, start, request);
    SpatialRun run(request, {bounds}, watch);
    for (std::size_t number = 0; number < start.size(); ++number) {
        if (!stream.place(start.position(number), start.class_of(number))) {
            start.refuse_point(number);
        }
        run.stand(start.position(number), normals[number]);
    }

    std::vector<Attribute>& attributes = run.points.attributes;
    attributes = {
        {"face", Attribute::Type::uint32}, {"nx"}, {"ny"}, {"nz"}, {"b0"}, {"b1"}, {"b2"}};
    for (Attribute& attribute : attributes) {
        attribute.values.reserve(goal.expected);
    }
    run.draw(stream, goal, [&](const SpatialSample& sample) {
        attributes[0].values.push_back(sample.face);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            attributes[1 + axis].values.push_back(sample.normal[axis]);
            attributes[4 + axis].values.push_back(sample.barycentric[axis]);
        }
    });
    return run.finish(start, "placed");
}

SampleResult sample_domain(const Box<3>& box, const SampleRequest& request, const Watch& watch) {
    const Goal goal = Goal::in(box, request);
    check_precision(box,
                    std::cbrt(box.side(0)) * std::cbrt(box.side(1)) *
                        std::cbrt(box.side(2) / std::max(goal.expected, 1U)),
                    "region");
    const Start start(request, box, edge_rounding * box.side(box.longest_axis()),
                      "outside the `region`");
    BasicVolumeStream<ChosenIndex> stream(box, request.sampler_settings(), index_for(request));
    SpatialRun run(request, space_of(box, request.wrap), watch);
    for (std::size_t number = 0; number < start.size(); ++number) {
        must(stream.place(start.inside(number), start.class_of(number)));
        run.stand(start.position(number));
    }
    run.draw(stream, goal, [](const SpatialSample& /*sample*/) {});
    return run.finish(start, "placed");
}

} // namespace bluebench::detail
