#pragma once

#include "bluebench/sampling/detail/surfaces/polygon_survey.hpp"

namespace bluebench {
namespace detail {

/// A triangle on a face, in which one point bounds the score, and that bound is highest at the
/// apex. A place in it is given by the shares of its two legs that lead there from the apex.
class Wedge {
public:
    using Shares = CellPlace<2>;

    /// `unit` is the survey's length of 1.
    Wedge(const HighTriangle& triangle, const Cell<2>& cell, double unit)
        : apex_{{cell.box.low[0] + triangle.corners[0][0] * unit,
                 cell.box.low[1] + triangle.corners[0][1] * unit}},
          piece_(cell.piece), height2_(static_cast<float>(triangle.owner.height2 * squared(unit))),
          weight_(triangle.owner.closeness * cell.density * (1 + survey_error)) {
        const auto way = [&](const CellPlace<2>& from, const CellPlace<2>& to) {
            return Way{{(to[0] - from[0]) * static_cast<float>(unit),
                        (to[1] - from[1]) * static_cast<float>(unit)}};
        };
        from_owner_ = way(triangle.owner.at, triangle.corners[0]);
        for (std::size_t leg = 0; leg < 2; ++leg) {
            legs_[leg] = way(triangle.corners[0], triangle.corners[leg + 1]);
        }
        top_ = bound_at({});
        for (std::size_t leg = 0; leg < 2; ++leg) {
            const float drop = top_ - bound_at({{leg == 0 ? 1.0F : 0, leg == 1 ? 1.0F : 0}});
            per_drop_[leg] = 1 / greater(drop, 1e-7F * top_);
            bends_[leg] =
                weight_ * (squared(legs_[leg][0]) + squared(legs_[leg][1])) * per_drop_[leg];
        }
        mass_ = cell.density * std::fabs(legs_[0][0] * legs_[1][1] - legs_[0][1] * legs_[1][0]) / 2;
    }

    std::uint32_t piece() const { return piece_; }
    float top() const { return top_; }
    float mass() const { return mass_; }

    DomainSpot<2> spot_at(const Shares& shares) const {
        const Way from_apex = way_to(shares);
        return {piece_, {{apex_[0] + from_apex[0], apex_[1] + from_apex[1]}}};
    }

    float bound_at(const Shares& shares) const {
        const Way from_apex = way_to(shares);
        return weight_ * (squared(from_owner_[0] + from_apex[0]) +
                          squared(from_owner_[1] + from_apex[1]) + height2_);
    }

    /// To its farthest corner.
    double distance2_from(const Point<2>& place) const {
        return greater(distance2(apex_, place), greater(distance2(spot_at({{1, 0}}).at, place),
                                                        distance2(spot_at({{0, 1}}).at, place)));
    }

    /// The legs of a triangle at the apex that holds all that is above a threshold. The bound is
    /// convex, so it is under the threshold between any places where it is.
    Shares tip(float threshold) const {
        const float wanted[2] = {(top_ - threshold) * per_drop_[0],
                                 (top_ - threshold) * per_drop_[1]};
        // Where one leg stays above it, twice the triangle holds the band along that leg.
        const bool is_whole = lesser(wanted[0], wanted[1]) >= 1;
        const bool is_band = greater(wanted[0], wanted[1]) >= 1;
        Shares reach;
        for (std::size_t leg = 0; leg < 2; ++leg) {
            // At the share x of a leg, the bound has fallen by (1 + bend) x - bend x^2 of its drop.
            const float part = lesser(wanted[leg], 1.0F);
            const float slope = 1 + bends_[leg];
            const float root = std::sqrt(greater(squared(slope) - 4 * bends_[leg] * part, 0.0F));
            reach[leg] = 2 * part / (is_whole ? 2 : is_band ? 1 : slope + root);
        }
        return reach;
    }

private:
    using Way = std::array<float, 2>; // in the lengths of its face

    Way way_to(const Shares& shares) const {
        return {{shares[0] * legs_[0][0] + shares[1] * legs_[1][0],
                 shares[0] * legs_[0][1] + shares[1] * legs_[1][1]}};
    }

    Point<2> apex_;
    std::uint32_t piece_;
    Way legs_[2];
    Way from_owner_; // to the apex
    float height2_;  // of the owner
    float weight_;   // turns a squared distance from the owner into a score, rounded up
    float top_;
    float per_drop_[2]; // 1 over the fall of the bound along each leg
    float bends_[2];
    float mass_;
};

} // namespace detail
} // namespace bluebench
