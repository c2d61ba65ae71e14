#pragma once

// A small picture of a world, drawn by the processor through the public API.

#include "render/looks.h"
#include "render/view.h"

namespace scoria::stage {

struct Sketch {
    /// In the order of their claim to a pixel that shows several.
    enum class Thing : std::uint8_t { sky, floor, shadow, tank, body, liquid, spray, steam, flame };

    struct Pixel {
        std::array<std::uint8_t, 3> color{}; ///< sRGB.
        Thing thing = Thing::sky;
        float light = 0; ///< How brightly that thing is lit, from 0 to 1.
    };

    render::Size size;
    std::vector<Pixel> pixels; ///< Row by row from the top.
};

/// From the view it takes the camera, the size and the mood.
Sketch sketch_world(scoria_world world, const render::Looks& looks, const render::View& view);

} // namespace scoria::stage
