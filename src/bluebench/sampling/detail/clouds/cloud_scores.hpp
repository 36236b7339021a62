#pragma once

#include "bluebench/indexes/detail/leaf_sorter.hpp"
#include "bluebench/indexes/point_view.hpp"
#include "bluebench/sampling/detail/closeness.hpp"
#include "bluebench/sampling/detail/fall.hpp"
#include "bluebench/sampling/detail/surfaces/box_tree.hpp"

namespace bluebench {
namespace detail {

/// The exact score of every point of a cloud, for every class. The points lie in the leaves of a
/// k-d tree whose nodes know their highest score, so keeping a point visits only the leaves in
/// which it can lower one. A kept point scores 0. Callers know points by their ids alone, so
/// the shape of the tree cannot change a seed's points.
class CloudScores {
public:
    CloudScores(const PointView<3>& cloud, const ClassRules& rules) : closeness_(rules, 2) {
        LeafSorter<3> sorter;
        sorter.numbers.resize(cloud.size());
        std::iota(sorter.numbers.begin(), sorter.numbers.end(), Id{0});
        entries_.resize(cloud.size());
        sorter.sort(cloud, leaf_points, [&](std::size_t leaf, const Id* own, std::size_t count) {
            for (std::size_t at = 0; at < count; ++at) {
                entries_[leaf * leaf_points + at] = {cloud[own[at]], own[at]};
            }
        });
        while (leaves_ * leaf_points < entries_.size()) {
            leaves_ *= 2;
        }
        boxes_.assign(2 * leaves_, Box<3>::empty());
        slots_.resize(entries_.size());
        for (std::uint32_t slot = 0; slot < size(); ++slot) {
            slots_[entries_[slot].id] = slot;
            boxes_[leaves_ + slot / leaf_points].include(entries_[slot].point);
        }
        for (std::size_t node = boxes_.size() - 1; node > 1; --node) {
            if (boxes_[node].side(0) >= 0) {
                boxes_[node / 2].include(boxes_[node].low);
                boxes_[node / 2].include(boxes_[node].high);
            }
        }
        Class fresh = {std::vector<Score>(entries_.size(), score_at(beyond_all)),
                       std::vector<Top>(boxes_.size())};
        for (std::size_t node = boxes_.size() - 1; node > 0; --node) {
            renew_top(fresh, node);
        }
        classes_.assign(rules.count(), fresh);
    }

    /// For a point that has not been kept.
    static Score score_at(double clearance) { return as_score(clearance) + 1; }

    std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
    Point<3> position(Id id) const { return entries_[slots_[id]].point; }
    Score score(std::size_t class_id, Id id) const { return classes_[class_id].scores[slots_[id]]; }
    Score highest(std::size_t class_id) const { return classes_[class_id].tops[1].score; }
    /// The point with that score, and among equals the lowest id.
    Id top(std::size_t class_id) const { return classes_[class_id].tops[1].id; }

    /// It is never chosen again. Call `repel_from` next, which mends the tree.
    void take(Id id) {
        const std::uint32_t slot = slots_[id];
        for (Class& each : classes_) {
            each.scores[slot] = 0;
            // These nodes must be visited, even if the point was one of many with no clearance.
            for (std::size_t node = leaves_ + slot / leaf_points; node > 0; node /= 2) {
                each.tops[node].score = top_score;
            }
        }
    }

    void repel_from(const Point<3>& position, std::size_t class_id) {
        for (std::size_t other = 0; other < classes_.size(); ++other) {
            lower(classes_[other], 1, position, closeness_(other, class_id));
        }
    }

    /// Lowers `best` to the nearest point that has not been taken, if one comes before it.
    void find_nearest(const Point<3>& position, Neighbour& best, std::size_t node = 1) const {
        if (classes_[0].tops[node].score == 0 ||
            distance2_to_box(position, boxes_[node]) > best.distance2) {
            return;
        }
        if (node < leaves_) {
            find_nearest(position, best, 2 * node);
            find_nearest(position, best, 2 * node + 1);
            return;
        }
        for (std::uint32_t slot = first_slot(node); slot < first_slot(node + 1); ++slot) {
            const Neighbour other = {entries_[slot].id, distance2(entries_[slot].point, position)};
            best = classes_[0].scores[slot] > 0 && other < best ? other : best;
        }
    }

    /// The points that score above a threshold, in order.
    std::vector<Id> above(std::size_t class_id, Score threshold) const {
        std::vector<Id> ids;
        collect(classes_[class_id], 1, threshold, ids);
        std::sort(ids.begin(), ids.end());
        return ids;
    }

private:
    static constexpr std::size_t leaf_points = 32;
    static constexpr double beyond_all = 1e307; // squared distances between legal points

    struct Top {
        Score score;
        Id id;
        std::uint32_t slot;

        bool beats(const Top& other) const {
            return score > other.score || (score == other.score && id < other.id);
        }
    };

    struct Class {
        std::vector<Score> scores; // for each slot
        std::vector<Top> tops;     // for each node
    };

    std::uint32_t first_slot(std::size_t leaf) const {
        return static_cast<std::uint32_t>(lesser((leaf - leaves_) * leaf_points, entries_.size()));
    }

    void collect(const Class& own, std::size_t node, Score threshold, std::vector<Id>& ids) const {
        if (own.tops[node].score <= threshold) {
            return;
        }
        if (node < leaves_) {
            collect(own, 2 * node, threshold, ids);
            collect(own, 2 * node + 1, threshold, ids);
            return;
        }
        for (std::uint32_t slot = first_slot(node); slot < first_slot(node + 1); ++slot) {
            if (own.scores[slot] > threshold) {
                ids.push_back(entries_[slot].id);
            }
        }
    }

    void renew_top(Class& own, std::size_t node) const {
        if (node < leaves_) {
            const std::size_t left = 2 * node;
            own.tops[node] = own.tops[left + (own.tops[left + 1].beats(own.tops[left]) ? 1 : 0)];
            return;
        }
        const std::uint32_t end = first_slot(node + 1);
        Top top = {0, max_id, 0};
        for (std::uint32_t slot = first_slot(node); slot < end; ++slot) {
            top.score = greater(top.score, own.scores[slot]);
        }
        for (std::uint32_t slot = first_slot(node); slot < end; ++slot) {
            if (own.scores[slot] == top.score && entries_[slot].id < top.id) {
                top = {top.score, entries_[slot].id, slot};
            }
        }
        own.tops[node] = top;
    }

    void lower(Class& own, std::size_t node, const Point<3> kept, double closeness) {
        if (score_at(closeness * distance2_to_box(kept, boxes_[node])) >= own.tops[node].score) {
            return;
        }
        if (node < leaves_) {
            lower(own, 2 * node, kept, closeness);
            lower(own, 2 * node + 1, kept, closeness);
        } else {
            for (std::uint32_t slot = first_slot(node), end = first_slot(node + 1); slot < end;
                 ++slot) {
                const Score score = score_at(closeness * distance2(entries_[slot].point, kept));
                own.scores[slot] = lesser(own.scores[slot], score);
            }
            if (own.scores[own.tops[node].slot] == own.tops[node].score) {
                return;
            }
        }
        renew_top(own, node);
    }

    Closeness closeness_;
    std::vector<Entry<3>> entries_;
    std::vector<std::uint32_t> slots_; // of each id among the entries
    std::size_t leaves_ = 1;    // the root is node 1, and node i has the children 2i and 2i + 1
    std::vector<Box<3>> boxes_; // for each node
    std::vector<Class> classes_;
};

} // namespace detail
} // namespace bluebench
