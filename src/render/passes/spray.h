#pragma once

#include "render/targets.h"

#include <optional>

namespace scoria::render {

/// Finds how much spray, foam and bubbles cover each pixel.
class Spray {
public:
    void load(Gpu& gpu, scoria_world world, const View& view,
              const std::optional<scoria_vulkan_view>& shared);
    void draw(Gpu& gpu, const Frame& frame, const Targets& targets, const Buffer& liquid_nearness);

    bool is_present() const { return count_ > 0; }

    /// As cover.glsl has them. They mean nothing unless is_present().
    const Buffer& covers() const { return covers_; }

private:
    std::uint32_t count_ = 0;
    Buffer specks_, covers_;
};

} // namespace scoria::render
