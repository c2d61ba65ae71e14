#version 460
// Draws foam as lace on the liquid's surface, bubbles as dots in it, and spray as short streaks.

#include "frame.glsl"

#include "cover.glsl"
#include "noise.glsl"

layout(local_size_x = 8) in;

// As scoria_vulkan_view has it.
struct Stored {
    vec3 position;
    float age;
    vec3 velocity;
    float lifetime;
    uint seed, kind, material, spare;
};

struct Speck {
    vec3 position;
    float strength;
    vec3 velocity;
    uint seed_and_kind;
};

const uint spray = 0, foam = 1, bubble = 2;

layout(push_constant) uniform Pass {
    uint speck_count;
};

layout(binding = 1) readonly buffer Specks {
    Stored specks[];
};
layout(binding = 2) readonly buffer Depths {
    float depths[];
};
layout(binding = 3) readonly buffer Liquid {
    float liquid_nearness[];
};
layout(binding = 4) uniform sampler2D shadow_map;
layout(binding = 5) buffer Covers {
    Cover covers[];
};

#include "shadows.glsl"

// It comes in quickly, and fades over the later part of its life.
Speck speck_at(uint index) {
    const float rise_seconds = 0.04, fading_share = 0.6;
    Stored stored = specks[index];
    float strength =
        min(0.3 + stored.age / rise_seconds, (1 - stored.age / stored.lifetime) / fading_share);
    return Speck(stored.position, clamp(strength, 0, 1), stored.velocity,
                 stored.seed << 2 | stored.kind);
}

ivec2 first_pixel(vec2 corner) {
    return max(ivec2(ceil(corner - 0.5)), 0) + ivec2(gl_LocalInvocationID.x, 0);
}

ivec2 last_pixel(vec2 corner) {
    return min(ivec2(floor(corner - 0.5)), eye.size - 1);
}

// Each speck carries a wave of its own. They add up to a random pattern that drifts with the foam.
void draw_foam(Speck speck, vec3 place, vec4 luck) {
    float radius = spacing * (0.6 + 0.5 * luck.x), pixels = radius * eye.focal_length / place.z;
    float number = min(0.5 + 9 * luck.y * luck.y, 1.2 * pixels);
    vec3 wave = vec3(heading(luck.z * 2 * pi), luck.x * 2 - 1).xzy * (0.5 * number);
    ivec2 first = first_pixel(place.xy - pixels), last = last_pixel(place.xy + pixels);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; x += 8) {
            int index = index_of(ivec2(x, y));
            float depth = 1 / max(liquid_nearness[index], 1e-9);
            vec3 ray = ray_at(ivec2(x, y));
            // Foam behind a drop or a crest shows through it, and is taken to lie level.
            float covered = place.z - depth - 2 * radius;
            float strength = speck.strength *
                             (covered > 0 && ray.y < 0 ? 0.55 * exp(-0.03 * covered / spacing) : 1);
            depth = covered > 0 && ray.y < 0 ? speck.position.y / ray.y : depth;
            vec3 offset = (ray * depth - speck.position) / radius;
            // The drawn surface lies a little off the solver's, mostly in height.
            offset.y *= 0.7;
            float falloff = 1 - dot(offset, offset);
            if (falloff > 0) {
                float phase = length(offset * number - wave) + luck.w * 2 * pi;
                float weight = strength * falloff * falloff;
                atomicAdd(covers[index].foam, uint(weight * cover_unit));
                atomicAdd(covers[index].lace, pack_lace(weight * heading(phase)));
            }
        }
    }
}

void draw_dot(Speck speck, vec3 place, vec4 luck, uint kind) {
    const float shutter = 1.0 / 240;
    float radius = spacing * (0.02 + 0.07 * pow(luck.y, 6)) * eye.focal_length / place.z;
    vec3 earlier = project(eye, speck.position - speck.velocity * shutter);
    vec2 streak = kind == spray && earlier.z > spacing ? earlier.xy - place.xy : vec2(0);
    streak *= min(1, 0.05 * eye.size.y / (length(streak) + 1e-6));
    // A dot that is widened to a pixel, or drawn out, is fainter for it.
    float reach = max(radius, 0.5) + 0.5;
    float strength = speck.strength * min(2 * radius, 1) / (1 + length(streak) / (3 * reach));
    float sunlit = rough_daylight(speck.position);

    ivec2 first = first_pixel(place.xy + min(streak, 0) - reach);
    ivec2 last = last_pixel(place.xy + max(streak, 0) + reach);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; x += 8) {
            vec2 offset = vec2(x, y) + 0.5 - place.xy;
            float along = saturate(dot(offset, streak) / (dot(streak, streak) + 1e-6));
            float cover = strength * (1.3 - along) *
                          saturate(mix(reach, 0.9, along) - length(offset - streak * along));
            int index = index_of(ivec2(x, y));
            if (cover > 0 && place.z < depths[index]) {
                float nearness = liquid_nearness[index];
                float under = nearness > 0 ? (place.z - 1 / nearness) / spacing : 0;
                cover *= under > 0.3 ? 0.45 * exp(-0.16 * under) : kind == bubble ? 0 : 1;
                atomicAdd(covers[index].spray, uint(cover * cover_unit));
                atomicAdd(covers[index].sunlit_spray, uint(cover * sunlit * cover_unit));
            }
        }
    }
}

void main() {
    if (group_index() >= speck_count) {
        return;
    }
    Speck speck = speck_at(group_index());
    vec3 place = project(eye, speck.position);
    if (place.z < 4 * spacing || any(greaterThan(abs(place.xy - eye.center), eye.center * 1.2))) {
        return;
    }
    vec4 luck = unpackUnorm4x8(scramble(speck.seed_and_kind / 4 * axis_keys.x));
    uint kind = speck.seed_and_kind % 4;
    if (kind == foam) {
        draw_foam(speck, place, luck);
    } else {
        draw_dot(speck, place, luck, kind);
    }
}
