#pragma once

#include "coupling/heat_flow.h"

namespace scoria {

/// Drops boil away whole. Those that are at the boiling point together pool the heat that they have
/// beyond it, and it goes to the few that gained most; what is too little for one more stays in the
/// next as its share of vapour.
/// @param[out] boiled  The drops that now hold all their latent heat.
void pool_vapour(HeatFlow& flow, std::uint64_t seed, Vector<DropIndex>& boiled);

/// The bubble that a drop becomes lifts the liquid over it and shoves aside what is around.
void stir_around(const Drops& drops, DropIndex boiled, Vec3 gravity, Vector<Kick>& kicks);

} // namespace scoria
