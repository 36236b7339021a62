#pragma once

#include "bluebench/sampling/detail/closeness.hpp"
#include "bluebench/sampling/detail/surfaces/fastest_index.hpp"
#include "bluebench/sampling/detail/surfaces/volume.hpp"
#include "bluebench/sampling/mesh.hpp"
#include "bluebench/sampling/settings.hpp"

namespace bluebench {
namespace detail {

/// A placed point, with the weight of its squared distance for one class.
struct WeightedPoint {
    Point<3> position;
    double closeness;
    Id number; ///< No other point has it.
};

/// A spot's clearance is the least, over the points that repel it, of squared distance times
/// closeness. Its score is that times the density.
struct Clearance {
    double value;
    /// The point that sets it. Its closeness is 0 if none came under the limit.
    WeightedPoint neighbour;
};

/// The points placed on a domain so far, with one index for each class.
template <class Ground, class ClassIndex = FastestIndex<3>> class DomainPoints {
public:
    using Domain = Ground;
    static constexpr std::size_t dimensions = Domain::dimensions;

    /// `make_index(plan)` makes the index of one class.
    template <class MakeIndex>
    DomainPoints(Domain domain, const SamplerSettings& settings, const MakeIndex& make_index)
        : domain_(std::move(domain)), rules_(settings.weights), closeness_(rules_, dimensions) {
        while (classes_.size() < rules_.count()) {
            classes_.push_back({make_index(IndexPlan::of(domain_)), {}, {}});
        }
    }

    void place(const DomainSpot<dimensions>& spot, std::size_t class_id) {
        place(domain_.position(spot), spot.piece, class_id);
    }

    void place(const Point<3>& position, std::uint32_t piece, std::size_t class_id) {
        place_ghost(position, piece, class_id);
        ++counts_[class_id];
        ++size_;
    }

    /// A point that repels as though it were on that piece, and is not counted.
    void place_ghost(const Point<3>& position, std::uint32_t piece, std::size_t class_id) {
        Class& own = classes_[class_id];
        must(own.index.insert(static_cast<Id>(own.positions.size()), position));
        own.positions.push_back(position);
        own.pieces.push_back(piece);
    }

    /// More than any two points in the unit cube leave.
    double most_clearance(std::size_t class_id) const { return 4 * closeness_.most(class_id); }

    /// Capped at `limit`, which shortens the search.
    Clearance clearance(const DomainSpot<dimensions>& spot, std::size_t class_id,
                        double limit) const {
        return clearance(domain_.position(spot), spot.piece, class_id, limit);
    }

    Clearance clearance(const Point<3>& position, std::uint32_t piece, std::size_t class_id,
                        double limit) const {
        Clearance least = {limit, {}};
        for (std::size_t other = 0; other < classes_.size(); ++other) {
            const Class& theirs = classes_[other];
            const double closeness = closeness_(class_id, other);
            // Measured here, so that no index's rounding can change a point.
            const auto consider = [&](Id id) {
                const Point<3> way = domain_.space().offset(position, theirs.positions[id]);
                if (closeness * dot(way, way) < least.value) {
                    least = {closeness * dot(way, way),
                             {theirs.positions[id], closeness, number_of(id, other)}};
                }
            };
            const double limit2 = search_margin * least.value / closeness;
            Neighbour nearest = {};
            theirs.index.k_nearest(position, 1, &nearest, limit2);
            if (!nearest.found()) {
                continue;
            }
            if (repels(theirs, nearest.id, piece)) {
                consider(nearest.id);
                continue;
            }
            // It is behind a wall, so look ever farther for one that is not.
            std::vector<Neighbour> found;
            for (double radius2 = greater(nearest.distance2, limit2 * 1e-6);
                 radius2 * closeness < least.value;) {
                radius2 = lesser(4 * radius2, limit2);
                for_each_repelling(theirs, position, radius2, piece, found, consider);
            }
        }
        return least;
    }

    /// Calls `take(neighbour)` for every point that can leave less than `clearance` within `margin`
    /// of a position on a piece, and perhaps for others. `found` lends its memory.
    template <class Take>
    void for_each_neighbour(const Point<3>& position, std::uint32_t piece, double margin,
                            std::size_t class_id, double clearance, std::vector<Neighbour>& found,
                            Take take) const {
        for (std::size_t other = 0; other < classes_.size(); ++other) {
            const double closeness = closeness_(class_id, other);
            const double radius2 =
                search_margin * squared(std::sqrt(clearance / closeness) + margin);
            const Class& theirs = classes_[other];
            for_each_repelling(theirs, position, radius2, piece, found, [&](Id id) {
                take(WeightedPoint{theirs.positions[id], closeness, number_of(id, other)});
            });
        }
    }

    const std::vector<Point<3>>& positions(std::size_t class_id) const {
        return classes_[class_id].positions;
    }
    const Domain& domain() const { return domain_; }
    const ClassRules& rules() const { return rules_; }
    const Closeness& closeness() const { return closeness_; }
    const ClassCounts& counts() const { return counts_; }
    std::uint32_t size() const { return size_; }

private:
    static constexpr double search_margin = 1 + 1e-6; // for an index's own rounding

    struct Class {
        ClassIndex index;
        std::vector<Point<3>> positions;
        std::vector<std::uint32_t> pieces;
    };

    static Id number_of(Id id, std::size_t class_id) {
        return static_cast<Id>(id * max_classes + class_id);
    }

    bool repels(const Class& theirs, Id id, std::uint32_t piece) const {
        return domain_.all_repel() || domain_.repel(theirs.pieces[id], piece);
    }

    template <class Take>
    void for_each_repelling(const Class& theirs, const Point<3>& position, double radius2,
                            std::uint32_t piece, std::vector<Neighbour>& found, Take take) const {
        found.clear();
        theirs.index.within(position, Radius::of_square(radius2), found);
        for (const Neighbour& neighbour : found) {
            prefetch_whole(theirs.positions[neighbour.id]);
        }
        for (const Neighbour& neighbour : found) {
            if (repels(theirs, neighbour.id, piece)) {
                take(neighbour.id);
            }
        }
    }

    Domain domain_;
    ClassRules rules_;
    Closeness closeness_;
    std::vector<Class> classes_;
    ClassCounts counts_ = {};
    std::uint32_t size_ = 0;
};

} // namespace detail
} // namespace bluebench
