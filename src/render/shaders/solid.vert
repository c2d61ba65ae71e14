#version 460

#define VERTEX
#include "solid.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec3 shift;
layout(location = 5) in vec3 inset;

void main() {
    point.position = draw.position + rotated(position, draw.rotation);
    point.normal = rotated(normal, draw.rotation);
    point.own_position = position - shift;
    point.own_normal = normal;
    point.uv = uv;
    point.inset = inset;
    point.color =
        has(painted) ? vec4(mix(draw.color.rgb, color.rgb, color.a), 1) : color * draw.color;

    gl_Position = clip_position(lenses[draw.lens], point.position);
}
