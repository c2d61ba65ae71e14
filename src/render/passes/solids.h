#pragma once

#include "render/burn_grid.h"
#include "render/finishes.h"
#include "render/meshes.h"
#include "render/passes/glow_field.h"
#include "render/passes/sky.h"

namespace scoria::render {

/// Draws a world's bodies.
class Solids {
public:
    /// Adds what glows to `glow`.
    void load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view, GlowField& glow);

    bool has_ice() const { return !ice_.empty(); }
    bool has_clear() const { return has_ice() || !glass_.empty(); }

    void draw_shadows(Gpu& gpu, const Frame& frame, Targets& targets) const;
    void draw_clear_shadows(Gpu& gpu, const Targets& targets) const;
    void draw_opaque(Gpu& gpu, const Frame& frame, const GlowField& glow, Targets& targets) const;

    /// Once for each sample, before draw_clear().
    void measure_ice(Gpu& gpu, const Targets& targets, const Buffer& liquid_nearness) const;

    enum class Side : std::uint8_t { behind_liquid, before_liquid };
    /// `picture` is the targets' `lit` or `scene`, and the other one is overwritten.
    void draw_clear(Gpu& gpu, const Targets& targets, const Sky& sky, const GlowField& glow,
                    const Buffer& liquid_nearness, Side side, const Texture& picture) const;

    /// They and Draw mirror solid.glsl.
    static constexpr std::uint32_t normal_mapped = 1, before_liquid = 2, painted = 4,
                                   cast_from_melt = 8, cracked = 16, sheet = 32;
    static constexpr std::uint32_t no_grid = ~0U;

    struct Draw {
        glm::vec4 rotation;
        glm::vec3 position;
        LensIndex lens = eye_lens;
        glm::vec4 color;
        glm::vec3 emission{};
        float alpha_cutoff = 0;
        glm::vec3 grain;
        float size, metallic, roughness;
        Pattern pattern;
        std::uint32_t traits = 0;
        float celsius, melting_point, radiance;
        std::uint32_t grid = no_grid, burn = no_grid;
    };

    /// A body's outside, or its cracks.
    struct Body {
        const Mesh* mesh;
        Draw draw;
        IndexRange range;
    };

private:
    /// @return Where it begins among the temperatures.
    std::uint32_t add_grid(const CellGrid& cells);

    /// Gives the body the marks of fire, and adds the light of its coals to `glow`.
    void add_burn(const BurnGrid& marks, Body& body, GlowField& glow);

    void add(const Body& body);

    void draw_patch(Gpu& gpu, const Mesh& mesh, std::size_t index, Draw draw) const;
    void draw_shadow(Gpu& gpu, IndexRange range, const Draw& draw) const;
    void draw_bodies(Gpu& gpu, LensIndex lens, const GlowField* glow) const;

    /// Where the solids are in a picture now, or were the last time; it then notes the former.
    VkRect2D area_to_redraw(const Lens& lens, Footprint& last_time) const;

    Meshes meshes_;
    std::vector<Body> opaque_, ice_, glass_;
    std::vector<float> temperatures_;
    std::vector<std::uint32_t> burns_;
    Buffer uploaded_temperatures_, uploaded_burns_;
};

} // namespace scoria::render
