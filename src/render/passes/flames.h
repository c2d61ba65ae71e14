#pragma once

#include "render/passes/steam.h"

namespace scoria::render {

/// Draws a world's flames and embers in a picture of their own.
class Flames {
public:
    /// Adds their light to `glow`.
    void load(Gpu& gpu, scoria_world world, const Frame& frame, const View& view, GlowField& glow);

    bool is_present() const { return is_present_; }

    /// After the steam, which hides what lies behind it.
    void draw(Gpu& gpu, const Targets& targets, const Steam& steam) const;

    /// Their light, and in alpha how much they hide. Only while they are present.
    Binding picture(const Gpu& gpu) const { return gpu.exact(picture_); }

private:
    bool is_present_ = false;
    Buffer tongues_, tongue_lists_, streaks_, streak_lists_;
    Texture picture_;
};

} // namespace scoria::render
