#include "body/cell_archive.h"

#include "core/check.h"

namespace scoria {
namespace {

static_assert(sizeof(Mould) == 16 && sizeof(Anchor) == 8, "they are saved as bytes");

void check_cell(Mass mass, double enthalpy, const Mould& mould) {
    if (mass == 0) {
        if (enthalpy != 0 || mould != Mould{}) {
            refuse("a cell without mass has heat or a shape");
        }
        return;
    }
    check_range("a cell's mass", static_cast<double>(mass), 0, 0x1p62, "quanta");
    check_range("a cell's enthalpy", enthalpy, -1e12, 1e12, "J/kg");
    check_range("a cell's volume", mould.room, 1e-8, 1, "cells");
    for (int axis = 0; axis < 3; ++axis) {
        if (mould.low[axis] >= mould.high[axis] || mould.high[axis] > Mould::steps ||
            mould.center[axis] < mould.low[axis] || mould.center[axis] > mould.high[axis]) {
            refuse("a cell's matter lies outside of it");
        }
    }
}

void check_brick(const Brick& brick, const BrickDetail& detail) {
    for (std::uint32_t cell = 0; cell < brick_cells; ++cell) {
        check_cell(brick.mass[cell], brick.enthalpy[cell], detail.moulds[cell]);
    }
    for (const Anchor& anchor : detail.anchors) {
        check_length("a surface's offset from its cell", anchor.offset.as<double>() / Anchor::steps,
                     3, "cells");
    }
}

} // namespace

void visit_cells(Archive& archive, CellGrid& grid, CellHulls& hulls) {
    archive.values(grid.size, grid.origin, grid.whole);
    const std::size_t count = archive.count(grid.bricks.size(), brick_cells * 32);
    if (archive.loading()) {
        check_range("a cell's size", grid.size, 1e-9, max_coordinate, "m");
        check_position("the cells' origin", grid.origin);
        check_range("a whole cell's mass", grid.whole, 1e-9, 0x1p62, "quanta");
        check_range("the density of cells",
                    grid.whole / quanta_per_kilogram / (grid.size * grid.size * grid.size), 1e-9,
                    1e12, "kg/m³");
        grid.clear();
        hulls.clear();
        grid.reserve(count);
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        CellPlace place = archive.loading() ? CellPlace{} : grid.bricks[index].place;
        archive.value(place);
        if (archive.loading()) {
            check_length("a brick's place", place.as<double>(), farthest_cell / 2.0, "bricks");
            if (grid.make_brick(place) != index) {
                refuse("two bricks of cells lie at the same place");
            }
        }
        Brick& brick = grid.bricks[index];
        BrickDetail& detail = grid.details[index];
        archive.values(brick.mass, brick.enthalpy, detail.moulds, detail.anchored);
        if (detail.anchored) {
            archive.value(detail.anchors);
        }
        for (std::uint32_t cell = 0; cell < brick_cells && archive.loading(); ++cell) {
            detail.occupied |= brick.mass[cell] != 0 ? cell_bit(cell) : 0;
        }
        if (archive.loading() && !archive.trusted()) {
            check_brick(brick, detail);
        }
        hulls.visit(archive, index);
    }
}

} // namespace scoria
