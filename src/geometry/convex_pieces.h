#pragma once

#include "geometry/shape.h"

namespace scoria {

inline constexpr std::size_t most_convex_pieces = 256;

/// How far the hulls may stand proud of a shape, unless that takes too many.
double convex_tolerance(const Shape& shape);

/// Sets of points whose convex hulls together cover a shape from make_shape(), and little else.
Vector<Vector<Vec3>> convex_pieces(const Shape& shape, Memory& memory);

} // namespace scoria
