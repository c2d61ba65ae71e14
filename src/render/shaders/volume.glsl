// Coarse pictures of how much liquid lies along each ray of the eye or the light. They are sums of
// whole numbers, which add up alike in any order. It takes binding 4, and the push constants.

#include "particles.glsl"

layout(push_constant) uniform Pass {
    Choice choice;
    uint lens_index;
};

layout(binding = 4) buffer Sums {
    int beside_eye; // Particles; about 14 if the eye is in the liquid.
    int sums[];
};

// Traits are summed as differences from the host material's, which thus needs only one sum.
const int thickness_sum = 0, front_sum = 1, trait_sums = 2;
const int trait_count = 5;
const float unit = 65536;

int sum_index(int sum, ivec2 texel) {
    ivec2 size = lenses[lens_index].size;
    return (sum * size.y + texel.y) * size.x + texel.x;
}

float[trait_count] traits_of(uint material) {
    LiquidFinish finish = finishes[material];
    vec3 absorption = is_opaque(choice, material) ? vec3(2) : finish.absorption;
    return float[](absorption.r, absorption.g, absorption.b, finish.haze, finish.ripple);
}
