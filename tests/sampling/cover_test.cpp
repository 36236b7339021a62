#include "bluebench/sampling/mesh_stream.hpp"
#include "bluebench/sampling/volume_stream.hpp"
#include "spatial_oracle.hpp"
#include "support/catch.hpp"

using namespace bluebench;

namespace {

/// Estimates the mass above a falling threshold twice: from draws in the cover, and from draws over
/// the whole domain. A gap in the cover or an overlap parts the two. No draw may pass its bounds.
template <template <class> class Cover, class Domain>
void check_cover(const Domain& domain, const std::vector<std::uint32_t>& ratio) {
    SamplerSettings settings;
    settings.weights = ratio;
    detail::DomainPoints<Domain> points(domain, settings, detail::FastestIndex<3>::of);
    const detail::WholeDomain<Domain> whole(points.domain());
    Random random(3);
    const auto place = [&](int count) {
        for (; count > 0; --count) {
            points.place(whole.draw(domain, random).spot, random.below(ratio.size()));
        }
    };
    const auto score_of = [&](const auto& drawn) {
        return drawn.density * points.clearance(drawn.spot, 0, points.most_clearance(0)).value;
    };
    points.place(whole.draw(domain, random).spot, 0);
    place(100);
    Cover<decltype(points)> cover(points, 0);
    const int draws = sanitized ? 1500 : 12000;
    double threshold = unbounded;
    int above_bound = 0;
    double from_cover = 0;
    double from_domain = 0;
    double variance = 0;
    for (int round = 0; round < (sanitized ? 2 : 8); ++round) {
        place(10);
        std::vector<double> scores(draws);
        std::ranges::generate(scores, [&] { return score_of(whole.draw(domain, random)); });
        std::ranges::sort(scores);
        threshold = std::min(0.93 * threshold, scores[draws - draws / 25]);
        const double above = std::ranges::count_if(scores, [&](double s) { return s > threshold; });
        from_domain += above;
        variance += above;

        detail::MassTable table;
        table.clear(whole.mass());
        cover.rebuild(threshold, 0.08, {}, table);
        REQUIRE(table.lay_out());
        const double share = static_cast<double>(table.area()) / detail::MassTable::whole;
        for (int draw = 0; draw < draws; ++draw) {
            const detail::MassTable::Pick pick = table.pick(random);
            const auto shares = detail::draw_shares<Domain::dimensions>(random);
            const auto drawn = cover.spot_at(pick.piece, shares, random);
            if (!table.is_padding(pick) && drawn.density > 0 && score_of(drawn) > threshold) {
                const float bound =
                    std::min(cover.bound(pick.piece), cover.bound(pick.piece, shares));
                above_bound += score_of(drawn) > bound ? 1 : 0;
                from_cover += share;
                variance += share * share;
            }
        }
    }
    CHECK(above_bound == 0);
    CHECK(from_domain > 100);
    CHECK(from_cover == Approx(from_domain).margin(3.5 * std::sqrt(variance)));
}

} // namespace

TEST_CASE("a cover in space holds each spot above its threshold once, under its bounds") {
    using Ratio = std::vector<std::uint32_t>;
    const Ratio ratio = GENERATE(Ratio{1}, Ratio{1, 9});
    CAPTURE(ratio.size());
    for (const Mesh& mesh :
         {oracle::square(), oracle::ring(), oracle::shaft(), oracle::fine_shaft()}) {
        CAPTURE(mesh.faces.size());
        check_cover<detail::WedgeCover>(detail::Surface(mesh, {}, mesh.faces.size() == 600), ratio);
    }
    const Mesh square = oracle::square();
    check_cover<detail::WedgeCover>(detail::Surface(square, {.faces = {1, 0.3F}}, false), ratio);
    const MeshDensity density = {.vertices = {1, 0.5, 0, 1},
                                 .texture = {255, 0, 90, 200, 10, 255},
                                 .texture_width = 3,
                                 .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
    check_cover<detail::BoxCover>(detail::Surface(square, density, false), ratio);
    check_cover<detail::BoxCover>(detail::Volume({{0, 0, 0}, {1, 1, 1}}), ratio);
    check_cover<detail::BoxCover>(detail::Volume({{0, 0, 0}, {1, 0.6, 0.1}}), ratio);
    if (ratio.size() == 1) {
        check_cover<detail::TetrahedronCover>(detail::Volume({{0, 0, 0}, {1, 1, 1}}), ratio);
        check_cover<detail::TetrahedronCover>(detail::Volume({{0, 0, 0}, {1, 0.6, 0.4}}), ratio);
    }
}

TEST_CASE("slivers merge into few strips, whose spots are uniform on the mesh") {
    const Mesh mesh = oracle::fine_shaft();
    const detail::Surface real(mesh, {}, false);
    const detail::Ladders ladders(real);
    constexpr double slack = 2e-4;
    const detail::Strips strips(real, ladders, slack);
    CHECK(strips.surface().pieces() < real.pieces() / 8);

    const detail::WholeDomain<detail::Surface> whole(strips.surface());
    Random random(1);
    double on_caps = 0;
    double kept = 0;
    double farthest2 = 0;
    for (int draw = 0; draw < 20000; ++draw) {
        detail::DomainSpot<2> spot = whole.draw(strips.surface(), random).spot;
        const Point<3> on_strip = strips.surface().position(spot);
        if (strips.move_to_face(spot, random) && real.holds(spot)) {
            farthest2 = std::max(farthest2, distance2(on_strip, real.position(spot)));
            on_caps += real.face(spot.piece).face / 3000 != 1 ? 1 : 0;
            ++kept;
        }
    }
    CHECK(farthest2 <= slack * slack);
    CHECK(kept * detail::Strips::most_stretch == Approx(20000).epsilon(0.01));
    CHECK(on_caps / kept == Approx(0.2).margin(0.01)); // 2 pi of 10 pi
}

TEST_CASE("tetrahedra fill the first one, even among lattices, lines and repeated points") {
    detail::Tetrahedra tetrahedra({{{-2, -2, -2}, {10, -2, -2}, {-2, 10, -2}, {-2, -2, 10}}});
    Random random(4);
    for (int point = 0; point < 600; ++point) {
        const Point<3> on_lattice = {random.below(5) / 4.0, random.below(5) / 4.0,
                                     random.below(5) / 4.0};
        const double along = random.uniform();
        const std::array<Point<3>, 3> kinds = {
            {on_lattice, {along, along, 0.5}, {along, random.uniform(), random.uniform()}}};
        tetrahedra.insert(kinds[point < 200 ? 0 : point % 3], detail::none);
    }
    double volume = 0;
    double least = unbounded;
    for (std::uint32_t number = 0; number < tetrahedra.bounds().size(); ++number) {
        if (tetrahedra.bounds()[number] > 0) {
            const std::array<Point<3>, 4> at = tetrahedra.corners(number);
            const auto edge = [&](std::size_t to) { return detail::difference(at[to], at[0]); };
            const double own = detail::dot(edge(1), detail::cross(edge(2), edge(3))) / 6;
            volume += own;
            least = std::min(least, own);
        }
    }
    CHECK(least > 0);
    CHECK(volume == Approx(12 * 12 * 12 / 6.0).epsilon(1e-12));
}
