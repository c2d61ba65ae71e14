#pragma once

#include "core/math.h"
#include "geometry/shape.h"

#include <cstdint>

namespace scoria {

/// A shape at a place in the world, and the collision layers that it meets.
struct Region {
    const Shape* shape = nullptr;
    Pose pose;
    std::uint32_t mask = ~0U;

    Bounds bounds() const { return pose.to_world(shape->bounds()); }
    bool contains(Vec3 point) const { return shape->contains(pose.to_local(point)); }
};

/// A body as a liquid sees it for one step: a region that moves steadily from its pose to `end`.
struct Proxy : Region {
    Pose end;

    bool moves() const { return pose != end; }
};

} // namespace scoria
