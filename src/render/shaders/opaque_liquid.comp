#version 460
// Adds opaque liquid, or the raw particles, to the surfaces that are to be lit.

#include "pixels.glsl"

#include "glow.glsl"
#include "noise.glsl"
#include "particles.glsl"

const uint as_surface = 0, by_material = 1, by_speed = 2, by_temperature = 3;

layout(push_constant) uniform Pass {
    uint style;
};

layout(binding = 4) readonly buffer Readings {
    float readings[]; // Velocities for by_speed, and otherwise temperatures.
};
layout(binding = 5) readonly buffer Liquid {
    float liquid_nearness[];
};
layout(binding = 6) readonly buffer Owners {
    uint owners[];
};
layout(binding = 7) buffer Depths {
    float depths[];
};
layout(binding = 8, rgba8) uniform writeonly image2D albedo_metallic;
layout(binding = 9, rgba16f) uniform writeonly image2D normal_roughness;
layout(binding = 10, rgba16f) uniform writeonly image2D emission;

#include "liquid_surface.glsl"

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
    if (style == by_speed) {
        vec3 velocity =
            vec3(readings[3 * particle], readings[3 * particle + 1], readings[3 * particle + 2]);
        float fall_of_30_spacings = sqrt(2 * 9.81 * 30 * spacing);
        return ramp(length(velocity) / fall_of_30_spacings, vec3(0.01, 0.04, 0.3),
                    vec3(0.01, 0.3, 0.55), vec3(0.3, 0.7, 0.6), vec3(0.9, 0.85, 0.5));
    }
    if (style == by_temperature) {
        // The stops are at 0, 30, 100 and 1200 degrees.
        float celsius = readings[particle];
        float share = saturate(celsius / 30) + saturate((celsius - 30) / 70) +
                      saturate(log(max(celsius, 100) / 100) / log(12.0));
        return ramp(share / 3, vec3(0.02, 0.1, 0.6), vec3(0.4, 0.42, 0.4), vec3(0.65, 0.03, 0.01),
                    vec3(0.95, 0.7, 0.08));
    }
    return finishes[material_of(particle)].color;
}

void store_surface(vec3 point, float nearness) {
    const int samples = 9;
    // The mean of the particles around, so that none shows as a patch.
    vec4 paint = vec4(0);
    vec3 traits = vec3(0);
    vec2 aside = heading(to_share(hash(this_pixel)) * 2 * pi + noise_shift) * spacing *
                 eye.focal_length * nearness;
    for (int index = 0; index < samples; ++index) {
        int other = clamped_index_of(this_pixel + ivec2(aside * sqrt(float(index) / samples)));
        if (abs(liquid_nearness[other] - nearness) < 3 * spacing * nearness * nearness) {
            uint particle = owners[other], material = material_of(particle);
            paint += vec4(finishes[material].color, finishes[material].metallic);
            traits += vec3(finishes[material].roughness, readings[particle], 1);
        }
        aside = turned(aside, golden_turn);
    }
    paint /= traits.z;
    traits /= traits.z;

    vec3 normal = liquid_normal(nearness, around_in(liquid_nearness));

    vec3 place = (point + anchor) / spacing;
    float pixel = 1 / (spacing * eye.focal_length * nearness);
    float blotches = detail(place, 0.3, pixel) + 0.55 * detail(place, 0.8, pixel) +
                     0.3 * detail(place, 2.1, pixel);
    // A melt's skin is cooler than its body, but for veins where it has torn.
    float skin = smoothstep(0, 0.33, abs(blotches));
    float rim = 1 - saturate(dot(normal, -normalize(point)));
    vec3 glow = glow_at(traits.y * (1 - 0.44 * skin - 0.1 * rim)) * (1 - 0.8 * paint.a);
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
    if (style == as_surface) {
        store_surface(point, nearness);
    } else {
        uint particle = owners[index];
        store(raw_color(particle), 0, normalize(point - position_of(particle)), 0.35, vec3(0));
    }
}
