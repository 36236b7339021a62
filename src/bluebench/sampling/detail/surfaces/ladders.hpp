#pragma once

// CAD programs mesh a pipe or a cap as long slivers side by side. Such a row is a ladder: the long
// sides are its rungs, and the short ones make up its two rails. In a fan one rail is a point.

#include "bluebench/sampling/detail/surfaces/surface.hpp"

namespace bluebench {
namespace detail {

struct Rung {
    std::array<Point<3>, 2> ends; ///< On each rail. One of them is that of the rung before.
    std::uint32_t piece;          ///< The sliver between the two.
};

class Ladders {
public:
    /// Fewer slivers than this cost no more than a strip in their place.
    static constexpr std::size_t fewest_slivers = 6;

    explicit Ladders(const Surface& surface) {
        // Which points repel a two-sided face depends on that very face.
        for (std::uint32_t piece = 0; piece < surface.pieces() && surface.all_repel(); ++piece) {
            if (surface.face(piece).apex[1] * least_aspect < surface.face(piece).base) {
                const std::array<Point<3>, 3> corners = surface.exact_corners(piece);
                for (std::size_t side = 0; side < 3; ++side) {
                    sides_.emplace_back(key_of({{corners[side], corners[(side + 1) % 3]}}), piece);
                }
            }
        }
        const std::vector<Side> in_order = sides_;
        std::sort(sides_.begin(), sides_.end());
        taken_.resize(surface.pieces());
        for (std::size_t side = 0; side < in_order.size(); side += 3) {
            if (!taken_[in_order[side].second]) {
                add_ladder(surface, in_order[side].second);
            }
        }
        std::vector<Side>().swap(sides_);
    }

    bool empty() const { return list_.empty(); }
    const std::vector<std::vector<Rung>>& list() const { return list_; }

private:
    using Side = std::pair<std::uint64_t, std::uint32_t>; // a key, and the sliver that has it
    static constexpr double least_aspect = 16;

    static std::uint64_t key_of(const std::array<Point<3>, 2>& ends) {
        return hash_of_place(ends[0]) + hash_of_place(ends[1]);
    }

    /// Both ways from a sliver's longest side.
    void add_ladder(const Surface& surface, std::uint32_t piece) {
        const std::array<Point<3>, 3> corners = surface.exact_corners(piece);
        std::vector<Rung> rungs = {{{{corners[0], corners[1]}}, piece}};
        const double density = surface.density_in_plane({piece, {}});
        extend(surface, density, rungs);
        std::reverse(rungs.begin(), rungs.end());
        for (std::size_t at = rungs.size() - 1; at > 0; --at) {
            rungs[at].piece = rungs[at - 1].piece;
        }
        extend(surface, density, rungs);
        if (rungs.size() > fewest_slivers) {
            list_.push_back(std::move(rungs));
        }
    }

    void extend(const Surface& surface, double density, std::vector<Rung>& rungs) {
        for (;;) {
            Rung next = rungs.back();
            const std::uint64_t key = key_of(next.ends);
            auto side = std::lower_bound(sides_.begin(), sides_.end(), Side{key, 0});
            while (side != sides_.end() && side->first == key && taken_[side->second]) {
                ++side;
            }
            if (side == sides_.end() || side->first != key ||
                surface.density_in_plane({side->second, {}}) != density) {
                return;
            }
            next.piece = side->second;
            std::array<Point<3>, 3> corners = surface.exact_corners(next.piece);
            const auto others = std::remove_if(corners.begin(), corners.end(), [&](const auto& at) {
                return at == next.ends[0] || at == next.ends[1];
            });
            if (others != corners.begin() + 1) {
                return;
            }
            const Point<3> step = corners[0];
            next.ends[distance2(step, next.ends[0]) < distance2(step, next.ends[1]) ? 0 : 1] = step;
            taken_[next.piece] = true;
            rungs.push_back(next);
        }
    }

    std::vector<Side> sides_;
    std::vector<bool> taken_;
    std::vector<std::vector<Rung>> list_;
};

} // namespace detail
} // namespace bluebench
