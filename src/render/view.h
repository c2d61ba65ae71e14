#pragma once

#include "render/camera.h"
#include "render/image.h"

#include <string_view>

namespace scoria::render {

enum class Mood : std::uint8_t { studio, day, dusk, night };
constexpr std::array<std::string_view, 4> mood_names{"studio", "day", "dusk", "night"};

/// One smooth surface, or the raw particles coloured by something.
enum class LiquidStyle : std::uint8_t { surface, material, speed, temperature };
constexpr std::array<std::string_view, 4> liquid_style_names{"surface", "material", "speed",
                                                             "temperature"};

/// How to look at a world.
struct View {
    Camera camera;
    Size size{1280, 720};
    Mood mood = Mood::studio;
    LiquidStyle liquid = LiquidStyle::surface;

    /// From 1 down to 0, which is raw: bodies' cells as cubes, and particles as balls.
    float smoothing = 1;

    /// Draws this many times, each a part of a pixel aside, and takes the mean. With 1, edges are
    /// smoothed by a filter instead.
    std::uint32_t samples = 1;

    /// Whether particles are drawn as balls, with no spray or steam.
    bool is_raw() const { return liquid != LiquidStyle::surface || smoothing <= 0; }
};

} // namespace scoria::render
