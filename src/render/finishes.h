#pragma once

// How materials look. A material gives its colour, and the built-in one that it is like the rest.

#include "render/looks.h"
#include "render/vectors.h"

namespace scoria::render {

/// Patterns are in solid.frag, but for those of glass.frag and ice.frag.
enum class Pattern : std::uint32_t { plain, wood, stone, brushed, brick, rock, waxy, glass, ice };

struct SolidFinish {
    Pattern pattern = Pattern::plain;
    float roughness = 0.45F, metallic = 0;
    float murk = 0; ///< Of a clear solid: how much a face hides of what is behind it.
    glm::vec3 color{0.42F, 0.41F, 0.39F};
    float radiance = 1;         ///< Of its glow, beside a black body's.
    float melting_point = 1e6F; ///< Far off for what does not melt.

    bool is_clear() const { return pattern >= Pattern::glass; }

    /// Where a crack has laid it open.
    SolidFinish interior() const;

    /// About the mean light of its surface.
    glm::vec3 glow(float celsius) const;
};

/// It mirrors liquid_finish.glsl.
struct LiquidFinish {
    glm::vec3 color;
    float roughness;
    glm::vec3 absorption; ///< In each spacing, as is the haze.
    float haze;
    float ripple;
    float metallic;
    std::uint32_t is_opaque;
    float radiance;
    std::uint32_t crusts;
    glm::vec3 padding{};

    /// About the mean light of its surface.
    glm::vec3 glow(float celsius, float solid_share) const;
};

/// `material` may be null, for an inert body.
SolidFinish solid_finish(scoria_world world, scoria_material material, const Looks& looks);

/// One for each row of the world's table.
std::vector<LiquidFinish> liquid_finishes(scoria_world world, const Looks& looks);

} // namespace scoria::render
