#pragma once

#include "bluebench/sampling/detail/surfaces/mass_table.hpp"
#include "bluebench/sampling/detail/surfaces/volume.hpp"

namespace bluebench {
namespace detail {

/// Cuts a box across its longest side, and hands over each half that holds some of the piece.
template <class Domain, std::size_t D, class Take>
void for_each_half(const Domain& domain, std::uint32_t piece, const Box<D>& box, Take take) {
    const std::size_t axis = box.longest_axis();
    std::array<Box<D>, 2> halves = {{box, box}};
    halves[0].high[axis] = halves[1].low[axis] = box.low[axis] + box.side(axis) / 2;
    for (Box<D>& half : halves) {
        if (domain.clip(piece, half)) {
            take(half);
        }
    }
}

/// Less counts as 0, which keeps every product of a score within a float's range.
constexpr double least_density = 1e-9;

/// A spot with what its score will need. A density of 0 marks a draw that missed.
template <std::size_t D> struct Drawn {
    DomainSpot<D> spot;
    double density;
};

/// How far along each side of a patch a uniform spot lies.
template <std::size_t D> Point<D> draw_shares(Random& random) {
    Point<D> shares;
    std::uint64_t bits = 0;
    for (std::size_t axis = 0; axis < D; ++axis) {
        bits = axis % 2 == 0 ? random.bits() : bits >> 32;
        shares[axis] = (static_cast<std::uint32_t>(bits) + 0.5) / 4294967296.0;
    }
    return shares;
}

/// A box on one piece of a domain. Draws in it follow the density, by rejection.
template <std::size_t D> struct BoxPatch {
    Box<D> box;
    double density; ///< No spot in it has more.
    std::uint32_t piece;

    double mass() const { return measure_of(box) * density; }

    template <class Domain>
    Drawn<D> spot_at(const Point<D>& shares, const Domain& domain, Random& random) const {
        DomainSpot<D> spot = {piece, {}};
        for (std::size_t axis = 0; axis < D; ++axis) {
            spot.at[axis] = box.low[axis] + box.side(axis) * shares[axis];
        }
        const double own = domain.density(spot);
        return {spot, random.uniform() * density < own ? own : 0};
    }
};

/// Draws candidates from a whole domain.
template <class Domain> class WholeDomain {
public:
    static constexpr std::size_t dimensions = Domain::dimensions;

    explicit WholeDomain(const Domain& domain) {
        patches_.reserve(domain.pieces());
        for (std::uint32_t piece = 0; piece < domain.pieces(); ++piece) {
            add(domain, piece, domain.box(piece));
        }
        if (domain.is_even()) {
            mass_ = lay_out() > 0 ? domain.measure() : 0;
            return;
        }
        // Where the density is far below its bound, as around a small bright spot on a large face,
        // few draws would hit. Halving the patches tightens the bound.
        for (int round = 0; round < most_halvings && patches_.size() < most_patches &&
                            lay_out() > 0 && hit_rate(domain, trial_hits) < least_hit_rate;
             ++round) {
            halve(domain);
        }
        mass_ = lay_out();
        mass_ *= mass_ > 0 ? hit_rate(domain, hits_for_mass) : 0;
    }

    /// The integral of the density: exact if that is even, and otherwise to about a part in 200.
    /// If it is 0, nothing can be drawn.
    double mass() const { return mass_; }

    Drawn<dimensions> draw(const Domain& domain, Random& random) const {
        for (;;) {
            const Drawn<dimensions> drawn = attempt(domain, random);
            if (drawn.density > 0) {
                return drawn;
            }
        }
    }

private:
    static constexpr double least_hit_rate = 1.0 / 64;
    static constexpr std::uint32_t trial_hits = 64;
    static constexpr std::uint32_t hits_for_mass = 1 << 15; // its error is 1 / sqrt of this
    static constexpr int most_halvings = 48;
    static constexpr std::size_t most_patches = 1 << 21;

    void add(const Domain& domain, std::uint32_t piece, const Box<dimensions>& box) {
        const double density = domain.most_density(piece, box);
        if (density >= least_density) {
            patches_.push_back({box, density, piece});
        }
    }

    void halve(const Domain& domain) {
        std::vector<BoxPatch<dimensions>> before;
        before.swap(patches_);
        for (const BoxPatch<dimensions>& patch : before) {
            for_each_half(domain, patch.piece, patch.box,
                          [&](const Box<dimensions>& half) { add(domain, patch.piece, half); });
        }
    }

    /// Returns the mass that the table's area stands for.
    double lay_out() {
        double total = 0;
        for (const BoxPatch<dimensions>& patch : patches_) {
            total += patch.mass();
        }
        if (total <= 0) {
            return 0;
        }
        const double with_padding = 2 * total;
        table_.clear(with_padding);
        for (const BoxPatch<dimensions>& patch : patches_) {
            table_.add(patch.mass());
        }
        return table_.lay_out()
                   ? with_padding * static_cast<double>(table_.area()) / MassTable::whole
                   : 0;
    }

    Drawn<dimensions> attempt(const Domain& domain, Random& random) const {
        const MassTable::Pick pick = table_.pick(random);
        if (table_.is_padding(pick)) {
            return {};
        }
        return patches_[pick.piece].spot_at(draw_shares<dimensions>(random), domain, random);
    }

    /// Measured over that many hits, or 128 times as many draws.
    double hit_rate(const Domain& domain, std::uint32_t wanted) const {
        Random random(0);
        std::uint32_t hits = 0;
        std::uint32_t draws = 0;
        for (; hits < wanted && draws < 128 * wanted; ++draws) {
            hits += attempt(domain, random).density > 0 ? 1 : 0;
        }
        return static_cast<double>(hits) / draws;
    }

    std::vector<BoxPatch<dimensions>> patches_;
    MassTable table_;
    double mass_ = 0;
};

} // namespace detail
} // namespace bluebench
