#pragma once

// Liquid sleeps by whole pools: a part of one that stood still would be a wall to the rest.

#include "particles/liquid.h"
#include "particles/reaction.h"

namespace scoria {

/// Seconds between two looks for pools at rest.
inline constexpr double calm_check_interval = 0.1;

/// Whether anything but other liquid and dynamic bodies will act on these particles, which lie in
/// `bounds`.
bool is_disturbed(std::span<const Particle> particles, const Bounds& bounds,
                  const Surroundings& surroundings, const Scale& scale);

bool births_reach(const Bounds& bounds, const StepRequest& request,
                  const Surroundings& surroundings, const Scale& scale);

/// Notes which pools are flowing. Copies each pool that has been at rest for long enough to the
/// sleepers, and marks it in `awake` with Fate::sleeps. Those particles must be in the order of
/// `substep`'s tiles.
/// The dynamic bodies that touch it must be at rest too, and are told to sleep with it.
/// @return Whether any pool fell asleep.
bool settle_pools(Liquid& liquid, std::span<Particle> awake, const Substep& substep,
                  std::span<const Party> parties, const StepRequest& request,
                  Vector<PoolChange>& changes);

/// Wakes the pools that were stirred, or that something will disturb in the coming step, and the
/// bodies that no sleeping pool carries any longer.
/// @param moving  The surroundings, with only the bodies that move.
void wake_pools(Liquid& liquid, const StepRequest& request, const Surroundings& moving,
                FreeBodies& bodies, Vector<PoolChange>& changes);

} // namespace scoria
