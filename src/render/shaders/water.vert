#version 460

#include "frame.glsl"

// It mirrors Water::Draw.
layout(push_constant) uniform Draw {
    vec3 origin;
    uint material;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 velocity;
layout(location = 3) in float celsius;

layout(location = 0) out vec3 point;
layout(location = 1) out vec4 normal_material;
layout(location = 2) out vec4 velocity_celsius;

void main() {
    point = origin + position;
    normal_material = vec4(normal, material);
    velocity_celsius = vec4(velocity, celsius);
    gl_Position = clip_position(eye, point);
}
