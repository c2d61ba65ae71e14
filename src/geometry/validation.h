#pragma once

#include "geometry/shape.h"

namespace scoria {

/// Throws an Error that names the first field of the source that is unsound.
void validate(const ShapeSource& source);

} // namespace scoria
