#pragma once

#include "body/motion.h"
#include "geometry/spread.h"

namespace scoria {

/// An inertia tensor by its own axes, in a body's frame.
struct Principal {
    Vec3 moments{1, 1, 1}; // kg m²; never zero.
    Quat axes;

    static Principal of(const Spread& spread, double mass);

    /// From spin to angular momentum and back, for a body turned by `rotation`.
    Vec3 momentum(Quat rotation, Vec3 spin) const;
    Vec3 spin(Quat rotation, Vec3 momentum) const;

    /// Where a body with this angular momentum turns to, with nothing acting on it.
    Quat tumble(Quat rotation, Vec3 momentum, double seconds) const;
};

} // namespace scoria
