// A flock after some number of steps, and its noise field.

#include "jobs.hpp"

#include "bluebench/scenes/boids.hpp"

#include <glm/gtc/noise.hpp>

#include <bit>
#include <chrono>

namespace bluebench::web {
namespace {

using scenes::Vector;

/// Playing asks for one step more each time, so the last flock is kept to fly on from.
template <std::size_t D> struct Flight {
    Json spawned_from;
    scenes::Flock<D> flock;
    std::unique_ptr<AnyIndex<D>> index = winning_index().index<D>(flock.space());
    int steps = 0;
};

template <std::size_t D>
const scenes::Flock<D>& flown(const scenes::BoidsSettings& settings, const Json& request,
                              const Watch& watch) {
    static std::optional<Flight<D>> flight;
    Json spawn = request.at("settings");
    spawn.erase("steps");
    if (!flight || flight->spawned_from != spawn || flight->steps > settings.steps) {
        flight = Flight<D>{spawn, {settings.flock, seed_of(request)}};
    }
    for (; flight->steps < settings.steps; ++flight->steps) {
        report_progress(watch, "flying", 1.0 * flight->steps / settings.steps);
        flight->flock.step(*flight->index);
    }
    return flight->flock;
}

/// Calls `take` with the flock, in two or three dimensions.
template <class Take> Json with_flock(const Json& request, const Watch& watch, Take take) {
    scenes::BoidsSettings settings;
    store_settings(scene_request("boids", request).settings, scenes::describe_boids(settings));
    return settings.dimensions == 2 ? take(flown<2>(settings, request, watch))
                                    : take(flown<3>(settings, request, watch));
}

/// glm picks one of 289 gradients at a lattice point, by rounding that a GPU's floats would not
/// follow. So the shader is given them, measured along the axis that enters glm's hash last.
std::vector<float> gradients_of(scenes::NoiseKind kind) {
    const bool is_simplex = kind == scenes::NoiseKind::simplex;
    const auto noise = [&](const Vector& at) {
        return is_simplex ? glm::simplex(at) : glm::perlin(at);
    };
    std::vector<float> gradients;
    for (int along = 0; along < 289; ++along) {
        const Vector corner = is_simplex ? Vector(along, 0, 0) - along / 6.0 : Vector(0, 0, along);
        for (int axis = 0; axis < 3; ++axis) {
            Vector step = Vector(0, 1, 2) * 1e-8; // off the simplices' faces, where glm ties
            step[axis] += 1e-4;
            gradients.push_back(
                static_cast<float>((noise(corner + step) - noise(corner - step)) / 2e-4));
        }
    }
    return gradients;
}

/// What the shader needs, and with `pixels` the CPU's own picture of the field. That is of the
/// floor, or of a solid world's slices from the bottom up, in rows of `tiles`.
Json field_of(const scenes::Noise& noise, double side, int pixels, int tiles) {
    std::vector<float> shifts;
    for (const Vector& shift : noise.shifts()) {
        shifts.insert(shifts.end(), {float(shift.x), float(shift.y), float(shift.z)});
    }
    std::vector<std::uint8_t> levels;
    for (int row = 0; row < pixels; ++row) {
        for (int column = 0; column < pixels; ++column) {
            const int across = pixels / tiles;
            const int slice = row / across * tiles + column / across;
            const double height = tiles == 1 ? 0 : slice + 0.5;
            const Vector place =
                Vector(column % across + 0.5, row % across + 0.5, height) * (side / across);
            levels.push_back(static_cast<std::uint8_t>(std::lround(255 * noise.at(place))));
        }
    }
    return {{"side", side},
            {"kind", static_cast<int>(noise.kind())},
            {"frequency", noise.frequency()},
            {"key", std::bit_cast<std::array<std::uint32_t, 2>>(noise.random())},
            {"shifts", shifts},
            {"gradients", typed_array("Float32", gradients_of(noise.kind()))},
            {"levels", typed_array("Uint8", levels)}};
}

Json boids_job(const Json& request, const Watch& watch) {
    return with_flock(request, watch, [&](const auto& flock) {
        Json result = {{"scene", packed(scenes::draw_flock(flock))}};
        if (request.contains("field")) {
            result["field"] = field_of(flock.noise(), flock.space().region.side(0),
                                       request["field"].at("pixels"), request["field"].at("tiles"));
        }
        return result;
    });
}

/// The seconds that the steps take, without the spawn.
Json time_flight_job(const Json& request, const Watch& watch) {
    Json spawn = request;
    spawn["settings"]["steps"] = "0";
    const auto nothing = [](const auto& /*flock*/) { return Json(); };
    with_flock(spawn, watch, nothing);
    const auto start = std::chrono::steady_clock::now();
    with_flock(request, watch, nothing);
    return {{"seconds",
             std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()}};
}

const bool boids_jobs_added = add_job("boids", boids_job) && add_job("timeFlight", time_flight_job);

} // namespace
} // namespace bluebench::web
