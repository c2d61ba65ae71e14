#version 460

#include "solid.glsl"

layout(binding = 1) uniform sampler2D color_map;

void main() {
    if (point.color.a * texture(color_map, point.uv).a < draw.alpha_cutoff) {
        discard;
    }
}
