#version 460
// Blends a smaller, softer picture into a larger one.

#include "pixels.glsl"

layout(binding = 1) uniform sampler2D smaller;
layout(binding = 2, rgba16f) uniform image2D larger;

void main() {
    ivec2 size = imageSize(larger);
    if (!is_within(this_pixel, size)) {
        return;
    }
    vec3 sum = vec3(0);
    vec2 aside = vec2(1.2, 0.6);
    for (int corner = 0; corner < 4; ++corner) {
        sum += textureLod(smaller, (vec2(this_pixel) + 0.5 + aside) / size, 0).rgb;
        aside = vec2(-aside.y, aside.x);
    }
    imageStore(larger, this_pixel, vec4(mix(imageLoad(larger, this_pixel).rgb, sum / 4, 0.65), 1));
}
