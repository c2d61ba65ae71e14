#pragma once

#include "sound/sound.h"

namespace scoria::sound {

/// A body as the ear knows it: a block of a material, by default of stone.
struct Solid {
    double density = 2900, youngs_modulus = 6e10, damping = 0.01;
    scoria_pattern pattern = SCORIA_PATTERN_VORONOI;
    double length = 0.1, width = 0.1, thickness = 0.1; ///< m, the greatest first.
    double mass = 2.9;

    /// A cube of the same material.
    Solid with_mass(double kilograms) const;

    /// Of its lowest ways of ringing, the lowest first. Each has level 1.
    std::vector<Tone> modes() const;
};

/// What the floor, the walls and inert bodies sound like: a flagstone in its bed.
constexpr Solid ground{.damping = 0.06, .length = 1.3, .width = 0.9, .thickness = 0.1, .mass = 340};

} // namespace scoria::sound
