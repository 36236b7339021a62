// The catalog, kept small for the download: only the winner serves in three dimensions.

#include "structures.hpp"

#include "bluebench/catalog/listed_index.hpp"
#include "bluebench/indexes/winner.hpp"
#include "listed_structures.hpp"

namespace bluebench::web {
namespace {

/// A structure that notes each point that it offers to a query.
template <class Structure> struct Watched : Structure {
    using Structure::Structure;

    template <class Probe> struct Tap : Probe {
        std::vector<Id>& measured;

        template <class Block, class... Rest> void offer(const Block& block, const Rest&... rest) {
            measured.insert(measured.end(), block.ids, block.ids + block.count);
            Probe::offer(block, rest...);
        }
    };

    template <class Probe> void search(Probe& probe) const {
        Tap<Probe> tap{probe, measured};
        Structure::search(tap);
        tap.flush();
    }

    mutable std::vector<Id> measured;
};

template <class Structure>
StepTrace trace_on(std::span<const Point<2>> points, std::span<const Point<2>> candidates,
                   const Point<2>& followed, int pixels) {
    Index<Watched<Structure>, Work> index(Space<2>::torus());
    for (Id id = 0; id < points.size(); ++id) {
        detail::must(index.insert(id, points[id]));
    }
    const Watched<Structure>& structure = index.structure();
    StepTrace trace;
    for (const Point<2>& candidate : candidates) {
        if (const Neighbour nearest = index.nearest(candidate); nearest.found()) {
            trace.nearest.push_back(nearest.id);
        }
        structure.measured.clear();
    }
    trace.work = index.work();
    index.nearest(followed);
    trace.measured = structure.measured;
    for (const Id id : trace.measured) {
        trace.visited.push_back(static_cast<std::uint32_t>(structure.cell_of(points[id])));
    }
    for (int row = 0; row < pixels; ++row) {
        for (int column = 0; column < pixels; ++column) {
            trace.cells.push_back(static_cast<std::uint32_t>(
                structure.cell_of({(column + 0.5) / pixels, (row + 0.5) / pixels})));
        }
    }
    return trace;
}

std::vector<decltype(&trace_on<Winner<2>>)> tracers;

template <class Structure> bool list_structure() {
    IndexKind kind{Structure::name(),
                   static_cast<int>(tracers.size()),
                   false,
                   detail::make_listed<Structure, NoWork>,
                   nullptr,
                   Structure::traits()};
    if constexpr (std::is_same_v<Structure, Winner<2>>) {
        kind.make_3d = detail::make_listed<Winner<3>, NoWork>;
    }
    tracers.push_back(trace_on<Structure>);
    return detail::add_index_kind(std::move(kind));
}

template <class... Structures> bool list_structures() {
    return (list_structure<Structures>() && ...);
}

const bool structures_listed = list_structures<BLUEBENCH_STRUCTURES>();

} // namespace

StepTrace trace_step(std::size_t position, std::span<const Point<2>> points,
                     std::span<const Point<2>> candidates, const Point<2>& followed, int pixels) {
    return tracers.at(position)(points, candidates, followed, pixels);
}

} // namespace bluebench::web
