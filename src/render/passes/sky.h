#pragma once

#include "render/targets.h"

#include <optional>

namespace scoria::render {

/// The surroundings that surfaces reflect, baked once for each mood.
class Sky {
public:
    void bake(Gpu& gpu, Mood mood, bool has_floor);

    /// Bindings 1 and 2 of lighting.glsl.
    Binding sharp(const Gpu& gpu) const { return gpu.smooth(sharp_); }
    Binding blurred(const Gpu& gpu) const { return gpu.smooth(blurred_); }

private:
    std::optional<std::pair<Mood, bool>> baked_;
    Texture sharp_, blurred_;
};

} // namespace scoria::render
