#pragma once

// Carrying heat over to the cells of a body that has been broken or dented.

#include "body/cells.h"

namespace scoria {

/// Cells for a shape in the same frame, each with the enthalpy of the old cell at its place, or of
/// one nearby. Their heat is then only about right; see add_enthalpy().
/// @param size  Of a cell; 0 for that of the old ones.
CellsRef recast(const Cells& old, const Shape& shape, MassTotal mass, Memory& memory,
                double size = 0);

/// As recast(), for all of a body, whose heat is then just what it was.
CellsRef recast_whole(const Cells& old, const Shape& shape, MassTotal mass, Memory& memory,
                      double size = 0);

void add_enthalpy(Cells& cells, double joules_per_kilogram);
std::pair<double, double> enthalpy_range(const Cells& cells);

} // namespace scoria
