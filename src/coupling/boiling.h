#pragma once

#include "coupling/heat_flow.h"

#include <functional>

namespace scoria {

/// K. Vapour passes through liquid that is this near to boiling without condensing.
inline constexpr double near_boiling = 1;

/// Drops boil away whole. Those that are at the boiling point together pool the heat that they have
/// beyond it, and it goes to the few that gained most; what is too little for one more stays in the
/// next as its share of vapour.
/// Vapour with no way up to the air first condenses in the cooler liquid around it.
/// @param[out] boiled  The drops that now hold all their latent heat.
void pool_vapour(HeatFlow& flow, const std::function<Vec3(Vec3)>& gravity_at, std::uint64_t seed,
                 Vector<DropIndex>& boiled);

/// The bubble that a drop becomes lifts the liquid over it and shoves aside what is around.
void stir_around(const Drops& drops, DropIndex boiled, Vec3 gravity, Vector<Kick>& kicks);

} // namespace scoria
