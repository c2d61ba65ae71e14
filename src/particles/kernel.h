#pragma once

// The laws of the particle liquid, and their constants. Lengths are in kernel radii, times in
// substeps, and masses in those of a particle of `reference_density`.

namespace scoria::kernel {

inline constexpr float spacing = 0.5F;
inline constexpr float reference_density = 1000; // kg/m³

// ---- Density ----
// A neighbour at distance r weighs t⁴, where t = 1 - r² is its closeness. That is as smooth as the
// cubic spline and needs no square root. Its gradient fades as two particles meet, so a core adds
// core_strength (core_squared - r²)² to keep them from pairing off.

inline constexpr float core_squared = 0.9F * spacing * spacing;
inline constexpr float core_strength = 4;

/// Neighbours are sought this far. One that is further weighs under 1/5000 of the particle itself.
inline constexpr float search_radius = 0.94F;

/// The weight of some layers of a cubic lattice, seen from a site in layer 0.
constexpr float lattice_weight(int first_layer, int last_layer) {
    float sum = 0;
    for (int layer = first_layer; layer <= last_layer; ++layer) {
        for (int site = 0; site < 9; ++site) {
            const int steps = layer * layer + (site % 3 != 1 ? 1 : 0) + (site / 3 != 1 ? 1 : 0);
            const float t = 1 - static_cast<float>(steps) * spacing * spacing;
            sum += t * t * t * t;
        }
    }
    return sum;
}

/// Once stirred, particles find a packing that weighs this much less than the lattice that they are
/// born in, at the same true density. The rest weight is the stirred one, and new particles are
/// excused the difference for a while, so that a fill starts without a push.
inline constexpr float lattice_excess = 0.028F;
inline constexpr float rest_weight = lattice_weight(-1, 1) / (1 + lattice_excess);
inline constexpr float gradient_scale = 8 / rest_weight;

/// That while, in seconds. Weight repacks a lattice at once. Without it the lattice swells instead,
/// and must do so gently.
constexpr double settling_time(double gravity) {
    return 0.35 + 3 / (gravity * gravity + 0.4);
}

// ---- Walls ----

/// How near a particle's centre may come to a surface, and how far off it feels one.
inline constexpr float clearance = 0.5F * spacing;
inline constexpr float wall_reach = 1.4F * spacing;

/// A wall stands for the mirror image of the liquid, whose weight goes as (1 - (2 gap)²)⁵.
inline constexpr float wall_scale = [] {
    const float t = 1 - spacing * spacing;
    return lattice_weight(1, 1) / rest_weight / (t * t * t * t * t);
}();

// ---- Pressure ----

/// An upper bound on the eigenvalues of the pressure system, scaled by its diagonal.
inline constexpr float stiffest_mode = 2.6F;
inline constexpr float own_gradient_weight = 0.6F;
inline constexpr float least_diagonal = 0.3F;
inline constexpr float most_compression = 0.3F;

/// The share of a particle's own pressure that is kept from pressing it into line with its
/// neighbours; see pressure.cpp. Above the first it simmers, so the second is for flowing liquid
/// only.
inline constexpr float resting_relief = 0.5F;
inline constexpr float flowing_relief = 0.94F;
/// A pool flows if its centre of mass moves sideways at this share of the speed of falling one
/// spacing. Simmering cannot move that, so it cannot keep itself going.
inline constexpr float flowing_speed = 0.02F;
inline constexpr double flowing_memory = 1.5; // Seconds.

/// The share of the last substep's pressure that the next starts from. It makes the liquid stiffer
/// for nothing, but its lag takes from the damping of sound waves, and at one half leaves none. So
/// it is for flowing liquid only, and not for the deep, whose waves are slow to die anyway.
constexpr float carried_pressure(unsigned iterations) {
    return iterations <= 2 ? 0.4F : (iterations == 3 ? 0.2F : 0);
}

// ---- Viscosity ----

/// Makes dashpots of weight t² add up to the Laplacian: 30 over the sum of t² r⁴.
inline constexpr float shear_scale = 30 * spacing * spacing * spacing / (4 * 3.14159265F * 8 / 693);

/// The most kinematic viscosity that an explicit step takes. The rest is solved for.
inline constexpr float explicit_viscosity = 0.02F;

/// Motion finer than a particle cannot be resolved, and would never die down by itself. So thin
/// liquids get at least this viscosity, in units of a spacing times the speed of falling one...
inline constexpr float calming_viscosity = 0.01F;
/// Tension counts as this many times gravity; more where it acts alone, and snaps particles about.
inline constexpr float capillary_calming = 16;
inline constexpr float weightless_calming = 900;
/// ...and more in proportion to how fast a pair moves together or apart.
inline constexpr float eddy_viscosity = 0.08F;
/// Turbulent friction: a wall's stress over density times speed squared.
inline constexpr float wall_drag = 0.03F;
/// Freezing liquid ends up this many times thicker, and at least as thick as the second, which is
/// in the calming's units: so even slush of water or wax creeps, and has time to set where it is.
inline constexpr float slush_thickening = 4;
inline constexpr float slush_viscosity = 5;
inline constexpr float viscous_tolerance = 0.01F;

// ---- Surface tension ----
// A pair pulls with t² r (r² - cohesion_squared), scaled so that parting the liquid takes the
// energy of its tension: pi/8 times the integral of r⁴ times that force, over the particle volume
// squared.

inline constexpr float cohesion_range = 0.75F;
inline constexpr float cohesion_share = 0.3F;
inline constexpr float cohesion_squared = cohesion_range * cohesion_range * spacing * spacing;
inline constexpr float cohesion_scale = cohesion_share * spacing * spacing * spacing * 8 /
                                        3.14159265F / (1.F / 120 - cohesion_squared / 60);

/// New liquid starts without this share of its tension, or the sharp corners of a fill would snap.
inline constexpr float fresh_slack = 0.6F;

/// The size of the density's gradient in the top layer of a flat surface, and the most that it has
/// by chance inside the liquid.
inline constexpr float flat_lopsidedness = 1.1F;
inline constexpr float bulk_lopsidedness = 0.15F;
/// The area's force is left out while tension is less than this share of a particle's weight.
inline constexpr double least_shaping = 0.04;

/// The work of adhesion over the tension: about the cosine of the contact angle.
inline constexpr float wetting = 0.6F;

} // namespace scoria::kernel
