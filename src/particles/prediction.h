#pragma once

#include "particles/substep.h"

#include <cmath>

namespace scoria {

/// `move`, in kernel radii, to the nearest tick.
inline Ticks whole_ticks(Vec3f move) {
    const Vec3f ticks = move * ticks_per_radius;
    return {std::lrint(ticks.x), std::lrint(ticks.y), std::lrint(ticks.z)};
}

/// Where particles would go in a substep under gravity alone.
class Prediction {
public:
    explicit Prediction(const Substep& substep)
        : unit_(substep.speed_unit()),
          limit_(std::min(kernel::longest_move, kernel::speed_limit * unit_)),
          fall_((substep.surroundings.gravity * substep.duration).as<float>()) {}

    Vec3f move(const Particle& particle) const {
        Vec3f move = (particle.velocity + fall_) * unit_;
        restrain(move,
                 2 * limit_); // Loosely, so that the end of the substep sees it and reports it.
        return move;
    }

    /// Holds `move` to the speed limit. Returns whether it had to.
    bool restrain(Vec3f& move) const { return restrain(move, limit_); }

private:
    static bool restrain(Vec3f& move, float limit) {
        if (dot(move, move) <= limit * limit) [[likely]] {
            return false;
        }
        const double size = length(move.as<double>());
        move = std::isfinite(size) ? move * static_cast<float>(limit / size) : Vec3f{};
        return true;
    }

    float unit_, limit_;
    Vec3f fall_;
};

} // namespace scoria
