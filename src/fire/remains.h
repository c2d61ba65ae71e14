#pragma once

// What is left of a body's shape as its patches burn back and burn away.

#include "body/fuel.h"
#include "geometry/block.h"

namespace scoria {

inline constexpr std::uint32_t no_part = ~0U;

/// Numbers each patch by the part that it is joined into, the heaviest first, or no_part if it has
/// burnt away. Returns how many parts there are.
std::uint32_t find_parts(const Fuel& fuel, Vector<std::uint32_t>& parts);

/// For each part, the fuel's source cut down to it. One that is too slight to be found gets none.
Vector<Blocks> carve_parts(const Fuel& fuel, std::span<const std::uint32_t> parts,
                           std::uint32_t count);

/// Shares out all of the fuel among the pieces that its body has been broken into.
Vector<FuelRef> share_fuel(const Fuel& fuel, std::span<const Shape* const> pieces);

} // namespace scoria
