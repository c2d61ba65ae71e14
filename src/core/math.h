#pragma once

// Vectors, rotations and boxes. Only +, -, *, / and sqrt appear here: IEEE 754 fixes their bits.

#include <algorithm>
#include <cmath>
#include <limits>

namespace scoria {

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
struct Vector3 {
    T x{}, y{}, z{};

    constexpr T& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
    constexpr T operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
    constexpr Vector3& operator+=(Vector3 b) { return *this = *this + b; }
    constexpr Vector3& operator-=(Vector3 b) { return *this = *this - b; }
    constexpr Vector3 operator-() const { return {-x, -y, -z}; }
    friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend constexpr Vector3 operator*(Vector3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
    friend constexpr Vector3 operator/(Vector3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
    friend constexpr bool operator==(Vector3, Vector3) = default;

    template <class U>
    constexpr Vector3<U> as() const {
        return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z)};
    }
};

using Vec3 = Vector3<double>;
using Vec3f = Vector3<float>;

template <class T>
constexpr T dot(Vector3<T> a, Vector3<T> b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
constexpr Vector3<T> min(Vector3<T> a, Vector3<T> b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

template <class T>
constexpr Vector3<T> max(Vector3<T> a, Vector3<T> b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

template <class T>
T length(Vector3<T> a) {
    return std::sqrt(dot(a, a));
}

/// `a` at unit length, or `fallback` if it has no direction.
template <class T>
Vector3<T> normalized(Vector3<T> a, Vector3<T> fallback = {0, 1, 0}) {
    const T size = length(a);
    return size > 0 ? a / size : fallback;
}

inline Vec3 no_longer_than(Vec3 vector, double most) {
    const double size = length(vector);
    return size > most ? vector * (most / size) : vector;
}

/// To about seven digits.
inline double cube_root(double volume) {
    double side = std::max(volume, 1.0);
    while (side * side * side > 1.000001 * volume) {
        side = (2 * side + volume / (side * side)) / 3;
    }
    return side;
}

/// A rotation, of unit length.
struct Quat {
    double x = 0, y = 0, z = 0, w = 1;

    constexpr Quat inverse() const { return {-x, -y, -z, w}; }
    constexpr Vec3 rotate(Vec3 v) const {
        const Vec3 axis{x, y, z};
        const Vec3 twice = cross(axis, v) * 2.0;
        return v + twice * w + cross(axis, twice);
    }
    /// `b`, then `a`.
    friend constexpr Quat operator*(Quat a, Quat b) {
        return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    }
    friend constexpr bool operator==(Quat, Quat) = default;
};

inline Quat normalized(Quat q) {
    const double size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return {q.x / size, q.y / size, q.z / size, q.w / size};
}

/// An axis-aligned box. It starts empty.
struct Bounds {
    Vec3 min{infinity, infinity, infinity};
    Vec3 max{-infinity, -infinity, -infinity};

    constexpr bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
    constexpr Vec3 center() const { return (min + max) * 0.5; }
    constexpr Vec3 size() const { return max - min; }
    constexpr Vec3 corner(int index) const {
        return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y,
                (index & 4) != 0 ? max.z : min.z};
    }
    constexpr void include(Vec3 point) { include(Bounds{point, point}); }
    constexpr void include(const Bounds& other) {
        min = scoria::min(min, other.min);
        max = scoria::max(max, other.max);
    }
    constexpr Bounds grown(double margin) const {
        return {min - Vec3{margin, margin, margin}, max + Vec3{margin, margin, margin}};
    }
    constexpr Bounds clipped(const Bounds& other) const {
        return {scoria::max(min, other.min), scoria::min(max, other.max)};
    }
    constexpr bool overlaps(const Bounds& other) const { return !clipped(other).empty(); }
    constexpr bool contains(Vec3 point) const {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y &&
               point.z >= min.z && point.z <= max.z;
    }
    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

/// A frame: rotate, then move.
struct Pose {
    Vec3 position;
    Quat rotation;

    constexpr Vec3 to_world(Vec3 local) const { return position + rotation.rotate(local); }
    constexpr Vec3 to_local(Vec3 world) const {
        return rotation.inverse().rotate(world - position);
    }
    constexpr Pose to_world(const Pose& local) const {
        return {to_world(local.position), rotation * local.rotation};
    }
    constexpr Bounds to_world(const Bounds& local) const {
        Bounds world;
        for (int corner = 0; corner < 8 && !local.empty(); ++corner) {
            world.include(to_world(local.corner(corner)));
        }
        return world;
    }
    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

} // namespace scoria
