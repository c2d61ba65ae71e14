#pragma once

// The last word on where a particle may go, however fast it or a body moves.

#include "particles/substep.h"

namespace scoria {

/// The box that the centres of particles stay in.
Bounds clear_of_walls(const Bounds& tank, const Scale& scale);

/// One particle's way through a substep, in metres and m/s.
struct Journey {
    Vec3 from, to;
    Vec3 velocity;

    /// If the way crosses the obstacle's surface, makes it slide along that instead.
    /// @param clearance  How far `from` is known to be from the surface.
    /// @return Whether anything changed.
    bool stop_at(const Obstacle& obstacle, double clearance, double duration, const Scale& scale);

    /// Whether the particle passes into a drain, or ends up touching it.
    bool enters(const Region& drain, const Scale& scale) const;
};

} // namespace scoria
