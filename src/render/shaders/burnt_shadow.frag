#version 460
// The shadow of a sheet that has burnt into holes.

#include "solid.glsl"

#include "noise.glsl"

layout(binding = 1) readonly buffer Burns {
    uint burns[];
};

#include "burn.glsl"

void main() {
    if (is_hole(burn_here())) {
        discard;
    }
}
