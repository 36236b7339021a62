#include "bluebench/scenes/plant.hpp"

#include "bluebench/messages/errors.hpp"
#include "bluebench/sampling/random.hpp"

#include <fmt/ranges.h>

namespace bluebench::scenes {
namespace {

/// Two routes to one place round differently.
Point<3> snapped(const Vector& place) { return point_of(glm::round(place * 65536.0) / 65536.0); }

std::string word_of(const PlantSettings& settings, const SceneOptions& options) {
    std::string word = settings.grammar.expand(settings.steps);
    const std::size_t segments = std::ranges::count_if(word, draws);
    if (segments == 0) {
        throw SettingError(fmt::format(
            "`steps`: after {} steps there is no F or G, so nothing is drawn", settings.steps));
    }
    if (segments > max_segments) {
        throw SettingError(fmt::format("`steps`: these rules make {} segments, and the limit is {}",
                                       segments, max_segments));
    }
    require_room(2.0 * static_cast<double>(segments), options, "`steps`");
    return word;
}

double sunniest_angle(const std::string& word, TurtleSettings turtle, const SceneOptions& options) {
    const auto index = options.index->index<2>();
    double best = 0;
    double most = -1;
    for (int angle = 1; angle <= 90; ++angle) {
        turtle.angle = angle;
        if (const double light = light_caught(walk(word, turtle), *index); light > most) {
            most = light;
            best = angle;
        }
        report_progress(options.watch, "seeking light", angle / 90.0);
    }
    return best;
}

/// How many segments each bears, with itself.
std::vector<double> loads_of(const std::vector<Segment>& segments) {
    std::vector<double> carried(segments.size(), 1);
    for (std::size_t at = segments.size(); at-- > 0;) {
        if (segments[at].parent != no_segment) {
            carried[segments[at].parent] += carried[at];
        }
    }
    return carried;
}

/// Whether a segment goes straight on from the one before it, which bears nothing else.
bool prolongs(const std::vector<Segment>& segments, const std::vector<double>& carried,
              std::size_t at) {
    if (at == 0 || segments[at].parent != at - 1 || carried[at - 1] != carried[at] + 1) {
        return false;
    }
    const Segment& before = segments[at - 1];
    return glm::distance(segments[at].to, 2.0 * before.to - before.from) < 1e-6;
}

/// With `joins`, a straight run of branches is one.
Scene draw_plant(const std::vector<Segment>& segments, Stroke stroke, bool joins, Random random) {
    const std::vector<double> carried = loads_of(segments);
    const double heaviest = std::log(1 + *std::ranges::max_element(carried));
    Scene scene;
    for (std::size_t at = 0; at < segments.size(); ++at) {
        const auto& [from, to, parent] = segments[at];
        const double age = std::round(12 * std::log(carried[at]) / heaviest) / 12;
        const Colour bark = blend({112, 178, 72}, {84, 56, 38}, std::min(1.3 * age, 1.0));
        if (stroke != Stroke::branch) {
            const auto shape = static_cast<Shape>(static_cast<int>(stroke) - 1);
            scene.add_rod(shape, from, to, stroke == Stroke::cylinder ? 0.3 : 0.9, bark,
                          "Branches");
            continue;
        }
        const double width = 0.13 * std::pow(carried[at], 0.35);
        if (joins && prolongs(segments, carried, at)) {
            Instance& run = scene.instances.back();
            run.position += (to - from) / 2.0;
            run.size.z += 1;
        } else { // overlong, so that a bend shows no gap
            scene.add_rod(Shape::cylinder, from, to + (to - from) * (width / 4), width, bark,
                          "Branches");
        }
        if (carried[at] == 1) {
            const Colour leaf = blend({52, 140, 66}, {168, 208, 74}, random.below(6) / 5.0);
            scene.add_rod(Shape::sphere, glm::mix(from, to, 0.7), glm::mix(from, to, 3.5), 1.4,
                          leaf, "Leaves");
            scene.instances.back().size.y = 0.2;
            scene.instances.back().turn *= turn_about_z(random.uniform(-1, 1));
        }
    }
    return scene;
}

Scene plant_at(const std::string& word, const PlantSettings& settings, double angle,
               const SceneOptions& options) {
    TurtleSettings turtle = settings.turtle;
    turtle.angle = angle;
    Scene scene = draw_plant(weld(walk(word, turtle), *options.index->index<3>()), settings.stroke,
                             options.as_model, Random(options.seed));
    if (settings.seeks_light) {
        scene.title = fmt::format("Most light at {:.0f} degrees", settings.turtle.angle);
        scene.notes = {
            fmt::format("the plant catches most light at {} degrees", settings.turtle.angle)};
    }
    return scene;
}

PlantSettings with_angle_chosen(PlantSettings settings, const std::string& word,
                                const SceneOptions& options) {
    if (settings.seeks_light) {
        settings.turtle.angle = sunniest_angle(word, settings.turtle, options);
    }
    return settings;
}

} // namespace

std::vector<Segment> weld(const std::vector<Segment>& segments, AnyIndex<3>& index) {
    std::vector<Point<3>> ends;
    ends.reserve(segments.size());
    for (const Segment& segment : segments) {
        ends.push_back(snapped(segment.to));
    }
    Answers<Neighbour> earliest; // a tie goes to the lowest id
    index.assign(ends);
    index.nearest(ends, 1, earliest);

    std::vector<Segment> kept;
    std::vector<std::uint32_t> kept_as(segments.size());
    std::map<std::pair<Id, Point<3>>, std::uint32_t> drawn; // by end and start
    for (std::size_t at = 0; at < segments.size(); ++at) {
        const auto& [from, to, parent] = segments[at];
        const auto [first, is_new] =
            drawn.try_emplace({earliest[at].front().id, snapped(from)}, kept.size());
        kept_as[at] = first->second;
        if (is_new) {
            kept.push_back({from, to, parent == no_segment ? no_segment : kept_as[parent]});
        }
    }
    return kept;
}

double light_caught(const std::vector<Segment>& segments, AnyIndex<2>& index) {
    std::vector<Point<2>> leaves;
    Box<2> ground = Box<2>::empty();
    for (const Segment& segment : segments) {
        const auto [x, y, z] = snapped(segment.to);
        leaves.push_back({x, y});
        ground.include({x - leaf_radius, y - leaf_radius});
        ground.include({x + leaf_radius, y + leaf_radius});
    }
    // A Fibonacci lattice, whose rays cannot line up with the plant's own steps.
    constexpr int ray_count = 10946;
    std::vector<Point<2>> rays(ray_count);
    for (int ray = 0; ray < ray_count; ++ray) {
        rays[ray] = {ground.low[0] + ground.side(0) * (ray + 0.5) / ray_count,
                     ground.low[1] + ground.side(1) * (ray * 6765 % ray_count + 0.5) / ray_count};
    }
    Answers<Neighbour> nearest;
    index.assign(leaves);
    index.nearest(rays, 1, nearest);
    const auto caught = std::ranges::count_if(
        nearest.items, [](const Neighbour& leaf) { return leaf.distance() <= leaf_radius; });
    return ground.side(0) * ground.side(1) * static_cast<double>(caught) / ray_count;
}

Scene grow_plant(const PlantSettings& settings, const SceneOptions& options) {
    const std::string word = word_of(settings, options);
    const PlantSettings chosen = with_angle_chosen(settings, word, options);
    return plant_at(word, chosen, chosen.turtle.angle, options);
}

Frames make_plant(const PlantSettings& settings, const SceneOptions& options) {
    constexpr double step_length = 0.02; // makes the default fern about three metres tall
    const std::string word = word_of(settings, options);
    const PlantSettings chosen = with_angle_chosen(settings, word, options);
    Frames frames;
    double reach = 0;
    for (std::size_t frame = 0; frame < options.frames; ++frame) {
        const double phase = static_cast<double>(frame) / static_cast<double>(options.frames);
        report_progress(options.watch, "building", phase);
        const double opening = (1 + std::cos(glm::two_pi<double>() * phase)) / 2;
        Scene& scene =
            frames.emplace_back(plant_at(word, chosen, chosen.turtle.angle * opening, options));
        for (Instance& instance : scene.instances) {
            instance.position *= step_length;
            instance.size *= step_length;
            reach = std::max(reach, glm::length(instance.position));
        }
        scene.elevation = 18;
    }
    if (!options.as_model) {
        const Vector size = Vector(0.6, 0.6, 0.02) * (reach + step_length);
        for (Scene& scene : frames) {
            scene.add("Plinth", {Shape::cylinder, {214, 200, 172}, {0, 0, -size.z / 2}, size});
        }
    }
    return frames;
}

SceneSettings describe_plant(PlantSettings& settings) {
    using Type = Setting::Type;
    Grammar& grammar = settings.grammar;
    TurtleSettings& turtle = settings.turtle;
    Setting light = switch_setting("light", settings.seeks_light,
                                   "Find the angle that catches most light from above");
    light.excludes = "angle";
    std::vector<std::string> rules;
    for (const auto& [symbol, successor] : grammar.rules) {
        rules.push_back(fmt::format("{}={}", symbol, successor));
    }
    const auto store_force = [&](const SettingValue& given) {
        turtle.force = {given.numbers[0], given.numbers[1], given.numbers[2]};
    };
    return {
        {.name = "axiom",
         .type = Type::text,
         .help = "The first word",
         .store = [&](const SettingValue& given) { grammar.axiom = parse_word(given.text); },
         .form = "WORD",
         .usual = grammar.axiom},
        {.name = "rule",
         .type = Type::text,
         .help = "Repeatable; replaces the fern's rules",
         .store = [&](const SettingValue& given) { grammar.rules = parse_rules(given.text); },
         .form = "F=FF",
         .usual = fmt::format("{}", fmt::join(rules, ",")),
         .other_name = "rules",
         .repeats = true},
        whole_setting("steps", settings.steps, 0, max_rewrites, "How often the rules are applied"),
        real_setting("angle", turtle.angle, -360, 360, "Of each turn, in degrees"),
        light,
        choice_setting("draw", settings.stroke, {"branch", "cube", "sphere", "cylinder", "cone"},
                       "What F draws"),
        real_setting("twist", turtle.twist, -360, 360, "Degrees of roll at each step"),
        {.name = "force",
         .type = Type::real,
         .help = "Bends each step; 0,0,-0.02 droops",
         .store = store_force,
         .form = "X,Y,Z",
         .usual = "0,0,0",
         .lowest = -max_coordinate,
         .highest = max_coordinate,
         .length = 3,
         .parts = "x,y,z"},
        real_setting("vortex", turtle.vortex, -10, 10, "A force around the vertical axis"),
    };
}

namespace {

const bool plant_added = add_scene({.name = "plant",
                                    .summary = "An L-system; the Barnsley fern by default",
                                    .position = 5,
                                    .is_model = true},
                                   describe_plant, make_plant);

} // namespace
} // namespace bluebench::scenes
