#pragma once

// Questions about the liquid. None of them changes it. See ParticleBackend.

#include "particles/liquid.h"

namespace scoria {

void measure_liquid(Liquid& liquid, const Region& region, std::span<const Rheology> rheology,
                    std::span<LiquidSums> by_material);
LiquidSample sample_liquid(Liquid& liquid, Vec3 point, const Surroundings& surroundings);
WetLine trace_liquid(Liquid& liquid, Vec3 from, Vec3 to, Memory& memory);
void read_liquid(const Liquid& liquid, const ParticleArrays& arrays, Jobs& jobs);

} // namespace scoria
