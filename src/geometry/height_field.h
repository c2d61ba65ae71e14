#pragma once

#include "geometry/form.h"

namespace scoria {

/// The solid under a source's heights, at its scale. It refers to the source's samples.
FormRef make_height_field(const ShapeSource& source, Memory& memory);

} // namespace scoria
