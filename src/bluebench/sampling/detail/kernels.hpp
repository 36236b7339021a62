#pragma once

// The inner loops that an Accelerator may replace. All are exact, so any version gives these bytes.

#include "bluebench/indexes/detail/compiler.hpp"
#include "bluebench/indexes/geometry.hpp"
#include "bluebench/sampling/detail/candidates.hpp"

#include <algorithm>

namespace bluebench {
namespace detail {

/// A bitmap of 2^column_bits by 2^row_bits cells over the region. A set bit rules its cell out.
struct BitmapView {
    const std::uint32_t* words;
    int column_bits;
    int row_bits;
};

/// The most candidates in one call of a sift kernel, and the room that its output needs.
constexpr std::uint32_t sift_batch = 1024;
constexpr std::uint32_t sift_room = sift_batch + 64;

/// The random bits of the listed candidates. Every array needs `sift_room`.
inline void draw(const Candidates& candidates, const std::uint32_t* numbers, std::uint32_t count,
                 std::uint32_t* x_bits, std::uint32_t* y_bits) {
    for (std::uint32_t i = 0; i < count; ++i) {
        candidates.bits(numbers[i], x_bits[i], y_bits[i]);
    }
}

/// Lists, in order, the candidates from first to first + count - 1 that are not ruled out.
inline std::uint32_t sift(const Candidates& candidates, const BitmapView& bitmap,
                          std::uint32_t first, std::uint32_t count, std::uint32_t* survivors) {
    std::uint32_t cells[sift_batch];
    for (std::uint32_t i = 0; i < count; ++i) {
        std::uint32_t x = 0;
        std::uint32_t y = 0;
        candidates.bits(first + i, x, y);
        cells[i] =
            y >> (32 - bitmap.row_bits) << bitmap.column_bits | x >> (32 - bitmap.column_bits);
    }
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        survivors[kept] = first + i;
        kept += ~(bitmap.words[cells[i] / 32] >> (cells[i] % 32)) & 1U;
    }
    return kept;
}

/// Scores in 16 bits, rounded up. Near `top_level` they saturate and mean "unknown".
using Level = std::int16_t;
constexpr Level top_level = 16384;
/// Lengths are in a unit of their class's own, in which this distance scores `top_level`.
constexpr std::int32_t full_reach = 1 << 27;
constexpr int tile_side = 16;

/// The disc of low scores around a placed point, given by a cell's corner as seen from that point
/// and the side of a square, both in the unit of the point's class.
struct Disc {
    std::int32_t corner[2];
    std::int32_t side;
};

/// 16 by 16 parts of a cell, each 2^scale squares wide, starting from square `start`.
struct Tile {
    int start[2];
    int scale;
};

/// By quarters of 8 by 8 parts; the quarters, and the parts of each, go row by row.
struct TileBounds {
    Level levels[4][64];
    std::uint64_t above[4]; // one bit for each part above the cut
    Level rest;             // the highest of the others
};

/// What `bound_tile` may fall short by: on each axis, under 1.1 from rounding a length down and
/// under 1 from rounding its square.
constexpr Level level_margin = 5;

/// Lowers a row of eight parts to the sums of their terms. Compilers vectorise the plain loop
/// badly.
BLUEBENCH_INLINE void lower_row(Level* row, const Level* across, Level down) {
#if BLUEBENCH_GNU
    using Eight = Level __attribute__((vector_size(16)));
    Eight least;
    Eight sums;
    std::memcpy(&least, row, sizeof least);
    std::memcpy(&sums, across, sizeof sums);
    sums += down;
    least = sums < least ? sums : least;
    std::memcpy(row, &least, sizeof least);
#else
    for (int x = 0; x < 8; ++x) {
        row[x] = lesser(row[x], static_cast<Level>(across[x] + down));
    }
#endif
}

/// A part scores at most what its farthest corner from any one disc's centre does.
inline void bound_tile(const Disc* discs, std::size_t count, const Tile& tile, Level cut,
                       TileBounds& out) {
    for (auto& quarter : out.levels) {
        std::fill_n(quarter, 64, top_level);
    }
    for (const Disc* disc = discs; disc != discs + count; ++disc) {
        const std::int32_t step = disc->side << tile.scale;
        Level terms[2][tile_side];
        for (int axis = 0; axis < 2; ++axis) {
            std::int32_t edge = disc->corner[axis] + tile.start[axis] * disc->side;
            for (int i = 0; i < tile_side; ++i, edge += step) {
                const auto length = static_cast<std::int16_t>(
                    lesser(greater(-edge, edge + step), full_reach - 1) >> 12);
                terms[axis][i] = static_cast<Level>(length * length >> 16);
            }
        }
        for (int y = 0; y < tile_side; ++y) {
            lower_row(out.levels[y / 8 * 2] + y % 8 * 8, terms[0], terms[1][y]);
            lower_row(out.levels[y / 8 * 2 + 1] + y % 8 * 8, terms[0] + 8, terms[1][y]);
        }
    }
    Level rest = 0;
    for (int quarter = 0; quarter < 4; ++quarter) {
        std::uint8_t flags[64];
        for (int part = 0; part < 64; ++part) {
            const Level level = out.levels[quarter][part];
            flags[part] = level > cut ? 1 : 0;
            rest = greater(rest, static_cast<Level>(level & (flags[part] - 1)));
        }
        out.above[quarter] = 0;
        for (int row = 0; row < 8; ++row) {
            std::uint64_t bytes = 0; // little-endian; the product gathers each byte's low bit
            std::memcpy(&bytes, flags + 8 * row, sizeof bytes);
            out.above[quarter] |= (bytes * 0x0102040810204080 >> 56) << 8 * row;
        }
    }
    out.rest = rest;
}

} // namespace detail
} // namespace bluebench
