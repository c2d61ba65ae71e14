#version 460
// Halves a picture. The first halving keeps only what is brighter than white.

#include "pixels.glsl"

layout(push_constant) uniform Pass {
    bool is_first;
};

layout(binding = 1) uniform sampler2D larger;
layout(binding = 2, rgba16f) uniform writeonly image2D smaller;

void main() {
    ivec2 size = imageSize(smaller);
    if (!is_within(this_pixel, size)) {
        return;
    }
    vec3 sum = vec3(0);
    vec2 aside = vec2(0.4);
    for (int corner = 0; corner < 4; ++corner) {
        vec3 color = textureLod(larger, (vec2(this_pixel) + 0.5 + aside) / size, 0).rgb;
        float peak = max(color.r, max(color.g, color.b));
        sum += is_first ? color * smoothstep(0.8, 3, peak) / (1 + 0.05 * peak) : color;
        aside = vec2(-aside.y, aside.x);
    }
    imageStore(smaller, this_pixel, vec4(sum / 4, 1));
}
