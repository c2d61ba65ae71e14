#pragma once

#include "geometry/form.h"

namespace scoria {

/// Land less some holes, for land whose facets would be too coarse or too many to carve. Only the
/// holes become triangles.
/// @param land  A solid with a signed distance.
FormRef make_dug(const FormRef& land, Surface&& holes, const Workshop& workshop);

} // namespace scoria
