#include "bluebench/scenes/terrain.hpp"

#include "bluebench/messages/values.hpp"
#include "bluebench/scenes/noise.hpp"
#include "bluebench/scenes/scene_job.hpp"

#include <fmt/format.h>

namespace bluebench::scenes {
namespace {

constexpr double brick_height = 0.8;

/// Joins one choice from each list.
std::string invent(Random& random, const std::vector<std::vector<const char*>>& lists) {
    std::string text;
    for (const auto& choices : lists) {
        text += choices[random.below(static_cast<std::uint32_t>(choices.size()))];
    }
    return text;
}

std::string invent_name(Random& random) {
    return invent(random, {{"B", "Dr", "F", "Gl", "K", "M", "Qu", "S", "Th", "V", "Z"},
                           {"a", "e", "i", "o"},
                           {"l", "mb", "n", "r", "sk", "v", "x"},
                           {"a", "ell", "ia", "in", "o", "oth", "une"}});
}

class Island {
public:
    Island(const TerrainSettings& settings, std::int32_t seed)
        : heights_(NoiseKind::perlin, 1.0 / 30, 2, Random(seed).fork(0)),
          crags_(NoiseKind::perlin, 1.0 / 5, 2, Random(seed).fork(1)),
          shapes_(Random(seed).fork(2)) {
        Random random = Random(seed).fork(3);
        const double hue = random.uniform();
        const double way = random.below(2) == 0 ? 1 : -1;
        const double shift = way * random.uniform(0.2, 0.35);
        const auto ends = settings.gradient.value_or(
            std::array{from_hsv(hue, 0.75, 0.62), from_hsv(hue + shift, 0.38, 0.98)});
        tree_ = settings.tree_colour.value_or(
            from_hsv(hue - shift + random.uniform(-0.05, 0.05), 0.65, 0.85));
        flower_ = settings.flower_colour.value_or(
            from_hsv(hue + 0.5 + random.uniform(-0.08, 0.08), 0.7, 1));
        backdrop_.background = settings.background.value_or(from_hsv(random.uniform(), 0.14, 0.96));
        backdrop_.title =
            invent(random, {{"The "},
                            {"Drifting ", "Quiet ", "Last ", "Hidden ", "Painted ", "Windward ",
                             "Sleeping ", "Little "},
                            {"Isle", "Garden", "Terraces", "Orchard", "Hills", "Reach"},
                            {" of "}});
        backdrop_.title += invent_name(random);
        const std::string first_name = invent_name(random);
        backdrop_.byline = fmt::format("by {} {}", first_name, invent_name(random));
        backdrop_.azimuth = 35;
        backdrop_.elevation = 30;
        for (int level = 0; level < terrain_levels; ++level) {
            levels_.at(level) = settings.random_levels
                                    ? from_hsv(random.uniform(), 0.55, 0.9)
                                    : blend(ends[0], ends[1], level / (terrain_levels - 1.0));
        }
    }

    Scene view(const glm::ivec2& centre, double radius, Flora& flora) const {
        Scene scene = backdrop_;
        const auto reach = static_cast<int>(radius);
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                if (x * x + y * y <= radius * radius) {
                    add_keel(scene, centre, {x, y}, radius);
                    add_column(scene, centre + glm::ivec2(x, y));
                }
            }
        }
        for (const Growth& growth : flora.look({1.0 * centre.x, 1.0 * centre.y}, radius)) {
            add_growth(scene, growth);
        }
        return scene;
    }

private:
    int level_at(const glm::ivec2& stud) const {
        return static_cast<int>(std::lround(heights_.at(Vector(stud, 0)) * (terrain_levels - 1)));
    }

    /// Hollow: a column rises only until its neighbours hide it.
    void add_keel(Scene& scene, const glm::ivec2& centre, const glm::ivec2& offset,
                  double radius) const {
        const auto depth_at = [&](int east, int north) {
            const glm::ivec2 way = offset + glm::ivec2(east, north);
            const double inland = radius - glm::length(glm::dvec2(way));
            const double crag = crags_.at(Vector(centre + way, 0));
            return inland < 0 ? 0 : std::ceil(1 + 2 * crag + inland * (0.9 + 0.7 * crag));
        };
        const double bottom = depth_at(0, 0);
        const double top = std::min(
            {bottom - 1, depth_at(1, 0), depth_at(-1, 0), depth_at(0, 1), depth_at(0, -1)});
        scene.add("Keel", {Shape::cube, blend(levels_[0], {176, 156, 144}, 0.75),
                           Vector(centre + offset, -brick_height * (top + bottom) / 2),
                           Vector(1, 1, brick_height * (bottom - top))});
    }

    void add_column(Scene& scene, const glm::ivec2& stud) const {
        const int top = level_at(stud);
        for (int level = 0; level <= top; ++level) {
            scene.add("Bricks",
                      {Shape::cube, levels_.at(level), Vector(stud, (level + 0.5) * brick_height),
                       Vector(0.97, 0.97, brick_height)});
        }
        scene.add("Studs", {Shape::cylinder, levels_.at(top),
                            Vector(stud, (top + 1) * brick_height + 0.09), Vector(0.6, 0.6, 0.18)});
    }

    void add_growth(Scene& scene, const Growth& growth) const {
        const glm::ivec2 stud(growth.stud[0], growth.stud[1]);
        double height = (level_at(stud) + 1) * brick_height;
        const auto stack = [&](Shape shape, double width, double tall, Colour colour) {
            scene.add(growth.is_tree ? "Trees" : "Flowers",
                      {shape, colour, Vector(stud, height + tall / 2), Vector(width, width, tall)});
            height += tall;
        };
        if (growth.is_tree) {
            stack(Shape::cylinder, 0.8, 1.2 + 0.5 * shapes_.fork(stud.x).fork(stud.y).below(3),
                  {112, 78, 54});
            for (const double width : {3.2, 2.4, 1.6, 0.8}) {
                stack(Shape::cylinder, width, brick_height, tree_);
            }
        } else {
            stack(Shape::cylinder, 0.2, 0.9, {60, 140, 70});
            stack(Shape::cylinder, 0.9, 0.2, flower_);
            stack(Shape::cylinder, 0.35, 0.15, {255, 250, 230});
        }
    }

    Noise heights_;
    Noise crags_;
    Random shapes_;
    std::array<Colour, terrain_levels> levels_{};
    Colour tree_{};
    Colour flower_{};
    Scene backdrop_;
};

} // namespace

Frames make_terrain(const TerrainSettings& settings, const SceneOptions& options) {
    const double radius = settings.size / 2.0;
    require_room(glm::pi<double>() * radius * radius * (terrain_levels + 3), options, "`size`");
    const Island island(settings, options.seed);
    const auto index = options.index->index<2>();
    Flora flora(options, *index, settings.flora);
    Frames frames;
    for (std::size_t frame = 0; frame < options.frames; ++frame) {
        report_progress(options.watch, "building", 1.0 * frame / options.frames);
        const auto pan = static_cast<int>(std::min(frame, options.frames - frame));
        frames.push_back(island.view({settings.at[0] + pan, settings.at[1]}, radius, flora));
        for (Instance& instance : frames.back().instances) {
            instance.position.x -= pan;
        }
    }
    return frames;
}

namespace {

void store_colours(const std::string& text, TerrainSettings& settings) {
    settings.random_levels = lower_case(text) == "random";
    if (settings.random_levels || lower_case(text) == "gradient") {
        return;
    }
    const std::vector<std::string> ends = split(text, ',');
    if (ends.size() != 2) {
        throw InputError(fmt::format("'{}' is not gradient, random or two colours", text));
    }
    settings.gradient = {parse_colour(ends[0]), parse_colour(ends[1])};
}

Setting colour_setting(std::string name, std::optional<Colour>& colour, std::string help) {
    const auto store = [&colour](const SettingValue& given) {
        colour =
            lower_case(given.text) == "seeded" ? std::optional<Colour>() : parse_colour(given.text);
    };
    return {std::move(name), Setting::Type::text, std::move(help),
            store,           "seeded|RRGGBB",     "seeded"};
}

SceneSettings describe_terrain(TerrainSettings& settings) {
    return {
        whole_setting("size", settings.size, 1, max_terrain_size, "Studs across the window"),
        {.name = "at",
         .type = Setting::Type::whole,
         .help = "The window's centre in the world, in studs",
         .store =
             [&](const SettingValue& given) {
                 std::ranges::copy(given.numbers, settings.at.begin());
             },
         .form = "X,Y",
         .usual = "0,0",
         .lowest = -max_terrain_offset,
         .highest = max_terrain_offset,
         .length = 2,
         .parts = "x,y"},
        {.name = "colours",
         .type = Setting::Type::text,
         .help = "Of the levels",
         .store = [&](const SettingValue& given) { store_colours(given.text, settings); },
         .form = "gradient|random|RRGGBB,RRGGBB",
         .usual = "gradient",
         .other_name = "colors"},
        whole_setting("objects", settings.flora.objects, 0, 300,
                      "Trees and flowers in 32 x 32 studs"),
        whole_setting("flowers", settings.flora.flowers, 0, 50, "For each tree"),
        colour_setting("tree-colour", settings.tree_colour, "Of the crowns"),
        colour_setting("flower-colour", settings.flower_colour, "Of the petals"),
        colour_setting("background", settings.background, "Behind the island"),
    };
}

const bool terrain_added = add_scene(
    {.name = "terrain", .summary = "A floating window on an endless brick world", .position = 4},
    describe_terrain, make_terrain);

} // namespace
} // namespace bluebench::scenes
