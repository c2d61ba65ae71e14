#version 460
// Adds each particle that no solid hides to the sums.

#include "frame.glsl"

#include "volume.glsl"

layout(local_size_x = 64) in;

layout(binding = 5) uniform sampler2D solid_nearness;

// What is hidden near a solid's edge still counts, or the liquid would thin out beside it.
bool is_hidden(vec3 point) {
    Lens lens = lenses[lens_index - 1];
    vec3 place = project(lens, point);
    vec2 aside = vec2(1.3, 0.5) * spacing * lens.focal_length / place.z;
    float farthest = 1;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 pixel = clamp(ivec2(place.xy + aside), ivec2(0), lens.size - 1);
        farthest = min(farthest, texelFetch(solid_nearness, pixel, 0).r);
        aside = vec2(-aside.y, aside.x);
    }
    return farthest * (place.z - spacing) > lens.near;
}

void main() {
    uint particle = thread_index();
    if (!is_chosen(choice, particle)) {
        return;
    }
    Lens lens = lenses[lens_index];
    vec3 point = position_of(particle), place = project(lens, point);
    uint material = material_of(particle);
    bool is_for_light = lens_index == light_volume_lens;
    if (place.z < 4 * spacing) {
        return;
    }
    // A tent as wide as the spacing adds up to an even layer over a lattice of particles.
    float width = spacing * lens.focal_length / place.z, radius = clamp(width, 1, 8);
    vec2 center = place.xy - 0.5;
    ivec2 first = max(ivec2(ceil(center - radius)), 0);
    ivec2 last = min(ivec2(floor(center + radius)), lens.size - 1);
    if (any(greaterThan(first, last)) || is_hidden(point)) {
        return;
    }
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
            if (is_for_light) {
                atomicMax(sums[sum_index(front_sum, texel)], floatBitsToInt(1 / place.z));
            }
        }
    }
}
