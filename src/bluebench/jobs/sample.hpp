#pragma once

// The sample job: what every front end calls to place points in the plane, in a box or on a mesh,
// and to thin a cloud (docs/sampling.md and placement.md).

#include "bluebench/analysis/refine.hpp"
#include "bluebench/analysis/samplers.hpp"
#include "bluebench/catalog/catalog.hpp"
#include "bluebench/jobs/domain.hpp"
#include "bluebench/messages/errors.hpp"
#include "bluebench/placement/rules.hpp"
#include "bluebench/sampling/mesh_density.hpp"

namespace bluebench {

/// Messages call the settings by these names. One that is given where it would have no effect is
/// refused. One that is optional has the default of `SamplerSettings`.
struct SampleRequest {
    Domain domain = Box<2>::unit();
    std::uint32_t count = 0;
    std::int32_t seed = 0;
    Sampler sampler = Sampler::best_candidate;
    std::optional<Method> method = {};
    std::optional<std::uint32_t> candidates = {};
    std::vector<std::uint32_t> ratio = {1};
    Wrap wrap = {};

    /// Ends the run when the next point would be nearer than this to another of any class. A
    /// `count` then ends it sooner, if it is above 0 or `count_is_given`.
    std::optional<double> min_distance = {};
    bool count_is_given = false;
    /// Points that stand already. They repel the new ones, never move, and are not in the result.
    /// Their classes are those of `ratio` by number, or else in the order of their names. If they
    /// have none, they take turns.
    PointCloud start = {};

    /// In the plane, but a mesh with `uvs` takes the density as its texture. Messages call its
    /// parts `exclude`, `density` and `footprint`.
    PlacementRules rules = {};
    std::optional<ChunkId> chunk = {};         ///< In the plane.
    std::uint32_t refine = 0;                  ///< In the plane: sweeps of refinement afterwards.
    RefineFor refine_for = RefineFor::spacing; ///< What they are to improve.
    MeshOptions on_mesh = {}; ///< Messages call its parts `density` and `two_sided`.
    bool farthest = false;    ///< Thins a cloud by farthest-point sampling.

    // These change the speed, never the points.
    const IndexKind* index = nullptr; ///< Null means the fastest.
    IndexSettings index_settings = {};
    Accelerator accelerator = {};    ///< What the machine offers.
    std::optional<int> threads = {}; ///< How many of its threads to use, if not all.

    SamplerSettings sampler_settings() const;
    bool has_count() const { return !min_distance || count > 0 || count_is_given; }
};

/// A start point lies outside the domain. A front end may add where it came from.
struct StartError : SettingError {
    StartError(const std::string& message, std::size_t number)
        : SettingError(message), point(number) {}

    std::size_t point;
};

struct SampleResult {
    /// In the order of placing. On a mesh they have the attributes `face`, its normal `nx`, `ny`
    /// and `nz`, and the barycentric `b0`, `b1` and `b2`.
    ///
    /// Those of a cloud keep their classes and attributes, get a z of 0 if they had none, and get
    /// their row as `id` unless they have one. The classes of `ratio` are then `thin_class`, if
    /// there are several and the cloud has its own.
    PointCloud points;
    /// If the points are flat: the request's region, that of its chunk, or one around the cloud.
    std::optional<Box<2>> region = {};
    std::vector<std::string> notes = {}; ///< Such as that fewer points fit, and why.
};

/// Throws SettingError, or Cancelled.
SampleResult run_sample(const SampleRequest& request, const Watch& watch = {});

/// Throws what `run_sample` would for a wrong setting. It does not look inside a mesh or a cloud,
/// so a front end can ask with an empty one before it reads a large file.
void check_sample(const SampleRequest& request);

/// What to tell someone whose request turns out to be slow, or "" if there is no faster way.
std::string faster_way(const SampleRequest& request);

/// The settings that people type, which store into `request`: for a region or a mesh,
std::vector<Setting> sample_settings(SampleRequest& request);
/// and for a cloud.
std::vector<Setting> thin_settings(SampleRequest& request);

} // namespace bluebench
