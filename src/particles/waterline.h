#pragma once

#include "particles/resistance.h"
#include "particles/substep.h"

#include <optional>

namespace scoria {

/// The height along `up`, over `center`, of the surface around a body. There is none if the surface
/// is rough, or if too little of it is near.
std::optional<double> level_around(const Substep& substep, const Region& body, Vec3 center,
                                   Vec3 up);

/// The move and turn about `center` that would take a body toward floating in balance at that
/// level. There is none unless it is a plain lump, which can hold no air.
/// @param share  Its density over the liquid's.
std::optional<Screw> way_to_balance(const Region& body, Vec3 center, Vec3 up, double level,
                                    double share);

/// Two directions square to `up` and to each other.
std::array<Vec3, 2> level_axes(Vec3 up);

} // namespace scoria
