#pragma once

// What `Index` asks of a structure (docs/internals/extending.md has an example). It must have:
//
//     dimensions, name()            2 or 3, and a lower-case name
//     Structure(region, settings)   the region is a hint: points may lie outside it
//     insert(entry), remove(entry)  `remove` says whether that id was at that point
//     search(probe)                 the one traversal, which serves every query
//     bytes()                       the memory that it holds
//
// What it may have besides is found by `StructureTraits`, below.

#include "bluebench/indexes/point_view.hpp"
#include "bluebench/indexes/settings.hpp"

#include <vector>

namespace bluebench {
namespace detail {

template <class S> using DeclaredScalar = typename S::Scalar;
template <class S> using DeclaresBlocks = std::integral_constant<bool, S::offers_blocks>;
template <class S> using DeclaredOwner = typename S::OwnsKdStore;
template <class S> using DeclaredTraits = decltype(S::traits());
template <class S>
using LoadsEntries = decltype(std::declval<S&>().load(std::vector<Entry<S::dimensions>>()));
template <class S>
using LoadsView =
    decltype(std::declval<S&>().load(std::declval<PointView<S::dimensions>>(), std::vector<Id>()));

template <class S> IndexTraits declared_traits(std::true_type /*has_them*/) { return S::traits(); }
template <class S> IndexTraits declared_traits(std::false_type /*has_them*/) { return {}; }

} // namespace detail

template <class Structure> struct StructureTraits {
    /// `Scalar`: the type to which it rounds its points.
    using Scalar = detail::DetectedOr<double, detail::DeclaredScalar, Structure>;
    /// `offers_blocks`: its search offers blocks of eight points and never a lone entry. It then
    /// also has `spots()`, which counts coincident points once.
    using OffersBlocks = detail::DetectedOr<std::false_type, detail::DeclaresBlocks, Structure>;
    /// `load(entries)`: a bulk load into an empty structure.
    using LoadsEntries = detail::IsDetected<detail::LoadsEntries, Structure>;
    /// `load(view, ids)`: the same, straight from the caller's array.
    using LoadsView = detail::IsDetected<detail::LoadsView, Structure>;
    /// The k-d tree has faster ways to change, list and count than its traversal. A structure that
    /// is derived from it does not, so that its own members are called.
    using IsKdTree =
        typename std::is_same<detail::DetectedOr<void, detail::DeclaredOwner, Structure>,
                              Structure>::type;

    /// `traits()`: the settings that it reads, and a guess at its speed.
    static IndexTraits tuning() {
        return detail::declared_traits<Structure>(
            detail::IsDetected<detail::DeclaredTraits, Structure>{});
    }
};

} // namespace bluebench
