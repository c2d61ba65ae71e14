#pragma once

#include "render/looks.h"
#include "render/targets.h"

namespace scoria::render {

/// A world's liquid on the device.
struct Particles {
    void load(Gpu& gpu, scoria_world world, const Looks& looks, const View& view);

    bool is_raw() const { return style != LiquidStyle::surface; }

    /// For a shader with a thread for each, in groups of 64.
    std::uint32_t groups() const { return (count + 63) / 64; }

    Buffer positions, materials, finishes; ///< Bindings 1 to 3 of particles.glsl.
    Buffer readings;                       ///< What opaque_liquid.comp colours them by.
    LiquidStyle style{};
    std::uint32_t count = 0;
    std::uint32_t usual_material = 0;           ///< The commonest.
    bool has_clear = false, has_opaque = false; ///< Raw particles count as opaque.
};

} // namespace scoria::render
