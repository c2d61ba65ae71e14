#pragma once

// What the files that use Jolt share. Nothing outside this folder may include it.

#include "core/math.h"

// clang-format off
#include <Jolt/Jolt.h> // It must come before all of Jolt's other headers.
#include <Jolt/Physics/Collision/Shape/Shape.h>
// clang-format on

namespace scoria {

using JoltShape = JPH::RefConst<JPH::Shape>;

inline JPH::Vec3 to_jolt(Vec3 vector) {
    const Vec3f rounded = vector.as<float>();
    return {rounded.x, rounded.y, rounded.z};
}

inline JPH::Quat to_jolt(Quat rotation) {
    return JPH::Quat(JPH::Vec4(to_jolt(Vec3{rotation.x, rotation.y, rotation.z}),
                               static_cast<float>(rotation.w)));
}

inline float to_jolt(double value) {
    return static_cast<float>(value);
}

inline Vec3 from_jolt(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline Quat from_jolt(JPH::QuatArg rotation) {
    return normalized(Quat{rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()});
}

} // namespace scoria
