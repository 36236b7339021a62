#pragma once

// What the balls around a tetrahedron's corners leave of it. As in a triangle, that lies in the
// hull of a few marks. Inside the tetrahedron, a mark is where three spheres meet. On a face that
// the balls do not close, the marks are the triangle's own.

#include "bluebench/sampling/detail/tetrahedra/tetrahedra.hpp"

namespace bluebench {
namespace detail {

class Hole {
public:
    /// The threshold is the balls' squared radius.
    Hole(const std::array<Point<3>, 4>& tetrahedron, double threshold) : threshold_(threshold) {
        for (std::size_t corner = 0; corner < 4; ++corner) {
            corners[corner] = difference(tetrahedron[corner], tetrahedron[0]);
        }
        for (std::size_t face = 0; face < 4; ++face) {
            normals[face] = cross(difference(corner_of(face, 1), corner_of(face, 0)),
                                  difference(corner_of(face, 2), corner_of(face, 0)));
            offsets[face] = dot(normals[face], corner_of(face, 0));
        }
        for (std::size_t face = 0; face < 4; ++face) {
            add_marks(face);
        }
        centre = circumcentre(corners[1], corners[2], corners[3]);
        // Unless the centre is inside, the highest score is on a face.
        bound = holds(centre) ? dot(centre, centre) : lesser(bound, dot(centre, centre));
    }

    // Places count from the first corner.
    std::array<Point<3>, 4> corners;
    Point<3> centre; ///< Of their sphere.
    /// Of each face: inside it, the product of a place and the normal is above the offset.
    std::array<Point<3>, 4> normals;
    std::array<double, 4> offsets;
    Box<3> box = Box<3>::empty(); ///< Holds every place that scores above the threshold.
    double bound = 0;             ///< No place scores more.

private:
    const Point<3>& corner_of(std::size_t face, std::size_t number) const {
        return corners[face_corners[face][number % 3]];
    }

    bool holds(const Point<3>& place) const {
        double least = 0;
        for (std::size_t face = 0; face < 4; ++face) {
            least = lesser(least, dot(normals[face], place) - offsets[face]);
        }
        return least == 0;
    }

    void add_marks(std::size_t face) {
        const Point<3>& normal = normals[face];
        const Point<3> u = difference(corner_of(face, 1), corner_of(face, 0));
        const Point<3> v = difference(corner_of(face, 2), corner_of(face, 0));
        const double per_normal2 = 1 / dot(normal, normal);
        const Point<3> to_centre =
            scaled(cross(moved(scaled(v, dot(u, u)), u, -dot(v, v)), normal), per_normal2 / 2);
        const double radius2 = dot(to_centre, to_centre);
        const double highest = lesser(radius2, obtuse_bound(dot(u, u), dot(v, v), distance2(u, v)));
        bound = greater(bound, highest);
        if (radius2 < threshold_) {
            const Point<3> mark = moved(moved(corner_of(face, 0), to_centre, 1), normal,
                                        std::sqrt((threshold_ - radius2) * per_normal2));
            if (holds(mark) && distance2(mark, corners[face]) > threshold_) {
                box.include(mark);
            }
        } else if (highest > threshold_) {
            for (std::size_t side = 0; side < 3; ++side) {
                add_side(corner_of(face, side), corner_of(face, side + 1), normal, per_normal2);
            }
        }
    }

    /// (b / 2 cos A)^2, for squared sides in any order. See TriangleBound.
    static double obtuse_bound(double one, double two, double three) {
        const double a2 = lesser(one, lesser(two, three));
        const double c2 = greater(one, greater(two, three));
        const double b2 = one + two + three - a2 - c2;
        return b2 * b2 * c2 / squared(b2 + c2 - a2);
    }

    /// A short side gives the place where the circles at its ends meet, and a long one the two
    /// where they cross it.
    void add_side(const Point<3>& from, const Point<3>& to, const Point<3>& normal,
                  double per_normal2) {
        const Point<3> side = difference(to, from);
        const double share2 = threshold_ / dot(side, side);
        if (share2 > 0.25) {
            box.include(moved(moved(from, side, 0.5), cross(normal, side),
                              std::sqrt((share2 - 0.25) * per_normal2)));
        } else {
            box.include(moved(from, side, std::sqrt(share2)));
            box.include(moved(to, side, -std::sqrt(share2)));
        }
    }

    double threshold_;
};

} // namespace detail
} // namespace bluebench
