#pragma once

// Carrying heat over to the cells of a body that has been broken or dented.

#include "body/cells.h"

namespace scoria {

/// Cells for a shape in the same frame, each with the enthalpy of the old cell at its place, or of
/// one nearby. Their heat is then only about right; see add_enthalpy().
CellsRef recast(const Cells& old, const Shape& shape, MassTotal mass, Memory& memory);

void add_enthalpy(Cells& cells, double joules_per_kilogram);
std::pair<double, double> enthalpy_range(const Cells& cells);

} // namespace scoria
