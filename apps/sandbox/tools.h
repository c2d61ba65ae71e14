#pragma once

#include "scene/specs.h"

#include <functional>
#include <span>

namespace scoria::sandbox {

/// What a tool has to go by.
struct Touch {
    scoria_world world{};
    const scene::Specs* specs = nullptr;
    scoria_vec3 point{};
    double radius = 0;   ///< It suits the scene's scale.
    double strength = 1; ///< A multiple of the tool's own.
    const scene::MaterialSpec* liquid = nullptr;
};

/// One use of a tool. It is called each frame from the press on, and destroyed at the release.
using Stroke = std::function<void(const Touch& touch)>;

/// What the cursor can do. A new one is a row in tools.cpp.
struct Tool {
    const char* label;
    const char* help;
    std::uint32_t color; ///< 0xRRGGBB, of its marker.
    Stroke (*begin)();

    /// For a tool that pours, where the liquid comes from.
    scoria_vec3 (*spout)(const Touch& touch) = nullptr;
};

std::span<const Tool> tools();

} // namespace scoria::sandbox
