#version 460
// Sums how much ice lies along each ray: red before the clear liquid and green behind it, in
// metres and of either sign. Blue sums the faces that are seen edge on.

#include "solid.glsl"

layout(binding = 1) readonly buffer Depths {
    float depths[];
};
layout(binding = 2) readonly buffer Liquid {
    float liquid_nearness[];
};

layout(location = 0) out vec4 sums;

void main() {
    int index = index_of(ivec2(gl_FragCoord.xy));
    float depth = dot(point.position, eye.forward);
    float liquid = min(1 / max(liquid_nearness[index], 1e-20), depths[index]);
    // Half floats have most digits near zero.
    vec2 ways = vec2(min(depth, liquid) - min(eye.target_depth, liquid),
                     clamp(depth, liquid, depths[index]) - liquid);
    float rim = 1 - abs(dot(normalize(point.normal), normalize(point.position)));
    sums = vec4(gl_FrontFacing ? ways : -ways, depth < depths[index] ? rim * rim * rim : 0, 0);
}
