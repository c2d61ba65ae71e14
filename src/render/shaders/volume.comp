#version 460
// Adds each particle that no solid hides to the sums.

#include "frame.glsl"

#include "volume.glsl"

layout(local_size_x = 128) in;

layout(binding = 5) uniform sampler2D solid_nearness;

#include "hidden.glsl"

void main() {
    uint particle = thread_index();
    if (!is_chosen(choice, particle)) {
        return;
    }
    Lens lens = lenses[lens_index];
    vec3 point = position_of(particle), place = project(lens, point);
    uint material = material_of(particle);
    if (length(point) < 1.5 * spacing) {
        atomicAdd(beside_eye, 1);
    }
    if (place.z < 4 * spacing) {
        return;
    }
    // A tent as wide as the spacing adds up to an even layer over a lattice of particles.
    float width = spacing * lens.focal_length / place.z, radius = clamp(width, 1, 8);
    vec2 center = place.xy - 0.5;
    ivec2 first = max(ivec2(ceil(center - radius)), 0);
    ivec2 last = min(ivec2(floor(center + radius)), lens.size - 1);
    // What is hidden near a solid's edge still counts, or the liquid would thin out beside it.
    if (any(greaterThan(first, last)) || is_hidden(lenses[lens_index - 1], point, 1.4)) {
        return;
    }
    // Only liquid that the light reaches can be the first that it meets. Otherwise what lies in a
    // cup would shade the cup's outside.
    bool is_lit = lens_index == light_volume_lens && !is_hidden(lenses[light_lens], point, 0.2);
    int nearness = is_lit ? floatBitsToInt(1 / place.z) : 0;
    float[] traits = traits_of(material), host = traits_of(choice.host_material);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            ivec2 texel = ivec2(x, y);
            vec2 tent = (1 - abs(vec2(texel) - center) / radius) * (width / radius);
            float thickness = tent.x * tent.y * unit;
            atomicAdd(sums[sum_index(thickness_sum, texel)], int(thickness));
            if (material != choice.host_material) {
                for (int trait = 0; trait < trait_count; ++trait) {
                    atomicAdd(sums[sum_index(trait_sums + trait, texel)],
                              int(thickness * (traits[trait] - host[trait])));
                }
            }
            if (is_lit && nearness > sums[sum_index(front_sum, texel)]) {
                atomicMax(sums[sum_index(front_sum, texel)], nearness);
            }
        }
    }
}
