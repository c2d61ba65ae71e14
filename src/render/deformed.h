#pragma once

#include "render/looks.h"

#include <scoria/scoria.h>

namespace scoria::render {

struct IndexRange {
    std::uint32_t first = 0, count = 0;
};

/// The surface of a body that is bent, dented or broken.
struct DeformedSurface {
    Model triangles;                 ///< With no patches. The outside comes first.
    std::vector<IndexRange> patches; ///< What it has of each of its model's.
    IndexRange cracks;
};

/// @param model  What the body looked like at first; null for its own shape.
DeformedSurface deformed_surface(scoria_world world, scoria_body body, const Model* model);

} // namespace scoria::render
