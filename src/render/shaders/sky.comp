#version 460
// The surroundings as a mirror would show them.

#include "pixels.glsl"

#include "noise.glsl"
#include "octahedron.glsl"
#include "sky.glsl"

layout(binding = 1, rgba16f) uniform writeonly image2D sharp;

float softbox(vec3 direction, vec3 center, vec2 half_size) {
    center = normalize(center);
    vec3 right = normalize(cross(center, vec3(0, 1, 0)));
    vec2 across = abs(vec2(dot(direction, right), dot(direction, cross(right, center))));
    across /= half_size;
    vec2 inside = 1 - smoothstep(0.8, 1.15, across);
    float bright_middle = 1.7 * exp(-1.3 * dot(across, across));
    return dot(direction, center) > 0 ? inside.x * inside.y * bright_middle : 0;
}

// The key, the fill, one overhead, and strips all around, which draw the rims.
vec3 studio_lamps(vec3 direction) {
    const vec3 warm = vec3(1, 0.95, 0.88), cool = vec3(0.8, 0.92, 1.1);
    // Faint bands all around let ripples show between the lamps too.
    float panels = 0.12 * square(0.5 + 0.5 * sin(direction.y * 36)) *
                   smoothstep(0.15, 0.3, direction.y) * (1 - smoothstep(0.55, 0.75, direction.y));
    return softbox(direction, lighting.key_direction, vec2(0.26, 0.2)) * 1.3 * warm +
           softbox(direction, lighting.fill_direction, vec2(0.07, 0.32)) * 0.9 * cool +
           softbox(direction, vec3(0.3, 1.5, -1), vec2(0.4, 0.07)) * 1.2 +
           softbox(direction, vec3(-1, 0.62, -0.55), vec2(0.055, 0.3)) * 1.1 * cool +
           softbox(direction, vec3(0.55, 0.62, -1), vec2(0.055, 0.3)) * 1.1 * warm +
           softbox(direction, vec3(-0.3, 0.55, -1), vec2(0.5, 0.05)) * 0.4 +
           softbox(direction, vec3(-0.25, 0.5, 1), vec2(0.1, 0.3)) * 0.6 + panels;
}

void main() {
    vec3 direction = square_direction((vec2(this_pixel) + 0.5) / imageSize(sharp));
    vec3 color = sky(direction);
    if (has_floor) {
        vec3 light = lighting.key_color * lighting.key_direction.y * 0.8 +
                     mix(lighting.zenith, lighting.horizon, 0.3);
        color = mix(color, lighting.floor_color * light, smoothstep(0, 0.25, -direction.y));
    }
    // Lamps show only in reflections. Their faint images below give upright metal its streaks.
    vec3 lamps = studio_lamps(vec3(direction.x, abs(direction.y), direction.z));
    // They are dimmer low down, where water mirrors so well that it would show them as flat white.
    color += lighting.softboxes * lamps *
             (direction.y < 0 ? 0.13 : mix(0.1, 1, smoothstep(0.25, 0.68, direction.y)));
    imageStore(sharp, this_pixel, vec4(color, 1));
}
