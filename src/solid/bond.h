#pragma once

#include "solid/assembly.h"

namespace scoria {

/// A joint, as rows. It holds a patch of each body's material, and not a point.
class Bond {
public:
    /// @param ends  The parties, of which the second may be the floor.
    Bond(Assembly& assembly, std::span<const Party> parties, const Joint& joint,
         std::array<std::uint32_t, 2> ends);

    /// Call it once the assembly is finished, and again if what it counts has changed.
    void prepare(const Assembly& assembly);
    /// Applies what it carried in the substep before. With `seconds` at zero it only holds speeds.
    void begin(const Assembly& assembly, double seconds);
    /// Returns how far from their targets it found its speeds.
    float solve(const Assembly& assembly);
    void end(const Assembly& assembly, double seconds);

    /// On the first end.
    Vec3 force, torque;

private:
    static constexpr std::size_t most_locks = 6;

    struct Line : Row {
        Vec3 way;
        bool turns = false;
        double offset = 0; // How far it is from where it should be, or from its zero.
        float impulse = 0, target = 0, least = 0, most = 0, weight = 0;
    };

    const JointSettings* settings_;
    std::array<Line, most_locks> locks_;
    std::size_t lock_count_ = 0;
    std::array<std::array<double, most_locks>, most_locks> root_{}; // Of the locks' couplings.
    std::array<Line, 3> free_; // Its motor, and its lower and upper limits.
    bool has_free_ = false, has_lower_ = false;
};

} // namespace scoria
