#pragma once

// What heat asks of the liquid. See ParticleBackend.

#include "particles/liquid.h"

namespace scoria {

bool all_within(const Liquid& liquid, std::span<const EnthalpyRange> ranges);

/// There must be room for the births.
void transform_liquid(Liquid& liquid, const Transformation& changes);

} // namespace scoria
