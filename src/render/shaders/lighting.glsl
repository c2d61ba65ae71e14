// How surfaces answer the lights and the surroundings. It takes bindings 1 and 2.

#include "octahedron.glsl"

layout(binding = 1) uniform sampler2D sharp_sky;
layout(binding = 2) uniform sampler3D blurred_sky;

vec3 mirrored(vec3 direction) {
    return textureLod(sharp_sky, square_place(direction), 0).rgb;
}

vec3 reflected(vec3 direction, float roughness) {
    return textureLod(blurred_sky, vec3(square_place(direction), roughness - 0.08), 0).rgb;
}

// What a white matt surface gives back of everything but the key light.
vec3 ambient(vec3 normal) {
    float fill = dot(normal, lighting.fill_direction) * 0.6 + 0.4;
    return reflected(normal, 1.08) + lighting.fill_color * max(fill, 0);
}

float grazing(float facing) {
    float rest = 1 - saturate(facing);
    return square(square(rest)) * rest;
}

float fresnel(float facing, float head_on) {
    return mix(head_on, 1, grazing(facing));
}

// The key light's highlight, by the GGX distribution, before the Fresnel factor.
float highlight(vec3 normal, vec3 to_eye, float roughness) {
    float width = square(roughness), width_squared = square(width);
    float along = saturate(dot(normal, normalize(to_eye + lighting.key_direction)));
    float lit = saturate(dot(normal, lighting.key_direction));
    float seen = max(dot(normal, to_eye), 0.02);
    float facets = width_squared / square(square(along) * (width_squared - 1) + 1);
    return facets * lit * 0.5 / mix(2 * lit * seen, lit + seen, width);
}

float highlight_facing(vec3 to_eye) {
    return dot(to_eye, normalize(to_eye + lighting.key_direction));
}

struct Surface {
    vec3 albedo;
    float metallic;
    vec3 normal;
    float roughness;
};

// `key` is the share of the key light that arrives, and `openness` that of the rest.
vec3 shade(Surface surface, vec3 to_eye, vec3 key, vec3 openness) {
    vec3 normal = surface.normal;
    float roughness = max(surface.roughness, 0.12);
    vec3 matt = surface.albedo * (1 - surface.metallic);
    vec3 head_on = mix(vec3(0.04), surface.albedo, surface.metallic);

    vec3 direct = matt * saturate(dot(normal, lighting.key_direction)) +
                  mix(head_on, vec3(1), grazing(highlight_facing(to_eye))) *
                      highlight(normal, to_eye, roughness);
    vec3 gloss =
        mix(head_on, max(head_on, vec3(square(1 - roughness))), grazing(dot(normal, to_eye)));
    vec3 indirect = matt * ambient(normal) + gloss * reflected(reflect(-to_eye, normal), roughness);
    return direct * key * lighting.key_color + indirect * openness;
}
