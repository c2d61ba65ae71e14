#pragma once

#include "core/math.h"

namespace scoria {

/// A symmetric 3 by 3 matrix.
struct Symmetric {
    Vec3 diagonal;
    Vec3 across; // yz, zx and xy.

    constexpr Vec3 operator*(Vec3 v) const {
        return {diagonal.x * v.x + across.z * v.y + across.y * v.z,
                across.z * v.x + diagonal.y * v.y + across.x * v.z,
                across.y * v.x + across.x * v.y + diagonal.z * v.z};
    }
    friend constexpr bool operator==(const Symmetric&, const Symmetric&) = default;
};

/// How mass is spread through a body, in its own frame.
struct Inertia {
    Vec3 center;
    Symmetric per_kilogram; // The inertia tensor about the centre, over the mass: m².
};

} // namespace scoria
