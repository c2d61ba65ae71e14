#version 460
// Gives grid water's nearness in the form that particle liquid's has.

#include "pixels.glsl"

layout(binding = 1) uniform sampler2D nearest;
layout(binding = 2) writeonly buffer Liquid {
    float liquid_nearness[];
};

void main() {
    if (is_within(this_pixel, eye.size)) {
        liquid_nearness[index_of(this_pixel)] = texelFetch(nearest, this_pixel, 0).r / eye.near;
    }
}
