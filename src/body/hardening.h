#pragma once

// Elements and cracks need a shape that stays as it is. So what has melted or grown, and has set
// again, takes the surface of its cells as the shape that it is made from.

#include "body/body.h"

namespace scoria {

/// Whether its cells give its form, are enough to carry a shape, and are all too cool to change it.
bool may_harden(const Body& body, const Material& material);

/// It keeps its mass, its heat and its frame. It is unchanged if this throws.
void harden(Body& body, Memory& memory, SimdTarget simd);

/// Whether its shape is not the one that the host gave it, though its cells no longer move it.
inline bool has_hardened(const Body& body) {
    return !body.reshaped() && (body.casting || body.has_melted);
}

} // namespace scoria
