#pragma once

#include "geometry/form.h"

namespace scoria {

/// The user's triangles, scaled and repaired, as sheets. Throws if none has any area.
FormRef make_mesh(const ShapeSource& source, const Workshop& workshop);

/// Two-sided triangles, taken as they are. Gaps no wider than `slack` stop paths too.
FormRef make_sheets(Surface&& surface, double slack, const Workshop& workshop);

/// The solid behind triangles that face outward, do not cross, and leave no gap wider than `slack`.
FormRef make_polyhedron(Surface&& surface, double slack, const Workshop& workshop);

} // namespace scoria
