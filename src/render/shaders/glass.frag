#version 460
// One face of a clear solid, blended over the picture. Faces behind the clear liquid are drawn
// before it, and the rest after.

#include "solid.glsl"

#include "lighting.glsl"

layout(binding = 3) readonly buffer Depths {
    float depths[];
};
layout(binding = 4) readonly buffer Liquid {
    float liquid_nearness[];
};

layout(location = 0) out vec4 blended;

#define is_before_liquid (draw.option != 0)

void main() {
    vec3 normal = outward_normal(), to_eye = -normalize(point.position);
    int index = index_of(ivec2(gl_FragCoord.xy));
    float depth = dot(point.position, eye.forward);
    bool is_behind_liquid = (depth - 0.6 * spacing) * liquid_nearness[index] > 1;
    if (depth > depths[index] * 0.999 || is_behind_liquid == is_before_liquid) {
        discard;
    }
    float facing = saturate(dot(normal, to_eye));
    // Liquid against glass takes away most of its reflection.
    float gloss = is_behind_liquid ? 0.35 : 1;
    float reflection = fresnel(facing, 0.05) * gloss;
    // Light goes a long way through glass seen edge on, and takes its colour.
    float body = min(draw.color.a / (facing * facing + 0.06), 0.6) * (1 - reflection);
    vec3 glint = lighting.key_color * (0.04 * gloss * highlight(normal, to_eye, draw.roughness));
    vec3 tint =
        pow(point.color.rgb, vec3(2.5)) * (reflected(refract(-to_eye, normal, 0.4), 0.2) * 0.55 + ambient(normal) * 0.1);
    blended = vec4(mirrored(reflect(-to_eye, normal)) * reflection + min(glint, 12) + tint * body +
                       draw.emission * body,
                   reflection + body);
}
