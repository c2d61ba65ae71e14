#pragma once

#include "render/lighting.h"

namespace scoria::render {

/// A point of view, and the picture that it gives.
struct Lens {
    glm::vec3 position;
    float focal_length; ///< In pixels.
    glm::vec3 right;
    float near;
    glm::vec3 up;
    float target_depth;
    glm::vec3 forward;
    float padding = 0;
    glm::vec2 center;
    Size size;
};

/// Each volume lens is a coarser one of the lens before it.
enum LensIndex : std::uint32_t { eye_lens, eye_volume_lens, light_lens, light_volume_lens };

/// What every shader knows of the frame. It mirrors frame.glsl. Positions have the world's axes and
/// count from the eye, so floats do far from the world's origin too.
struct Frame {
    Frame(scoria_world world, const View& view);

    /// Moves the eye's picture by a part of a pixel, to another place for each sample.
    void choose_sample(std::uint32_t index, std::uint32_t count);

    /// The same, for patterns and depths of colour that count in another length.
    Frame with_spacing(double length, const Camera& camera) const;

    Size size() const { return lenses[eye_lens].size; }
    std::size_t pixels() const { return std::size_t{size().width} * size().height; }

    std::array<Lens, 4> lenses{};
    Lighting lighting;
    glm::vec3 anchor{};
    float spacing = 0;
    glm::vec3 tank_min{};
    float floor_level = 0;
    glm::vec3 tank_max{};
    float time = 0;
    glm::vec2 jitter{};
    float noise_shift = 0;
    float ripples = 0;
    std::uint32_t has_floor = 0, has_tank = 0;
    float view_scale = 0, smoothing = 1;
    glm::vec3 glow_color{};
    std::uint32_t has_glow = 0;
    std::uint32_t liquid_style = 0;
    glm::vec3 padding{};
};

} // namespace scoria::render
