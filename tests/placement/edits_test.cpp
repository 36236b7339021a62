// The engine's promises, on random landscapes under random edits and windows, by brute force.

#include "bluebench/indexes/std_threads.hpp"
#include "placement/landscapes.hpp"

namespace scatter_test {
namespace {

constexpr int landscapes = BLUEBENCH_SANITIZED ? 3 : 30;

/// Hills under paint, and three classes of which the larger two may be crowded.
Landscape any_landscape(Random& random, bool has_counts) {
    Landscape landscape =
        meadow(0, {{"a", 1, random.uniform(0, 9)}, {"b", 1, random.uniform(0, 4)}, {"c"}},
               static_cast<std::int32_t>(random.below(1000)));
    landscape.ground.heightmap = {26, 21};
    for (int pixel = 0; pixel < 26 * 21; ++pixel) {
        landscape.ground.heightmap.levels.push_back(static_cast<float>(random.uniform(0, 12)));
    }
    for (ScatterClass& kind : landscape.classes) {
        const std::array<Amount, 3> amounts = {{{Amount::Kind::per_hectare, random.uniform(10, 90)},
                                                {Amount::Kind::spacing, random.uniform(8, 20)},
                                                {Amount::Kind::count, 20.0 + random.below(500)}}};
        kind.amount = amounts.at(random.below(has_counts ? 3 : 2));
        kind.scale = {random.uniform(0.4, 1), 1.3};
        kind.slope.high = random.below(2) == 0 ? 180 : 25;
        kind.height.high = random.uniform(8, 14);
        kind.fade = {4.0 * random.below(2), 1.0 * random.below(2)};
        kind.clumps = {60.0 * random.below(2), 0.7};
        kind.lean = random.uniform();
        kind.models = 3;
        kind.density = {25, 20, std::vector<std::uint16_t>(500, 50000)};
    }
    landscape.classes[1].keep_away.resize(random.below(2), {"a", random.uniform(5, 15)});
    landscape.classes[2].stay_near.resize(random.below(2), {"b", 12});
    for (std::uint32_t left = random.below(3); left > 0; --left) {
        landscape.exclusions.push_back(any_exclusion(random));
    }
    return landscape;
}

/// How many of the one are not in the other just as they were, among those that `counts` picks.
template <class Counts> long lost(const Forest& from, const Forest& in, Counts counts) {
    return std::ranges::count_if(from, [&](const auto& entry) {
        const auto& [id, instance] = entry;
        const bool is_lost = !in.contains(id) || in.at(id) != instance;
        return is_lost && counts(std::get<0>(instance), std::get<1>(instance));
    });
}

/// An id that both have, in two places.
long moved(const Forest& before, const Forest& after) {
    return std::ranges::count_if(before, [&](const auto& entry) {
        const auto found = after.find(entry.first);
        const Point<3>& was = std::get<0>(entry.second);
        return found != after.end() &&
               (std::get<0>(found->second)[0] != was[0] || std::get<0>(found->second)[1] != was[1]);
    });
}

const auto any = [](const Point<3>& /*at*/, const std::string& /*name*/) { return true; };

} // namespace

TEST_CASE("every rule holds, whatever the order of the classes and the threads") {
    Random random(GENERATE(range(0, landscapes)));
    Landscape landscape = any_landscape(random, true);
    CHECK(broken_rules(landscape, checked_scatter(landscape)) == 0);
    landscape.classes[random.below(3)].amount = landscape.classes[random.below(3)].amount = {};
    landscape.count = 301;
    const Forest forest = forest_of(landscape);
    CHECK(forest.size() > 30);
    std::swap(landscape.classes[0], landscape.classes[1 + random.below(2)]);
    std::ranges::reverse(landscape.exclusions);
    CHECK((forest_of(landscape, {.threads = std_threads(3)}) == forest));
}

TEST_CASE("an edit of paint, ground or exclusions changes only instances near it") {
    Random random(GENERATE(range(100, 100 + landscapes)));
    Landscape landscape = any_landscape(random, false);
    Forest before = forest_of(landscape);
    long changed = 0;
    for (int edit = 0; edit < 9; ++edit) {
        // Each stays within 20 m along both axes of this pixel's corner.
        const std::uint32_t column = 1 + random.below(23);
        const std::uint32_t row = 1 + random.below(18);
        const Point<2> centre = {-100 + 20.0 * column, 450 - 20.0 * row};
        if (edit % 3 == 0) {
            landscape.classes[random.below(3)].density.levels[25 * row + column] =
                random.below(2) * 65535;
        } else if (edit % 3 == 1) {
            landscape.ground.heightmap.levels[26 * row + column] += 9;
        } else {
            landscape.exclusions.push_back({Shape::circle, {centre}, 20});
            landscape.exclusions.back().classes.resize(random.below(2), "a");
        }
        // From one class to the next, and on to the third.
        const double reach = 20 + (1.3 * (9 + 4)) + 15;
        const auto is_far = [&](const Point<3>& at, const std::string& /*name*/) {
            return std::max(std::abs(at[0] - centre[0]), std::abs(at[1] - centre[1])) > reach;
        };
        const Forest after = forest_of(landscape);
        CHECK(lost(before, after, is_far) + lost(after, before, is_far) + moved(before, after) ==
              0);
        changed += lost(before, after, any);
        before = after;
    }
    CHECK(changed > 0);
}

TEST_CASE(
    "a higher amount only adds to its class, and other classes change only near what it adds") {
    Random random(GENERATE(range(200, 200 + landscapes)));
    Landscape landscape = any_landscape(random, random.below(2) == 0);
    const Forest before = forest_of(landscape);
    ScatterClass& raised = landscape.classes[random.below(3)];
    const bool is_spacing = raised.amount.kind == Amount::Kind::spacing;
    raised.amount.value =
        is_spacing ? raised.amount.value * 0.9 : std::ceil(raised.amount.value * 1.2);
    const Forest after = forest_of(landscape);
    CHECK(moved(before, after) == 0);
    CHECK(lost(before, after,
               [&](auto&, const std::string& name) { return name == raised.name; }) == 0);
    const auto is_far = [&](const Point<3>& at, const std::string& name) {
        return landscape.classes[landscape.find_class(name)].amount.kind != Amount::Kind::count &&
               std::ranges::none_of(after, [&](const auto& entry) {
                   const Point<3>& other = std::get<0>(entry.second);
                   return !before.contains(entry.first) &&
                          std::hypot(at[0] - other[0], at[1] - other[1]) < 32;
               });
    };
    // One that is added unseen, in an exclusion or past the border, holds its ground too.
    const auto is_clear = [&](const Point<3>& at, const std::string& name) {
        return landscape.exclusions.empty() &&
               Box<2>{{-68, 82}, {368, 418}}.contains({at[0], at[1]}) && is_far(at, name);
    };
    CHECK(lost(before, after, is_clear) == 0);
}

TEST_CASE("with a count, a road removes what stands on it, and others make up the count") {
    // Grass among trees, footprints that crowd, and lakes that leave little land.
    Landscape landscape =
        GENERATE(meadow(6000, {{"a", 1, 9}, {"b", 39}}), meadow(1000, {{"a", 1, 9}, {"b", 3, 3}}),
                 meadow(1000, {{"a"}, {"b", 3}}));
    const double lake = landscape.classes[0].footprint == 0 ? GENERATE(0, 170, 270) : 90;
    landscape.exclusions = {{Shape::circle, {{150, 250}}, lake}};
    const Forest before = forest_of(landscape);
    landscape.exclusions.insert(landscape.exclusions.begin(), road);
    const Forest after = forest_of(landscape);
    CHECK(after.size() == landscape.count);
    // The only others to go are smaller ones on which a new tree stands.
    const double reach = landscape.classes[0].footprint + landscape.classes[1].footprint;
    CHECK(lost(before, after, [&](const Point<3>& at, const std::string& name) {
              const auto is_new_tree_here = [&](const auto& entry) {
                  return !before.contains(entry.first) && std::get<1>(entry.second) == "a" &&
                         distance2(at, std::get<0>(entry.second)) < reach * reach;
              };
              const bool is_by_a_rim =
                  from_line(road.points, at) < 12.5 + reach ||
                  std::hypot(at[0] - 150, at[1] - 250) < lake + reach ||
                  !Box<2>{{reach - 100, reach + 50}, {400 - reach, 450 - reach}}.contains(
                      {at[0], at[1]});
              return from_line(road.points, at) > 12.5 &&
                     (name == "a" ||
                      (!is_by_a_rim && std::ranges::none_of(after, is_new_tree_here)));
          }) == 0);
}

TEST_CASE("thin ground has exactly the instances that open ground has there") {
    Random random(GENERATE(range(0, landscapes)));
    Landscape landscape = meadow(0, {{"a", 1, random.below(2) * random.uniform(1, 2.5)}});
    landscape.classes[0].amount = {Amount::Kind::per_hectare, random.uniform(300, 900)};
    landscape.classes[0].lean = 1;
    const std::uint32_t side = 3 + random.below(300);
    landscape.ground.heightmap = {side, side, {}, random.uniform(-50, 50), 0.25};
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const double level = 80 * (std::sin(7.0 * row / side) + std::cos(9.0 * column / side));
            landscape.ground.heightmap.levels.push_back(static_cast<float>(level));
        }
    }
    const Forest open = forest_of(landscape);
    const auto check = [&](const ScatterClass& kind, auto suits) {
        Landscape thin = landscape;
        thin.classes[0] = kind;
        Forest expected = open;
        std::erase_if(expected, [&](const auto& entry) {
            return !suits(std::get<0>(entry.second), std::get<5>(entry.second));
        });
        CHECK(!expected.empty());
        CHECK((forest_of(thin) == expected));
    };
    const auto& one = open.begin()->second;

    ScatterClass band = landscape.classes[0];
    band.height = {std::get<0>(one)[2] - 0.3, std::get<0>(one)[2] + 0.3};
    check(band,
          [&](const Point<3>& at, const Point<3>& /*up*/) { return band.height.contains(at[2]); });

    const auto slope_of = [](const Point<3>& up) { return std::acos(up[2]) * 180 / M_PI; };
    ScatterClass ring = landscape.classes[0];
    ring.slope = {0.99 * slope_of(std::get<5>(one)), 1.01 * slope_of(std::get<5>(one))};
    check(ring, [&](const Point<3>& /*at*/, const Point<3>& up) {
        return ring.slope.contains(slope_of(up));
    });

    ScatterClass specks = landscape.classes[0];
    specks.density = {100, 80, std::vector<std::uint16_t>(8000)};
    std::ranges::generate(specks.density.levels, [&] { return random.below(50) == 0 ? 65535 : 0; });
    check(specks, [&](const Point<3>& at, const Point<3>& /*up*/) {
        const auto row = static_cast<std::size_t>((450 - at[1]) / 5);
        return specks.density.levels[100 * row + static_cast<std::size_t>((at[0] + 100) / 5)] > 0;
    });
}

TEST_CASE("any window has exactly the whole ground's instances there") {
    Random random(GENERATE(range(300, 300 + landscapes)));
    Landscape landscape = any_landscape(random, random.below(3) == 0);
    if (random.below(10) == 0) {
        landscape.ground = {.mesh = cube()};
    }
    const Forest whole = forest_of(landscape);
    for (int windows = 0; windows < 4; ++windows) {
        const Point<2> low = {random.uniform(-150, 350), random.uniform(0, 400)};
        const Box<2> window = {low,
                               {low[0] + random.uniform(1, 250), low[1] + random.uniform(1, 250)}};
        Forest expected = whole;
        std::erase_if(expected, [&](auto& entry) {
            return !window.contains({std::get<0>(entry.second)[0], std::get<0>(entry.second)[1]});
        });
        CHECK((forest_of(landscape, {window}) == expected));
    }
}

TEST_CASE("crowded tiles of a world with no end join up, however it is cut", "[slow]") {
    Landscape landscape = meadow(0, {{"a", 1, 1}});
    landscape.classes[0].amount = {Amount::Kind::per_hectare, GENERATE(2e3, 1e6)};
    landscape.classes[0].scale = {0.8, 1.3};
    const Forest whole = forest_of(landscape, {.threads = std_threads(2)});
    landscape.ground.region = {{-1e6, -1e6}, {1e6, 1e6}};
    Forest tiles;
    std::size_t total = 0;
    for (double x = -100; x < 400; x += 100) {
        for (double y = 50; y < 450; y += 80) {
            Forest tile = forest_of(landscape, {{{x, y}, {x + 100, y + 80}}});
            total += tile.size();
            tiles.merge(tile);
        }
    }
    CHECK((total == whole.size() && total > 20000 && tiles == whole));
}

} // namespace scatter_test
