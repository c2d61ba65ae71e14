#include "body/cell_refresh.h"

#include "body/cell_lumps.h"

namespace scoria {
namespace {

constexpr float worth_a_look = 0.15F; // A drift at which hulls are compared with the surface.

/// The fill as the geometry sees it: in steps, so that a tiny change rebuilds nothing.
float rounded_fill(double fill, float room) {
    constexpr double levels = 64;
    return fill == 0 ? 0
                     : room * static_cast<float>(
                                  std::clamp(std::floor(fill / room * levels + 0.5), 0.5, levels) /
                                  levels);
}

/// The cells of one brick whose looks changed.
struct Moved {
    std::uint64_t cells = 0;
    bool came_or_went = false, shrank = false;
    float most = 0; // The greatest change, as a share of its cell's mould.
};

Moved weigh(CellGrid& grid, std::uint32_t brick) {
    BrickDetail& detail = grid.details[brick];
    Moved moved;
    const std::uint64_t remoulded = std::exchange(detail.remoulded, 0);
    for_each_bit(detail.weighed | remoulded, [&](std::uint32_t index) {
        const CellIndex cell = CellGrid::cell_in(brick, index);
        grid.bricks[brick].kilograms[index] = static_cast<float>(to_kilograms(grid.mass(cell)));
        const float now = rounded_fill(grid.fill(cell), detail.moulds[index].room);
        const float before = std::exchange(detail.shown[index], now);
        if (now != before || (now > 0 && (remoulded & cell_bit(index)) != 0)) {
            const Mould& mould = detail.moulds[index];
            detail.cast =
                (detail.cast & ~cell_bit(index)) | (mould.cast != 0 ? cell_bit(index) : 0);
            moved.most = std::max(moved.most, std::abs(now - before) / (now > 0 ? mould.room : 1));
            moved.cells |= cell_bit(index);
            moved.came_or_went = moved.came_or_went || now == 0 || before == 0;
            moved.shrank = moved.shrank || now < before;
        }
    });
    return moved;
}

/// A lump follows from the six cells beside it, and a vertex from those within two of its corner.
void mark_stale(CellGrid& grid, std::uint32_t brick, const Moved& moved, bool drifts) {
    BrickDetail& detail = grid.details[brick];
    detail.stale_lumps |= moved.cells;
    for (unsigned side = 0; side < side_count; ++side) {
        const Stepped beside = step_cells(moved.cells, side);
        // One that has all its matter keeps its lump, whatever lies beside it.
        const auto mark = [](BrickDetail& where, std::uint64_t cells) {
            for_each_bit(cells & where.occupied & ~where.stale_lumps, [&](std::uint32_t index) {
                where.stale_lumps |=
                    where.shown[index] < where.moulds[index].room ? cell_bit(index) : 0;
            });
        };
        mark(detail, beside.within);
        if (const std::uint32_t other = grid.bricks[brick].beside[side]; other != no_brick) {
            mark(grid.details[other], beside.beyond);
        }
    }
    CellPlace low = all_axes(brick_side);
    CellPlace high;
    for_each_bit(moved.cells, [&](std::uint32_t index) {
        low = min(low, place_in_brick(index));
        high = max(high, place_in_brick(index));
    });
    for_each_place(
        brick_of(low - all_axes(2)), brick_of(high + all_axes(2)), [&](CellPlace offset) {
            const std::uint32_t other = detail.around[around_index(offset)];
            if (other == no_brick) {
                return;
            }
            const CellPlace first = max(low - offset * brick_side - all_axes(1), {});
            const CellPlace last =
                min(high - offset * brick_side + all_axes(2), all_axes(brick_side));
            const std::uint32_t row = (2U << last.x) - (1U << first.x);
            const std::uint32_t layer =
                row * (0x108421U & ((2U << 5 * last.y) - (1U << 5 * first.y)));
            BrickDetail& near = grid.details[other];
            bool touched = moved.came_or_went;
            for (auto z = static_cast<std::size_t>(first.z); z <= static_cast<std::size_t>(last.z);
                 ++z) {
                touched = touched || (near.on_surface[z] & layer) != 0;
            }
            near.stale_skin = near.stale_skin || touched;
            if (touched && drifts) {
                const float own = moved.came_or_went ? 1 : moved.most;
                near.drift = std::min(near.drift + (other == brick ? own : moved.most / 4), 1.0F);
            }
        });
}

} // namespace

void mark_all_stale(CellGrid& grid) {
    for (BrickDetail& detail : grid.details) {
        detail.weighed = detail.occupied;
    }
}

Cells::Change refresh_geometry(CellGrid& grid, CellSurface& surface, CellHulls* hulls) {
    Cells::Change change;
    for (std::uint32_t brick = 0; brick < grid.brick_count(); ++brick) {
        if (const Moved moved = weigh(grid, brick); moved.cells != 0) {
            mark_stale(grid, brick, moved, hulls != nullptr);
            change.lost_matter = change.lost_matter || moved.shrank;
        }
    }
    update_lumps(grid);

    BrickSkin skin;
    for (std::uint32_t brick = 0; brick < grid.brick_count(); ++brick) {
        BrickDetail& detail = grid.details[brick];
        if (!std::exchange(detail.stale_skin, false)) {
            continue;
        }
        const CornerCells cells(grid, brick);
        skin.build(grid, brick, cells);
        detail.on_surface = cells.on_surface();
        const bool had_surface = detail.surface != no_slot;
        if (std::exchange(detail.surface_key, skin.key()) != skin.key()) {
            change.bounds.include(surface.bounds_of(detail.surface));
            surface.replace(detail.surface, skin);
            change.bounds.include(surface.bounds_of(detail.surface));
            skin.write_patches(grid, grid.bricks[brick]);
        }
        if (hulls != nullptr &&
            (detail.drift > worth_a_look || had_surface == skin.quads().empty())) {
            detail.drift = 0;
            hulls->update(brick, cells, skin);
        }
    }
    return change;
}

} // namespace scoria
