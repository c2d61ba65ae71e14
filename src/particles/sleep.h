#pragma once

// Liquid sleeps by whole pools: a part of one that stood still would be a wall to the rest.

#include "particles/liquid.h"
#include "particles/substep.h"

namespace scoria {

/// Seconds between two looks for pools at rest.
inline constexpr double calm_check_interval = 0.1;

/// Whether anything but other liquid will act on these particles, which lie in `bounds`.
bool is_disturbed(std::span<const Particle> particles, const Bounds& bounds,
                  const Surroundings& surroundings, const Scale& scale);

bool births_reach(const Bounds& bounds, const StepRequest& request,
                  const Surroundings& surroundings, const Scale& scale);

/// Notes which pools are flowing. Copies each pool that has been at rest for long enough to the
/// sleepers, and marks it in `awake` with Fate::sleeps. Those particles must be in the order of
/// `substep`'s tiles.
/// @return Whether any pool fell asleep.
bool settle_pools(Liquid& liquid, std::span<Particle> awake, const Substep& substep,
                  const StepRequest& request, Vector<PoolChange>& changes);

/// Wakes the pools that were stirred, or that something will disturb in the coming step.
void wake_pools(Liquid& liquid, const StepRequest& request, const Surroundings& surroundings,
                Vector<PoolChange>& changes);

} // namespace scoria
