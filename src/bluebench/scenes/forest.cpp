#include "bluebench/scenes/forest.hpp"

#include "bluebench/sampling/random.hpp"
#include "bluebench/scenes/scene_job.hpp"

#include <fmt/ranges.h>

#include <numeric>

namespace bluebench::scenes {
namespace {

constexpr double plot_side = 100;
constexpr std::array<const char*, 3> plot_names = {"Random", "Blue noise", "Two classes, 1:4"};

/// A tree whose crown is about one unit across.
using Model = std::vector<Instance>;

std::array<Model, 2> simple_trees() {
    const Colour trunk{104, 74, 52};
    return {Model{{Shape::cylinder, trunk, {0, 0, 0.15}, {0.16, 0.16, 0.3}},
                  {Shape::cone, {34, 108, 72}, {0, 0, 0.8}, {1, 1, 1}},
                  {Shape::cone, {48, 132, 82}, {0, 0, 1.2}, {0.76, 0.76, 0.9}},
                  {Shape::cone, {66, 152, 92}, {0, 0, 1.6}, {0.5, 0.5, 0.8}}},
            Model{{Shape::cylinder, trunk, {0, 0, 0.4}, {0.16, 0.16, 0.8}},
                  {Shape::sphere, {232, 150, 52}, {0, 0, 1.15}, {1, 1, 0.9}}}};
}

std::array<Model, 2> plant_trees(Model green) {
    double reach = 1;
    for (const Instance& part : green) {
        reach = std::max(reach, glm::length(part.position));
    }
    for (Instance& part : green) {
        part.position *= 2.1 / reach;
        part.size *= Vector(2.5, 2.5, 1) * 2.1 / reach; // stouter, to be seen from afar
    }
    Model autumn = green;
    for (Instance& part : autumn) {
        part.colour = blend(part.colour, {240, 130, 40}, 0.7);
    }
    return {green, autumn};
}

/// On the unit square. Every prefix is a plot of its own.
std::vector<Sample> forest_samples(std::size_t column, std::uint32_t count,
                                   const SceneOptions& options) {
    std::vector<Sample> samples(count);
    if (column == 0) {
        Random random = Random(options.seed).fork(0);
        for (Sample& sample : samples) {
            sample.position = {random.uniform(), random.uniform()};
        }
        return samples;
    }
    SamplerSettings settings;
    settings.seed = options.seed;
    settings.method = Method::sieve; // a scene shows its index at work
    settings.weights = column == 1 ? std::vector{1U} : std::vector{1U, 4U};
    settings.accelerator = options.accelerator;
    const auto stream = options.index->stream(settings);
    std::ranges::generate(samples, [&] { return stream->next(); });
    return samples;
}

std::string caption_of(std::span<const Sample> samples, const SceneOptions& options) {
    if (samples.size() < 2) {
        return "1 tree";
    }
    std::vector<Point<2>> places(samples.size());
    std::ranges::transform(samples, places.begin(), &Sample::position);
    const auto index = options.index->index<2>();
    Answers<Neighbour> nearest;
    index->assign(places);
    index->nearest(places, 2, nearest);
    double least = unbounded;
    for (std::size_t tree = 0; tree < places.size(); ++tree) {
        least = std::min(least, nearest[tree].back().distance());
    }
    return fmt::format("{} trees, closest pair {:.1f} m", places.size(), least * plot_side);
}

void add_tree(Scene& scene, const char* name, const Model& model, const Vector& place, double width,
              Random random) {
    const Rotation yaw = turn_about_z(random.uniform(0, glm::two_pi<double>()));
    const double scale = width * random.uniform(0.9, 1.1);
    for (const Instance& part : model) {
        scene.add(name, {part.shape, part.colour, place + yaw * part.position * scale,
                         part.size * scale, yaw * part.turn});
    }
}

} // namespace

Frames make_forest(const ForestSettings& settings, const SceneOptions& options) {
    const auto& counts = settings.counts;
    SceneOptions still = options;
    still.frames = 1;
    still.sketch_of = 0;
    const Scene plant = settings.uses_plants ? grow_plant(settings.plant, still) : Scene();
    const auto models = settings.uses_plants ? plant_trees(plant.instances) : simple_trees();
    const double trees = 3 * std::accumulate(counts.begin(), counts.end(), 0.0);
    require_room(trees * static_cast<double>(models[0].size()) + 3 * max_forest_rows, options,
                 settings.uses_plants ? "`counts` and `steps`" : "`counts`");

    Frames frames(options.frames);
    frames.front().notes = plant.notes;
    for (std::size_t column = 0; column < plot_names.size(); ++column) {
        const auto samples = forest_samples(column, *std::ranges::max_element(counts), options);
        const std::array<double, 2> crowns = {column == 2 ? 0.75 : 0.55, 0.42};
        for (std::size_t cell = 0; cell < options.frames * counts.size(); ++cell) {
            const std::size_t frame = cell / counts.size();
            report_progress(options.watch, "building",
                            (column + 1.0 * frame / options.frames) / plot_names.size());
            const std::size_t row = cell % counts.size();
            const auto planted =
                std::span(samples).first((counts[row] * (frame + 1) - 1) / options.frames + 1);
            const double spacing = plot_side / std::sqrt(std::max(counts[row], 30U));
            const Vector corner = Vector(column, row, 0) * Vector(120, -136, 0);
            Scene& scene = frames[frame];
            scene.elevation = 52;
            scene.add_box(corner - Vector(6, 6, 3),
                          corner + Vector(plot_side + 6, plot_side + 6, 0), {200, 214, 160},
                          "Plots");
            for (std::size_t tree = 0; tree < planted.size(); ++tree) {
                const auto& [position, site, kind] = planted[tree];
                add_tree(scene, kind == 0 ? "Green trees" : "Autumn trees", models.at(kind),
                         corner + plot_side * Vector(position[0], position[1], 0),
                         spacing * crowns.at(kind),
                         Random(options.seed).fork(1).fork(static_cast<std::int64_t>(tree)));
            }
            scene.labels.push_back({caption_of(planted, options), corner + Vector(50, -7, -4)});
            if (row == 0) {
                const Vector over_the_trees(50, 117 + spacing, 0);
                scene.labels.push_back({plot_names.at(column), corner + over_the_trees});
            }
        }
    }
    return frames;
}

namespace {

SceneSettings describe_forest(ForestSettings& forest) {
    const auto store_counts = [&](const SettingValue& given) {
        if (given.numbers.size() > max_forest_rows) {
            throw InputError(fmt::format("the limit is {} rows", max_forest_rows));
        }
        forest.counts.assign(given.numbers.begin(), given.numbers.end());
    };
    SceneSettings settings = {
        {.name = "counts",
         .type = Setting::Type::whole,
         .help = "Trees on each plot, row by row",
         .store = store_counts,
         .form = "N,N...",
         .usual = fmt::format("{}", fmt::join(forest.counts, ",")),
         .lowest = 1,
         .highest = max_trees,
         .length = Setting::any_length},
        switch_setting("plants", forest.uses_plants, "Grow the trees from an L-system"),
    };
    for (Setting& of_plant : describe_plant(forest.plant)) {
        of_plant.needs = "plants";
        settings.push_back(std::move(of_plant));
    }
    return settings;
}

const bool forest_added = add_scene(
    {.name = "forest", .summary = "Random, blue-noise and two-class trees", .position = 1},
    describe_forest, make_forest);

} // namespace
} // namespace bluebench::scenes
