#include "particles/halo.h"

namespace scoria {
namespace {

constexpr unsigned coarsening = radius_bits - coarse_radius_bits;

std::size_t slice_of(const Point& point) {
    return (point.x >> (radius_bits - 1U)) % slices_per_row;
}

// The particles in one row of a tile that the tile `side` steps before it along x can reach.
Run reachable(const Substep& substep, const Tile& tile, std::size_t row, int side) {
    const std::uint32_t first = tile.first + tile.row_starts[row];
    const std::uint32_t end = tile.first + tile.row_starts[row + 1];
    if (side == 0) {
        return {first, end - first};
    }
    std::uint32_t count = 0;
    if (side < 0) {
        while (count < end - first &&
               slice_of(substep.shared[end - 1 - count]) >= slices_per_row - 2) {
            ++count;
        }
        return {end - count, count};
    }
    while (count < end - first && slice_of(substep.shared[first + count]) < 2) {
        ++count;
    }
    return {first, count};
}

// Which of three tiles along an axis a row lies in.
int third_of(int row, int rows) {
    return row < 0 ? 0 : 1 + row / rows;
}

} // namespace

Candidates::Candidates(Arena& arena, std::size_t members)
    : x(arena.take<std::uint16_t>(members + 2 * widest_vector)),
      y(arena.take<std::uint16_t>(x.size())), z(arena.take<std::uint16_t>(x.size())),
      entry(arena.take<std::uint16_t>(x.size())) {}

void Halo::gather(const Substep& substep, const Tile& tile) {
    const auto left_edge = static_cast<std::uint32_t>(
        tile.center().x - (std::int64_t{tile_radii.x + 2} << (radius_bits - 1)));
    const auto append = [&](Run run, std::uint32_t member) {
        const Point* points = &substep.shared[run.first];
        for (std::uint32_t offset = 0; offset < run.count; ++offset) {
            candidates.x[count + offset] =
                static_cast<std::uint16_t>((points[offset].x - left_edge) >> coarsening);
            candidates.y[count + offset] =
                static_cast<std::uint16_t>(points[offset].y >> coarsening);
            candidates.z[count + offset] =
                static_cast<std::uint16_t>(points[offset].z >> coarsening);
            candidates.entry[count + offset] = static_cast<std::uint16_t>(2 * (member + offset));
        }
        count += run.count;
    };
    count = 0;
    run_count = 0;
    std::uint32_t next_member = 1 + tile.count;
    for (std::size_t halo_row = 0; halo_row < halo_rows; ++halo_row) {
        row_starts[halo_row] = static_cast<std::uint16_t>(count);
        const int y = static_cast<int>(halo_row % halo_rows_y) - 1;
        const int z = static_cast<int>(halo_row / halo_rows_y) - 1;
        const std::size_t row = static_cast<std::size_t>(z & (tile_radii.z - 1)) * tile_radii.y +
                                static_cast<std::size_t>(y & (tile_radii.y - 1));
        const int middle = 9 * third_of(z, tile_radii.z) + 3 * third_of(y, tile_radii.y) + 1;
        for (int side = -1; side <= 1; ++side) {
            const int which = middle + side;
            const std::uint32_t other = tile.around[static_cast<std::size_t>(which)];
            if (other == no_tile) {
                continue;
            }
            Run run = reachable(substep, substep.tiles[other], row, side);
            if (which == 13) {
                own_starts[row] = static_cast<std::uint16_t>(count);
                append(run, 1 + run.first - tile.first);
                continue;
            }
            run.count = std::min(run.count, most_members - next_member);
            append(run, next_member);
            next_member += run.count;
            if (run_count > 0 &&
                runs[run_count - 1].first + runs[run_count - 1].count == run.first) {
                runs[run_count - 1].count += run.count;
            } else if (run.count > 0) {
                runs[run_count++] = run;
            }
        }
    }
    row_starts[halo_rows] = static_cast<std::uint16_t>(count);
}

void Halo::index_slices() {
    starts.fill(0);
    for (std::size_t row = 0; row < halo_rows; ++row) {
        std::uint16_t* ends = &starts[row * halo_slices + 1];
        for (std::size_t member = row_starts[row], end = row_starts[row + 1]; member < end;
             ++member) {
            ends[coarse_slice(candidates.x[member])] = static_cast<std::uint16_t>(member + 1);
        }
    }
    std::uint16_t latest = 0;
    for (std::uint16_t& start : starts) {
        start = latest = std::max(latest, start);
    }
}

} // namespace scoria
