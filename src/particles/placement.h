#pragma once

// Finding free space for liquid. See ParticleBackend.

#include "particles/liquid.h"

namespace scoria {

/// The free sites of a lattice through `region` less `dry`. Throws if there are more than `room`.
Vector<Vec3> fill_sites(Liquid& liquid, const Region& region, std::span<const Region> dry,
                        std::uint8_t layer, std::uint32_t room, const Surroundings& surroundings,
                        Memory& memory);

/// Those of `points` that are free, of each other too. Throws if there are more than `room`.
Vector<Vec3> free_points(Liquid& liquid, std::span<const Vec3> points, std::uint8_t layer,
                         std::uint32_t room, const Surroundings& surroundings, Memory& memory);

/// For each point, itself if it is about free, or else the nearest site that is.
Vector<Vec3> nearest_sites(Liquid& liquid, std::span<const Vec3> points, std::uint8_t layer,
                           const Surroundings& surroundings, Memory& memory);

/// @return The greatest change in velocity.
double edit_liquid(Liquid& liquid, const ParticleEdits& edits, const Surroundings& surroundings,
                   Memory& memory);

/// Moves the liquid that overlaps `intruder`, or lies outside the tank, to the nearest free space.
void displace_liquid(Liquid& liquid, const Proxy* intruder, const Pose* before,
                     const Surroundings& surroundings, Memory& memory);

/// The same for particles with Fate::trapped, at the end of a step.
void free_trapped_liquid(Liquid& liquid, std::span<const Shove> shoves,
                         const Surroundings& surroundings, Memory& memory);

} // namespace scoria
