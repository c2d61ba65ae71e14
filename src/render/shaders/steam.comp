#version 460
// Draws the puffs from front to back in a small picture: their light, and how much they hide.

#include "pixels.glsl"

#include "glow_field.glsl"
#include "lighting.glsl"
#include "noise.glsl"
#include "steam.glsl"

layout(push_constant) uniform Pass {
    int shrink; // Pixels of the eye's picture to one of this.
    bool has_ice;
};

layout(binding = 4) readonly buffer Lists {
    uint lists[]; // As tile_lists.h makes them.
};
layout(binding = 5) readonly buffer Depths {
    float depths[];
};
layout(binding = 6) readonly buffer Liquid {
    float liquid_nearness[];
};
layout(binding = 7) uniform sampler2D ice_nearness;
layout(binding = 8, rgba16f) uniform writeonly image2D picture;
layout(binding = 9, rgba16f) uniform writeonly image2D veil;

// However thick it is, what happens behind it still shows.
const float most_steam_cover = 0.75, most_soot_cover = 0.95;

float surface_depth(ivec2 pixel) {
    float ice = has_ice ? texelFetch(ice_nearness, pixel, 0).r / eye.near : 0;
    return min(depths[index_of(pixel)], 1 / max(max(liquid_nearness[index_of(pixel)], ice), 1e-9));
}

void main() {
    if (!is_within(this_pixel, imageSize(picture))) {
        return;
    }
    ivec2 pixel = min(this_pixel * shrink + shrink / 2, eye.size - 1);
    vec3 ray = ray_at(pixel), direction = normalize(ray);
    float to_surface = surface_depth(pixel) * length(ray);
    vec3 skylight = ambient(vec3(0, 1, 0)) + 0.7 * ambient(-direction);
    // Fog sends most light onward.
    vec3 sunlight =
        lighting.key_color *
        (0.42 + 0.5 * square(square(0.5 + 0.5 * dot(direction, lighting.key_direction))));

    vec3 color = vec3(0), veil_sums = vec3(0);
    float passing = 1;
    for (uint entry = lists[group_index()]; entry < lists[group_index() + 1] && passing > 0.03;
         ++entry) {
        Puff puff = puffs[lists[entry]];
        float along = dot(puff.position, direction);
        vec3 aside = (direction * along - puff.position) / puff.radius;
        float inside = 1 - dot(aside, aside);
        if (inside <= 0) {
            continue;
        }
        vec2 place = turned(vec2(dot(aside, eye.right), dot(aside, eye.up)), puff.turn);
        float billows = noise(place * 1.9 + puff.pattern);
        float wisps = noise(place.yx * 4.7 + 1.3 * billows - puff.pattern);
        float lumps = 0.68 * billows + 0.32 * wisps;
        float bulge = sqrt(inside);
        float shown = saturate(0.5 + (to_surface - along) / (1.2 * bulge * puff.radius));
        float cover = puff.opacity * shown * saturate(along / puff.radius - 1) *
                      smoothstep(0, 0.85, inside * (0.3 + 1.25 * lumps) - 0.42 * (1 - lumps));

        vec3 normal = aside - direction * bulge;
        float relief = 0.62 + 0.76 * lumps;
        vec3 light = skylight * (puff.open * (0.85 + 0.3 * normal.y)) +
                     sunlight * (puff.sunlit * (0.75 + 0.6 * dot(normal, lighting.key_direction)));
        vec3 glow = glow_color * max(puff.glow.w + 0.8 * dot(puff.glow.xyz, normal), 0);
        float paleness = mix(0.035, 1, square(1 - puff.soot));
        float hidden = cover * passing * mix(most_steam_cover, most_soot_cover, square(puff.soot));
        color += (light * paleness + glow * mix(0.15, 0.022, puff.soot)) * (relief * hidden);
        veil_sums += vec3(1, vec2(along, puff.radius) / eye.target_depth) * hidden;
        passing *= 1 - cover;
    }
    imageStore(picture, this_pixel, vec4(color, veil_sums.x));
    imageStore(veil, this_pixel, vec4(veil_sums, 0));
}
