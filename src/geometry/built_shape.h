#pragma once

// What can be asked of a shape that came from make_shape(), and of no other.

#include "geometry/block.h"
#include "geometry/convex_pieces.h"
#include "geometry/form.h"
#include "geometry/spread.h"

namespace scoria {

/// Whether it did, and so its source tells all about it.
bool is_built(const Shape& shape);

const Form& form_of(const Shape& shape);

// These are worked out on first use.
Spread spread_of(const Shape& shape);
const Vector<Vector<Vec3>>& hulls_of(const Shape& shape);
const Blocks& blocks_of(const Shape& shape);

} // namespace scoria
