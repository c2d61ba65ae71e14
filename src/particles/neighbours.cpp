// The nine rows around a row of particles are merged in order of slice, so that each particle has
// one unbroken window of candidates to test, sixteen at a time. The test is in integers and errs
// toward keeping: a pair just out of range has no weight anyway.

#include "particles/halo.h"

#include <atomic>
#include <cstring>
#include <memory>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/neighbours.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::CappedTag<std::int16_t, 16>;
using ShortVector = hn::Vec<Shorts>;
constexpr Shorts shorts;
constexpr std::size_t short_lanes = hn::MaxLanes(shorts);

// Up to here it is quicker to test every member than to merge rows.
constexpr std::size_t few_members = 256;

// For each mask of eight lanes, the byte shuffle that moves those lanes to the front.
alignas(64) constexpr auto packings = [] {
    std::array<std::array<std::uint8_t, 16>, 256> table{};
    for (unsigned mask = 0; mask < 256; ++mask) {
        std::size_t kept = 0;
        for (unsigned byte = 0; byte < 16; ++byte) {
            if (((mask >> (byte / 2)) & 1U) != 0) {
                table[mask][kept++] = static_cast<std::uint8_t>(byte);
            }
        }
    }
    return table;
}();

/// The same fields as Candidates, as bare pointers that stay in registers.
struct Columns {
    explicit Columns(const Candidates& candidates)
        : x(candidates.x.data()), y(candidates.y.data()), z(candidates.z.data()),
          entry(candidates.entry.data()) {}
    std::uint16_t *x, *y, *z, *entry;
};

HWY_INLINE ShortVector squared_gap(const std::uint16_t* column, ShortVector own) {
    const ShortVector gap =
        hn::Sub(hn::BitCast(shorts, hn::LoadU(hn::RebindToUnsigned<Shorts>(), column)), own);
    return hn::MulHigh(gap, gap);
}

HWY_INLINE ShortVector broadcast(std::uint16_t value) {
    return hn::BitCast(shorts, hn::Set(hn::RebindToUnsigned<Shorts>(), value));
}

/// Writes a list, and up to as much again after it. What follows `end` must be out of range.
HWY_INLINE std::size_t search(Columns from, std::size_t first, std::size_t end, Columns own,
                              std::size_t self, std::uint16_t* list) {
    const hn::Full128<std::uint16_t> eight;
    const ShortVector x = broadcast(own.x[self]);
    const ShortVector y = broadcast(own.y[self]);
    const ShortVector z = broadcast(own.z[self]);
    const ShortVector range = hn::Set(shorts, 1 << (2 * coarse_radius_bits - 16));
    const auto test = [&](std::size_t at) HWY_ATTR {
        const ShortVector across =
            hn::SaturatedAdd(squared_gap(from.y + at, y), squared_gap(from.z + at, z));
        return hn::BitsFromMask(
            shorts, hn::Lt(hn::SaturatedAdd(squared_gap(from.x + at, x), across), range));
    };
    std::size_t found = 0;
    std::uint64_t next = test(first);
    for (std::size_t at = first; at < end && found < most_neighbours; at += short_lanes) {
        // Testing ahead lets the processor pack one vector while it waits for the next.
        const std::uint64_t near = next;
        next = test(at + short_lanes);
        for (std::size_t part = 0; part < short_lanes; part += 8) {
            const std::uint64_t mask = (near >> part) & 255U;
            const auto packing = hn::Load(hn::Full128<std::uint8_t>(), packings[mask].data());
            const auto entries =
                hn::TableLookupBytes(hn::LoadU(eight, from.entry + at + part), packing);
            hn::StoreU(hn::BitCast(eight, entries), eight, list + found);
            found += hwy::PopCount(mask);
        }
    }
    found = std::min(found, most_neighbours);
    std::memset(list + found, 0, most_neighbours * sizeof *list);
    return found;
}

/// Ends a window with candidates that are out of everyone's range.
HWY_INLINE void close(Columns columns, std::size_t end) {
    std::fill_n(columns.x + end, widest_vector, std::uint16_t{13U << coarse_radius_bits});
}

/// Lists the neighbours of the tile's particles in one row, given each one's window.
template <class WindowOf>
HWY_INLINE void search_row(const Substep& substep, const Tile& tile, const Halo& halo,
                           std::size_t row, Columns from, const WindowOf& window_of) {
    const Columns own(halo.candidates);
    const std::size_t last = tile.first + tile.count - 1;
    std::size_t self = halo.own_starts[row];
    std::uint16_t* const lists = substep.neighbours.data();
    std::uint8_t* const counts = substep.neighbour_counts.data();
    std::array<std::uint16_t, 2 * most_neighbours> spare; // NOLINT(*-member-init)
    for (std::size_t index = tile.first + tile.row_starts[row],
                     end = tile.first + tile.row_starts[row + 1];
         index < end; ++index, ++self) {
        // A list spills into the next, which for the last one belongs to another task.
        std::uint16_t* list = index == last ? spare.data() : lists + index * most_neighbours;
        const auto [window_first, window_end] = window_of(coarse_slice(own.x[self]));
        counts[index] =
            static_cast<std::uint8_t>(search(from, window_first, window_end, own, self, list));
        if (index == last) {
            std::copy_n(spare.data(), most_neighbours, lists + index * most_neighbours);
        }
    }
}

using SliceStarts = std::array<std::size_t, halo_slices + 1>;

HWY_INLINE SliceStarts merge_rows(const Halo& halo, std::size_t row, std::size_t first_slice,
                                  std::size_t last_slice, Columns merged) {
    constexpr std::size_t stride = 8;
    const Columns from(halo.candidates);
    const std::size_t corner = row / tile_radii.y * halo_rows_y + row % tile_radii.y;
    std::size_t count = 0;
    SliceStarts merged_starts{};
    for (std::size_t slice = first_slice; slice <= last_slice; ++slice) {
        merged_starts[slice] = count;
        const std::uint16_t* starts = &halo.starts[corner * halo_slices + slice];
        HWY_UNROLL(9)
        for (std::size_t near = 0; near < 9; ++near) {
            const std::uint16_t* cell = starts + (near / 3 * halo_rows_y + near % 3) * halo_slices;
            const std::size_t first = cell[0];
            const std::size_t size = cell[1] - first;
            std::size_t done = 0;
            do {
                std::memcpy(merged.x + count + done, from.x + first + done, 2 * stride);
                std::memcpy(merged.y + count + done, from.y + first + done, 2 * stride);
                std::memcpy(merged.z + count + done, from.z + first + done, 2 * stride);
                std::memcpy(merged.entry + count + done, from.entry + first + done, 2 * stride);
                done += stride;
            } while (HWY_UNLIKELY(done < size));
            count += size;
        }
    }
    merged_starts[last_slice + 1] = count;
    close(merged, count);
    return merged_starts;
}

} // namespace

void search_tile(const Substep& substep, const Tile& tile, Halo& halo, const Candidates& merged) {
    const Columns all(halo.candidates);
    if (halo.count <= few_members) {
        close(all, halo.count);
    } else {
        halo.index_slices();
    }
    for (std::size_t row = 0; row < rows_per_tile; ++row) {
        const std::size_t count = tile.row_starts[row + 1] - tile.row_starts[row];
        if (count == 0) {
            continue;
        }
        if (halo.count <= few_members) {
            search_row(substep, tile, halo, row, all, [&](std::size_t) {
                return std::pair<std::size_t, std::size_t>{0, halo.count};
            });
            continue;
        }
        const std::size_t first_slice = coarse_slice(all.x[halo.own_starts[row]]);
        const std::size_t last_slice = coarse_slice(all.x[halo.own_starts[row] + count - 1]);
        const SliceStarts starts =
            merge_rows(halo, row, first_slice - 2, last_slice + 2, Columns(merged));
        search_row(substep, tile, halo, row, Columns(merged), [&](std::size_t slice) {
            return std::pair{starts[slice - 2], starts[slice + 3]};
        });
    }
}

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scoria {

void find_neighbours(Substep& substep) {
    struct Workspace {
        Halo halo;
        Candidates merged;
    };
    Arena& arena = substep.arena;
    const std::size_t count = substep.particles.size();
    const std::size_t members = std::min<std::size_t>(count + 1, most_members);
    const std::span<Workspace> workspaces = arena.take<Workspace>(substep.jobs.workers());
    substep.stagings = arena.take<Stagings>(substep.jobs.workers());
    for (std::size_t worker = 0; worker < workspaces.size(); ++worker) {
        std::construct_at(&workspaces[worker],
                          Workspace{Halo(arena, members), Candidates(arena, members)});
        substep.stagings[worker] = {arena.take<Record>(members + widest_vector),
                                    arena.take<Record>(members + widest_vector)};
    }
    // Spare lanes of the last tile read these.
    std::ranges::fill(substep.neighbours.subspan(count * most_neighbours), std::uint16_t{0});
    std::ranges::fill(substep.neighbour_counts.subspan(count), std::uint8_t{0});

    // Where a tile's runs land in the pool depends on timing, but nothing else depends on that.
    std::size_t most_runs = 0;
    for (const Tile& tile : substep.tiles) {
        std::size_t around = 0;
        for (const std::uint32_t other : tile.around) {
            around += other == no_tile ? 0 : substep.tiles[other].count;
        }
        most_runs += std::min(around - tile.count, most_halo_runs);
    }
    const std::span<Run> pool = arena.take<Run>(most_runs);
    std::atomic<std::size_t> pooled{0};
    const auto search = SCORIA_SIMD_CHOOSE(substep.simd, search_tile);
    substep.for_each_tile([&](Tile& tile, std::uint32_t worker) {
        Halo& halo = workspaces[worker].halo;
        halo.gather(substep, tile);
        tile.halo = pool.subspan(pooled.fetch_add(halo.run_count), halo.run_count);
        std::copy_n(halo.runs.begin(), halo.run_count, tile.halo.begin());
        search(substep, tile, halo, workspaces[worker].merged);
    });
}

} // namespace scoria
#endif
