#version 460
// Sums the faces of grid water that a ray crosses before it meets a solid: how far it went within
// them, in spacings, and how many more times it entered than it left.

#include "frame.glsl"

layout(binding = 1) uniform sampler2D nearest;
layout(binding = 2) readonly buffer Depths {
    float depths[];
};

layout(location = 0) out vec4 sums;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = eye.near / gl_FragCoord.z;
    if (depth > depths[index_of(pixel)]) {
        discard;
    }
    // Half floats have room only for what lies a little behind the first face.
    float behind = clamp((depth - eye.near / texelFetch(nearest, pixel, 0).r) / spacing, 0, 2000);
    sums = vec4(-behind, 1, 0, 0) * (gl_FrontFacing ? 1 : -1);
}
