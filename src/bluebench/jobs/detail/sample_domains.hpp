#pragma once

// The sample job on each kind of domain. The request has passed `check_sample`.

#include "bluebench/jobs/detail/sample_goal.hpp"

namespace bluebench::detail {

SampleResult sample_domain(const Box<2>& region, const SampleRequest& request, const Watch& watch);
SampleResult sample_domain(const Box<3>& box, const SampleRequest& request, const Watch& watch);
SampleResult sample_domain(const Mesh& mesh, const SampleRequest& request, const Watch& watch);
SampleResult sample_domain(const PointCloud& cloud, const SampleRequest& request,
                           const Watch& watch);

/// The plane with start points or a least distance. Gives those of `start` first, on the lattice,
/// and sets `cause` as `note_early_end` takes it.
std::vector<Sample> carry_on(const SampleRequest& request, const Start& start, const char*& cause,
                             const Watch& watch);

} // namespace bluebench::detail
