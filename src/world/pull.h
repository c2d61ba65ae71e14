#pragma once

#include "world/state.h"

namespace scoria {

struct Pull {
    Vec3 acceleration;
    Vec3 torque; // About the centre of mass.
};

/// What gravity and forces do to a dynamic body in the coming step.
Pull pull_on(const Body& body, const State& state, std::span<const RegionForce> forces);

} // namespace scoria
