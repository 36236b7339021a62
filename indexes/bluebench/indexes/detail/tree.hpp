#pragma once

#include "bluebench/indexes/detail/buckets.hpp"
#include "bluebench/indexes/detail/cuts.hpp"
#include "bluebench/indexes/index.hpp"

namespace bluebench {
namespace detail {

/// What the quadtree and the BSP tree share: pooled nodes, leaves, upkeep and the traversal. They
/// differ in their `Cut`, the way in which a node divides its points:
///   fanout                   children per node, a power of two
///   rebalances               whether a lopsided subtree is built again
///   choose(first, last, box) a cut for these points, which are not all on one spot
///   admits(point)            false if the point needs a new node above this one
///   child_of(point)          the child that takes the point
///   gap2(probe, home, child) at most the squared distance from the probe to that child's side
template <std::size_t D, class Cut, class Scalar = double> class Tree {
public:
    static constexpr std::size_t dimensions = D;
    static const char* name() { return Cut::name(); }
    static constexpr bool offers_blocks = true;
    static IndexTraits traits() { return IndexTraits::tree(); }

    Tree(const Box<D>& /*region*/, const IndexSettings& settings)
        : leaf_size_(settings.leaf_size > 0 ? settings.leaf_size : Cut::default_leaf_size()),
          nodes_(1), totals_(1) {}

    void insert(const Entry<D>& entry) {
        path_.clear();
        std::uint32_t at = 0;
        for (; !nodes_[at].is_leaf(); at = nodes_[at].child_of(entry.point)) {
            if (!nodes_[at].cut.admits(entry.point)) {
                interpose(at, entry);
            }
            path_.push_back(at);
        }
        path_.push_back(at);
        if (!add_to_leaf(at, entry)) {
            return;
        }
        for (const std::uint32_t node : path_) {
            totals_[node].box.include(entry.point);
            ++totals_[node].spots;
        }
        restore_shape();
    }

    void load(std::vector<Entry<D>> entries) {
        assert(empty());
        build(0, entries.data(), entries.data() + entries.size());
    }

    bool remove(const Entry<D>& entry) { return remove_below(0, entry) != Removal::absent; }

    template <class Probe> void search(Probe& probe) const { search_below(0, probe); }

    std::size_t spots() const { return totals_[0].spots; }
    bool empty() const { return spots() == 0; }

    /// Null if the tree is sound. It takes time in proportion to N log N, and is meant for tests.
    const char* broken_invariant() const { return broken_below(0); }

    std::size_t bytes() const {
        return bytes_of(nodes_) + bytes_of(totals_) + bytes_of(unused_) + leaves_.bytes();
    }

    std::size_t cell_of(const Point<D>& point) const {
        std::uint32_t at = 0;
        while (!nodes_[at].is_leaf()) {
            at = nodes_[at].child_of(point);
        }
        return at;
    }

private:
    struct Node {
        Cut cut = {};
        std::uint32_t children = none; // the first of `fanout` neighbours
        std::uint32_t bucket = none;   // none in an empty leaf

        bool is_leaf() const { return children == none; }
        std::uint32_t child_of(const Point<D>& point) const {
            return children + cut.child_of(point);
        }
    };

    /// Kept apart from the nodes, so that a descent reads little memory.
    struct Totals {
        Box<D> box = Box<D>::empty(); // removes leave it too large, which is safe
        std::uint32_t spots = 0;      // duplicates count once
        std::uint32_t grace = 0;      // inserts until it may be rebuilt, which pay for the rebuild
    };

    struct Sibling {
        double gap2;
        std::uint32_t node;
        bool operator<(const Sibling& other) const { return gap2 < other.gap2; }
    };

    template <class Probe> void search_below(std::uint32_t at, Probe& probe) const {
        // Down to the probe's own leaf first: most bounded queries end there.
        constexpr std::uint32_t longest_path = 32; // a deeper tree carries on by recursion
        std::uint32_t path[longest_path + 1];
        std::uint32_t depth = 0;
        for (path[0] = at; !nodes_[at].is_leaf() && depth < longest_path; path[++depth] = at) {
            probe.count_node();
            at = nodes_[at].child_of(probe.centre());
        }
        if (!nodes_[at].is_leaf()) {
            search_below(at, probe);
        } else if (nodes_[at].bucket != none) {
            probe.count_node();
            leaves_.offer(nodes_[at].bucket, probe);
        }
        for (; depth > 0 && !probe.done(); --depth) {
            const Node& node = nodes_[path[depth - 1]];
            search_siblings(node, path[depth] - node.children, probe);
        }
    }

    template <class Probe>
    BLUEBENCH_INLINE void search_siblings(const Node& node, std::uint32_t home,
                                          Probe& probe) const {
        // Nearest first, where there is a choice: along a slanted line any fixed order can start at
        // the far end each time.
        constexpr bool in_order = Probe::shrinks && Cut::fanout > 2;
        Sibling waiting[Cut::fanout];
        std::uint32_t count = 0;
        for (std::uint32_t flip = 1; flip < Cut::fanout; ++flip) {
            const std::uint32_t other = node.children + (home ^ flip);
            if (!probe.reaches(node.cut.gap2(probe, home, home ^ flip))) {
                continue;
            }
            const double gap = gap2(probe, totals_[other].box);
            if (in_order) {
                waiting[count++] = {gap, other};
            } else if (probe.reaches(gap)) {
                search_below(other, probe);
            }
        }
        for (; in_order && count > 0; --count) {
            Sibling& nearest = *std::min_element(waiting, waiting + count);
            if (!probe.reaches(nearest.gap2)) {
                return;
            }
            search_below(nearest.node, probe);
            nearest = waiting[count - 1];
        }
    }

    template <class Probe> static double gap2(const Probe& probe, const Box<D>& box) {
        double sum = 0;
        for (std::size_t axis = 0; axis < D; ++axis) {
            const double gap =
                greater(box.low[axis] - probe.high()[axis], probe.low()[axis] - box.high[axis]);
            sum += squared(gap + std::fabs(gap)); // twice the positive part, with no branch
        }
        return sum / 4;
    }

    const char* broken_below(std::uint32_t at) const {
        const Node& node = nodes_[at];
        const Box<D>& box = totals_[at].box;
        std::uint32_t taken = 0;
        bool holds_all = true;
        leaves_.for_each_slot(node.bucket, [&](const Entry<D>& entry) {
            ++taken;
            holds_all = holds_all && box.contains(entry.point);
        });
        for (std::uint32_t side = 0; !node.is_leaf() && side < Cut::fanout; ++side) {
            if (const char* broken = broken_below(node.children + side)) {
                return broken;
            }
            const Totals& below = totals_[node.children + side];
            taken += below.spots;
            holds_all =
                holds_all &&
                (below.spots == 0 || (box.contains(below.box.low) && box.contains(below.box.high)));
            if (!lies_on_side(node.children + side, node.cut, side)) {
                return "a point lies on the wrong side of a cut";
            }
        }
        return !holds_all                   ? "a point lies outside a box above it"
               : taken != totals_[at].spots ? "a node miscounts the points below it"
                                            : nullptr;
    }

    /// To within the rounding that a search allows for.
    bool lies_on_side(std::uint32_t at, const Cut& cut, std::uint32_t side) const {
        bool holds = true;
        leaves_.for_each_slot(nodes_[at].bucket, [&](const Entry<D>& entry) {
            const std::uint32_t home = cut.child_of(entry.point);
            holds = holds && (home == side || cut.gap2(PointProbe{entry.point}, home, side) == 0);
        });
        for (std::uint32_t child = 0; !nodes_[at].is_leaf() && child < Cut::fanout; ++child) {
            holds = holds && lies_on_side(nodes_[at].children + child, cut, side);
        }
        return holds;
    }

    /// As much of a probe as a cut needs.
    struct PointProbe {
        static constexpr bool is_box = true;
        Point<D> point;
        const Point<D>& centre() const { return point; }
        const Point<D>& low() const { return point; }
        const Point<D>& high() const { return point; }
    };

    bool add_to_leaf(std::uint32_t at, const Entry<D>& entry) {
        if (nodes_[at].bucket == none) {
            nodes_[at].bucket = leaves_.create();
        }
        return leaves_.add(nodes_[at].bucket, entry, leaf_size_ / block_width + 1);
    }

    /// With three quarters at most on one side, the depth stays under log n / log (4 / 3), which is
    /// 2.4 times the least. A stricter share would rebuild for the scatter of a sampled median.
    static bool is_lopsided(std::uint32_t spots, std::uint32_t on_one_side) {
        return on_one_side > spots - spots / 4;
    }

    /// Rebuilds the highest lopsided node on the insert's path, or else its leaf if that is full:
    /// the partial rebuilding of a scapegoat tree (Galperin and Rivest, 1993).
    void restore_shape() {
        for (std::size_t depth = Cut::rebalances ? 0 : path_.size() - 1; depth < path_.size();
             ++depth) {
            Totals& totals = totals_[path_[depth]];
            if (totals.grace > 0) {
                --totals.grace;
            } else if (depth + 1 == path_.size()
                           ? totals.spots > leaf_size_
                           : is_lopsided(totals.spots, totals_[path_[depth + 1]].spots)) {
                rebuild(path_[depth]);
                return;
            }
        }
    }

    /// Puts a wider node in the place of one that does not admit the entry.
    void interpose(std::uint32_t at, const Entry<D>& entry) {
        const Point<D> resident = totals_[at].box.low;
        Box<D> both = totals_[at].box;
        both.include(entry.point);
        const Node wider{Cut::choose(&entry, &entry + 1, both), create_children(), none};
        nodes_[wider.child_of(resident)] = nodes_[at];
        totals_[wider.child_of(resident)] = totals_[at];
        nodes_[at] = wider;
    }

    Removal remove_below(std::uint32_t at, const Entry<D>& entry) {
        const Node node = nodes_[at];
        Removal removal = Removal::absent;
        if (node.is_leaf()) {
            removal = leaves_.remove(node.bucket, entry);
        } else {
            // Rounding may have put a point that lies on a slanted cut on either side.
            const std::uint32_t home = node.cut.child_of(entry.point);
            for (std::uint32_t flip = 0; flip < Cut::fanout && removal == Removal::absent; ++flip) {
                const std::uint32_t child = node.children + (home ^ flip);
                if (totals_[child].box.contains(entry.point)) {
                    removal = remove_below(child, entry);
                }
            }
        }
        if (removal == Removal::freed_slot) {
            // Merged at half a leaf, so that a point that comes and goes cannot split it each time.
            const std::uint32_t left = --totals_[at].spots;
            if (left == 0 || (!node.is_leaf() && left <= leaf_size_ / 2)) {
                rebuild(at);
            } else if (!node.is_leaf()) {
                promote_only_child(at);
            }
        }
        return removal;
    }

    void promote_only_child(std::uint32_t at) {
        const std::uint32_t children = nodes_[at].children;
        for (std::uint32_t child = children; child < children + Cut::fanout; ++child) {
            if (totals_[child].spots == totals_[at].spots) {
                nodes_[at] = nodes_[child];
                totals_[at] = totals_[child];
                unused_.push_back(children);
                return;
            }
        }
    }

    void rebuild(std::uint32_t at) {
        std::vector<Entry<D>> entries;
        entries.reserve(totals_[at].spots);
        dismantle(at, entries);
        build(at, entries.data(), entries.data() + entries.size());
    }

    void dismantle(std::uint32_t at, std::vector<Entry<D>>& out) {
        const Node node = nodes_[at];
        if (node.is_leaf()) {
            leaves_.drain(node.bucket, out);
            return;
        }
        for (std::uint32_t child = 0; child < Cut::fanout; ++child) {
            dismantle(node.children + child, out);
        }
        unused_.push_back(node.children);
    }

    void build(std::uint32_t at, Entry<D>* first, Entry<D>* last) {
        const auto count = static_cast<std::size_t>(last - first);
        Totals totals;
        totals.box = bounds_of(first, last);
        nodes_[at] = Node();
        Entry<D>* starts[Cut::fanout + 1] = {};
        if (count > leaf_size_ && totals.box.low != totals.box.high &&
            divide(nodes_[at].cut = Cut::choose(first, last, totals.box), first, last, starts)) {
            const std::uint32_t children = create_children();
            nodes_[at].children = children;
            for (std::uint32_t child = 0; child < Cut::fanout; ++child) {
                build(children + child, starts[child], starts[child + 1]);
                totals.spots += totals_[children + child].spots;
            }
        } else {
            for (; first != last; ++first) {
                totals.spots += add_to_leaf(at, *first) ? 1U : 0U;
            }
        }
        // Waiting for half as many inserts again makes a rebuild cost each of them three moves.
        totals.grace = totals.spots > leaf_size_ ? totals.spots / 2 : 0;
        totals_[at] = totals;
    }

    /// Orders the entries by child, one bit at a time. False if they all fall in one.
    static bool divide(const Cut cut, Entry<D>* first, Entry<D>* last, Entry<D>** starts) {
        starts[0] = first;
        starts[Cut::fanout] = last;
        for (std::uint32_t bit = Cut::fanout / 2; bit > 0; bit /= 2) {
            for (std::uint32_t child = 0; child < Cut::fanout; child += 2 * bit) {
                // Swapping every time is cheaper than a branch that cannot be predicted.
                Entry<D>* middle = starts[child];
                for (Entry<D>* entry = middle; entry != starts[child + 2 * bit]; ++entry) {
                    const bool goes_first = (cut.child_of(entry->point) & bit) == 0;
                    swap_whole(*entry, *middle);
                    middle += goes_first ? 1 : 0;
                }
                starts[child + bit] = middle;
            }
        }
        return cut.child_of(first->point) != cut.child_of((last - 1)->point);
    }

    std::uint32_t create_children() {
        if (unused_.empty()) {
            unused_.push_back(static_cast<std::uint32_t>(nodes_.size()));
            nodes_.resize(nodes_.size() + Cut::fanout);
            totals_.resize(nodes_.size());
        }
        const std::uint32_t children = unused_.back();
        unused_.pop_back();
        std::fill_n(&nodes_[children], std::size_t{Cut::fanout}, Node());
        std::fill_n(&totals_[children], std::size_t{Cut::fanout}, Totals());
        return children;
    }

    std::size_t leaf_size_;
    std::vector<Node> nodes_; // the root is node 0
    std::vector<Totals> totals_;
    std::vector<std::uint32_t> unused_;
    std::vector<std::uint32_t> path_;
    Buckets<D, Scalar> leaves_;
};

} // namespace detail
} // namespace bluebench
