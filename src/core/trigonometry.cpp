#include "core/trigonometry.h"

namespace scoria {
namespace {

// Taylor series about zero; for |x| <= pi/4 the first term left out is below 1e-19.
double sine_near_zero(double x) {
    double sum = 1;
    for (int n = 18; n >= 2; n -= 2) {
        sum = 1 - sum * x * x / (n * (n + 1));
    }
    return sum * x;
}

double cosine_near_zero(double x) {
    double sum = 1;
    for (int n = 18; n >= 2; n -= 2) {
        sum = 1 - sum * x * x / (n * (n - 1));
    }
    return sum;
}

double shifted_sine(double radians, double quarter_turns) {
    // pi/2 in two parts, the first short enough for its multiples to be exact (Cody and Waite).
    constexpr double quarter_high = 1.57079632673412561417;
    constexpr double quarter_low = 6.07710050650619224932e-11;
    const double quarters = std::floor(radians / (pi / 2) + 0.5);
    const double rest = radians - quarters * quarter_high - quarters * quarter_low;
    const double quadrant =
        quarters + quarter_turns - 4 * std::floor((quarters + quarter_turns) / 4);
    const double value =
        quadrant == 0 || quadrant == 2 ? sine_near_zero(rest) : cosine_near_zero(rest);
    return quadrant >= 2 ? -value : value;
}

// For 0 <= x <= 1. Halving the angle twice leaves x below 0.2, where the series is short.
double arctangent_of_ratio(double x) {
    for (int halving = 0; halving < 2; ++halving) {
        x /= 1 + std::sqrt(1 + x * x);
    }
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) {
        sum = 1.0 / n - sum * x * x;
    }
    return 4 * sum * x;
}

} // namespace

double sine(double radians) {
    return shifted_sine(radians, 0);
}

double cosine(double radians) {
    return shifted_sine(radians, 1);
}

double arctangent(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    if (across == 0 && up == 0) {
        return 0;
    }
    const double acute =
        up <= across ? arctangent_of_ratio(up / across) : pi / 2 - arctangent_of_ratio(across / up);
    const double angle = x < 0 ? pi - acute : acute;
    return y < 0 ? -angle : angle;
}

Quat rotation_from_vector(Vec3 axis_angle) {
    const double half = length(axis_angle) / 2;
    const Vec3 axis = normalized(axis_angle) * sine(half);
    return {axis.x, axis.y, axis.z, cosine(half)};
}

Vec3 rotation_to_vector(Quat rotation) {
    const Vec3 axis = Vec3{rotation.x, rotation.y, rotation.z} * (rotation.w < 0 ? -1.0 : 1.0);
    return normalized(axis) * (2 * arctangent(length(axis), std::abs(rotation.w)));
}

Pose interpolate(const Pose& from, const Pose& to, double share) {
    if (share >= 1) {
        return to;
    }
    Pose pose{from.position + (to.position - from.position) * share, from.rotation};
    if (share > 0 && from.rotation != to.rotation) {
        const Vec3 turn = rotation_to_vector(to.rotation * from.rotation.inverse());
        pose.rotation = rotation_from_vector(turn * share) * from.rotation;
    }
    return pose;
}

} // namespace scoria
