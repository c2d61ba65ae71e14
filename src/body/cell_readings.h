#pragma once

#include "body/cells.h"

namespace scoria {

inline CellPlace place_of(const Brick& brick, std::size_t cell) {
    const auto index = static_cast<std::int32_t>(cell);
    return brick.place * brick_side + CellPlace{index % brick_side, index / brick_side % brick_side,
                                                index / (brick_side * brick_side)};
}

inline Vec3 center_of(CellPlace place, Vec3 origin, double size) {
    return origin + (place.as<double>() + Vec3{0.5, 0.5, 0.5}) * size;
}

/// Calls `visit(brick, cell)` for each cell that has mass.
template <class Visit>
void for_each_cell(const Cells& cells, const Visit& visit) {
    for (const Brick& brick : cells.bricks()) {
        for (std::size_t cell = 0; cell < brick_cells; ++cell) {
            if (brick.mass[cell] > 0) {
                visit(brick, cell);
            }
        }
    }
}

} // namespace scoria
