#pragma once

#include "body/cell_hulls.h"
#include "body/cell_surface.h"

namespace scoria {

/// Makes the next refresh work out everything.
void mark_all_stale(CellGrid& grid);

/// Works out anew what follows from the cells that changed. Without `hulls` it leaves those alone.
Cells::Change refresh_geometry(CellGrid& grid, CellSurface& surface, CellHulls* hulls);

} // namespace scoria
