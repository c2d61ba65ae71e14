// The laws of the particle liquid, and their constants. Lengths are in kernel radii, times in
// substeps, and masses in those of a particle of `reference_density`. Shaders read this file too.

#ifndef SCORIA_PARTICLES_KERNEL_H
#define SCORIA_PARTICLES_KERNEL_H

#include "core/law.h"

SCORIA_LAWS_OF(kernel)

SCORIA_LAW float spacing = 0.5F;
SCORIA_LAW float reference_density = 1000; // kg/m³

// ---- Density ----
// A neighbour at distance r weighs t⁴, where t = 1 - r² is its closeness. That is as smooth as the
// cubic spline and needs no square root. Its gradient fades as two particles meet, so a core adds
// core_strength (core_squared - r²)² to keep them from pairing off.

SCORIA_LAW float core_squared = 0.9F * spacing * spacing;
SCORIA_LAW float core_strength = 4;

/// Neighbours are sought this far. One that is further weighs under 1/5000 of the particle itself.
SCORIA_LAW float search_radius = 0.94F;

/// The weights of a cubic lattice, seen from a site: of its own layer, and of the next.
#define SCORIA_FOURTH(t) ((t) * (t) * (t) * (t))
SCORIA_LAW float own_layer_weight = 1 + 4 * SCORIA_FOURTH(0.75F) + 4 * SCORIA_FOURTH(0.5F);
SCORIA_LAW float next_layer_weight =
    SCORIA_FOURTH(0.75F) + 4 * SCORIA_FOURTH(0.5F) + 4 * SCORIA_FOURTH(0.25F);

/// Once stirred, particles find a packing that weighs this much less than the lattice that they are
/// born in, at the same true density. The rest weight is the stirred one, and new particles are
/// excused the difference for a while, so that a fill starts without a push.
SCORIA_LAW float lattice_excess = 0.028F;
SCORIA_LAW float rest_weight = (own_layer_weight + 2 * next_layer_weight) / (1 + lattice_excess);
SCORIA_LAW float gradient_scale = 8 / rest_weight;

/// That while, in seconds. Weight repacks a lattice at once. Without it the lattice swells instead,
/// and must do so gently.
SCORIA_RULE double settling_time(double gravity) {
    return 0.35 + 3 / (gravity * gravity + 0.4);
}

// ---- Walls ----

/// How near a particle's centre may come to a surface, and how far off it feels one.
SCORIA_LAW float clearance = 0.5F * spacing;
SCORIA_LAW float wall_reach = 1.4F * spacing;

/// A wall stands for the mirror image of the liquid, whose weight goes as (1 - (2 gap)²)⁵.
SCORIA_LAW float wall_scale = next_layer_weight / rest_weight / (SCORIA_FOURTH(0.75F) * 0.75F);

/// Walls closer to parallel than this cosine are one wall.
SCORIA_LAW float same_wall = 0.99F;

/// A particle that is too close to a body comes out by at most this much a substep, so as not to be
/// flung. Up to the second it is left alone, so that it can come to rest on a rough surface.
SCORIA_LAW float recovery = 0.05F * spacing;
SCORIA_LAW float slop_gap = 0.9F * clearance;

/// In spacings: how far along its way a particle looks for its first wall. Its neighbours push on
/// it where it will end, so a curved wall found where it starts would spin up the liquid in a cup.
SCORIA_LAW double longest_lead = 0.4;

/// Two walls that face each other more squarely than this cannot squeeze a particle out. One that
/// is pinched within the second, in spacings, of a body is lifted out.
SCORIA_LAW float opposed = -0.9F;
SCORIA_LAW double crushing_gap = 0.2;

/// 1 against a wall, and less as the wall's pressure fades.
SCORIA_RULE float nearness_at(float gap) {
    const float t = clamp((1 - 4 * gap * gap) / (1 - 4 * clearance * clearance), 0.0F, 1.0F);
    return t * t;
}

// ---- Pressure ----

/// An upper bound on the eigenvalues of the pressure system, scaled by its diagonal.
SCORIA_LAW float stiffest_mode = 2.6F;
SCORIA_LAW float own_gradient_weight = 0.6F;
SCORIA_LAW float least_diagonal = 0.3F;
SCORIA_LAW float most_compression = 0.3F;

/// A sudden load cannot wait for the next step's plan: soon past this the solve turns unstable.
SCORIA_LAW double alarming_compression = 0.07;
SCORIA_LAW unsigned most_iterations_in_alarm = 24;

/// The weights of a Chebyshev smoother of the fourth kind, in iteration `k` from 1.
SCORIA_RULE float chebyshev_gain(float k) {
    return (8 * k - 4) / (2 * k + 1) / stiffest_mode;
}

SCORIA_RULE float chebyshev_momentum(float k) {
    return (2 * k - 3) / (2 * k + 1);
}

/// The share of a particle's own pressure that is kept from pressing it into line with its
/// neighbours; see pressure.cpp. Above the first it simmers, so the second is for flowing liquid
/// only.
SCORIA_LAW float resting_relief = 0.5F;
SCORIA_LAW float flowing_relief = 0.94F;

/// In Pa: below this there is no relief. Liquid that tension holds together, more than weight, is
/// never deep. The first two are accelerations.
SCORIA_RULE double shallow_pressure(double gravity, double capillary, double density,
                                    double metres_apart) {
    return (0.7 * gravity + 10 * capillary * (1 + capillary / (gravity + 1e-9))) * density *
           metres_apart;
}

/// A pool flows if its centre of mass moves sideways at this share of the speed of falling one
/// spacing. Simmering cannot move that, so it cannot keep itself going.
SCORIA_LAW float flowing_speed = 0.02F;
SCORIA_LAW double flowing_memory = 1.5; // Seconds.

/// The share of the last substep's pressure that the next starts from. It makes the liquid stiffer
/// for nothing, but its lag takes from the damping of sound waves, and at one half leaves none. So
/// it is for flowing liquid only, and not for the deep, whose waves are slow to die anyway.
SCORIA_RULE float carried_pressure(unsigned iterations) {
    return iterations <= 2 ? 0.4F : (iterations == 3 ? 0.2F : 0);
}

// ---- Viscosity ----

/// Makes dashpots of weight t² add up to the Laplacian: 30 over the sum of t² r⁴.
SCORIA_LAW float shear_scale = 30 * spacing * spacing * spacing / (4 * 3.14159265F * 8 / 693);

/// The most kinematic viscosity that an explicit step takes. The rest is solved for.
SCORIA_LAW float explicit_viscosity = 0.02F;

/// Motion finer than a particle cannot be resolved, and would never die down by itself. So thin
/// liquids get at least this viscosity, in units of a spacing times the speed of falling one...
SCORIA_LAW float calming_viscosity = 0.01F;
/// Tension counts as this many times gravity; more where it acts alone, and snaps particles about.
SCORIA_LAW float capillary_calming = 16;
SCORIA_LAW float weightless_calming = 900;

/// That, in Pa s.
SCORIA_RULE double calming_of(double gravity, double capillary, double density,
                              double metres_apart) {
    const double weightless = capillary > 0 ? capillary / (capillary + gravity) : 0;
    const double counted = capillary_calming + weightless_calming * (weightless * weightless) *
                                                   (weightless * weightless);
    return calming_viscosity * density * metres_apart *
           sqrt((gravity + counted * capillary) * metres_apart);
}

/// ...and more in proportion to how fast a pair moves together or apart.
SCORIA_LAW float eddy_viscosity = 0.08F;
/// Turbulent friction: a wall's stress over density times speed squared.
SCORIA_LAW float wall_drag = 0.03F;
/// Freezing liquid ends up this many times thicker, and at least as thick as the second, which is
/// in the calming's units: so even slush of water or wax creeps, and has time to set where it is.
SCORIA_LAW float slush_thickening = 4;
SCORIA_LAW float slush_viscosity = 5;
SCORIA_LAW float viscous_tolerance = 0.01F;
SCORIA_LAW int most_viscous_iterations = 60;

/// In Pa s, of liquid that is frozen by this share.
SCORIA_RULE double slushy_viscosity(double liquid, double frozen, double calming) {
    return liquid +
           frozen * frozen *
               (slush_thickening * liquid + calming * (slush_viscosity / calming_viscosity));
}

// ---- Surface tension ----
// A pair pulls with t² r (r² - cohesion_squared), scaled so that parting the liquid takes the
// energy of its tension: pi/8 times the integral of r⁴ times that force, over the particle volume
// squared.

SCORIA_LAW float cohesion_range = 0.75F;
SCORIA_LAW float cohesion_share = 0.3F;
SCORIA_LAW float cohesion_squared = cohesion_range * cohesion_range * spacing * spacing;
SCORIA_LAW float cohesion_scale = cohesion_share * spacing * spacing * spacing * 8 / 3.14159265F /
                                  (1.F / 120 - cohesion_squared / 60);

/// New liquid starts without this share of its tension, or the sharp corners of a fill would snap.
SCORIA_LAW float fresh_slack = 0.6F;

/// The size of the density's gradient in the top layer of a flat surface, and the most that it has
/// by chance inside the liquid.
SCORIA_LAW float flat_lopsidedness = 1.1F;
SCORIA_LAW float bulk_lopsidedness = 0.15F;
/// The area's force is left out while tension is less than this share of a particle's weight.
SCORIA_LAW double least_shaping = 0.04;

/// The work of adhesion over the tension: about the cosine of the contact angle.
SCORIA_LAW float wetting = 0.6F;

/// An explicit step holds only so much tension: what moves a particle this many spacings.
SCORIA_LAW double most_capillary_fall = 0.04;

// ---- Extremes, and rest ----

/// Above this, in m/s, a particle is slowed and the step says so.
SCORIA_LAW float speed_limit = 2000;

/// It keeps a move in ticks inside 32 bits.
SCORIA_LAW float longest_move = 500;

/// Masses closer than this are the same liquid.
SCORIA_LAW float least_contrast = 1.002F;

/// In m/s: a small share of the speed that a particle reaches in falling its own size, with
/// viscosity. So honey that creeps stays awake, where water at the same speed is at rest.
SCORIA_RULE double sleep_speed_of(double pull, double viscosity, double density,
                                  double metres_apart) {
    const double acceleration = max(pull, 1e-3);
    const double volume = metres_apart * metres_apart * metres_apart;
    const double creep_time = viscosity / (density * acceleration * volume / metres_apart);
    return 0.02 / (1 / sqrt(acceleration * metres_apart) + creep_time);
}

SCORIA_END_OF_LAWS

#endif
