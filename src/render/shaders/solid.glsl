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
    float size; // Its length, or for a clear solid its thickness.
    float metallic;
    float roughness;
    uint pattern;
    uint option;
}
draw;

const uint plain = 0, wood = 1, stone = 2, brushed = 3, brick = 4;

#ifdef VERTEX
#define passed out
#else
#define passed in
#endif

layout(location = 0) passed Point {
    vec3 position;
    vec3 normal;
    vec3 own_position; // In the body's frame.
    vec3 own_normal;
    vec2 uv;
    vec4 color;
}
point;

#ifndef VERTEX
// Meshes may be open or wound either way, so the side in view is the outside.
vec3 outward_normal() {
    vec3 face = cross(dFdx(point.position), dFdy(point.position));
    bool is_reversed = dot(face, point.position) * dot(face, point.normal) > 0;
    return normalize(is_reversed ? -point.normal : point.normal);
}
#endif
