#pragma once

// Where in its cell each cell's matter lies, and what follows from that: how heat crosses between
// cells, and the body's inertia.

#include "body/cell_grid.h"

namespace scoria {

/// Brings the stale lumps of all bricks up to date, with their openings and moments.
void update_lumps(CellGrid& grid);

/// Where a point of a cell's mould has gone as its matter shrank to `lump`.
inline Vec3f carried_along(Vec3f point, const CellBox& mould, const CellBox& lump) {
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = lump.low[axis] +
                      (point[axis] - mould.low[axis]) * (lump.size()[axis] / mould.size()[axis]);
    }
    return point;
}

Inertia inertia_of(const CellGrid& grid);
double volume_of(const CellGrid& grid); // m³

} // namespace scoria
