// One draw of a solid. It mirrors Solids::Draw.

#include "frame.glsl"

layout(push_constant) uniform Draw {
    vec4 rotation;
    vec3 position;
    uint lens;
    vec4 color;
    vec3 emission;
    float alpha_cutoff;
    vec3 grain;
    float size; // Its length, or for glass its thickness.
    float metallic;
    float roughness;
    uint pattern;
    uint traits;
    float celsius; // Its mean.
    float melting_point;
    float radiance; // Of its glow, beside a black body's.
    uint grid;      // Where its cells' temperatures begin.
    uint burn;      // Where the marks of fire on it begin.
}
draw;

const uint plain = 0, wood = 1, stone = 2, brushed = 3, brick = 4, rock = 5, waxy = 6;
const uint normal_mapped = 1, before_liquid = 2, painted = 4, cast_from_melt = 8, cracked = 16;
const uint sheet = 32;
const uint no_grid = ~0u;

bool has(uint trait) {
    return (draw.traits & trait) != 0;
}

vec3 rotated(vec3 vector, vec4 rotation) {
    return vector + 2 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// From the world's axes to the body's.
vec3 unrotated(vec3 vector) {
    return rotated(vector, draw.rotation * vec4(-1, -1, -1, 1));
}

#ifdef VERTEX
#define passed out
#else
#define passed in
#endif

layout(location = 0) passed Point {
    vec3 position;
    vec3 normal;
    vec3 own_position; // In the body's frame, before any bending.
    vec3 own_normal;
    vec2 uv;
    vec4 color;
    vec3 inset; // One of them falls to 0 at a sharp edge.
}
point;

#ifndef VERTEX
// Meshes may be open or wound either way, so the side in view is the outside.
vec3 outward_normal() {
    vec3 face = cross(dFdx(point.position), dFdy(point.position));
    bool is_reversed = dot(face, point.position) * dot(face, point.normal) > 0;
    vec3 rounded = normalize(is_reversed ? -point.normal : point.normal);
    return smoothing < 1 && draw.grid != no_grid
               ? normalize(
                     mix(normalize(faceforward(face, point.position, face)), rounded, smoothing))
               : rounded;
}
#endif
