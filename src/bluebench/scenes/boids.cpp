#include "bluebench/scenes/boids.hpp"

namespace bluebench::scenes {
namespace {

template <std::size_t D> Scene draw_world(const Flock<D>& flock) {
    const double side = flock.space().region.side(0);
    Scene scene;
    scene.background = {22, 26, 38};
    scene.azimuth = D == 2 ? 0 : 30;
    scene.elevation = D == 2 ? 62 : 22;
    scene.add_box({-0.5, -0.5, -side / 60}, {side + 0.5, side + 0.5, 0}, {44, 52, 74}, "Ground");
    // The edges of a solid world give the eye depth.
    for (int edge = 0; edge < 12 && D == 3; ++edge) {
        Vector from(0);
        from[(edge + 1) % 3] = edge / 3 % 2 == 0 ? 0 : side;
        from[(edge + 2) % 3] = edge < 6 ? 0 : side;
        Vector to = from;
        to[edge % 3] = side;
        scene.add_rod(Shape::cylinder, from, to, side / 300, {90, 100, 130}, "Edges");
    }
    return scene;
}

template <std::size_t D> Frames fly(const BoidsSettings& settings, const SceneOptions& options) {
    Flock<D> flock(settings.flock, options.seed);
    if (options.sketch_of > 0) {
        return {draw_world(flock)}; // boids can make a picture taller, but never wider
    }
    const auto index = options.index->index<D>(flock.space());
    Frames frames;
    for (int step = 0; frames.size() < options.frames; ++step) {
        if (step > 0) {
            flock.step(*index);
        }
        if (step >= settings.steps) {
            frames.push_back(draw_flock(flock));
        }
        report_progress(options.watch, "flying",
                        (step + 1) / static_cast<double>(settings.steps + options.frames));
    }
    return frames;
}

} // namespace

template <std::size_t D> Scene draw_flock(const Flock<D>& flock) {
    Scene scene = draw_world(flock);
    for (std::size_t boid = 0; boid < flock.positions().size(); ++boid) {
        Vector place(0, 0, 0.25);
        Vector heading(0);
        for (int axis = 0; axis < static_cast<int>(D); ++axis) {
            place[axis] = flock.positions()[boid][axis];
            heading[axis] = flock.velocities()[boid][axis];
        }
        heading = 0.3 * glm::normalize(heading);
        // Few colours, because each is a material in glTF and in Unreal.
        const double hue = std::round(std::atan2(heading.y, heading.x) / glm::pi<double>() * 18);
        scene.add_rod(Shape::cone, place - heading, place + heading, 0.2,
                      from_hsv(hue / 36, 0.62, 1), "Boids");
    }
    return scene;
}

template Scene draw_flock(const Flock<2>&);
template Scene draw_flock(const Flock<3>&);

Frames make_boids(const BoidsSettings& settings, const SceneOptions& options) {
    require_room(settings.flock.count + 13, options, "`count`");
    return settings.dimensions == 2 ? fly<2>(settings, options) : fly<3>(settings, options);
}

SceneSettings describe_boids(BoidsSettings& settings) {
    FlockSettings& flock = settings.flock;
    return {
        whole_setting("count", flock.count, 1, max_boids, "How many boids"),
        whole_setting("dimensions", settings.dimensions, 2, 3, "2 or 3"),
        whole_setting("steps", settings.steps, 0, 100000, "Flown before the first frame"),
        real_setting("crowding", flock.crowding, 0.1, 100, "Others in sight, if evenly spread"),
        real_setting("separation", flock.separation, 0, 100, "The urge to keep apart"),
        real_setting("alignment", flock.alignment, 0, 100, "The urge to head the same way"),
        real_setting("cohesion", flock.cohesion, 0, 100, "The urge to close up"),
        choice_setting("noise", flock.noise, {"perlin", "worley", "simplex", "swirl"},
                       "Sets spawn density and first heading"),
        real_setting("frequency", flock.frequency, 0, 1000, "Noise features across the world"),
        whole_setting("octaves", flock.octaves, 1, 12, "Layers of ever finer noise"),
        real_setting("flow", flock.flow, 0, 100, "How hard the noise blows as a wind"),
    };
}

namespace {

const bool boids_added = add_scene({.name = "boids",
                                    .summary = "A flock in two or three dimensions",
                                    .position = 3,
                                    .sketch_slack = 1},
                                   describe_boids, make_boids);

} // namespace
} // namespace bluebench::scenes
