#include "body/flight.h"

#include "core/trigonometry.h"
#include "geometry/form.h"

namespace scoria {
namespace {

constexpr double least_gyration = 1e-4; // m
constexpr double widest_turn = 0.04;    // Radians at a time.

Quat turn_about(int axis, double angle) {
    Vec3 turn;
    turn[axis] = angle;
    return rotation_from_vector(turn);
}

} // namespace

// Jacobi's method: each turn clears the largest product.
Principal Principal::of(const Spread& spread, double mass) {
    const Vec3 squares = spread.squares;
    const Vec3 products = spread.products;
    const auto between = [&](Vec3 a, Vec3 b) {
        return dot(squares, times(a, b)) +
               dot(products, {a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x});
    };
    const double total = squares.x + squares.y + squares.z;
    Quat axes;
    Spread turned = spread;
    for (int round = 0; round < 16 && largest(absolute(turned.products)) > 1e-9 * total; ++round) {
        const int axis = largest_axis(absolute(turned.products));
        const double excess = turned.squares[(axis + 1) % 3] - turned.squares[(axis + 2) % 3];
        const double twice = 2 * turned.products[axis];
        axes = normalized(
            axes * turn_about(axis, arctangent(excess < 0 ? -twice : twice, std::abs(excess)) / 2));
        const Vec3 x = axes.rotate({1, 0, 0});
        const Vec3 y = axes.rotate({0, 1, 0});
        const Vec3 z = axes.rotate({0, 0, 1});
        turned = {{between(x, x), between(y, y), between(z, z)},
                  {between(y, z), between(z, x), between(x, y)}};
    }
    const double least = std::max(least_gyration * least_gyration, 1e-6 * total);
    return {max(Vec3{total, total, total} - turned.squares, {least, least, least}) * mass, axes};
}

Vec3 Principal::momentum(Quat rotation, Vec3 spin) const {
    const Quat frame = rotation * axes;
    return frame.rotate(times(frame.inverse().rotate(spin), moments));
}

Vec3 Principal::spin(Quat rotation, Vec3 momentum) const {
    const Quat frame = rotation * axes;
    return frame.rotate(over(frame.inverse().rotate(momentum), moments));
}

// A turn about the momentum and turns about two of the body's axes, each of which is exact, so that
// energy does not drift (McLachlan 1993, "Explicit Lie-Poisson integration and the Euler
// equations"). For a body with two equal moments the whole is exact.
Quat Principal::tumble(Quat rotation, Vec3 momentum, double seconds) const {
    if (momentum == Vec3{}) {
        return rotation;
    }
    const int most = largest_axis(moments);
    const int next = (most + 1) % 3;
    const int last = (most + 2) % 3;
    const int least = moments[next] < moments[last] ? next : last;
    const double middle = moments[next + last - least];
    const int parts = static_cast<int>(
        std::clamp(std::ceil(length(spin(rotation, momentum)) * seconds / widest_turn), 1.0, 64.0));
    const double part = seconds / parts;
    Quat frame = rotation * axes;
    const auto turn = [&](int axis, double time) {
        const double along = frame.inverse().rotate(momentum)[axis];
        frame = frame * turn_about(axis, along * (1 / moments[axis] - 1 / middle) * time);
    };
    for (int done = 0; done < parts; ++done) {
        turn(most, part / 2);
        turn(least, part);
        turn(most, part / 2);
    }
    return normalized(rotation_from_vector(momentum * (seconds / middle)) * frame * axes.inverse());
}

} // namespace scoria
