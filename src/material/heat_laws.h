// How a liquid's temperature follows its enthalpy, and how its particles trade heat. Shaders read
// this file too.

#ifndef SCORIA_MATERIAL_HEAT_LAWS_H
#define SCORIA_MATERIAL_HEAT_LAWS_H

#include "core/law.h"

SCORIA_LAWS_OF(heat_law)

SCORIA_LAW double zero_kelvin = -273.15;
SCORIA_LAW float stefan_boltzmann = 5.670374e-8F;

/// See HeatCurve.
SCORIA_RULE double temperature_on(double enthalpy, double plateau, double solid_until,
                                  double liquid_from, double boils_from, double cold_slope,
                                  double hot_slope) {
    return max(plateau + min(enthalpy - solid_until, 0.0) * cold_slope +
                   max(min(enthalpy, boils_from) - liquid_from, 0.0) * hot_slope,
               zero_kelvin);
}

SCORIA_RULE double solid_share_on(double enthalpy, double solid_until, double liquid_from) {
    if (enthalpy >= liquid_from) {
        return 0.0;
    }
    return enthalpy <= solid_until ? 1.0 : (liquid_from - enthalpy) / (liquid_from - solid_until);
}

/// How many times thicker a liquid is than at `quoted`, before any of it sets. The sixth power of
/// absolute temperature fits water within a fifth from freezing to boiling.
SCORIA_RULE double thickening(double quoted, double celsius) {
    const double steps = 1024.0; // So that rounding in an enthalpy cannot move it off 1.
    const double ratio = (quoted - zero_kelvin) / max(celsius - zero_kelvin, 1.0);
    const double cube = ratio * ratio * ratio;
    return floor(clamp(cube * cube, 0.05, 100.0) * steps + 0.5) / steps;
}

/// W/(m² K), with radiation as a conductance between two absolute temperatures.
SCORIA_RULE float film_between(float own, float air, float convection, float emissivity) {
    return convection + emissivity * stefan_boltzmann * (own * own + air * air) * (own + air);
}

/// The share of the way to its neighbours that a lump may go in one step. Past one half, two could
/// change places.
SCORIA_LAW float longest_stride = 0.5F;

/// W/(m² K) into liquid from what is hot enough to boil it, where bubbles stir it far faster than
/// it could conduct. Real figures go from a few hundred under a film of vapour to 30,000.
SCORIA_LAW float boiling_transfer = 1000.0F;

// ---- Links between particles. Lengths are in spacings. ----

/// It bridges the holes in a stirred liquid, and yet no link skips a layer, so conduction is right
/// up to a wall.
SCORIA_LAW double link_reach = 1.8;
SCORIA_LAW float link_reach_squared = 3.24F;

#define SCORIA_LINK_ROOT(squared) (1.0F - (squared) * (1.0F / link_reach_squared))
#define SCORIA_LINK_WEIGHT(squared) (SCORIA_LINK_ROOT(squared) * SCORIA_LINK_ROOT(squared))

/// The weight of the layer of a lattice to one side of a particle, and its second moment.
SCORIA_LAW float layer_weight =
    SCORIA_LINK_WEIGHT(1.0F) + 4.0F * SCORIA_LINK_WEIGHT(2.0F) + 4.0F * SCORIA_LINK_WEIGHT(3.0F);
SCORIA_LAW float layer_moment =
    SCORIA_LINK_WEIGHT(1.0F) + 8.0F * SCORIA_LINK_WEIGHT(2.0F) + 12.0F * SCORIA_LINK_WEIGHT(3.0F);

/// Packing is uneven, so a side counts as covered well short of a whole layer.
SCORIA_RULE double openness_of(double cover) {
    return clamp((0.75 - cover / layer_weight) / 0.6, 0.0, 1.0);
}

/// A particle's links conduct as a lattice's do if they have its second moment, less any missing
/// layer. This makes them so.
SCORIA_RULE float evenness_of(float lopsidedness, float moment) {
    const float by_chance = 0.3F; // Layers, inside a liquid.
    const float missing = max(lopsidedness / layer_weight - by_chance, 0.0F) / (1.0F - by_chance);
    return clamp(6.0F * layer_weight / (moment + missing * layer_moment + 1e-6F), 0.7F, 1.4F);
}

/// From a particle's centre to a body. It rests at one half, and has let go by the second of these,
/// unless the body's own melt fills the gap until there is enough for another layer.
SCORIA_LAW double firm_gap = 0.75, dry_gap = 1.25, wet_gap = 1.7;

SCORIA_END_OF_LAWS

#endif
