#pragma once

#include "render/passes/glow_field.h"
#include "render/passes/sky.h"
#include "render/water_meshes.h"

namespace scoria::render {

/// Draws grid water from its mesh, in two layers: opaque and clear.
class Water {
public:
    /// Adds what glows to `glow`.
    void load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view, GlowField& glow);

    bool has_clear() const { return !clear_.empty(); }

    /// Adds the opaque layer to the targets' surfaces.
    void draw_opaque(Gpu& gpu, const Frame& frame, const Targets& targets);

    /// Once for each sample, before the two below.
    void find_clear(Gpu& gpu, const Frame& frame);

    /// @return 1 over the clear layer's depth in each pixel, or 0 where there is none.
    const Buffer& nearness(Gpu& gpu, const Frame& frame);

    /// Lays the clear layer over `lit`, and puts it in `depths`: it hides all that is drawn later.
    void draw_clear(Gpu& gpu, const Frame& frame, const Sky& sky, const GlowField& glow,
                    Targets& targets);

private:
    /// It mirrors water.vert.
    struct Draw {
        glm::vec3 origin;
        std::uint32_t material;
    };

    struct Part {
        const WaterMesh* mesh;
        Draw draw;
    };

    Frame own_frame(const Frame& frame) const;
    void find_nearest(Gpu& gpu, Size size, std::span<const Part> parts);

    WaterMeshes meshes_;
    std::vector<Part> opaque_, clear_;
    Camera camera_;
    double cell_ = 0;
    bool has_point_gravity_ = false, is_eye_within_ = false;
    Buffer finishes_, nearness_, new_depths_;
    Texture nearest_, normal_material_, velocity_celsius_, crossings_;
};

} // namespace scoria::render
