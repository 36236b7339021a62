#pragma once

#include "bluebench/indexes/detail/compiler.hpp"
#include "bluebench/sampling/detail/surfaces/flat_faces.hpp"
#include "bluebench/sampling/detail/surfaces/texture_pyramid.hpp"
#include "bluebench/sampling/detail/surfaces/volume.hpp"
#include "bluebench/sampling/mesh_density.hpp"

namespace bluebench {
namespace detail {

/// A mesh as a domain, whose pieces are its faces. volume.hpp describes each function.
class Surface {
public:
    static constexpr std::size_t dimensions = 2;

    Surface(const Mesh& mesh, MeshDensity density, bool two_sided)
        : mesh_(&mesh), density_(std::move(density)),
          texture_(density_.texture, density_.texture_width), two_sided_(two_sided),
          has_black_pixels_(std::count(density_.texture.begin(), density_.texture.end(), 0) > 0) {
        const Box<3> bounds = mesh.bounds();
        origin_ = bounds.low;
        unit_ = bounds.side(bounds.longest_axis());
        space_.region.high = scaled(difference(bounds.high, bounds.low), 1 / unit_);
        faces_ = flat_faces(mesh, bounds.low, unit_, two_sided);
        for (const FlatFace& face : faces_) {
            area_ += face.base * face.apex[1] / 2;
        }
    }

    /// One that stands in for a surface with no texture, and has other faces.
    Surface(const Surface& real, std::vector<FlatFace> faces)
        : mesh_(real.mesh_), density_(real.density_), texture_(real.texture_),
          two_sided_(real.two_sided_), has_black_pixels_(false), space_(real.space_),
          origin_(real.origin_), unit_(real.unit_), area_(real.area_), faces_(std::move(faces)) {}

    const Mesh& mesh() const { return *mesh_; }
    const FlatFace& face(std::uint32_t piece) const { return faces_[piece]; }
    /// A position in the mesh's coordinates, in those of `space`.
    Point<3> inner(const Point<3>& position) const {
        return scaled(difference(position, origin_), 1 / unit_);
    }

    const Space<3>& space() const { return space_; }
    double unit() const { return unit_; }
    double measure() const { return area_; }
    std::size_t pieces() const { return faces_.size(); }
    void prefetch(std::uint32_t piece) const { prefetch_bytes(&faces_[piece], sizeof(FlatFace)); }

    Box<2> box(std::uint32_t piece) const {
        return {{{0, 0}}, {{faces_[piece].base, faces_[piece].apex[1]}}};
    }

    bool clip(std::uint32_t piece, Box<2>& box) const {
        const FlatFace& face = faces_[piece];
        const Point<2> widest = span(piece, box.low[1]);
        box.low[0] = greater(box.low[0], widest[0]);
        box.high[0] = lesser(box.high[0], widest[1]);
        if (box.side(0) <= 0) {
            return false;
        }
        const double tallest = box.high[0] < face.apex[0] ? box.high[0] / face.apex[0]
                               : box.low[0] > face.apex[0]
                                   ? (face.base - box.low[0]) / (face.base - face.apex[0])
                                   : 1;
        box.high[1] = lesser(box.high[1], tallest * face.apex[1]);
        return box.side(1) > 0;
    }

    Point<2> span(std::uint32_t piece, double y) const {
        const FlatFace& face = faces_[piece];
        const double part = y / face.apex[1];
        return {{part * face.apex[0], face.base - part * (face.base - face.apex[0])}};
    }

    Point<3> position(const DomainSpot<2>& spot) const {
        const FlatFace& face = faces_[spot.piece];
        return moved(moved(face.origin, face.along, spot.at[0]), face.up, spot.at[1]);
    }

    Point<3> normal(std::uint32_t piece) const {
        return cross(faces_[piece].along, faces_[piece].up);
    }

    std::array<Point<3>, 3> corners(std::uint32_t piece) const {
        const FlatFace& face = faces_[piece];
        return {{face.origin, position({piece, {{face.base, 0}}}), position({piece, face.apex})}};
    }

    /// The same, but equal to the last bit on faces that share them.
    std::array<Point<3>, 3> exact_corners(std::uint32_t piece) const {
        const std::array<Point<3>, 3> at = mesh_->corners(faces_[piece].face);
        const std::uint32_t first = faces_[piece].first;
        return {{inner(at[first]), inner(at[(first + 1) % 3]), inner(at[(first + 2) % 3])}};
    }

    Projection<2> project(std::uint32_t piece, const Point<3>& point) const {
        const FlatFace& face = faces_[piece];
        const Point<3> way = difference(point, face.origin);
        return {{{dot(way, face.along), dot(way, face.up)}}, squared(dot(way, normal(piece)))};
    }

    /// Faces that are turned from each other by over 120 degrees are two sides of a wall.
    bool repel(std::uint32_t a, std::uint32_t b) const {
        return !two_sided_ || dot(normal(a), normal(b)) > -0.501;
    }
    bool all_repel() const { return !two_sided_; }

    bool is_even() const { return density_.is_even(); }
    bool is_even_on_each_piece() const {
        return density_.vertices.empty() && density_.texture.empty();
    }

    bool has_black_pixels() const { return has_black_pixels_; }

    /// Whether a spot is inside its face.
    bool holds(const DomainSpot<2>& spot) const {
        const Point<2> across = span(spot.piece, spot.at[1]);
        return spot.at[1] >= 0 && spot.at[0] > across[0] && spot.at[0] < across[1];
    }

    double density(const DomainSpot<2>& spot) const {
        return holds(spot) ? density_in_plane(spot) : 0;
    }
    /// As though the face went on.
    double density_in_plane(const DomainSpot<2>& spot) const {
        return most_among(spot.piece, {spot.at});
    }

    double most_density(std::uint32_t piece, const Box<2>& box) const {
        return most_among(
            piece, {box.low, box.high, {{box.low[0], box.high[1]}}, {{box.high[0], box.low[1]}}});
    }

private:
    /// Bounds the density in the hull of some places. Vertex values and texture coordinates are
    /// linear on a face, so their extremes are at those places.
    double most_among(std::uint32_t piece, std::initializer_list<Point<2>> places) const {
        const FlatFace& flat = faces_[piece];
        const double of_face = density_.faces.empty() ? 1 : density_.faces[flat.face];
        if (is_even_on_each_piece()) {
            return of_face;
        }
        double of_vertices = density_.vertices.empty() ? 1 : 0;
        Box<2> uvs = Box<2>::empty();
        for (const Point<2>& place : places) {
            const std::array<double, 3> weights = flat.barycentric(place);
            double value = 0;
            Point<2> uv = {};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                if (!density_.vertices.empty()) {
                    value += weights[corner] * density_.vertices[mesh_->faces[flat.face][corner]];
                }
                for (std::size_t axis = 0; axis < 2 && !density_.texture.empty(); ++axis) {
                    uv[axis] +=
                        weights[corner] * density_.uvs[3 * std::size_t{flat.face} + corner][axis];
                }
            }
            of_vertices = greater(of_vertices, lesser(value, 1.0));
            uvs.include(uv);
        }
        return of_face * of_vertices * (density_.texture.empty() ? 1 : texture_.most(uvs));
    }

    const Mesh* mesh_;
    MeshDensity density_;
    TexturePyramid texture_;
    bool two_sided_;
    bool has_black_pixels_;
    Space<3> space_;
    Point<3> origin_;
    double unit_;
    double area_ = 0;
    std::vector<FlatFace> faces_;
};

} // namespace detail
} // namespace bluebench
