#pragma once

// Liquid sleeps by whole pools: a part of one that stood still would be a wall to the rest.

#include "particles/liquid.h"
#include "particles/party.h"

namespace scoria {

/// Seconds between two looks for pools at rest.
inline constexpr double calm_check_interval = 0.1;

/// Sums over a tile or a pool. Speeds are in units of the speed at which a particle may sleep.
struct Calm {
    Bounds bounds;
    Vec3 drift;
    Vec3 flow; // In units of the speed at which a pool is flowing.
    double squares = 0, fastest_squared = 0;
    std::uint32_t count = 0;
    std::uint8_t checks = 255; // The fewest that any particle has passed.
    bool supported = false, disturbed = false, stirred = false;

    void include(const Calm& other) {
        bounds.include(other.bounds);
        drift += other.drift;
        flow += other.flow;
        squares += other.squares;
        fastest_squared = std::max(fastest_squared, other.fastest_squared);
        count += other.count;
        checks = std::min(checks, other.checks);
        supported = supported || other.supported;
        disturbed = disturbed || other.disturbed;
        stirred = stirred || other.stirred;
    }

    // What floats free must keep even a slow drift.
    bool at_rest() const {
        return squares < count && fastest_squared < 64 && !disturbed &&
               (supported || length(drift) < 0.01 * count);
    }
};

/// What becomes of a tile's particles.
struct Verdict {
    std::uint32_t pool = 0; // That they fall asleep in, counted from 1.
    std::uint16_t flowing = 0;
    std::uint8_t checks = 0;
};

/// Joins tiles into pools, and lists those that have been at rest for long enough in `liquid`. The
/// dynamic bodies that touch one must be at rest too, and are told to sleep with it.
/// @param calms  By tile, with all but their flow. They are used up.
std::span<const Verdict> judge_pools(Liquid& liquid, std::span<Calm> calms, const Substep& substep,
                                     std::span<const WetParty> parties, const StepRequest& request,
                                     Vector<PoolChange>& changes);

/// Whether anything but other liquid and dynamic bodies will act on these particles, which lie in
/// `bounds`.
bool is_disturbed(std::span<const Particle> particles, const Bounds& bounds,
                  const Surroundings& surroundings, const Scale& scale);

bool births_reach(const Bounds& bounds, const StepRequest& request,
                  const Surroundings& surroundings, const Scale& scale);

/// Notes which pools are flowing. Copies each pool that has been at rest for long enough to the
/// sleepers, and marks it in `awake` with Fate::sleeps. Those particles must be in the order of
/// `substep`'s tiles.
/// @return Whether any pool fell asleep.
bool settle_pools(Liquid& liquid, std::span<Particle> awake, const Substep& substep,
                  std::span<const WetParty> parties, const StepRequest& request,
                  Vector<PoolChange>& changes);

/// Wakes the bodies that no sleeping pool will carry any longer.
void wake_floaters(const Liquid& liquid, FreeBodies& bodies);

/// Wakes the pools that were stirred, or that something will disturb in the coming step, and the
/// bodies that no sleeping pool carries any longer.
/// @param moving  The surroundings, with only the bodies that move.
void wake_pools(Liquid& liquid, const StepRequest& request, const Surroundings& moving,
                FreeBodies& bodies, Vector<PoolChange>& changes);

} // namespace scoria
