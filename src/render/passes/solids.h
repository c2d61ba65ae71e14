#pragma once

#include "render/finishes.h"
#include "render/meshes.h"
#include "render/passes/sky.h"

namespace scoria::render {

/// Draws a world's bodies. They are all that the rasteriser draws.
class Solids {
public:
    void load(Gpu& gpu, scoria_world world, const Looks& looks, glm::dvec3 eye);

    bool has_clear() const { return !clear_.empty(); }

    void draw_shadows(Gpu& gpu, const Frame& frame, Targets& targets) const;
    void draw_clear_shadows(Gpu& gpu, const Targets& targets) const;
    void draw_opaque(Gpu& gpu, const Frame& frame, Targets& targets) const;

    enum class Side : std::uint8_t { behind_liquid, before_liquid };
    /// `picture` is the targets' `lit` or `scene`, and the other one is overwritten.
    void draw_clear(Gpu& gpu, const Targets& targets, const Sky& sky, const Buffer& liquid_nearness,
                    Side side, const Texture& picture) const;

    /// It mirrors solid.glsl.
    struct Draw {
        glm::vec4 rotation;
        glm::vec3 position;
        LensIndex lens = eye_lens;
        glm::vec4 color;
        glm::vec3 emission;
        float alpha_cutoff = 0;
        glm::vec3 grain;
        float size, metallic, roughness;
        Pattern pattern;
        std::uint32_t option = 0;
    };

    struct Body {
        const Mesh* mesh;
        Draw draw;
    };

private:
    /// Where the solids are in a picture now, or were the last time; it then notes the former.
    VkRect2D area_to_redraw(const Lens& lens, Footprint& last_time) const;

    Meshes meshes_;
    std::vector<Body> opaque_, clear_;
};

} // namespace scoria::render
