#version 460
// Adds opaque liquid, or the raw particles, to the surfaces that are to be lit.

#include "pixels.glsl"

#include "glow.glsl"
#include "grid.glsl"

#include "crust.glsl"

const uint as_surface = 0, by_material = 1, by_speed = 2, by_temperature = 3;

layout(binding = 6) readonly buffer Readings {
    uint readings[]; // Velocities for by_speed, and otherwise as Warmth in particles.cpp.
};
layout(binding = 7) readonly buffer Liquid {
    float liquid_nearness[];
};
layout(binding = 8) readonly buffer Owners {
    uint owners[];
};
layout(binding = 9) buffer Depths {
    float depths[];
};
layout(binding = 10, rgba8) uniform writeonly image2D albedo_metallic;
layout(binding = 11, rgba16f) uniform writeonly image2D normal_roughness;
layout(binding = 12, rgba16f) uniform writeonly image2D emission;

#include "liquid_surface.glsl"

float celsius_of(uint particle) {
    return uintBitsToFloat(readings[2 * particle]);
}

void store(vec3 albedo, float metallic, vec3 normal, float roughness, vec3 glow) {
    imageStore(albedo_metallic, this_pixel, vec4(sqrt(albedo), metallic));
    imageStore(normal_roughness, this_pixel, vec4(normal, roughness));
    imageStore(emission, this_pixel, vec4(glow, 0));
}

vec3 ramp(float share, vec3 first, vec3 second, vec3 third, vec3 last) {
    vec3 steps = clamp(share * 3 - vec3(0, 1, 2), 0, 1);
    return mix(mix(mix(first, second, steps.x), third, steps.y), last, steps.z);
}

vec3 raw_color(uint particle) {
    if (liquid_style == by_speed) {
        vec3 velocity = uintBitsToFloat(
            uvec3(readings[3 * particle], readings[3 * particle + 1], readings[3 * particle + 2]));
        float fall_of_30_spacings = sqrt(2 * 9.81 * 30 * spacing);
        return ramp(length(velocity) / fall_of_30_spacings, vec3(0.01, 0.04, 0.3),
                    vec3(0.01, 0.3, 0.55), vec3(0.3, 0.7, 0.6), vec3(0.9, 0.85, 0.5));
    }
    if (liquid_style == by_temperature) {
        // The stops are at 0, 30, 100 and 1200 degrees.
        float celsius = celsius_of(particle);
        float share = saturate(celsius / 30) + saturate((celsius - 30) / 70) +
                      saturate(log(max(celsius, 100) / 100) / log(12.0));
        return ramp(share / 3, vec3(0.02, 0.1, 0.6), vec3(0.4, 0.42, 0.4), vec3(0.65, 0.03, 0.01),
                    vec3(0.95, 0.7, 0.08));
    }
    return finishes[material_of(particle)].color;
}

// The particles near a point are the seeds of the crust's plates, which thus drift with the flow.
// A few of them count as nearer than they are, and take in their neighbours.
void store_crust(vec3 point, vec3 normal, float nearness, uint owner) {
    const float unit = 4096; // Sums are whole numbers, as lists have no fixed order.
    uint material = material_of(owner);
    vec3 position = (point - normal * (0.4 * spacing)) / (cell_spacings * spacing);
    ivec3 home = ivec3(floor(position));
    Plates plates = no_plates;
    ivec3 sums = ivec3(celsius_of(owner), 0, 1);
    for (int index = 0; index < 27; ++index) {
        ivec3 cell = home + ivec3(index % 3, index / 3 % 3, index / 9) - 1;
        float to_cell = distance(clamp(position, vec3(cell), vec3(cell + 1)), position);
        for (uint link = to_cell * cell_spacings < plate_reach ? cells[slot_of(cell)].first : 0;
             link != 0;) {
            uint particle = link / 2 - 1;
            Node node = nodes[particle];
            vec3 offset = (position - node.position) * cell_spacings;
            float gap = length(offset);
            if (gap < plate_reach && material_of(particle) == material) {
                uint bits = readings[2 * particle + 1];
                add_seed(plates, offset, gap + 1.2 * (1 - square(to_share(bits))), bits >> 8);
                float weight = unit * square(square(saturate(1 - square(gap / 1.8))));
                sums +=
                    ivec3(weight * vec3(min(celsius_of(particle), 3000), (bits & 255) / 255.0, 1));
            }
            link = node.next;
        }
    }
    // Light leaves it from less deep where it is seen edge on.
    float rim = 1 - saturate(dot(normal, -normalize(point)));
    float celsius = float(sums.x) / sums.z * (1 - 0.16 * rim * rim);
    Crust crust = crust_of(plates, celsius, float(sums.y) / sums.z,
                           1 / (spacing * eye.focal_length * nearness));
    store(finishes[material].color * crust.shade, 0, tilted(normal, crust.tilt), crust.roughness,
          crust.glow * finishes[material].radiance);
}

void store_surface(vec3 point, vec3 normal, float nearness) {
    const int samples = 9;
    // The mean of the particles around, so that none shows as a patch.
    vec4 paint = vec4(0);
    vec4 traits = vec4(0);
    vec2 aside = heading(to_share(hash(this_pixel)) * 2 * pi + noise_shift) * spacing *
                 eye.focal_length * nearness;
    for (int index = 0; index < samples; ++index) {
        int other = clamped_index_of(this_pixel + ivec2(aside * sqrt(float(index) / samples)));
        uint particle = owners[other], material = material_of(particle);
        if (abs(liquid_nearness[other] - nearness) < 3 * spacing * nearness * nearness &&
            !finishes[material].crusts) {
            paint += vec4(finishes[material].color, finishes[material].metallic);
            traits += vec4(finishes[material].roughness, celsius_of(particle), 1,
                           finishes[material].radiance);
        }
        aside = turned(aside, golden_turn);
    }
    paint /= traits.z;
    traits /= traits.z;

    vec3 place = (point + anchor) / spacing;
    float pixel = 1 / (spacing * eye.focal_length * nearness);
    float blotches = detail(place, 0.3, pixel) + 0.55 * detail(place, 0.8, pixel) +
                     0.3 * detail(place, 2.1, pixel);
    float rim = 1 - saturate(dot(normal, -normalize(point)));
    vec3 glow = glow_at(traits.y * (1 + 0.06 * blotches - 0.15 * rim)) * traits.w;
    store(paint.rgb * (1 + 0.2 * blotches * traits.x), paint.a, normal,
          traits.x * (1 + 0.4 * blotches), glow);
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    int index = index_of(this_pixel);
    float nearness = liquid_nearness[index];
    if (nearness * depths[index] <= 1) {
        return;
    }
    depths[index] = 1 / nearness;
    vec3 point = ray_at(this_pixel) / nearness;
    uint owner = owners[index];
    if (choice.selection == all_as_raw) {
        vec3 glow = liquid_style == as_surface
                        ? glow_at(celsius_of(owner)) * finishes[material_of(owner)].radiance
                        : vec3(0);
        vec3 normal = normalize(point - position_of(owner));
        store(raw_color(owner), 0, normal, 0.35, glow * square(dot(normal, normalize(point))));
        return;
    }
    vec3 normal = liquid_normal(nearness, around_in(liquid_nearness));
    if (finishes[material_of(owner)].crusts) {
        store_crust(point, normal, nearness, owner);
    } else {
        store_surface(point, normal, nearness);
    }
}
