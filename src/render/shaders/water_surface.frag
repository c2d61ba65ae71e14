#version 460
// Notes grid water's nearest face, for water_surface.glsl.

layout(location = 0) in vec3 point;
layout(location = 1) in vec4 normal_material;
layout(location = 2) in vec4 velocity_celsius;

layout(location = 0) out vec4 shape;
layout(location = 1) out vec4 state;

void main() {
    vec3 face = cross(dFdy(point), dFdx(point));
    face *= inversesqrt(dot(face, face) + 1e-36);
    vec3 normal = normalize(normal_material.xyz) * (gl_FrontFacing ? 1 : -1);
    // Where the surface turns down a wall, its vertices have the normals of the top.
    normal = mix(face, normal, dot(face, face) > 0.5 ? smoothstep(0.2, 0.5, dot(face, normal)) : 1);
    shape = vec4(normal, (round(normal_material.w) + 1) * (gl_FrontFacing ? 1 : -1));
    state = velocity_celsius;
}
