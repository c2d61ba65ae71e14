#pragma once

// What can be asked of a shape that came from make_shape(), and of no other.

#include "geometry/form.h"
#include "geometry/spread.h"

namespace scoria {

const Form& form_of(const Shape& shape);

/// Worked out on first use.
Spread spread_of(const Shape& shape);

} // namespace scoria
