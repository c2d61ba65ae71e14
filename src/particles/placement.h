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
/// @return Empty if there was room for it all, and else the bounds of the space that was searched.
Bounds displace_liquid(Liquid& liquid, const Proxy* intruder, const Pose* before,
                       const Surroundings& surroundings, Memory& memory);

/// The same for particles with Fate::trapped, at the end of a step.
Bounds free_trapped_liquid(Liquid& liquid, std::span<const Shove> shoves,
                           const Surroundings& surroundings, Memory& memory);

/// How far any corner of a shape's bounds lies, in one pose, from its place in the other.
double furthest_apart(const Shape& shape, const Pose& one, const Pose& other);

/// The nearest room in deep liquid is its surface, so this goes far up and only `margin` spacings
/// aside.
Bounds with_room_above(const Bounds& bounds, double margin, double spacing,
                       const Surroundings& surroundings);

/// Whether a search that failed came up against the sides of `region`, and so might do better in a
/// larger one.
bool is_cut_short(const Bounds& searched, const Bounds& region, const Bounds& tank, double spacing);

} // namespace scoria
