#pragma once

// The index that docs/internals/extending.md adds. The tests build a `bluebench` with it.

#include "bluebench/indexes/index.hpp"

#include <map>

namespace bluebench {

/// Keeps the points in order of x, and searches outwards from the query's x.
template <std::size_t D> class Sweep {
public:
    static constexpr std::size_t dimensions = D;
    static const char* name() { return "sweep"; }
    static IndexTraits traits() { return {.reads_leaf_size = false, .reads_cell_load = false}; }

    Sweep(const Box<D>& /*region*/, const IndexSettings& /*settings*/) {}

    void insert(const Entry<D>& entry) { entries_.emplace(Key{entry.point[0], entry.id}, entry); }

    bool remove(const Entry<D>& entry) {
        const auto found = entries_.find({entry.point[0], entry.id});
        if (found == entries_.end() || found->second.point != entry.point) {
            return false;
        }
        entries_.erase(found);
        return true;
    }

    template <class Probe> void search(Probe& probe) const {
        const auto start = entries_.lower_bound({probe.low()[0], 0});
        walk(start, entries_.end(), probe);
        walk(std::make_reverse_iterator(start), entries_.rend(), probe);
    }

    std::size_t bytes() const {
        return entries_.size() * (sizeof(Key) + sizeof(Entry<D>) + 4 * sizeof(void*));
    }

private:
    using Key = std::pair<double, Id>;

    template <class Iterator, class Probe>
    static void walk(Iterator at, const Iterator& end, Probe& probe) {
        for (; at != end && !probe.done(); ++at) {
            const double x = at->second.point[0];
            if (x < probe.low()[0] - probe.reach() || x > probe.high()[0] + probe.reach()) {
                return;
            }
            probe.offer(at->second);
        }
    }

    std::map<Key, Entry<D>> entries_;
};

} // namespace bluebench
