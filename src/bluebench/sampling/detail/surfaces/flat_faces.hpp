#pragma once

#include "bluebench/indexes/detail/curve_order.hpp"
#include "bluebench/sampling/mesh.hpp"
#include "bluebench/sampling/random.hpp"

namespace bluebench {
namespace detail {

/// A face in its own plane. Its longest edge runs from (0, 0) to (base, 0), so it fills half of the
/// box up to its apex, however thin it is.
struct FlatFace {
    Point<3> origin;
    Point<3> along; ///< The two axes, of length 1.
    Point<3> up;
    double base;
    Point<2> apex;
    std::uint32_t face;
    std::uint32_t first; ///< Which of the face's corners is at the origin.

    FlatFace(const std::array<Point<3>, 3>& corners, std::uint32_t number)
        : face(number), first(0) {
        const auto edge = [&](std::size_t from) {
            return difference(corners[(from + 1) % 3], corners[from]);
        };
        for (std::uint32_t from = 1; from < 3; ++from) {
            first = dot(edge(from), edge(from)) > dot(edge(first), edge(first)) ? from : first;
        }
        origin = corners[first];
        along = direction(edge(first));
        base = dot(edge(first), along);
        const Point<3> to_apex = difference(corners[(first + 2) % 3], origin);
        up = direction(cross(cross(along, to_apex), along));
        apex = {{clamped(dot(to_apex, along), 0.0, base), dot(to_apex, up)}};
    }

    /// If not, it is a line or a point but for rounding.
    bool has_area() const { return apex[1] > 1e-13 * base && base > 1e-15; }

    /// In the order of the face's own corners.
    std::array<double, 3> barycentric(const Point<2>& at) const {
        std::array<double, 3> weights;
        const double of_apex = weights[(first + 2) % 3] = at[1] / apex[1];
        const double of_end = weights[(first + 1) % 3] = (at[0] - apex[0] * of_apex) / base;
        weights[first] = 1 - of_apex - of_end;
        return weights;
    }
};

/// Equal for vertices in the same place.
inline std::uint64_t hash_of_place(const Point<3>& vertex) {
    std::uint64_t hash = 1;
    for (const double coordinate : vertex) {
        const bool zero = magnitude_bits(coordinate) == 0; // of either sign
        hash = scramble(hash + (zero ? 0 : same_bits<std::uint64_t>(coordinate)));
    }
    return hash;
}

inline std::vector<std::uint64_t> vertex_hashes(const Mesh& mesh) {
    std::vector<std::uint64_t> hashes(mesh.vertices.size());
    std::transform(mesh.vertices.begin(), mesh.vertices.end(), hashes.begin(), hash_of_place);
    return hashes;
}

/// For each face, whether an earlier one has the same corners. If `two_sided`, a face that looks
/// the other way is not the same.
inline std::vector<bool> repeated_faces(const Mesh& mesh, bool two_sided) {
    const std::vector<std::uint64_t> places = vertex_hashes(mesh);
    std::vector<std::pair<std::uint64_t, std::size_t>> keys(mesh.faces.size());
    for (std::size_t face = 0; face < keys.size(); ++face) {
        keys[face].second = face;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint64_t next = two_sided ? places[mesh.faces[face][(corner + 1) % 3]] : 0;
            keys[face].first += scramble(places[mesh.faces[face][corner]] + 3 * next);
        }
    }
    std::sort(keys.begin(), keys.end());
    std::vector<bool> repeated(keys.size());
    for (std::size_t at = 1; at < keys.size(); ++at) {
        repeated[keys[at].second] = keys[at].first == keys[at - 1].first;
    }
    return repeated;
}

/// The faces that have an area, each once, with neighbours mostly next to each other. Coordinates
/// count from `origin` in lengths of `unit`.
inline std::vector<FlatFace> flat_faces(const Mesh& mesh, const Point<3>& origin, double unit,
                                        bool two_sided) {
    const std::vector<bool> repeated = repeated_faces(mesh, two_sided);
    std::vector<Point<3>> places;
    places.reserve(mesh.faces.size());
    for (const Face& face : mesh.faces) {
        places.push_back(mesh.vertices[face[0]]);
    }
    std::vector<FlatFace> flat;
    flat.reserve(mesh.faces.size());
    for (const Entry<3>& entry : in_curve_order(PointView<3>(places.data(), places.size()))) {
        const std::uint32_t face = entry.id;
        std::array<Point<3>, 3> corners = mesh.corners(face);
        for (Point<3>& corner : corners) {
            corner = scaled(difference(corner, origin), 1 / unit);
        }
        const FlatFace laid(corners, face);
        if (laid.has_area() && !repeated[face]) {
            flat.push_back(laid);
        }
    }
    return flat;
}

} // namespace detail
} // namespace bluebench
