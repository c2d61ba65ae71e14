#pragma once

#include "render/passes/particles.h"

namespace scoria::render {

/// Finds the liquid's nearest surface in each pixel, in two layers: clear and opaque.
class Surfaces {
public:
    /// Once for each picture, before the others.
    void fit_ellipsoids(Gpu& gpu, const Particles& particles, Particles::Choice choice,
                        const Texture& solid_nearness);

    /// Adds the opaque layer to the targets' surfaces.
    void draw_opaque(Gpu& gpu, const Frame& frame, const Particles& particles,
                     const Targets& targets);

    /// @return 1 over the clear layer's depth in each pixel, or 0 where there is none.
    const Buffer& find_clear(Gpu& gpu, const Frame& frame, const Particles& particles);

private:
    enum class Layer : std::uint32_t { clear, opaque };

    void clear(Gpu& gpu, const Frame& frame);
    void splat(Gpu& gpu, const Particles& particles, Layer layer, bool finds_owners);
    void smooth(Gpu& gpu, const Frame& frame);

    std::uint32_t side_bits_ = 0; // Of the grid of cells.
    Buffer cells_, nodes_, candidates_, splats_;
    Buffer nearness_, smoother_, owners_;
};

} // namespace scoria::render
