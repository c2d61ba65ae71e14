#pragma once

#include "geometry/block.h"

namespace scoria {

/// Blocks that cover a shape from make_shape(), and little else. Use blocks_of(), which keeps them.
Blocks make_blocks(const Shape& shape, Memory& memory);

/// Likewise, quickly and less tightly: one for each cube of a grid that the shape reaches into.
Blocks dice(const Shape& shape, double edge, Memory& memory);

/// The `index`th of `count` directions that lie evenly from straight up z to a z of `lowest`.
Vec3 spiral_direction(std::size_t index, std::size_t count, double lowest = -1);

} // namespace scoria
