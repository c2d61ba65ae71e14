#pragma once

#include "body/cell_hulls.h"

namespace scoria {

/// Loading, it replaces the state of both, and leaves what follows from that to be worked out.
void visit_cells(Archive& archive, CellGrid& grid, CellHulls& hulls);

} // namespace scoria
