#version 460
// One face of a clear solid, blended over the picture. Faces behind the clear liquid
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
    vec2 bent = project(eye, point.position + inside * min(2 * draw.size, 0.08)).xy;
    if (dot(normal, point.normal) < 0 || depths[clamped_index_of(ivec2(bent))] < depth) {
        return vec3(0);
    }
    return textureLod(backdrop, bent / eye.size, 0).rgb -
           texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0).rgb;
}

// An edge is never quite sharp, so it glints as a wire does (Kajiya and Kay 1989). Its width is the
// same share of any picture.
float edge_light() {
    vec3 right = dFdx(point.inset), down = dFdy(point.inset);
    vec3 pixels = point.inset / max(sqrt(right * right + down * down), 1e-6);
    int side = pixels.x < min(pixels.y, pixels.z) ? 0 : pixels.y < pixels.z ? 1 : 2;
    vec3 along = dFdx(point.position) * down[side] - dFdy(point.position) * right[side];
    vec3 halfway = normalize(lighting.key_direction - normalize(point.position));
    float across = 1 - square(dot(along, halfway)) / max(dot(along, along), 1e-30);
    float width = eye.size.y / 1200.0;
    return saturate(width + 0.5 - pixels[side]) * min(2 * width, 1) *
           (0.2 + 0.5 * pow(saturate(across), 40));
}

void main() {
    float edge = edge_light();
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
    // From within, a crack is a mirror to most of the light that meets it.
    bool is_far_side = dot(normal, point.normal) < 0;
    float reflection = fresnel(facing, has(cracked) && is_far_side ? 0.2 : 0.06) * gloss;
    // Light goes a long way through a face that is seen edge on, and takes its colour.
    float body = draw.color.a + 0.022 / (facing * facing + 0.03);
    // So it does through a block, which would else be all but invisible.
    float bulk = 0.3 * smoothstep(0, 1, sqrt(max(draw.size - 0.015, 0) / 0.25));
    body = min(body + bulk, 0.7) * (1 - reflection);
    vec3 inner_light = ambient(normal) * 0.7 +
                       lighting.key_color * (0.3 + 0.2 * dot(normal, lighting.key_direction));
    vec4 glow = glow_around(glow_field, point.position);
    vec3 glint = (lighting.key_color * highlight(normal, to_eye, draw.roughness) +
                  glow_glint(glow, normal, to_eye, draw.roughness)) *
                 (0.04 * gloss);
    vec3 tint = pow(point.color.rgb, vec3(3)) * 0.2 + 0.02;
    // Light that is caught inside leaves by the faces that are turned to it.
    float sunward = square(dot(normal, lighting.key_direction));
    tint *= 1 + bulk * 7 * sunward;
    if (has(cracked)) {
        tint = pow(point.color.rgb, vec3(4)) * (0.8 + 1.2 * sunward);
    }
    float cover = reflection + body;
    blended = vec4(mirrored(reflect(-to_eye, normal)) * reflection + min(glint, 12) +
                       (tint * inner_light + glow_at(celsius_here()) * draw.radiance) * body +
                       refraction(normal, to_eye, depth) * square(1 - cover) * 0.9,
                   cover);
    vec3 sparkle = point.color.rgb * (ambient(vec3(0, 1, 0)) + lighting.key_color) * 1.2;
    blended = mix(blended, vec4(sparkle, 1), is_far_side ? 0.3 * edge : edge);
}
