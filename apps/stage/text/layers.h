#pragma once

#include "stage/text/depth_map.h"

#include "render/view.h"

namespace scoria::stage {

/// A world's things as the camera sees them, and as the light does.
struct Layers {
    /// What a tag stands for.
    struct Paint {
        scoria_vec3 color; ///< Linear.
        double glow = 0;   ///< From 0 when cold to 1 when yellow hot.
    };

    Layers(scoria_world world, const render::Camera& camera, render::Size size, double line_width);

    scoria_world_def laws{};
    scoria_vec3 to_light{};
    DepthMap bodies, tank, liquid, spray;
    DepthMap solid_shadows, liquid_shadows;
    std::vector<Paint> paints;

private:
    DepthMap opaque_; ///< The bodies that hide liquid.

    void add_bodies(scoria_world world);
    void add_tank(double line_width);
    void add_liquid(scoria_world world);
    void add_spray(scoria_world world);
};

} // namespace scoria::stage
