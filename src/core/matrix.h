#pragma once

#include "core/math.h"

namespace scoria {

/// By columns. `T` is a number, or several side by side.
template <class T>
struct Matrix3 {
    Vector3<T> x{}, y{}, z{};

    static constexpr Matrix3 diagonal(T value) {
        return {{value, T{}, T{}}, {T{}, value, T{}}, {T{}, T{}, value}};
    }
    /// a bᵀ
    static constexpr Matrix3 outer(Vector3<T> a, Vector3<T> b) {
        return {a * b.x, a * b.y, a * b.z};
    }

    constexpr Vector3<T> operator*(Vector3<T> v) const { return x * v.x + y * v.y + z * v.z; }
    constexpr Matrix3 operator*(const Matrix3& b) const {
        return {*this * b.x, *this * b.y, *this * b.z};
    }
    constexpr Matrix3 operator*(T s) const { return {x * s, y * s, z * s}; }
    constexpr Matrix3 operator+(const Matrix3& b) const { return {x + b.x, y + b.y, z + b.z}; }
    constexpr Matrix3 operator-(const Matrix3& b) const { return {x - b.x, y - b.y, z - b.z}; }
    constexpr Matrix3& operator+=(const Matrix3& b) { return *this = *this + b; }
    friend constexpr bool operator==(const Matrix3&, const Matrix3&) = default;

    constexpr Matrix3 transposed() const {
        return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    }
    /// The transpose times `v`.
    constexpr Vector3<T> along(Vector3<T> v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
    /// The inverse's transpose times the determinant: what carries areas and normals.
    constexpr Matrix3 cofactors() const { return {cross(y, z), cross(z, x), cross(x, y)}; }
    constexpr T determinant() const { return dot(x, cross(y, z)); }
    constexpr T squared_norm() const { return dot(x, x) + dot(y, y) + dot(z, z); }
};

using Mat3 = Matrix3<double>;

inline constexpr Mat3 identity = Mat3::diagonal(1);

constexpr Mat3 to_matrix(Quat turn) {
    return {turn.rotate({1, 0, 0}), turn.rotate({0, 1, 0}), turn.rotate({0, 0, 1})};
}

/// The rotation in a deformation, even one that is inside out. Adding its cofactors leaves that
/// rotation as it is, and evens out the stretches quadratically.
inline Quat rotation_in(Mat3 m) {
    for (int round = 0; round < 8; ++round) {
        m = m * std::sqrt(3 / (m.squared_norm() + 1e-300));
        m = (m + m.cofactors()) * 0.5;
    }
    const Quat by_w{m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x, 1 + m.x.x + m.y.y + m.z.z};
    const Quat by_x{1 + m.x.x - m.y.y - m.z.z, m.x.y + m.y.x, m.x.z + m.z.x, by_w.x};
    const Quat by_y{by_x.y, 1 - m.x.x + m.y.y - m.z.z, m.y.z + m.z.y, by_w.y};
    const Quat by_z{by_x.z, by_y.z, 1 - m.x.x - m.y.y + m.z.z, by_w.z};
    if (by_w.w >= 1) {
        return normalized(by_w);
    }
    return normalized(by_x.x >= 1 ? by_x : (by_y.y >= 1 ? by_y : by_z));
}

/// A unit vector at right angles to a unit vector.
inline Vec3 across(Vec3 normal) {
    return normalized(cross(normal, std::abs(normal.x) < 0.6 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
}

} // namespace scoria
