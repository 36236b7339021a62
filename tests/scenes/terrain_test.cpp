#include "bluebench/scenes/flora.hpp"
#include "bluebench/scenes/terrain.hpp"
#include "support/catch.hpp"

#include <set>

using namespace bluebench;
using namespace bluebench::scenes;

TEST_CASE("overlapping terrain windows agree", "[slow]") {
    const auto in_common = [](int x, int y, int size) {
        TerrainSettings settings;
        settings.at = {x, y};
        settings.size = size;
        std::set<std::tuple<Point<3>, Point<3>, Shape, Colour>> objects;
        const Scene scene = make_terrain(settings, {3}).front();
        for (const auto& [shape, colour, position, extent, turn, part] : scene.instances) {
            if (position.z > 0 && std::hypot(position.x + 30, position.y) <= 14) {
                objects.insert({point_of(position), point_of(extent), shape, colour});
            }
        }
        return objects;
    };
    const auto centred = in_common(-30, 0, 28);
    CHECK(centred.size() > 2000);
    CHECK(centred == in_common(-20, 9, 56));
    CHECK(centred == in_common(-41, -5, 60));
}

TEST_CASE("after panning away and back, everything grows where it did") {
    const auto index = winning_index().index<2>();
    Flora flora({}, *index);
    const std::vector<Growth> home = flora.look({0, 0}, 20);
    const std::size_t held = index->size();
    for (const double x : {15, 40, 200, 30}) {
        CHECK(flora.look({x, -x}, 20) != home);
    }
    CHECK(flora.look({0, 0}, 20) == home);
    CHECK(index->size() == held);

    CHECK(std::ranges::count_if(home, &Growth::is_tree) > 10);
    int shaded = 0;
    for (const Growth& tree : home) {
        for (const Growth& flower : home) {
            shaded +=
                tree.is_tree && !flower.is_tree &&
                std::hypot(tree.stud[0] - flower.stud[0], tree.stud[1] - flower.stud[1]) <= 2.5;
        }
    }
    CHECK(shaded == 0);
}

TEST_CASE("terrain has eleven levels, coloured from one end of the gradient to the other",
          "[slow]") {
    TerrainSettings settings;
    settings.size = 120;
    settings.gradient = {Colour{0, 0, 0}, Colour{250, 100, 0}};
    std::set<std::pair<double, Colour>> levels;
    const Scene scene = make_terrain(settings, {}).front();
    for (const Instance& brick : scene.instances) {
        if (brick.shape == Shape::cube && brick.position.z > 0) {
            levels.insert({brick.position.z, brick.colour});
        }
    }
    REQUIRE(levels.size() == 11);
    int step = 0;
    for (const auto& [height, colour] : levels) {
        CHECK((colour[0] == 25 * step && colour[1] == 10 * step));
        ++step;
    }
}

TEST_CASE("the objects and their colours follow the settings, and the ground stays") {
    const Colour crown = {1, 2, 3};
    const Colour petal = {4, 5, 6};
    const auto island = [&](FloraMix mix) {
        TerrainSettings settings;
        settings.size = 20;
        settings.flora = mix;
        settings.tree_colour = crown;
        settings.flower_colour = petal;
        settings.background = Colour{7, 8, 9};
        return make_terrain(settings, {3}).front();
    };
    const auto count = [](const Scene& scene, Colour colour) {
        return std::ranges::count(scene.instances, colour, &Instance::colour);
    };
    const Scene bare = island({.objects = 0});
    const Scene wood = island({.objects = 40, .flowers = 0});
    const Scene meadow = island({.objects = 40, .flowers = 9});
    CHECK(bare.background == Colour{7, 8, 9});
    CHECK(count(bare, crown) + count(bare, petal) == 0);
    CHECK(count(wood, petal) == 0);
    // A crown is four discs, on a trunk. The window holds 0.3 of a chunk, so about 12 objects.
    CHECK(std::abs(count(wood, crown) / 4 - 12) <= 4);
    CHECK(std::ssize(wood.instances) - count(wood, crown) / 4 * 5 == std::ssize(bare.instances));
    CHECK(count(meadow, petal) > 2 * count(meadow, crown) / 4);
}
