#version 460
// Turns the sums into smooth images. All but the thickness are multiplied by it, so that they
// blend rightly with empty texels.

#include "pixels.glsl"

#include "volume.glsl"

layout(binding = 5, rgba16f) uniform writeonly image2D absorbed_thickness;
layout(binding = 6, rgba16f) uniform writeonly image2D haze_ripple_front;

void main() {
    Lens lens = lenses[lens_index];
    if (!is_within(this_pixel, lens.size)) {
        return;
    }
    float thickness = 0;
    vec2 front = vec2(0); // And its weight.
    float[] traits = float[](0, 0, 0, 0, 0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            ivec2 texel = clamp(this_pixel + ivec2(x, y), ivec2(0), lens.size - 1);
            float weight = (x == 0 ? 0.4 : 0.3) * (y == 0 ? 0.4 : 0.3) / unit;
            float here = sums[sum_index(thickness_sum, texel)] * weight;
            if (here > 0) {
                float nearness = intBitsToFloat(sums[sum_index(front_sum, texel)]);
                thickness += here;
                front +=
                    nearness > 0 ? here * vec2(1 / (nearness * lens.target_depth) - 1, 1) : vec2(0);
                for (int trait = 0; trait < trait_count; ++trait) {
                    traits[trait] += sums[sum_index(trait_sums + trait, texel)] * weight;
                }
            }
        }
    }
    float[] host = traits_of(choice.host_material);
    for (int trait = 0; trait < trait_count; ++trait) {
        traits[trait] = max(traits[trait] + host[trait] * thickness, 0);
    }
    imageStore(absorbed_thickness, this_pixel, vec4(traits[0], traits[1], traits[2], thickness));
    imageStore(haze_ripple_front, this_pixel, vec4(traits[3], traits[4], front));
}
