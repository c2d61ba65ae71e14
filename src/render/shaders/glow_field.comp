#version 460
// Sums the light of the glowing sources at each node of the field. Nothing shadows it.

#include "pixels.glsl"

#include "glow_field.glsl"

layout(push_constant) uniform Pass {
    uint source_count;
    float brightest;
};

// It mirrors Lamp in glow_field.cpp.
struct Source {
    vec3 position;
    float strength; // At a metre.
    float radius;
};

layout(binding = 1) readonly buffer Sources {
    Source sources[];
};
layout(binding = 2, rgba16f) uniform writeonly image3D field;

void main() {
    ivec3 node = ivec3(gl_GlobalInvocationID), size = imageSize(field);
    if (!is_within(node.xy, size.xy)) {
        return;
    }
    vec3 place = (vec3(node) + 0.5) / size, point = glow_field_point(place);
    // A source is no smaller than the gaps between nodes, or it would flicker as it passed them.
    vec3 gaps = 0.6 * view_scale / (size * (1 - abs(2 * place - 1)) * (1 - abs(2 * place - 1)));
    float core = square(2 * spacing) + 0.12 * min(dot(gaps, gaps), square(0.2 * view_scale));
    vec4 sum = vec4(0);
    for (uint index = 0; index < source_count; ++index) {
        vec3 offset = sources[index].position - point;
        float nearness =
            inversesqrt(dot(offset, offset) + core + 0.3 * square(sources[index].radius));
        sum += vec4(offset * nearness, 1) * (sources[index].strength * nearness * nearness);
    }
    // Sources hide each other where they crowd.
    sum *= 1 / (1 + sum.w / brightest);
    bool is_outermost = any(equal(node, ivec3(0))) || any(equal(node, size - 1));
    imageStore(field, node, is_outermost ? vec4(0) : sum);
}
