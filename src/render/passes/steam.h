#pragma once

#include "render/passes/glow_field.h"
#include "render/passes/sky.h"

namespace scoria::render {

/// Draws a world's steam and smoke in a small picture of their own, as they have no fine detail.
class Steam {
public:
    void load(Gpu& gpu, scoria_world world, const Frame& frame, const View& view);

    /// @param has_ice  Whether the targets' `ice_nearness` is of this picture.
    void draw(Gpu& gpu, const Targets& targets, const Sky& sky, const GlowField& glow,
              const Buffer& liquid_nearness, bool has_ice) const;

    /// How many of the eye's pixels lie along one of its own; 0 if there is no steam.
    std::uint32_t shrink() const { return count_ > 0 ? shrink_ : 0; }

    /// Its light, and in alpha how much it hides.
    Binding picture(const Gpu& gpu) const { return gpu.smooth(picture_); }

    /// How much it hides, and times that, how far off and how deep it is, in target depths.
    Binding veil(const Gpu& gpu) const { return gpu.smooth(veil_); }

private:
    std::uint32_t count_ = 0, shrink_ = 1;
    Buffer puffs_, lists_;
    Texture picture_, veil_;
};

} // namespace scoria::render
