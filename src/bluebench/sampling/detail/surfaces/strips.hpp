#pragma once

#include "bluebench/sampling/detail/surfaces/ladders.hpp"

#include <memory>

namespace bluebench {
namespace detail {

/// A surface that stands in for a mesh of slivers, each of which would need cells of its own. A
/// stretch of a ladder that is flat and straight to within a slack becomes one strip of two
/// triangles. Every sliver has its straightened copy there, so a spot on the strip is one on the
/// mesh.
class Strips {
public:
    /// No sliver has more than this times the area of its copy.
    static constexpr double most_stretch = 1.05;

    /// The ladders must outlive it.
    Strips(const Surface& real, const Ladders& ladders, double slack) : real_(real), slack_(slack) {
        std::vector<FlatFace> faces;
        std::vector<bool> merged(real.pieces());
        for (const std::vector<Rung>& ladder : ladders.list()) {
            merge(&ladder.front(), &ladder.back(), faces, merged);
        }
        merged_faces_ = faces.size();
        for (std::uint32_t piece = 0; piece < real.pieces(); ++piece) {
            if (!merged[piece]) {
                faces.push_back(real.face(piece));
                sources_.push_back(piece);
            }
        }
        surface_ = std::make_unique<Surface>(real, std::move(faces));
    }

    const Surface& surface() const { return *surface_; }

    /// Turns a uniform spot of `surface` into one of the mesh. False if it is rejected, which
    /// leaves 1 in `most_stretch` of those that a face's area calls for.
    bool move_to_face(DomainSpot<2>& spot, Random& random) const {
        const double chance = random.uniform() * most_stretch;
        if (spot.piece >= merged_faces_) {
            spot.piece = sources_[spot.piece];
            return chance < 1;
        }
        const Strip& strip = strips_[sources_[spot.piece]];
        const Point<3> at = surface_->position(spot);
        const Rung* const rung =
            std::partition_point(strip.first + 1, strip.last, [&](const Rung& each) {
                return strip.area(strip.straight(each, 0), strip.straight(each, 1), at) > 0;
            });
        const Sliver sliver = strip.sliver(rung);
        const double area = strip.area(sliver.copy[0], sliver.copy[1], sliver.copy[2]);
        Point<3> on_face = sliver.real[0];
        on_face = moved(on_face, difference(sliver.real[1], sliver.real[0]),
                        strip.area(sliver.copy[0], at, sliver.copy[2]) / area);
        on_face = moved(on_face, difference(sliver.real[2], sliver.real[0]),
                        strip.area(sliver.copy[0], sliver.copy[1], at) / area);
        spot = {rung->piece, real_.project(rung->piece, on_face).at};
        return chance * area < area_of(rung->piece);
    }

private:
    struct Sliver {
        std::array<Point<3>, 3> real;
        std::array<Point<3>, 3> copy;
    };

    struct Strip {
        const Rung* first;
        const Rung* last;
        Point<3> normal;
        Point<3> starts[2]; // of each rail, in the strip's plane
        Point<3> ways[2];   // from there to its end

        Strip(const Rung* from, const Rung* to)
            : first(from), last(to),
              normal(direction(cross(difference(to->ends[1], from->ends[0]),
                                     difference(to->ends[0], from->ends[1])))) {
            const auto flattened = [&](const Point<3>& at) {
                return moved(at, normal, dot(difference(from->ends[0], at), normal));
            };
            for (std::size_t rail = 0; rail < 2; ++rail) {
                starts[rail] = flattened(from->ends[rail]);
                ways[rail] = difference(flattened(to->ends[rail]), starts[rail]);
            }
        }

        /// The place on a straight rail that stands for a rung's end.
        Point<3> straight(const Rung& rung, std::size_t rail) const {
            const double along = dot(difference(rung.ends[rail], starts[rail]), ways[rail]);
            return moved(starts[rail], ways[rail],
                         along / greater(dot(ways[rail], ways[rail]), 1e-300));
        }

        /// Positive if c is farther up the ladder than a rung from a to b.
        double area(const Point<3>& a, const Point<3>& b, const Point<3>& c) const {
            return dot(cross(difference(b, a), difference(c, a)), normal) / 2;
        }

        /// The one before that rung.
        Sliver sliver(const Rung* rung) const {
            const Rung& before = rung[-1];
            const std::size_t rail = rung->ends[0] == before.ends[0] ? 1 : 0;
            return {{{before.ends[0], before.ends[1], rung->ends[rail]}},
                    {{straight(before, 0), straight(before, 1), straight(*rung, rail)}}};
        }
    };

    double area_of(std::uint32_t piece) const { return measure_of(real_.box(piece)) / 2; }

    /// Whether every copy is near its sliver and about as large. Copies then cannot overlap.
    bool fits(const Strip& strip) const {
        for (const Rung* rung = strip.first + 1; rung <= strip.last; ++rung) {
            const Sliver sliver = strip.sliver(rung);
            const double area = strip.area(sliver.copy[0], sliver.copy[1], sliver.copy[2]);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                if (distance2(sliver.real[corner], sliver.copy[corner]) > squared(slack_)) {
                    return false;
                }
            }
            if (area * most_stretch < area_of(rung->piece)) {
                return false;
            }
        }
        return true;
    }

    void merge(const Rung* first, const Rung* last, std::vector<FlatFace>& faces,
               std::vector<bool>& merged) {
        if (static_cast<std::size_t>(last - first) < Ladders::fewest_slivers) {
            return;
        }
        const Strip strip(first, last);
        const std::array<Point<3>, 3> halves[2] = {
            {{strip.starts[0], strip.starts[1], strip.straight(*last, 1)}},
            {{strip.starts[0], strip.straight(*last, 1), strip.straight(*last, 0)}}};
        const auto is_upright = [&](const std::array<Point<3>, 3>& half) {
            return strip.area(half[0], half[1], half[2]) >= 0;
        };
        if (!is_upright(halves[0]) || !is_upright(halves[1]) || !fits(strip)) {
            merge(first, first + (last - first) / 2, faces, merged);
            merge(first + (last - first) / 2, last, faces, merged);
            return;
        }
        for (const std::array<Point<3>, 3>& half : halves) {
            const FlatFace face(half, real_.face(last->piece).face);
            if (face.has_area()) {
                faces.push_back(face);
                sources_.push_back(static_cast<std::uint32_t>(strips_.size()));
            }
        }
        strips_.push_back(strip);
        std::for_each(first + 1, last + 1, [&](const Rung& rung) { merged[rung.piece] = true; });
    }

    const Surface& real_;
    double slack_;
    std::vector<Strip> strips_;
    std::size_t merged_faces_ = 0;       // they come first
    std::vector<std::uint32_t> sources_; // of each face: its strip, or its piece of the mesh
    std::unique_ptr<Surface> surface_;
};

} // namespace detail
} // namespace bluebench
