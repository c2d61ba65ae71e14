#include "sound/listener.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scoria::sound {

double Listener::nearness(scoria_vec3 source) const {
    constexpr double nearest = 0.3; // m
    const double distance =
        std::hypot(source.x - position.x, source.y - position.y, source.z - position.z);
    return 1 / std::max(distance, nearest);
}

// A camera sees a narrow angle, which is widened so that the picture's edges are well to one side.
// The two ears' power is the same from any direction.
Listener::Gains Listener::gains(scoria_vec3 source) const {
    constexpr double widening = 1.6, furthest = 0.9;
    const double share = nearness(source);
    const double aside = (source.x - position.x) * right.x + (source.y - position.y) * right.y +
                         (source.z - position.z) * right.z;
    const double pan = std::clamp(widening * aside * share, -furthest, furthest);
    const double angle = (1 + pan) * std::numbers::pi / 4;
    return {share * std::cos(angle), share * std::sin(angle)};
}

} // namespace scoria::sound
