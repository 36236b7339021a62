#pragma once

// Where points lie, for the jobs that place them and measure them.

#include "bluebench/analysis/point_cloud.hpp"
#include "bluebench/messages/settings.hpp"
#include "bluebench/sampling/mesh.hpp"

#include <optional>
#include <variant>

namespace bluebench {

/// A rectangle of the plane, a box, the surface of a mesh, or the points of a cloud. Messages call
/// them `region`, `mesh` and `cloud`.
using Domain = std::variant<Box<2>, Box<3>, Mesh, PointCloud>;

/// Whether x, y and z wrap around. If it is not given, all do.
using Wrap = std::optional<std::array<bool, 3>>;

template <std::size_t D> Space<D> space_of(const Box<D>& region, const Wrap& wrap) {
    Space<D> space{region, {}};
    std::copy_n(wrap.value_or(std::array{true, true, true}).begin(), D, space.wraps.begin());
    return space;
}

/// A rectangle from four numbers, or a box from six. Throws InputError.
Domain region_between(const std::vector<double>& corners);

/// Throws SettingError if the domain has no such edges.
void check_wrap(const Domain& domain, const Wrap& wrap);

/// `region` and `wrap`. A mesh or a cloud is no setting: a front end reads it, and moves it in.
std::vector<Setting> domain_settings(Domain& domain, Wrap& wrap);

} // namespace bluebench
