#version 460
// Softens the steps of edges by blurring along them.

#include "pixels.glsl"

layout(binding = 1) uniform sampler2D jagged;
layout(binding = 2, rgba8) uniform writeonly image2D picture;

vec3 color_at(vec2 offset) {
    return textureLod(jagged, (vec2(this_pixel) + 0.5 + offset) / eye.size, 0).rgb;
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    vec3 color = texelFetch(jagged, this_pixel, 0).rgb;
    vec4 corners =
        vec4(brightness(color_at(vec2(-0.5, -0.5))), brightness(color_at(vec2(0.5, -0.5))),
             brightness(color_at(vec2(-0.5, 0.5))), brightness(color_at(vec2(0.5, 0.5))));
    vec2 rise = vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1)));
    float contrast = length(rise);
    if (contrast > 0.05) {
        // The closer an edge is to a row or column, the longer its steps are.
        vec2 along = vec2(-rise.y, rise.x) / contrast;
        float reach = min(0.8 / (min(abs(along.x), abs(along.y)) + 0.01), 3.5);
        vec3 near = (color_at(along * 0.5) + color_at(along * -0.5)) / 2;
        vec3 far = (color_at(along * reach * 0.7) + color_at(along * reach * -0.7)) / 2;
        bool edge_goes_on = abs(brightness(far) - brightness(near)) < 0.5 * contrast;
        color = mix(color, edge_goes_on ? (near + far) / 2 : near, smoothstep(0.05, 0.1, contrast));
    }
    imageStore(picture, this_pixel, vec4(color, 1));
}
