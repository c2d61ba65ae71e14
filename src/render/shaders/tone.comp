#version 460
// From light to sRGB.

#include "pixels.glsl"

#include "noise.glsl"

layout(binding = 1) uniform sampler2D scene;
layout(binding = 2) uniform sampler2D bloom;
layout(binding = 3, rgba8) uniform writeonly image2D picture;

// Like film, it deepens the shadows a little and nears white ever more slowly.
vec3 film(vec3 light) {
    vec3 exposed = pow(light * 1.3, vec3(1.25));
    return exposed / sqrt(1 + exposed * (0.1 + exposed));
}

vec3 to_srgb(vec3 color) {
    return mix(color * 12.92, 1.055 * pow(color, vec3(1 / 2.4)) - 0.055, step(0.0031308, color));
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    vec2 uv = (vec2(this_pixel) + 0.5) / eye.size;
    vec3 light =
        texelFetch(scene, this_pixel, 0).rgb + textureLod(bloom, uv, 0).rgb * lighting.bloom;
    light *= 1 - 0.45 * dot(uv - 0.5, uv - 0.5);
    // Very bright light washes out, whatever its colour.
    light += 0.02 * brightness(light);
    float dither = (to_share(hash(this_pixel)) - 0.5) / 255;
    imageStore(picture, this_pixel, vec4(to_srgb(film(light + 1e-6)) + dither, 1));
}
