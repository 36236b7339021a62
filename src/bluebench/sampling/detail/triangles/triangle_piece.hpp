#pragma once

// What the discs around a triangle's corners leave of it. docs/internals/sampling.md has both
// proofs.

#include "bluebench/sampling/detail/triangles/triangulation.hpp"
#include "bluebench/sampling/integer_math.hpp"

namespace bluebench {
namespace detail {

/// The greatest squared distance from a place in a triangle to its nearest corner. With sides
/// a <= b <= c and the angle A facing a, the distance is the circumradius a / (2 sin A) or, if the
/// triangle is obtuse, b / (2 cos A). In both cases it is the lesser of the two.
class TriangleBound {
public:
    static constexpr double slack = 1e-6;

    BLUEBENCH_INLINE explicit TriangleBound(const Triangle& triangle) {
        const RealVec2 u(triangle.corners[0] - triangle.corners[2]);
        const RealVec2 v(triangle.corners[1] - triangle.corners[2]);
        const double third = length2(u) + length2(v) - 2 * (u.x * v.x + u.y * v.y);
        a2_ = lesser(lesser(length2(u), length2(v)), third);
        c2_ = greater(greater(length2(u), third), length2(v));
        b2_ = length2(u) + length2(v) + third - a2_ - c2_;
        sine_ = 2 * cross(u, v);
        cosine_ = b2_ + c2_ - a2_;
    }

    /// At least the bound, and at most `1 + slack` times it. A float rounds by 6e-8.
    float estimate() const {
        return static_cast<float>(lesser(a2_ * squared(cosine_), b2_ * squared(sine_)) * b2_ * c2_ *
                                  (1 + slack / 2) / squared(sine_ * cosine_));
    }

    /// Exact, and slow.
    BLUEBENCH_NOINLINE bool exceeds(std::uint64_t threshold) const {
        const auto whole = [](double value) { return static_cast<std::uint64_t>(value); };
        const auto exceeds_by = [&](double side2, double divisor) {
            return product_exceeds({{whole(side2), whole(b2_), whole(c2_)}},
                                   {{whole(divisor), whole(divisor), threshold}});
        };
        return exceeds_by(a2_, sine_) && exceeds_by(b2_, cosine_);
    }

private:
    // Whole numbers under 2^53, and so exact.
    double a2_;
    double b2_;
    double c2_;
    double sine_;   // 2 b c sin A
    double cosine_; // 2 b c cos A
};

/// A parallelogram of sites: columns of equal height whose feet follow a slope. It keeps the
/// corners of the triangle that it was cut for, and all but `a` is measured from corner a. If it is
/// `transposed`, x and y are swapped throughout, so that the slope is at most 1.
struct Piece {
    static constexpr int slope_bits = 16;

#if defined(__cpp_aligned_new)
    alignas(64) // so that a draw reads one cache line
#endif
        std::uint64_t start; // in an AreaTable
    std::int64_t foot;       // the y at which the first column starts, times 2^slope_bits
    std::int32_t slope;
    std::int32_t left; // the x of the first column
    std::uint32_t columns;
    std::uint32_t rows;
    Vec2 b;
    Vec2 c;
    Vec2 a;
    std::uint32_t triangle;
    bool transposed;

    std::uint64_t area() const { return std::uint64_t{columns} * rows; }

    Vec2 place(std::uint32_t column, std::uint32_t row) const {
        return {
            left + static_cast<std::int32_t>(column),
            static_cast<std::int32_t>(((foot + std::int64_t{slope} * column) >> slope_bits) + row)};
    }

    Vec2 place_of(std::uint64_t site_number) const {
        return place(static_cast<std::uint32_t>(site_number / rows),
                     static_cast<std::uint32_t>(site_number % rows));
    }

    /// No site scores above its squared distance to a corner. This gives 0 past the last site.
    BLUEBENCH_INLINE std::uint64_t bound_of(std::uint64_t site_number) const {
        // Unsigned, so that a place past the end may overflow unharmed.
        const auto wide = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
        const std::uint64_t column = site_number / rows;
        const std::uint64_t x = wide(left) + column;
        const std::uint64_t y =
            wide(static_cast<std::int64_t>(wide(foot) + wide(slope) * column) >> slope_bits) +
            site_number % rows;
        const auto to = [&](Vec2 corner) {
            return squared(x - wide(corner.x)) + squared(y - wide(corner.y));
        };
        return lesser(to({0, 0}), lesser(to(b), to(c))) & (0 - wide(column < columns ? 1 : 0));
    }

    /// Pieces overlap, so a site counts only in the piece of the triangle that holds it.
    bool owns(Vec2 place) const {
        const Vec2 corner = upright(Vec2{0, 0} - place);
        return triangle_holds_origin(corner, corner + upright(b), corner + upright(c));
    }

    /// Whether every site is within that squared distance of a place.
    bool lies_within(std::int64_t reach2, Vec2 centre) const {
        std::int64_t farthest = 0;
        // A row more on each side, as the feet are rounded.
        for (const std::uint32_t column : {0U, columns - 1}) {
            farthest = greater(farthest, length2(place(column, 0) - Vec2{0, 1} - centre));
            farthest = greater(farthest, length2(place(column, rows) - centre));
        }
        return farthest <= reach2;
    }

    /// Swaps x and y if the piece is transposed, with no branch to mispredict.
    Vec2 upright(Vec2 way) const {
        const std::int32_t change = (way.y - way.x) * (transposed ? 1 : 0);
        return {way.x + change, way.y - change};
    }
};

/// Cuts from a triangle a piece that holds all its sites whose squared distance to every corner
/// exceeds a threshold. A seed's points depend on every bit of this, so it is all in integers.
class PieceCutter {
public:
    /// The threshold is r^2, and at most 2^49.
    explicit PieceCutter(std::uint64_t threshold)
        : diameter2_(4 * static_cast<std::int64_t>(threshold)),
          rounding_(static_cast<std::int64_t>(floor_sqrt(4 * threshold)) + 1) {
        while (diameter2_ >> (62 - 2 * ratio_bits_) != 0) {
            --ratio_bits_;
        }
    }

    /// Sets the piece's shape and corners.
    void operator()(const Triangle& triangle, Piece& piece) const {
        piece.a = triangle.corners[0];
        const Vec2 b = triangle.corners[1] - piece.a;
        const Vec2 c = triangle.corners[2] - piece.a;
        if (greater(greater(length2(b), length2(c)), length2(c - b)) < diameter2_) {
            const FinePlace hull[] = {meeting({0, 0}, b), meeting(b, c), meeting(c, {0, 0})};
            enclose(hull, 3, piece);
        } else {
            FinePlace hull[6];
            FinePlace* const end = add_side(c, {0, 0}, add_side(b, c, add_side({0, 0}, b, hull)));
            enclose(hull, static_cast<int>(end - hull), piece);
        }
        piece.b = piece.upright(b);
        piece.c = piece.upright(c);
    }

private:
    /// With `ratio_bits_` + 1 bits after the point.
    using FinePlace = std::array<std::int64_t, 2>;

    /// A length, given squared, in units of a side. It is rounded down, to `ratio_bits_`.
    BLUEBENCH_INLINE std::int64_t ratio(std::int64_t length_squared, Vec2 side) const {
        return static_cast<std::int64_t>(
            floor_sqrt((static_cast<std::uint64_t>(length_squared) << 2 * ratio_bits_) /
                       static_cast<std::uint64_t>(length2(side))));
    }

    /// From the middle of a side, that ratio of half the way.
    BLUEBENCH_INLINE FinePlace off_middle(Vec2 from, Vec2 to, Vec2 way, std::int64_t by) const {
        const std::int64_t one = std::int64_t{1} << ratio_bits_;
        return {{(from.x + to.x) * one + way.x * by, (from.y + to.y) * one + way.y * by}};
    }

    /// Where the circles at the ends of a side shorter than 2r meet, on its inner side.
    BLUEBENCH_INLINE FinePlace meeting(Vec2 from, Vec2 to) const {
        const Vec2 side = to - from;
        return off_middle(from, to, {-side.y, side.x}, ratio(diameter2_ - length2(side), side));
    }

    /// A short side adds that place to the hull, and a long one the two where the circles cross it.
    BLUEBENCH_INLINE FinePlace* add_side(Vec2 from, Vec2 to, FinePlace* hull) const {
        const Vec2 side = to - from;
        if (length2(side) < diameter2_) {
            *hull++ = meeting(from, to);
        } else {
            const std::int64_t spread = (std::int64_t{1} << ratio_bits_) - ratio(diameter2_, side);
            *hull++ = off_middle(from, to, side, -spread);
            *hull++ = off_middle(from, to, side, spread);
        }
        return hull;
    }

    /// The slope joins the hull's two ends along its longer axis. The hull then fills at least half
    /// of the parallelogram, however thin it is and whichever way it points.
    BLUEBENCH_INLINE void enclose(const FinePlace* hull, int count, Piece& piece) const {
        // The index rides in the low bits, so that one minimum finds both with no branch.
        FinePlace low = {{hull[0][0] * 8, hull[0][1] * 8}};
        FinePlace high = low;
        for (int i = 1; i < count; ++i) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                low[axis] = lesser(low[axis], hull[i][axis] * 8 + i);
                high[axis] = greater(high[axis], hull[i][axis] * 8 + i);
            }
        }
        piece.transposed = high[1] - low[1] > high[0] - low[0];
        const std::size_t x = piece.transposed ? 1 : 0;
        const std::size_t y = 1 - x;
        const FinePlace& first = hull[low[x] & 7];
        const FinePlace& last = hull[high[x] & 7];
        const std::int64_t unit = std::int64_t{1} << Piece::slope_bits;
        // The longer axis is found to within a unit, so one more keeps the slope at most 1.
        const std::int64_t slope = (last[y] - first[y]) * unit / (last[x] - first[x] + 1);

        std::int64_t bottom = hull[0][y] * unit - slope * hull[0][x];
        std::int64_t top = bottom;
        for (int i = 1; i < count; ++i) {
            bottom = lesser(bottom, hull[i][y] * unit - slope * hull[i][x]);
            top = greater(top, hull[i][y] * unit - slope * hull[i][x]);
        }
        const auto down = [&](std::int64_t value) { return value >> (ratio_bits_ + 1); };
        const auto up = [&](std::int64_t value) { return -down(-value); };
        const std::int64_t left = up(first[x] - rounding_);
        bottom = up(bottom - 2 * rounding_ * unit);
        top = down(top + 2 * rounding_ * unit);
        piece.foot = bottom + slope * left + unit - 1;
        piece.slope = static_cast<std::int32_t>(slope);
        piece.left = static_cast<std::int32_t>(left);
        piece.columns = static_cast<std::uint32_t>(down(last[x] + rounding_) - left + 1);
        piece.rows = static_cast<std::uint32_t>(((top - bottom) >> Piece::slope_bits) + 1);
    }

    std::int64_t diameter2_;
    std::int64_t rounding_; // rounding a rise down moves a corner by less than the side, or 2r
    int ratio_bits_ = 16;   // fewer for wide discs, so that a ratio's square fits in 64 bits
};

} // namespace detail
} // namespace bluebench
