#include "bluebench/sampling/cloud_stream.hpp"
#include "bluebench/sampling/mesh_stream.hpp"
#include "bluebench/sampling/volume_stream.hpp"
#include "spatial_oracle.hpp"
#include "support/catch.hpp"

#include <set>
#include <utility>

using namespace bluebench;

namespace {

using Weights = std::vector<std::uint32_t>;

/// A true claim goes past this once in 2,000 tests.
constexpr double most_spatial_z = 3.5;

template <class AStream> std::vector<Point<3>> positions_from(AStream stream, std::size_t count) {
    std::vector<Point<3>> positions(count);
    std::ranges::generate(positions, [&] { return stream.next().position; });
    return positions;
}

double closest_pair(const std::vector<Point<3>>& points) {
    double least = unbounded;
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            least = std::min(least, distance2(points[a], points[b]));
        }
    }
    return std::sqrt(least);
}

double spacing_on(const Mesh& mesh, double side, std::size_t count = sanitized ? 300 : 2000) {
    const double hexagonal = side * std::sqrt(2 / (std::sqrt(3.0) * static_cast<double>(count)));
    return closest_pair(positions_from(MeshStream(mesh), count)) / hexagonal;
}

/// On the two-triangle square, with u along x and v along y.
MeshDensity square_texture(std::vector<std::uint16_t> pixels, std::size_t width) {
    return {{}, {}, std::move(pixels), width, {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
}

std::vector<Point<3>> random_cloud(std::size_t count, double steps) {
    Random random(5);
    std::vector<Point<3>> cloud(count);
    for (Point<3>& point : cloud) {
        point = {std::floor(random.uniform() * steps), std::floor(random.uniform() * steps), 0};
        point[2] = std::floor(point[0] * point[1] / steps);
    }
    return cloud;
}

} // namespace

TEST_CASE("points on a mesh follow Mitchell's distribution, and 3n candidates do not", "[slow]") {
    const auto z_on = [](const Mesh& mesh, const Weights& weights, std::uint32_t candidates = 5,
                         Method method = Method::leap) {
        SamplerSettings settings;
        settings.weights = weights;
        settings.candidates = candidates;
        settings.method = method;
        MeshStream stream(mesh, settings);
        return oracle::law_z(stream, oracle::Law::on(mesh), weights, 50, 700);
    };
    for (const Mesh& mesh :
         {oracle::ring(), oracle::shaft(), oracle::cube(), oracle::fine_shaft()}) {
        CAPTURE(mesh.faces.size());
        CHECK(std::fabs(z_on(mesh, {1})) < most_spatial_z);
        CHECK(std::fabs(z_on(mesh, {1, 4})) < most_spatial_z);
        CHECK(z_on(mesh, {1}, 3) > most_spatial_z);
    }
    CHECK(std::fabs(z_on(oracle::cube(), {1}, 5, Method::plain)) < most_spatial_z);
}

TEST_CASE("points follow the distribution under a density", "[slow]") {
    const Mesh cube = oracle::cube();
    MeshOptions options{{.texture = {255, 51}, .texture_width = 2}};
    for (const Point<3>& vertex : cube.vertices) {
        options.density.vertices.push_back(static_cast<float>(0.2 + 0.8 * vertex[1]));
    }
    for (const Face& face : cube.faces) {
        for (const std::uint32_t vertex : face) {
            options.density.uvs.push_back(
                {static_cast<float>(0.25 + cube.vertices[vertex][0] / 2), 0.5F});
        }
    }
    oracle::Law law = oracle::Law::on(cube);
    law.density = [](const Point<3>& at) { return (0.2 + 0.8 * at[1]) * (at[0] < 0.5 ? 1 : 0.2); };
    MeshStream stream(cube, {}, options);
    CHECK(stream.area() == Approx(6 * 0.6 * 0.6).epsilon(0.02));
    CHECK(std::fabs(oracle::law_z(stream, law, {1}, 50, 700)) < most_spatial_z);
}

TEST_CASE("points in a volume follow the distribution, and 3n candidates do not", "[slow]") {
    const auto z_in = [](const Space<3>& space, const Weights& weights, std::uint32_t candidates) {
        SamplerSettings settings;
        settings.weights = weights;
        settings.candidates = candidates;
        VolumeStream stream(space.region, settings);
        return oracle::law_z(stream, oracle::Law::in(space), weights, 50, 700);
    };
    const Space<3> slab = Space<3>::torus({{-3, 0, 7}, {3, 4, 8}});
    CHECK(std::fabs(z_in(Space<3>::torus(), {1}, 5)) < most_spatial_z);
    CHECK(std::fabs(z_in(slab, {1, 4}, 5)) < most_spatial_z);
    CHECK(std::fabs(z_in(slab, {1}, 5)) < most_spatial_z);
    CHECK(z_in(Space<3>::torus(), {1}, 3) > most_spatial_z);
}

TEST_CASE("points kept from a cloud follow the distribution, and 3n candidates do not", "[slow]") {
    const std::vector<Point<3>> cloud = random_cloud(200000, 1e9);
    const oracle::Law law = {Space<3>::open(), 2,
                             [&](Random& random) { return cloud[random.below(cloud.size())]; }};
    const auto z_for = [&](const Weights& weights, std::uint32_t candidates) {
        SamplerSettings settings;
        settings.weights = weights;
        settings.candidates = candidates;
        CloudStream stream({cloud.data(), cloud.size()}, settings);
        return oracle::law_z(stream, law, weights, 50, 700);
    };
    CHECK(std::fabs(z_for({1}, 5)) < most_spatial_z);
    CHECK(std::fabs(z_for({1, 4}, 5)) < most_spatial_z);
    CHECK(z_for({1}, 3) > most_spatial_z);
}

TEST_CASE("every point lies on its face, and the classes keep their shares") {
    Mesh mesh = oracle::shaft();
    oracle::add_part(mesh, oracle::ring());
    SamplerSettings settings;
    settings.weights = {1, 4};
    MeshStream stream(mesh, settings);
    int rare = 0;
    double worst = 0;
    for (int number = 0; number < 500; ++number) {
        const MeshSample sample = stream.next();
        rare += sample.class_id == 0 ? 1 : 0;
        const auto corners = mesh.corners(sample.face);
        Point<3> mixed = {};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            REQUIRE(sample.barycentric[corner] >= 0);
            mixed = detail::moved(mixed, corners[corner], sample.barycentric[corner]);
            const Point<3> way = detail::difference(corners[corner], sample.position);
            worst = std::max(worst, std::fabs(detail::dot(way, sample.normal)));
        }
        worst = std::max({worst, std::sqrt(distance2(mixed, sample.position)),
                          std::fabs(distance2(sample.normal, {}) - 1)});
    }
    CHECK(worst < 1e-12);
    CHECK(rare == 100);
}

TEST_CASE("a shape has one spacing, however it is meshed and in any unit") {
    const auto moved_square = [](double side, double offset) {
        return oracle::sheet(3, 3, [=](double u, double v) {
            return Point<3>{offset + side * u, offset + side * 0.6 * v, side * 0.8 * v};
        });
    };
    Mesh repeated = oracle::square(4);
    for (int copy = 0; copy < 30; ++copy) {
        repeated.faces.insert(repeated.faces.end(), {repeated.faces[0], {0, 0, 1}, {0, 1, 2}});
    }
    const auto uneven = [](double u, double v) {
        return Point<3>{std::pow(u, 30), std::pow(v, 30), 0};
    };
    const auto flat = [](double u, double v) { return Point<3>{u, v, 0}; };
    const auto usual = Approx(spacing_on(oracle::square(), 1)).epsilon(sanitized ? 0.1 : 0.04);
    CHECK(spacing_on(oracle::square(sanitized ? 20 : 100), 1) == usual);
    CHECK(spacing_on(oracle::sheet(500, 1, flat), 1) == usual);
    CHECK(spacing_on(oracle::sheet(20, 20, uneven), 1) == usual);
    CHECK(spacing_on(repeated, 1) == usual);
    CHECK(surface_area(repeated) == Approx(1));
    CHECK(spacing_on(moved_square(1e-90, 0), 1e-90) == usual);
    CHECK(spacing_on(moved_square(1e90, 0), 1e90) == usual);
    CHECK(spacing_on(moved_square(0.01, 5e6), 0.01) == usual);
    Mesh loose = oracle::square();
    oracle::add_part(loose, moved_square(1, 1e6));
    CHECK(spacing_on(loose, std::sqrt(2.0)) == usual);
}

TEST_CASE("a long run on slivers keeps the spacing of a plain mesh", "[slow]") {
    const auto least_on = [](const Mesh& mesh) {
        const std::vector<Point<3>> points = positions_from(MeshStream(mesh), 30000);
        const Index<KdTree<3>> tree(points);
        double least = unbounded;
        for (const Point<3>& point : points) {
            least = std::min(least, tree.k_nearest(point, 2)[1].distance());
        }
        return least;
    };
    CHECK(least_on(oracle::fine_shaft()) == Approx(least_on(oracle::shaft())).epsilon(0.015));
}

TEST_CASE("threads change no point on a mesh or in a volume", "[slow]") {
    SamplerSettings one;
    one.weights = GENERATE(Weights{1}, Weights{1, 2});
    SamplerSettings three = one;
    three.accelerator.threads = 3;
    static int shared = 0;
    // Backwards, so that no task can lean on an earlier one.
    three.accelerator.run_tasks = [](int count, Threads::Task task, const void* context) {
        for (++shared; count > 0;) {
            task(context, --count);
        }
    };
    const Mesh mesh = oracle::square(60);
    shared = 0;
    CHECK(positions_from(MeshStream(mesh, three), 3000) ==
          positions_from(MeshStream(mesh, one), 3000));
    CHECK(std::exchange(shared, 0) > 0);
    CHECK(positions_from(VolumeStream(Box<3>::unit(), three), 2000) ==
          positions_from(VolumeStream(Box<3>::unit(), one), 2000));
    CHECK(shared > 0);
}

TEST_CASE("points follow a texture, and none stands on black") {
    const Mesh square = oracle::square();
    MeshOptions options;
    options.density = square_texture({255, 64, 0, 0}, 2);
    const auto points = positions_from(MeshStream(square, {}, options), 1000);
    CHECK(std::ranges::all_of(points, [](const Point<3>& at) { return at[1] >= 0.5; }));
    const auto left = std::ranges::count_if(points, [](const Point<3>& at) { return at[0] < 0.5; });
    CHECK(left == Approx(800).margin(30));

    options.density = square_texture(std::vector<std::uint16_t>(std::size_t{300} * 200), 300);
    CHECK(MeshStream(square, {}, options).refusal());
    options.density.texture[50 * 300 + 30] = 9;
    const Box<3> pixel = {{0.1, 0.745, 0}, {0.1034, 0.75, 0}};
    CHECK(std::ranges::all_of(positions_from(MeshStream(square, {}, options), 100),
                              [&](const Point<3>& at) { return pixel.contains(at); }));
}

TEST_CASE("the two sides of a thin wall can ignore each other") {
    Mesh wall = oracle::square();
    oracle::add_part(wall, oracle::sheet(1, 1, [](double u, double v) {
                         return Point<3>{v, u, -1e-4};
                     }));
    const auto spacing_in_front = [&](bool two_sided) {
        std::vector<Point<3>> points =
            positions_from(MeshStream(wall, {}, {.two_sided = two_sided}), 600);
        std::erase_if(points, [](const Point<3>& at) { return at[2] < 0; });
        return closest_pair(points) / std::sqrt(2 / (std::sqrt(3.0) * points.size()));
    };
    CHECK(spacing_in_front(true) > 0.7);
    CHECK(spacing_in_front(false) < 0.6);
}

TEST_CASE("farthest-point sampling gives the ids of the quadratic loop, even with ties") {
    const double steps = GENERATE(1.0, 12.0, 1e9);
    const std::vector<Point<3>> cloud = random_cloud(GENERATE(1, 33, 700), steps);
    CloudStream stream({cloud.data(), cloud.size()}, {}, true);
    std::vector<double> rooms(cloud.size(), unbounded);
    while (stream.size() < cloud.size()) {
        const auto expected = static_cast<Id>(std::ranges::max_element(rooms) - rooms.begin());
        REQUIRE(stream.next().id == expected);
        for (Id id = 0; id < cloud.size(); ++id) {
            rooms[id] =
                id == expected ? -1 : std::min(rooms[id], distance2(cloud[id], cloud[expected]));
        }
    }
}

TEST_CASE("thinning a whole cloud gives each point once") {
    const std::vector<Point<3>> cloud = random_cloud(600, GENERATE(1.0, 12.0, 1e9));
    SamplerSettings settings;
    settings.weights = {2, 1};
    settings.candidates = GENERATE(1, 5);
    CloudStream stream({cloud.data(), cloud.size()}, settings);
    std::set<Id> ids;
    while (stream.size() < cloud.size()) {
        ids.insert(stream.next().id);
    }
    CHECK(ids.size() == cloud.size());
}
