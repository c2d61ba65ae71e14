#version 460
// Adds the endless floor to the solids, and gives each pixel its depth in metres.

#include "pixels.glsl"

#include "noise.glsl"

#include "flagstones.glsl"

layout(binding = 1) uniform sampler2D solid_nearness;
layout(binding = 2) writeonly buffer Depths {
    float depths[];
};
layout(binding = 3, rgba8) uniform writeonly image2D albedo_metallic;
layout(binding = 4, rgba16f) uniform writeonly image2D normal_roughness;
layout(binding = 5, rgba16f) uniform writeonly image2D emission;

const float tile_spacings = 8; // frame.cpp wraps the anchor at a whole number of tiles.

// The share of a pixel of this width that lies on the joints, which are at whole numbers.
vec2 joint_cover(vec2 place, vec2 width) {
    const float joint = 0.022;
    vec2 from = place + (joint - width) / 2, to = from + width;
    return ((floor(to) - floor(from)) * joint + min(fract(to), joint) - min(fract(from), joint)) /
           width;
}

// The floor is tiled, since only a pattern shows scale and refraction.
Paving tiling(vec3 ray, float depth, float level) {
    float tile = tile_spacings * spacing * exp2(2 * level);
    vec2 place = (ray.xz * depth + anchor.xz) / tile;
    vec2 width = (abs(eye.right.xz - ray.xz * eye.right.y / ray.y) +
                  abs(eye.up.xz - ray.xz * eye.up.y / ray.y)) *
                     (depth / (eye.focal_length * tile)) +
                 1e-3;
    float blur = max(width.x, width.y);
    if (lighting.has_flagstones) {
        return flagstones_at(place, sqrt(width.x * width.y));
    }
    vec2 joints = joint_cover(place, width);
    float shade = (to_share(hash(ivec2(floor(place)))) - 0.5) * saturate(1 - 2 * blur);
    float mottle = (noise(turned(place, golden_turn) * 3.1) - 0.5) * saturate(1 - 3 * blur) +
                   (noise(place * 23) - 0.5) * saturate(1 - 20 * blur);
    return Paving((1 + 0.2 * shade + 0.08 * mottle) * (1 - 0.42 * max(joints.x, joints.y)), 0,
                  vec2(0));
}

// As the camera draws back, tiles give way to ones four times as large.
Paving tiling_to_scale(vec3 ray, float depth) {
    float level = log2(view_scale / (7.6 * tile_spacings * spacing)) / 2;
    Paving paving = tiling(ray, depth, floor(level));
    float change = smoothstep(0.93, 1, fract(level));
    if (change > 0) {
        Paving next = tiling(ray, depth, floor(level) + 1);
        paving = Paving(mix(paving.shade, next.shade, change),
                        mix(paving.roughness, next.roughness, change),
                        mix(paving.slope, next.slope, change));
    }
    return paving;
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    float nearness = texelFetch(solid_nearness, this_pixel, 0).r;
    float depth = nearness > 0 ? eye.near / nearness : nowhere;
    vec3 ray = ray_at(this_pixel);
    // A face that lies in the floor wins over it.
    if (has_floor && floor_level < 0 && ray.y < -1e-4 && floor_level / ray.y < depth * 0.9998) {
        depth = floor_level / ray.y;
        Paving paving = tiling_to_scale(ray, depth);
        vec3 albedo = lighting.floor_color * paving.shade;
        vec3 normal = normalize(vec3(paving.slope, 1).xzy);
        imageStore(albedo_metallic, this_pixel, vec4(sqrt(albedo), 0));
        imageStore(normal_roughness, this_pixel,
                   vec4(normal, lighting.floor_roughness + paving.roughness));
        imageStore(emission, this_pixel, vec4(0, 0, 0, 1)); // The 1 lets it fade into the sky.
    }
    depths[index_of(this_pixel)] = depth;
}
