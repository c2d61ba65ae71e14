// When spray is born, and how it flies and rides the liquid. Shaders read this file too.

#ifndef SCORIA_PARTICLES_SPRAY_LAWS_H
#define SCORIA_PARTICLES_SPRAY_LAWS_H

#include "particles/kernel.h"

SCORIA_LAWS_OF(spray_law)

#ifdef __cplusplus
using kernel::bulk_lopsidedness, kernel::capillary_calming, kernel::flat_lopsidedness;
#endif

/// The speed that spray is measured against: that of the slowest ripple that particles can show.
/// Tension counts as in the liquid's own calming, so small drops need as much to break them.
SCORIA_RULE double ripple_speed(double gravity, double capillary, double metres_apart) {
    return sqrt((max(gravity, 0.01) + capillary_calming * capillary) * metres_apart);
}

// ---- Birth ----

/// Rises from 0 to 1 between two values, in either order.
SCORIA_RULE double ramp(double from, double to, double value) {
    return clamp((value - from) / (to - from), 0.0, 1.0);
}

/// In ripple speeds: a particle's own, and its neighbours' against it.
SCORIA_LAW double least_energetic = 0.8, least_churn = 0.08;
SCORIA_LAW double least_exposure = 2.0F * bulk_lopsidedness;
SCORIA_LAW float lattice_churn = 4.24F; // The sum of r t².

/// @param viscosity  Kinematic. Water is far below the ramp, and honey far above it.
SCORIA_RULE double readiness_of(double speed, double lopsidedness, double viscosity) {
    return ramp(least_energetic, 3.0, speed) *
           ramp(least_exposure, 0.8 * flat_lopsidedness, lopsidedness) *
           ramp(1.5e-4, 1e-5, viscosity);
}

// These two give the specks that a particle makes in the time that a ripple takes to pass it.

SCORIA_RULE double from_trapped_air(double readiness, double churn) {
    return readiness * 4.0 * ramp(0.25, 1.2, churn);
}

/// @param density  The top layer of a flat surface has 0.78.
/// @param lead  The cosine between its velocity and the surface's normal.
SCORIA_RULE double from_crest(double readiness, double churn, double density, double lead) {
    return readiness * 2.0 * ramp(least_churn, 0.3, churn) * ramp(0.72, 0.45, density) *
           ramp(0.2, 0.7, lead);
}

// ---- Flight ----

/// In spacings: the flight over which air takes half of a droplet's speed, for the finest of them.
/// The coarsest go four times as far.
SCORIA_LAW double stopping_distance = 60.0;

// ---- Riding ----

/// Fullness. A lone particle has about the first.
SCORIA_LAW float carries_foam = 0.06F;
SCORIA_LAW float catches_spray = 0.12F;
SCORIA_LAW float holds_bubbles = 0.4F;

/// The rest are in spacings. A surface lies half of one above the liquid's centre, and this much
/// more for each unit of the variance of its height. That holds for a film as for a deep pool, and
/// a wall beside the liquid does not change it.
SCORIA_LAW float height_per_variance = 1.28F;
SCORIA_LAW float weightless_surface = 0.85F; // From the liquid's centre, where there is no up.
SCORIA_LAW float edge = 1.1F;                // The same, sideways.
SCORIA_LAW float foam_grip = 0.8F;           // Foam that is left further out than this is spray.
SCORIA_LAW float bubble_depth = 0.5F;

/// Seconds for which a droplet lasts on a dry solid.
SCORIA_LAW float wetting_time = 0.15F;

/// Foam that is pressed on a solid loses this many seconds of life a second, or it would heap.
SCORIA_LAW float bursting_rate = 6.0F;

SCORIA_END_OF_LAWS

#endif
