#include "scene/pose.h"

#include <numbers>

namespace scoria::scene {
namespace {

// The C library's sine differs in its last bit between platforms, which would change the hash.
// Degrees fold exactly into the first quarter, where Taylor's series converges to full precision.
double sine_of_degrees(double degrees) {
    double folded = std::remainder(degrees, 360.0);
    if (std::abs(folded) > 90) {
        folded = std::copysign(180.0, folded) - folded;
    }
    if (std::abs(folded) == 90) {
        return folded / 90;
    }
    const double radians = folded * (std::numbers::pi / 180);
    double series = 1;
    for (int power = 23; power >= 3; power -= 2) {
        series = 1 - series * radians * radians / (power * (power - 1));
    }
    return radians * series;
}

scoria_quat turn_about(scoria_vec3 axis, double degrees) {
    const scoria_vec3 part = axis * sine_of_degrees(degrees / 2);
    return {part.x, part.y, part.z, sine_of_degrees(90 - degrees / 2)};
}

} // namespace

scoria_quat operator*(scoria_quat a, scoria_quat b) {
    const scoria_vec3 first{a.x, a.y, a.z}, second{b.x, b.y, b.z};
    const scoria_vec3 part = second * a.w + first * b.w + cross(first, second);
    return {part.x, part.y, part.z, a.w * b.w - dot(first, second)};
}

scoria_vec3 rotate(scoria_quat rotation, scoria_vec3 vector) {
    const scoria_vec3 axis{rotation.x, rotation.y, rotation.z};
    const scoria_vec3 twice = cross(axis, vector) * 2;
    return vector + twice * rotation.w + cross(axis, twice);
}

scoria_quat rotation_from_degrees(scoria_vec3 degrees) {
    return turn_about({0, 0, 1}, degrees.z) * turn_about({0, 1, 0}, degrees.y) *
           turn_about({1, 0, 0}, degrees.x);
}

} // namespace scoria::scene
