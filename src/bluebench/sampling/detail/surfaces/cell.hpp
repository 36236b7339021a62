#pragma once

#include "bluebench/indexes/detail/quad.hpp"
#include "bluebench/sampling/detail/surfaces/domain_points.hpp"

namespace bluebench {
namespace detail {

/// A box on one piece, about as wide as the points are apart, with what was last known of it.
template <std::size_t D> struct Cell {
    Box<D> box;
    std::uint32_t piece;
    float density; ///< Each of these three is an upper bound.
    float clearance;
    float score; ///< Outside any patches that a cover keeps from the last survey.
};

/// As a float that is no less, even after the rounding of a survey.
inline float bound_of(double value) { return static_cast<float>(value * (1 + 1e-5) + 1e-36); }

// Surveys work in floats. Those count from the cell's low corner, in the unit in which the
// threshold is 1, so their rounding is the same on every cell.

constexpr float survey_error = 2e-5F; ///< In that unit: some hundreds of roundings.

template <std::size_t D> using CellPlace = std::array<float, D>;

/// A placed point near a cell.
template <std::size_t D> struct NearPoint {
    CellPlace<D> at;
    float height2; ///< Its squared distance from the piece's plane.
    float closeness;
    Id number; ///< Breaks ties, since indexes find points in orders of their own.

    float distance2(const CellPlace<D>& place) const {
        float sum = height2;
        for (std::size_t axis = 0; axis < D; ++axis) {
            sum += squared(place[axis] - at[axis]);
        }
        return sum;
    }

    /// The least clearance that it leaves in a box.
    float least_clearance(const CellPlace<D>& low, const CellPlace<D>& high) const {
        float sum = height2;
        for (std::size_t axis = 0; axis < D; ++axis) {
            sum += squared(at[axis] - clamped(at[axis], low[axis], high[axis]));
        }
        return sum * closeness;
    }

    /// The most clearance that it leaves in a box, which is at the farthest corner.
    float most_clearance(const CellPlace<D>& low, const CellPlace<D>& high) const {
        float sum = height2;
        for (std::size_t axis = 0; axis < D; ++axis) {
            sum += squared(greater(at[axis] - low[axis], high[axis] - at[axis]));
        }
        return sum * closeness;
    }
};

/// Four near points, stored by axis. With fewer, the first fills the other lanes.
template <std::size_t D> class NearQuad {
public:
    explicit NearQuad(const NearPoint<D>& first) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            set(lane, first);
        }
    }

    void set(std::size_t lane, const NearPoint<D>& point) {
        for (std::size_t axis = 0; axis < D; ++axis) {
            at_[axis][lane] = point.at[axis];
        }
        height2_[lane] = point.height2;
        closeness_[lane] = point.closeness;
    }

    /// The clearance that each leaves at a place.
    Quad clearances(const CellPlace<D>& place) const {
        Quad sum = load_quad(height2_);
        for (std::size_t axis = 0; axis < D; ++axis) {
            sum = sum + squared(all_four(place[axis]) - load_quad(at_[axis]));
        }
        return sum * load_quad(closeness_);
    }

private:
    float at_[D][4];
    float height2_[4];
    float closeness_[4];
};

/// A part of a cell, with upper bounds.
template <std::size_t D> struct CellPart {
    CellPlace<D> low;
    CellPlace<D> high;
    float clearance;
    float density;

    void include(const CellPlace<D>& place) {
        for (std::size_t axis = 0; axis < D; ++axis) {
            low[axis] = lesser(low[axis], place[axis]);
            high[axis] = greater(high[axis], place[axis]);
        }
    }

    void include(const CellPart& other) {
        include(other.low);
        include(other.high);
        clearance = greater(clearance, other.clearance);
    }
};

/// What a survey finds in one cell.
template <std::size_t D> struct CellFindings {
    float clearance;
    float score;
    std::vector<CellPart<D>> parts; ///< They do not overlap, and hold all that scores above 1.
};

/// Between a piece's coordinates and a survey's.
template <class Domain> class CellFrame {
public:
    static constexpr std::size_t dimensions = Domain::dimensions;
    using Near = NearPoint<dimensions>;

    CellFrame(const Domain& domain, const Cell<dimensions>& cell, double unit)
        : domain_(domain), cell_(cell), unit_(unit), per_unit_(1 / unit) {}

    const Domain& domain() const { return domain_; }
    const Cell<dimensions>& cell() const { return cell_; }
    double unit() const { return unit_; }

    CellPlace<dimensions> place(const Point<dimensions>& at) const {
        CellPlace<dimensions> own;
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            own[axis] = static_cast<float>((at[axis] - cell_.box.low[axis]) * per_unit_);
        }
        return own;
    }

    CellPart<dimensions> whole() const {
        return {{},
                place(cell_.box.high),
                static_cast<float>(cell_.clearance * squared(per_unit_)),
                cell_.density};
    }

    Box<dimensions> on_piece(const CellPart<dimensions>& part) const {
        Box<dimensions> box;
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            box.low[axis] = cell_.box.low[axis] + part.low[axis] * unit_;
            box.high[axis] =
                lesser(cell_.box.low[axis] + part.high[axis] * unit_, cell_.box.high[axis]);
        }
        return box;
    }

    /// The domain's `span`.
    CellPlace<2> span(float y) const {
        const Point<2> ends = domain_.span(cell_.piece, cell_.box.low[1] + y * unit_);
        return {{static_cast<float>((ends[0] - cell_.box.low[0]) * per_unit_),
                 static_cast<float>((ends[1] - cell_.box.low[0]) * per_unit_)}};
    }

    /// Calls `take(NearPoint)` for each image of a point that is its nearest for some of the cell.
    template <class Take>
    void for_each_image(const WeightedPoint& neighbour, const Take& take) const {
        if (dimensions == 3) {
            take_images(neighbour, 0, take);
        } else {
            take(near_point(neighbour));
        }
    }

private:
    Near near_point(const WeightedPoint& neighbour) const {
        const Projection<dimensions> seen = domain_.project(cell_.piece, neighbour.position);
        return {place(seen.at), static_cast<float>(seen.height2 * squared(per_unit_)),
                static_cast<float>(neighbour.closeness), neighbour.number};
    }

    /// Only a volume wraps, and its piece has the coordinates of space.
    template <class Take>
    void take_images(WeightedPoint neighbour, std::size_t first_axis, const Take& take) const {
        for (std::size_t axis = first_axis; axis < dimensions; ++axis) {
            const double period = domain_.space().region.side(axis);
            const double centre = cell_.box.low[axis] + cell_.box.side(axis) / 2;
            double& at = neighbour.position[axis];
            at -= 2 * std::fabs(at - centre) > period ? std::copysign(period, at - centre) : 0;
            if (2 * std::fabs(at - centre) + cell_.box.side(axis) > period) {
                WeightedPoint image = neighbour;
                image.position[axis] -= std::copysign(period, at - centre);
                take_images(image, axis + 1, take);
            }
        }
        take(near_point(neighbour));
    }

    const Domain& domain_;
    const Cell<dimensions>& cell_;
    double unit_;
    double per_unit_;
};

} // namespace detail
} // namespace bluebench
