#version 460
// The surroundings as a mirror would show them.

#include "pixels.glsl"

#include "noise.glsl"
#include "octahedron.glsl"
#include "sky.glsl"

layout(binding = 1, rgba16f) uniform writeonly image2D sharp;

void main() {
    vec3 direction = square_direction((vec2(this_pixel) + 0.5) / imageSize(sharp));
    vec3 color = sky(direction);
    if (has_floor) {
        vec3 light = lighting.key_color * lighting.key_direction.y * 0.8 +
                     mix(lighting.zenith, lighting.horizon, 0.3);
        color = mix(color, lighting.floor_color * light, smoothstep(0, 0.25, -direction.y));
    }
    imageStore(sharp, this_pixel, vec4(color, 1));
}
