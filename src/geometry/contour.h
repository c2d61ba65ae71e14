#pragma once

#include "geometry/form.h"

namespace scoria {

/// The edge of the cells that `contour` uses on a form with these bounds.
double contour_cell(const Bounds& bounds, Faceting faceting);

/// The most triangles that `contour` usually makes.
std::size_t contour_cost(Faceting faceting);

/// The surface of a form with a signed distance, as closed triangles with sharp edges. Walls
/// thinner than two cells can get holes, unless `swell` thickens them by that much on each side
/// while the triangles are found; the vertices are then drawn back onto the true surface.
Surface contour(const Form& form, Faceting faceting, double swell, Memory& memory);

/// The same within a cube of cells, and open at its sides. Cubes on one grid meet without a gap.
Surface contour_cube(const Form& form, Vec3 corner, double edge, int cells, Memory& memory);

} // namespace scoria
