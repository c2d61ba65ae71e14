#pragma once

#include "body/cell_grid.h"

namespace scoria {

/// Lays an empty grid over a shape, and spreads `mass` over its cells by their true volumes.
void voxelise(CellGrid& grid, const Shape& shape, double size, MassTotal mass, double enthalpy);

} // namespace scoria
