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

    Lens lens = lenses[draw.lens];
    vec3 offset = point.position - lens.position;
    float depth = dot(offset, lens.forward);
    vec2 across = vec2(dot(offset, lens.right), -dot(offset, lens.up));
    vec2 place = across * lens.focal_length + lens.center * depth;
    gl_Position = vec4(place * 2 / lens.size - depth, lens.near, depth);
}
