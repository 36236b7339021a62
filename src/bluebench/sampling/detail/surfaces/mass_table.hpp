#pragma once

#include "bluebench/sampling/detail/area_table.hpp"

namespace bluebench {
namespace detail {

/// Picks a patch by its mass: its area or volume, times its density.
class MassTable {
public:
    using Pick = AreaTable::Pick;
    /// The `area` that the domain's whole mass counts as.
    static constexpr std::uint64_t whole = std::uint64_t{1} << 56;

    void clear(double whole_mass) {
        per_mass_ = 1 / whole_mass;
        spans_.clear();
    }

    void add(double mass) {
        const double share = lesser(mass * per_mass_, 2.0);
        spans_.push_back({static_cast<std::uint64_t>(static_cast<std::int64_t>(share * whole)), 0});
    }

    /// False, and of no use, if the patches and their padding have more than the whole mass.
    bool lay_out() { return table_.lay_out(spans_, whole); }

    /// With the padding.
    std::uint64_t area() const { return table_.area(); }
    bool is_padding(Pick pick) const {
        return pick.place - spans_[pick.piece].start >= spans_[pick.piece].units;
    }

    template <class Take>
    BLUEBENCH_INLINE void draw(std::uint32_t count, Random& random, Take take) const {
        table_.draw(count, random, take);
    }

    Pick pick(Random& random) const {
        Pick drawn = {};
        draw(1, random, [&](Pick one) { drawn = one; });
        return drawn;
    }

private:
    struct Span {
        std::uint64_t units;
        std::uint64_t start;

        std::uint64_t area() const { return units; }
    };

    double per_mass_ = 0;
    std::vector<Span> spans_;
    AreaTable table_;
};

} // namespace detail
} // namespace bluebench
