#pragma once

#include "particles/substep.h"

namespace scoria {

/// A tile with a border one kernel radius thick.
inline constexpr std::size_t halo_rows_y = tile_radii.y + 2;
inline constexpr std::size_t halo_rows = halo_rows_y * (tile_radii.z + 2);
inline constexpr std::size_t halo_slices = slices_per_row + 4;

/// A row reaches into three tiles.
inline constexpr std::size_t most_halo_runs = 3 * halo_rows;

/// The search needs no more than 16 bits of a position, so it tests twice as many at once.
inline constexpr int coarse_radius_bits = 12;

/// The slice of the halo that a candidate's x lies in.
inline std::size_t coarse_slice(std::uint16_t x) {
    return x >> (coarse_radius_bits - 1U);
}

/// Members to search among, an array for each field.
struct Candidates {
    Candidates(Arena& arena, std::size_t members);

    std::span<std::uint16_t> x, y, z;
    std::span<std::uint16_t> entry; // What stands for it in a neighbour list.
};

/// A tile's members in order of row and slice.
struct Halo {
    Halo(Arena& arena, std::size_t members) : candidates(arena, members) {}

    /// Finds the members of `tile`.
    void gather(const Substep& substep, const Tile& tile);

    /// Fills in `starts`, which a search among few members can do without.
    void index_slices();

    Candidates candidates;
    std::size_t count = 0;
    std::array<std::uint16_t, halo_rows + 1> row_starts{};
    std::array<std::uint16_t, halo_rows * halo_slices + 1> starts{};
    std::array<std::uint16_t, rows_per_tile>
        own_starts{};                       // Of the tile's own particles in each row.
    std::array<Run, most_halo_runs> runs{}; // Of the others.
    std::size_t run_count = 0;
};

} // namespace scoria
