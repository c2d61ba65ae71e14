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
    bool is_on_grid = false; ///< The scene's liquid is.
    scoria_body ground{};    ///< For earthworks: the fixed body where the stroke began, if any.
};

/// One use of a tool. It is called each frame from the press on, and destroyed at the release.
using Stroke = std::function<void(const Touch& touch)>;

/// What the cursor can do. A new one is a row in tools.cpp.
struct Tool {
    std::string_view name; ///< In a scene's `view.tool`.
    const char* label;
    const char* help;
    std::uint32_t color; ///< 0xRRGGBB, of its marker.
    Stroke (*begin)();

    /// For a tool that pours, where the liquid comes from.
    scoria_vec3 (*spout)(const Touch& touch) = nullptr;

    /// It is small, and works on whatever it is drawn over. Others keep the depth that they began
    /// at.
    bool is_brush = false;

    /// It reaches through liquid and loose bodies to the fixed one behind them.
    bool is_earthwork = false;
};

std::span<const Tool> tools();

/// Takes out what strokes have in a world that was rolled back to while they were in use.
void remove_strokes(scoria_world world);

} // namespace scoria::sandbox
