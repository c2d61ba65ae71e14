#pragma once

// The little vector algebra that scenes need, on the API's own types.

#include <scoria/scoria.h>

#include <algorithm>
#include <cmath>

namespace scoria::scene {

inline scoria_vec3 operator+(scoria_vec3 a, scoria_vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline scoria_vec3 operator-(scoria_vec3 a, scoria_vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline scoria_vec3 operator*(scoria_vec3 a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

inline double dot(scoria_vec3 a, scoria_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline scoria_vec3 cross(scoria_vec3 a, scoria_vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(scoria_vec3 a) {
    return std::sqrt(dot(a, a));
}

/// On each axis.
inline scoria_vec3 lowest(scoria_vec3 a, scoria_vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

inline scoria_vec3 highest(scoria_vec3 a, scoria_vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

constexpr scoria_quat no_rotation{0, 0, 0, 1};

/// The turn `b` followed by the turn `a`.
scoria_quat operator*(scoria_quat a, scoria_quat b);
scoria_vec3 rotate(scoria_quat rotation, scoria_vec3 vector);

inline scoria_quat inverse(scoria_quat rotation) {
    return {-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

/// Degrees about x, then y, then z. The bits are the same on every platform.
scoria_quat rotation_from_degrees(scoria_vec3 degrees);

struct Pose {
    scoria_vec3 position{};
    scoria_quat rotation = no_rotation;

    scoria_vec3 to_world(scoria_vec3 point) const { return position + rotate(rotation, point); }
    scoria_vec3 to_local(scoria_vec3 point) const {
        return rotate(inverse(rotation), point - position);
    }
};

} // namespace scoria::scene
