#pragma once

#include "geometry/form.h"

namespace scoria {

// Each is centred on the origin, and takes half of its size along each axis.

FormRef make_box(Vec3 half, Memory& memory);
FormRef make_ellipsoid(Vec3 half, Memory& memory);

/// Along y, and elliptic if x and z differ.
FormRef make_cylinder(Vec3 half, Memory& memory);

} // namespace scoria
