#version 460
// How much of the key light, and of the surroundings, reaches each pixel. Nine sparse patterns
// take turns, and light.comp takes the mean of each three by three.

#include "pixels.glsl"

layout(push_constant) uniform Pass {
    bool has_glass;
};

layout(binding = 1) uniform sampler2D shadow_map;
layout(binding = 2) readonly buffer Depths {
    float depths[];
};
layout(binding = 3) uniform sampler2D normal_roughness;
layout(binding = 4) writeonly buffer Occlusion {
    uint occlusion[];
};

layout(binding = 5) uniform sampler2D glass_shade;

#include "shadows.glsl"

float through_glass(vec3 point, float share) {
    vec2 uv = project(lenses[light_lens], point).xy / lenses[light_lens].size;
    uv +=
        heading(share * 2 * pi) * (0.8 + 20 * lighting.key_softness) / textureSize(glass_shade, 0);
    return uv == clamp(uv, 0, 1) ? 1 - textureLod(glass_shade, uv, 0).r : 1;
}

float openness(vec3 point, float depth, vec3 normal, float share) {
    const int samples = 7;
    float reach = 0.07 * eye.target_depth;
    float radius = min(reach / depth, 0.12) * eye.focal_length;
    vec2 around = heading(share * 8 * pi);
    float hidden = 0;
    for (int index = 0; index < samples; ++index) {
        float out_share = (index + share) / samples;
        ivec2 other =
            this_pixel + ivec2(round(around * (1 + radius * out_share * sqrt(out_share))));
        other = clamp(other, ivec2(0), eye.size - 1);
        vec3 offset = ray_at(other) * min(depths[index_of(other)], depth + 3 * reach) - point;
        float gap = length(offset) + 0.01 * reach;
        hidden += saturate(dot(offset, normal) / gap - 0.12) * saturate(1.5 - 0.75 * gap / reach);
        around = turned(around, golden_turn);
    }
    return saturate(1 - 1.9 * hidden / samples);
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    float depth = depths[index_of(this_pixel)];
    vec2 shares = vec2(1);
    if (depth < nowhere) {
        vec3 point = ray_at(this_pixel) * depth;
        vec3 normal = texelFetch(normal_roughness, this_pixel, 0).xyz;
        ivec2 turn = this_pixel % 3;
        float share = (turn.x * 3 + turn.y + noise_shift) / 9;
        shares = vec2(soft_daylight(point, normal, share), openness(point, depth, normal, share));
        if (has_glass) {
            shares.x *= through_glass(point, share);
        }
    }
    occlusion[index_of(this_pixel)] = packUnorm2x16(shares);
}
