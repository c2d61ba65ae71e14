#pragma once

#include "render/passes/darkroom.h"
#include "render/passes/flames.h"
#include "render/passes/solids.h"
#include "render/passes/spray.h"
#include "render/passes/steam.h"
#include "render/passes/surfaces.h"
#include "render/passes/volume.h"
#include "render/passes/water.h"

namespace scoria::render {

/// Records the passes of a picture in their order, and holds what they keep between pictures.
class Painter {
public:
    void paint(Gpu& gpu, scoria_world world, const Looks& looks, const View& view);

    const Texture& picture() const { return darkroom_.picture(); }

private:
    void fit_ellipsoids(Gpu& gpu);
    void light_opaque(Gpu& gpu, const Frame& frame);
    void add_water(Gpu& gpu, const Frame& frame);
    void add_liquid(Gpu& gpu, const Frame& frame, const Buffer& nearness, std::uint32_t sample);
    void add_clear(Gpu& gpu, const Frame& frame, std::uint32_t sample);

    Targets targets_;
    Sky sky_;
    GlowField glow_;
    Solids solids_;
    Particles particles_;
    Surfaces surfaces_, guest_surfaces_;
    Volume host_volume_, guest_volume_, light_volume_;
    Water water_;
    Spray spray_;
    Steam steam_;
    Flames flames_;
    Darkroom darkroom_;
};

} // namespace scoria::render
