#version 460
// One face of a clear solid, blended over the picture in any order. Faces behind the clear liquid
// are drawn before it, and the rest after.

#include "solid.glsl"

#include "glow_field.glsl"
#include "lighting.glsl"

layout(binding = 3) readonly buffer Depths {
    float depths[];
};
layout(binding = 4) readonly buffer Liquid {
    float liquid_nearness[];
};
layout(binding = 5) uniform sampler2D backdrop; // The picture before any of these faces.
layout(binding = 6) uniform sampler3D glow_field;
layout(binding = 7) readonly buffer Temperatures {
    float temperatures[];
};

#include "solid_heat.glsl"

layout(location = 0) out vec4 blended;

// How refraction changes what is behind a face where the ray enters.
vec3 refraction(vec3 normal, vec3 to_eye, float depth) {
    vec3 inside = refract(-to_eye, normal, 0.7);
    vec2 bent = project(eye, point.position + inside * (2 * draw.size)).xy;
    if (dot(normal, point.normal) < 0 || depths[clamped_index_of(ivec2(bent))] < depth) {
        return vec3(0);
    }
    return textureLod(backdrop, bent / eye.size, 0).rgb -
           texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0).rgb;
}

void main() {
    vec3 normal = outward_normal(), to_eye = -normalize(point.position);
    int index = index_of(ivec2(gl_FragCoord.xy));
    float depth = dot(point.position, eye.forward);
    bool is_behind_liquid = (depth - 0.6 * spacing) * liquid_nearness[index] > 1;
    if (depth > depths[index] * 0.999 || is_behind_liquid == has(before_liquid)) {
        discard;
    }
    float facing = saturate(dot(normal, to_eye));
    // Liquid against glass takes away most of its reflection.
    float gloss = is_behind_liquid ? 0.35 : 1;
    float reflection = fresnel(facing, 0.06) * gloss;
    // Light goes a long way through a face that is seen edge on, and takes its colour.
    float body = min(draw.color.a + 0.022 / (facing * facing + 0.03), 0.7) * (1 - reflection);
    vec3 inner_light = ambient(normal) * 0.7 +
                       lighting.key_color * (0.3 + 0.2 * dot(normal, lighting.key_direction));
    vec4 glow = glow_around(glow_field, point.position);
    vec3 glint = (lighting.key_color * highlight(normal, to_eye, draw.roughness) +
                  glow_glint(glow, normal, to_eye, draw.roughness)) *
                 (0.04 * gloss);
    vec3 tint = pow(point.color.rgb, vec3(3)) * 0.2 + 0.02;
    float cover = reflection + body;
    blended = vec4(mirrored(reflect(-to_eye, normal)) * reflection + min(glint, 12) +
                       (tint * inner_light + glow_at(celsius_here()) * draw.radiance) * body +
                       refraction(normal, to_eye, depth) * square(1 - cover) * 0.9,
                   cover);
}
