#include "render/frame.h"

#include <glm/common.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>
#include <cmath>

namespace scoria::render {
namespace {

glm::vec2 middle_of(Size size) {
    return glm::vec2(size.width, size.height) / 2.0F;
}

Lens eye_of(const View& view) {
    const Camera& camera = view.camera;
    const auto [right, up, forward] = camera.axes();
    return {.position = {},
            .focal_length = static_cast<float>(view.size.height / (2 * camera.spread())),
            .right = to_glm(right),
            .near = static_cast<float>(camera.distance / 200),
            .up = to_glm(up),
            .target_depth = static_cast<float>(camera.distance),
            .forward = to_glm(forward),
            .center = middle_of(view.size),
            .size = view.size};
}

// The key light is a far lens on what surrounds the target. Shadows end at its picture's edge.
Lens light_of(const Lens& eye, glm::vec3 direction, float view_scale) {
    constexpr float radii_away = 30;
    const float half_view = glm::length(eye.center) / eye.focal_length;
    const float radius = view_scale * std::max(0.75F, 1.25F * half_view);
    const std::uint32_t side = std::max(eye.size.width, eye.size.height) > 1000 ? 2048 : 1024;
    const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(0, 1, 0), direction));
    return {.position = eye.forward * eye.target_depth + direction * (radii_away * radius),
            .focal_length = static_cast<float>(side) / 2 * radii_away,
            .right = right,
            .near = radius,
            .up = glm::cross(direction, right),
            .target_depth = radii_away * radius,
            .forward = -direction,
            .center = middle_of({side, side}),
            .size = {side, side}};
}

// With texels a little smaller than a particle at the target.
Lens coarser(Lens lens, float spacing) {
    const float spacing_pixels = spacing * lens.focal_length / lens.target_depth;
    const float shrink = std::clamp(std::round(0.75F * spacing_pixels), 2.0F, 64.0F);
    const auto whole = static_cast<std::uint32_t>(shrink);
    lens.focal_length /= shrink;
    lens.center /= shrink;
    lens.size = {(lens.size.width + whole - 1) / whole, (lens.size.height + whole - 1) / whole};
    return lens;
}

// Patterns start over far out, as they do late, while floats can still tell their details apart.
glm::vec3 anchor_of(const Camera& camera, double spacing) {
    const double period = 8192 * spacing;
    return to_glm(camera.eye()) - glm::round(to_glm(camera.target) / period) * period;
}

} // namespace

Frame::Frame(scoria_world world, const View& view) : lighting(lighting_of(view.mood)) {
    auto laws = cpp::defaults<scoria_world_def>();
    cpp::check(scoria_world_get(world, &laws));
    const scoria_stats stats = cpp::stats(world);
    const glm::dvec3 eye = to_glm(view.camera.eye());

    spacing = static_cast<float>(laws.particle_spacing);
    lenses[eye_lens] = eye_of(view);
    // A camera that is close to liquid should still see what lies around it.
    view_scale = std::max(lenses[eye_lens].target_depth, stats.particles > 0 ? 30 * spacing : 0);
    lenses[eye_volume_lens] = coarser(lenses[eye_lens], spacing);
    lenses[light_lens] = light_of(lenses[eye_lens], lighting.key_direction, view_scale);
    lenses[light_volume_lens] = coarser(lenses[light_lens], spacing);

    anchor = anchor_of(view.camera, laws.particle_spacing);
    time = static_cast<float>(std::fmod(stats.time, 1000));
    ripples = static_cast<float>(std::min(glm::length(to_glm(laws.gravity)) / 5, 1.0));

    smoothing = view.smoothing > 0 ? std::min(view.smoothing, 1.0F) : 0;
    liquid_style = static_cast<std::uint32_t>(view.liquid);

    has_tank = laws.has_walls ? 1 : 0;
    tank_min = to_glm(laws.walls.min) - eye;
    tank_max = to_glm(laws.walls.max) - eye;
    has_floor = laws.has_floor ? 1 : 0;
    floor_level = static_cast<float>(laws.floor_height - eye.y);
}

Frame Frame::with_spacing(double length, const Camera& camera) const {
    Frame frame = *this;
    frame.spacing = static_cast<float>(length);
    frame.anchor = anchor_of(camera, length);
    return frame;
}

void Frame::choose_sample(std::uint32_t index, std::uint32_t count) {
    // A lattice: evenly spread across, and by the golden ratio down.
    const auto number = static_cast<float>(index), total = static_cast<float>(count);
    noise_shift = (number + 0.5F) / total;
    jitter =
        glm::vec2(noise_shift, glm::fract(0.5F + (number - (total - 1) / 2) * 0.618034F)) - 0.5F;
    lenses[eye_lens].center = middle_of(size()) + jitter;
}

} // namespace scoria::render
