#version 460
// Finds the light that reaches each puff past the solids and the other puffs.

#include "frame.glsl"

#include "glow_field.glsl"
#include "steam.glsl"

layout(local_size_x = 64) in;

layout(push_constant) uniform Pass {
    uint puff_count;
};

layout(binding = 1) uniform sampler2D shadow_map;
layout(binding = 2) uniform sampler3D glow_field;

#include "shadows.glsl"

float cover_toward(vec3 direction, vec3 offset, float radius) {
    float along = dot(offset, direction);
    return saturate(along / radius) *
           saturate(1 - (dot(offset, offset) - along * along) / square(radius));
}

void main() {
    uint own = thread_index();
    if (own >= puff_count) {
        return;
    }
    vec3 position = puffs[own].position;
    vec2 covers = vec2(0);
    for (uint index = 0; index < puff_count; ++index) {
        vec3 offset = puffs[index].position - position;
        float radius = puffs[index].radius;
        covers += puffs[index].opacity * vec2(cover_toward(lighting.key_direction, offset, radius),
                                              cover_toward(vec3(0, 1, 0), offset, radius));
    }
    vec3 above = vec3(0, 0.5 * puffs[own].radius, 0);
    float daylight = (rough_daylight(position + above) + rough_daylight(position - above)) / 2;
    puffs[own].sunlit = mix(0.25, 1, daylight) / (1 + 0.7 * covers.x);
    puffs[own].open = mix(0.55, 1, 1 / (1 + 0.5 * covers.y));
    puffs[own].glow = glow_around(glow_field, position);
}
