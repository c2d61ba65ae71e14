#include "body/cell_flow.h"

namespace scoria {
namespace {

// In shares of a cell's mould.
constexpr double crumb = 1.0 / 32;
constexpr double weak_neck = 1.0 / 8;
constexpr double nearly_full = 1 - 1.0 / 128;
constexpr double overfull = 1 + 1.0 / 14;

constexpr int deepest_pore = 8;

/// A cell with little left gives it to the much fuller ones beside it. So does a neck between two.
void dissolve(CellGrid& grid, CellIndex cell) {
    const Mass mass = grid.mass(cell);
    std::array<CellIndex, side_count> fuller{};
    bool backed = false;
    bool bridges = false;
    Mass room = 0;
    for (unsigned side = 0; side < side_count; ++side) {
        const CellIndex other = grid.beside(cell, side);
        fuller[side] = grid.mass(other) / 4 > mass ? other : no_cell;
        if (fuller[side] != no_cell) {
            room += std::min(grid.room_left(other, overfull), mass);
            const Mass opposite = grid.mass(grid.beside(cell, side ^ 1U));
            backed = backed || opposite == 0;
            bridges = bridges || opposite / 4 > mass;
        }
    }
    const double least = bridges && !backed ? weak_neck : crumb;
    if (room < mass || mass >= grid.mass_of(least * grid.mould(cell).room)) {
        return;
    }
    for (const double share : {1.0, overfull}) {
        for (const CellIndex other : fuller) {
            if (other != no_cell) {
                grid.move(cell, other, std::min(grid.mass(cell), grid.room_left(other, share)));
            }
        }
    }
}

/// The closest cell of the surface in a straight line; of several, the one with least in it.
CellIndex nearest_outside(const CellGrid& grid, CellIndex cell) {
    std::array<CellIndex, side_count> ends{};
    ends.fill(cell);
    for (int depth = 0; depth < deepest_pore; ++depth) {
        CellIndex best = no_cell;
        for (unsigned side = 0; side < side_count; ++side) {
            CellIndex& end = ends[side];
            end = grid.has_matter(end) ? grid.beside(end, side) : no_cell;
            if (grid.has_matter(end) && !grid.has_matter(grid.beside(end, side)) &&
                !grid.mould(end).walled(side) &&
                (best == no_cell || grid.mass(end) < grid.mass(best))) {
                best = end;
            }
        }
        if (best != no_cell) {
            return best;
        }
    }
    return no_cell;
}

void settle_cell(CellGrid& grid, CellIndex cell) {
    while (grid.room_left(cell, nearly_full) > 0 && grid.open_sides(cell) == 0) {
        const CellIndex donor = nearest_outside(grid, cell);
        if (donor == no_cell) {
            return;
        }
        grid.move(donor, cell, std::min(grid.room_left(cell), grid.mass(donor)));
    }
    if (grid.room_left(cell, weak_neck) > 0) {
        dissolve(grid, cell);
    }
}

} // namespace

void settle(CellGrid& grid) {
    for (int round = 0; round < 2; ++round) {
        for (std::uint32_t brick = 0; brick < grid.brick_count(); ++brick) {
            for_each_bit(std::exchange(grid.details[brick].unsettled, 0), [&](std::uint32_t index) {
                if (const CellIndex cell = CellGrid::cell_in(brick, index); grid.has_matter(cell)) {
                    settle_cell(grid, cell);
                }
            });
        }
    }
    for (BrickDetail& detail : grid.details) {
        detail.unsettled = 0;
    }
}

} // namespace scoria
