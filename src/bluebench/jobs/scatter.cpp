#include "bluebench/jobs/scatter.hpp"

#include "bluebench/catalog/catalog.hpp"
#include "bluebench/catalog/sampled_index.hpp"
#include "bluebench/messages/cancel.hpp"
#include "bluebench/messages/refuse.hpp"
#include "bluebench/placement/scatter.hpp"

#include <map>

namespace bluebench {
namespace {

/// The catalog's, so that a mesh's stream is compiled once for this job and for `sample`.
Index<AnyIndex<3>> mesh_index(const detail::IndexPlan& plan) {
    const IndexKind& tree = find_index("kdtree"); // which the playground has only in the plane
    const IndexKind& kind = plan.prefers_tree && tree.make_3d ? tree : winning_index();
    return Index<AnyIndex<3>>(kind.index(plan.space, plan.settings));
}

ScatterResult result_of(const Landscape& landscape, Scattered scattered, std::uint32_t limit) {
    if (scattered.expected > limit) {
        throw SettingError(concat("these amounts need about ",
                                  std::llround(std::min(scattered.expected, 1e18)),
                                  " instances, and the limit is ", limit,
                                  "; lower them, or dress a window or tiles of a map"));
    }
    if (const Refusal refusal = scattered.refusal) {
        throw SettingError(verbatim(place_of(refusal, landscape)) + '`' + refusal.setting +
                           "`: " + verbatim(refusal.reason));
    }
    if (scattered.cancelled) {
        throw Cancelled();
    }
    std::vector<std::string> notes = notes_on(landscape, scattered);
    std::ranges::transform(notes, notes.begin(), [](auto& note) { return verbatim(note); });
    return {std::move(scattered), notes};
}

/// Where the window may hold instances.
Box<2> part_in_window(const Landscape& landscape, const Box<2>& window) {
    Box<2> ground = landscape.ground.bounds();
    if (!landscape.ground.mesh.faces.empty()) {
        // It has instances on its far sides too, and they sink sideways.
        double sink = 0;
        for (const ScatterClass& kind : landscape.classes) {
            sink = std::max(sink, std::fabs(kind.sink) * kind.scale.high);
        }
        ground = detail::scattering::widened(ground, sink);
        ground.include({std::nextafter(ground.high[0], max_coordinate),
                        std::nextafter(ground.high[1], max_coordinate)});
    }
    return detail::scattering::overlap(ground, window);
}

/// A survey's coordinates are easily missed by far, so this says where the ground is.
std::string off_the_ground(const Landscape& landscape) {
    const Box<2> ground = landscape.ground.bounds();
    return concat("holds none of the ground, which runs from ", join_text(ground.low, ","), " to ",
                  join_text(ground.high, ","));
}

/// Dresses as many tiles at once as the limit allows, since a count takes a pass over them all.
struct Tiler {
    const Landscape& landscape;
    double side;
    const TakeTile& take;
    const Watch& watch;
    ScatterOptions options;
    Scattered total = {};

    /// By the products that bound a window, which a quotient could round across.
    std::int64_t tile_at(double place) const {
        const double tile = std::floor(place / side);
        return std::llround(tile - (place < tile * side) + (place >= (tile + 1) * side));
    }

    /// With both ends.
    void dress(TileId low, TileId high) {
        ScatterOptions part = options;
        for (const std::size_t axis : {0, 1}) {
            part.window.low[axis] = std::max(part.window.low[axis], low[axis] * side);
            part.window.high[axis] = std::min(part.window.high[axis], (high[axis] + 1) * side);
        }
        Scattered scattered = scatter(landscape, watch, part, mesh_index);
        if (scattered.refusal && low != high) {
            const std::size_t axis = high[1] - low[1] > high[0] - low[0] ? 1 : 0;
            TileId before = high;
            TileId after = low;
            before[axis] = low[axis] + (high[axis] - low[axis]) / 2;
            after[axis] = before[axis] + 1;
            dress(low, before);
            dress(after, high);
            return;
        }
        scattered = result_of(landscape, std::move(scattered), options.limit).scattered;
        std::map<TileId, std::vector<ScatterInstance>> tiles;
        for (const ScatterInstance& one : scattered.instances) {
            tiles[{tile_at(one.position[0]), tile_at(one.position[1])}].push_back(one);
        }
        for (TileId id = low; id[1] <= high[1]; ++id[1]) {
            for (id[0] = low[0]; id[0] <= high[0]; ++id[0]) {
                take(id, tiles[id]);
            }
        }
        for (std::size_t class_id = 0; class_id < total.tallies.size(); ++class_id) {
            scattered.tallies[class_id].placed += total.tallies[class_id].placed;
            scattered.tallies[class_id].unhindered += total.tallies[class_id].unhindered;
        }
        total.tallies = scattered.tallies;
    }
};

} // namespace

ScatterResult run_scatter(const Landscape& landscape, const Watch& watch,
                          const ScatterOptions& options) {
    ScatterResult result =
        result_of(landscape, scatter(landscape, watch, options, mesh_index), options.limit);
    if (result.scattered.instances.empty() &&
        detail::scattering::is_empty(part_in_window(landscape, options.window))) {
        result.notes.push_back("the window " + off_the_ground(landscape));
    }
    return result;
}

ScatterResult run_scatter_tiles(const Landscape& landscape, double side, const TakeTile& take,
                                const Watch& watch, const ScatterOptions& options) {
    result_of(landscape, {{}, {}, false, landscape_refusal(landscape)}, options.limit);
    const Box<2> box = part_in_window(landscape, options.window);
    refuse_if(detail::scattering::is_empty(box), "window", "it " + off_the_ground(landscape));
    refuse_if(!(side >= 1e-3 && side <= 1e12), "tiles", "a side must be from 0.001 to 1e12");
    Tiler tiler{landscape, side, take, watch, options};
    const auto last = [&](double end) {
        return tiler.tile_at(std::nextafter(end, -max_coordinate));
    };
    const TileId low = {tiler.tile_at(box.low[0]), tiler.tile_at(box.low[1])};
    const TileId high = {last(box.high[0]), last(box.high[1])};
    refuse_if((high[0] - low[0] + 1.0) * (high[1] - low[1] + 1.0) > max_tiles, "tiles",
              concat("there would be over ", max_tiles, "; make them larger, or give a `window`"));
    tiler.dress(low, high);
    return result_of(landscape, tiler.total, options.limit);
}

} // namespace bluebench
