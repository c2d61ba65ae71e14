#pragma once

// What acts on the liquid from outside, and the speeds that it sets.

#include "particles/backend.h"
#include "particles/particle.h"

namespace scoria {

/// Uniform and point gravity together.
Vec3 gravity_at(Vec3 point, const Surroundings& surroundings);

/// What a force does to matter at a point in its region.
Vec3 push(const RegionForce& force, Vec3 point, const Scale& scale);

/// The acceleration that surface tension gives a particle, to an order of magnitude.
inline double capillary_acceleration(const Rheology& rheology, double density, const Scale& scale) {
    return rheology.surface_tension / (density * scale.spacing * scale.spacing);
}

/// Adds point gravity and the regions' forces to the velocities. Uniform gravity needs no pass of
/// its own: the sort adds it.
void accelerate(std::span<Particle> particles, const Surroundings& surroundings, const Scale& scale,
                double duration, Jobs& jobs);

} // namespace scoria
