#pragma once

#include "geometry/spread.h"

#include <array>

namespace scoria {

/// A move and a turn, or a push and its moment, about a body's centre of mass.
struct Screw {
    Vec3 linear, angular;

    /// A unit push along `direction` at `offset` from the centre.
    static Screw line(Vec3 direction, Vec3 offset) { return {direction, cross(offset, direction)}; }

    /// The move of the point at `offset`.
    Vec3 at(Vec3 offset) const { return linear + cross(angular, offset); }

    Screw& operator+=(const Screw& other) {
        linear += other.linear;
        angular += other.angular;
        return *this;
    }
    Screw operator*(double factor) const { return {linear * factor, angular * factor}; }
    friend double dot(const Screw& a, const Screw& b) {
        return dot(a.linear, b.linear) + dot(a.angular, b.angular);
    }
    friend bool operator==(const Screw&, const Screw&) = default;
};

/// The mass matrix of a body and of the liquid that must move with it.
class Resistance {
public:
    Resistance() = default;
    Resistance(double mass, const Spread& spread);

    /// Adds a mass that goes with the body along one line only.
    void add_along(const Screw& line, double mass) {
        const Column column = column_of(line);
        for (std::size_t row = 0; row < 6; ++row) {
            for (std::size_t across = 0; across <= row; ++across) {
                lower_[row][across] += mass * column[row] * column[across];
            }
        }
    }

    /// Adds a mass that goes with the body every way.
    void add_at(Vec3 offset, double mass);

    /// The push that gives `move`. Only before factor().
    Screw push_for(const Screw& move) const;

    /// The lower half, row by row. Only before factor().
    std::array<float, 21> entries() const;
    void add_entries(std::span<const float, 21> entries);

    void factor();

    /// The move that `push` gives. Only after factor().
    Screw move_for(const Screw& push) const;

private:
    using Column = std::array<double, 6>;

    static Column column_of(const Screw& screw) {
        return {screw.linear.x,  screw.linear.y,  screw.linear.z,
                screw.angular.x, screw.angular.y, screw.angular.z};
    }
    static Screw screw_of(const Column& column) {
        return {{column[0], column[1], column[2]}, {column[3], column[4], column[5]}};
    }

    void add_about_center(double mass, const Spread& spread);

    std::array<Column, 6> lower_{}; // Of a symmetric matrix, and then of its Cholesky factor.
};

} // namespace scoria
