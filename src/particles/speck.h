#pragma once

// Spray, foam and bubbles (Ihmsen, Akinci, Akinci and Teschner 2012, "Unified spray, foam and air
// bubbles for particle-based fluids"). They read the liquid, and never write to it.

#include "core/random.h"
#include "particles/particle.h"
#include "particles/spray_laws.h"

namespace scoria {

/// Matches scoria_spray_kind.
enum class SpeckKind : std::uint8_t { spray, foam, bubble };

/// One particle of spray, foam or air.
struct Speck {
    Ticks position;
    Vec3f velocity;
    float age = 0, lifetime = 0; // Seconds.
    float room = 0;              // In metres: no body is nearer. It is good for one step.
    std::uint32_t seed = 0;
    SpeckKind kind = SpeckKind::spray;
    std::uint8_t material = 0;
    std::uint8_t layer = 0;
    std::uint8_t touched = 0; // Not zero if a solid stopped it in this step.

    bool meets(std::uint32_t mask) const { return ((mask >> layer) & 1U) != 0; }
    bool is_gone() const { return age >= lifetime; }
    void end() { lifetime = age; }

    /// One of four numbers from 0 to 1 that stay with it.
    float trait(unsigned which) const {
        return static_cast<float>((seed >> (8 * which)) & 255U) * (1.0F / 255);
    }
};
static_assert(sizeof(Speck) == 56);

} // namespace scoria
