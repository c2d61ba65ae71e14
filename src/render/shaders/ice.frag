#version 460
// The nearest face of ice on one side of the clear liquid, with all the ice behind it.

#include "solid.glsl"

#include "glow_field.glsl"
#include "lighting.glsl"
#include "noise.glsl"

layout(binding = 3) readonly buffer Depths {
    float depths[];
};
layout(binding = 4) readonly buffer Liquid {
    float liquid_nearness[];
};
layout(binding = 5) uniform sampler2D backdrop;
layout(binding = 6) uniform sampler2D ice_sums; // From ice_depth.frag.
layout(binding = 7) uniform sampler3D glow_field;
layout(binding = 8) readonly buffer Temperatures {
    float temperatures[];
};

#include "solid_heat.glsl"

layout(location = 0) out vec4 blended;

// What lies behind, bent aside and blurred.
vec3 seen_behind(vec3 inward, float thickness, float depth, float blur) {
    vec2 start = gl_FragCoord.xy;
    vec2 bent = project(eye, point.position + inward * min(thickness, 0.3 * draw.size)).xy;
    vec2 aside = heading((to_share(hash(ivec2(start))) + noise_shift) * 2 * pi) *
                 (blur * eye.focal_length / depth);
    vec4 sum = vec4(texelFetch(backdrop, ivec2(start), 0).rgb, 1) * 1e-3;
    for (int tap = 0; tap < 6; ++tap) {
        vec2 place = bent + aside * sqrt((tap + 0.5) / 6);
        if (depths[clamped_index_of(ivec2(place))] > depth) {
            sum += vec4(textureLod(backdrop, place / eye.size, 0).rgb, 1);
        }
        aside = turned(aside, golden_turn);
    }
    return sum.rgb / sum.a;
}

// How much the flaws along a ray show: ragged sheets, in three sets of planes. All is in the
// body's frame and the pattern's units.
float flaws_along(vec3 start, vec3 direction, float reach, float pixel) {
    const mat3 normals = mat3(0.9, 0.25, 0.36, -0.3, 0.42, 0.86, 0.55, -0.5, -0.67);
    float sum = 0;
    for (int set = 0; set < 3; ++set) {
        float level = dot(start, normals[set]) * 3.3 + 0.3 * set;
        float climb = dot(direction, normals[set]) * 3.3;
        float way = (climb > 0 ? 1 - fract(level) : fract(level)) / max(abs(climb), 1e-3);
        vec3 hit = start + direction * min(way, reach);
        float edge = detail(hit, 6, pixel) + 0.3 * detail(hit, 23, pixel) - 0.1;
        float sheet = smoothstep(0, 0.015, edge) * (0.3 + exp(-16 * max(edge, 0)));
        sum += sheet * exp(-4 * way) * saturate(30 * (reach - way));
    }
    return sum;
}

void main() {
    vec3 normal = outward_normal(), to_eye = -normalize(point.position);
    ivec2 own_pixel = ivec2(gl_FragCoord.xy);
    float depth = dot(point.position, eye.forward);
    bool is_behind_liquid = depth * liquid_nearness[index_of(own_pixel)] > 1;
    if (depth > depths[index_of(own_pixel)] * 0.999 || is_behind_liquid == has(before_liquid)) {
        discard;
    }
    vec3 sums = texelFetch(ice_sums, own_pixel, 0).rgb;
    float thickness = min(abs(is_behind_liquid ? sums.g : sums.r), 2 * draw.size);

    float unit = sqrt(draw.size), pixel = depth / (eye.focal_length * unit);
    vec3 place = point.own_position / unit;
    vec3 dents =
        vec3(detail(place, 11, pixel), detail(place.yzx, 13, pixel), detail(place.zxy, 15, pixel));
    float grain = detail(place, 70, pixel);
    float wetness = is_behind_liquid ? 1 : wetness_at(celsius_here());
    float frost = (1 - wetness) * saturate(0.4 + 1.1 * dents.x + 0.7 * grain);
    normal = tilted(normal, 0.16 * dents);

    // Cloudiness is real, so a cube for a drink is clear and a block is not.
    vec3 inward = refract(-to_eye, normal, 0.76), own_inward = unrotated(inward);
    vec3 dimming = -log(max(draw.color.rgb, 0.02));
    dimming *= dimming * (0.5 / unit); // Spread apart, as a liquid's is.
    vec3 daylight =
        ambient(vec3(0, 1, 0)) * 0.9 + ambient(normal) * 0.5 +
        brightness(lighting.key_color) * (0.3 + 0.14 * dot(normal, lighting.key_direction));
    vec3 tint = exp(-0.22 * unit * dimming);
    daylight *= tint;
    const int steps = 5;
    float stride = thickness / steps;
    vec3 passing = vec3(1), color = vec3(0), light = vec3(0);
    for (int step = 0; step < steps; ++step) {
        float way = (step + 0.5) * stride;
        float cloud = noise(askew * (place + own_inward * (way / unit)) * 5);
        float caught = 1 - exp(-(0.25 + 3.2 * cloud * cloud * cloud) * (stride + 0.004) / unit);
        vec3 glow = glow_color * glow_around(glow_field, point.position - to_eye * way).w;
        // Faint glow is lost in the ice's blue, and strong glow drowns that. Mixed, they are mauve.
        float warmth = smoothstep(0.5, 2.6, brightness(glow));
        vec3 here = mix(daylight + 0.12 * brightness(glow) * tint, 0.3 * glow, warmth);
        color += passing * caught * here;
        light += here / steps;
        passing *= (1 - caught) * exp(-dimming * stride * 0.25);
    }
    float blur = thickness * (0.02 + 0.05 * (1 - wetness));
    color += passing * seen_behind(inward, thickness, depth, blur);

    float facing = saturate(dot(normal, to_eye));
    float inner_rims = saturate(sums.b - square(1 - facing) * (1 - facing));
    color +=
        light * (0.5 * flaws_along(place, own_inward, thickness / unit, pixel) + 0.25 * inner_rims);

    vec4 glow = glow_around(glow_field, point.position + normal * spacing);
    vec3 on_frost = ambient(normal) * 1.2 + 0.3 * glow_on(glow, normal) +
                    lighting.key_color * saturate(0.7 * dot(normal, lighting.key_direction) + 0.15);
    color = mix(color, on_frost, 0.2 * frost);

    // Liquid against ice takes away most of its reflection.
    float gloss = is_behind_liquid ? 0.4 : 1, roughness = mix(0.3, 0.14, wetness);
    float reflection = fresnel(facing * 0.9, 0.04) * gloss;
    vec3 glints = lighting.key_color * highlight(normal, to_eye, roughness) +
                  glow_glint(glow, normal, to_eye, roughness);
    blended = vec4(mix(color, mirrored(reflect(-to_eye, normal)), reflection) +
                       min(0.05 * gloss * glints, 12),
                   1);
}
