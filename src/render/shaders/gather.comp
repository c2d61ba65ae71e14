#version 460
// Adds what lies in front of all else, spray, steam, flames and the tank's near walls, and then
// takes the mean of this sample and those before it.

#include "pixels.glsl"

#include "cover.glsl"
#include "lighting.glsl"
#include "panes.glsl"

layout(push_constant) uniform Pass {
    uint sample_index;
    bool has_spray;
    uint steam_shrink; // 0 without steam.
    bool has_flames;
};

layout(binding = 3) readonly buffer Depths {
    float depths[];
};
layout(binding = 4) readonly buffer Covers {
    Cover covers[];
};
layout(binding = 5) uniform sampler2D scene;
layout(binding = 6, rgba16f) uniform image2D mean; // Alpha is the sum of the weights.
layout(binding = 7) uniform sampler2D steam;
layout(binding = 8) uniform sampler2D flames;

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    int index = index_of(this_pixel);
    vec3 color = texelFetch(scene, this_pixel, 0).rgb;
    if (has_spray && covers[index].spray > 0) {
        float cover = covers[index].spray, sunlit = covers[index].sunlit_spray / cover;
        vec3 spray = ambient(vec3(0, 1, 0)) + lighting.key_color * (0.16 + 0.4 * sunlit);
        color = mix(color, spray, 1 - exp(-1.4 * cover / cover_unit));
    }
    if (steam_shrink > 0) {
        vec2 place = vec2(this_pixel - int(steam_shrink / 2)) / steam_shrink + 0.5;
        vec4 fog = textureLod(steam, place / textureSize(steam, 0), 0);
        // What glows would outshine the fog by far, if it were drawn as bright as it is.
        fog /= 1 + 1.5 * smoothstep(0.3, 1.5, color.r - color.b);
        color = color * (1 - fog.a) + fog.rgb;
    }
    if (has_flames) {
        vec4 fire = texelFetch(flames, this_pixel, 0);
        color = color * (1 - fire.a) + fire.rgb;
    }
    if (has_tank) {
        vec3 ray = ray_at(this_pixel);
        vec2 span = tank_span(ray);
        if (span.x < span.y && span.x > 0 && span.x < depths[index] + spacing) {
            color = with_pane(color, ray, span.x);
        }
    }
    // One stray value would spread over the whole picture as bloom.
    color = mix(clamp(color, 0, 200), vec3(0), isnan(color));

    // Bright samples count for less, or edges against a highlight would stay jagged.
    vec4 weighted = vec4(color, 1) / (1 + 0.5 * brightness(color));
    if (sample_index > 0) {
        vec4 before = imageLoad(mean, this_pixel);
        weighted += vec4(before.rgb * before.a, before.a);
    }
    imageStore(mean, this_pixel, vec4(weighted.rgb / weighted.a, weighted.a));
}
