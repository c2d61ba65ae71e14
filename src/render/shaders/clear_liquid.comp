#version 460
// Lays clear liquid and its foam over the lit picture.

#include "pixels.glsl"

#include "cover.glsl"
#include "lighting.glsl"
#include "noise.glsl"
#include "ripples.glsl"

layout(push_constant) uniform Pass {
    bool has_foam;
};

layout(binding = 3) readonly buffer Depths {
    float depths[];
};
layout(binding = 4) readonly buffer Liquid {
    float liquid_nearness[];
};
layout(binding = 5) uniform sampler2D absorbed_thickness;
layout(binding = 6) uniform sampler2D haze_ripple_front;
layout(binding = 7) uniform sampler2D shadow_map;
layout(binding = 8) readonly buffer Covers {
    Cover covers[];
};
layout(binding = 9) uniform sampler2D behind;
layout(binding = 10, rgba16f) uniform writeonly image2D result;

#include "liquid_surface.glsl"
#include "shadows.glsl"

// What shows through the liquid. The picture has only what the eye sees directly, so the ray is
// bent for no more than a few spacings, and less where a solid in front is in the way.
vec3 refracted(vec3 point, vec3 direction, vec3 normal, float thickness) {
    float depth = dot(point, eye.forward);
    float path = (1.5 + 9 * (1 - exp(-thickness / 9))) * spacing;
    vec2 start = vec2(this_pixel) + 0.5;
    vec2 shift = project(eye, point + refract(direction, normal, 0.75) * path).xy - start;
    float reach = 0;
    for (float stride = 1; stride > 0.1 && reach < 1; stride /= 2) {
        ivec2 pixel = ivec2(start + shift * (reach + stride));
        reach += depths[clamped_index_of(pixel)] > depth ? stride : 0;
    }
    return textureLod(behind, (start + shift * reach) / eye.size, 0).rgb;
}

// A drop or a stream bends a ray again as it leaves, so that toward its rim it shows what lies far
// to the side, and at the rim itself traps the ray. This gives splashes their dark and bright edges.
vec3 as_lens(vec3 straight_on, vec3 direction, vec3 normal) {
    vec3 inside = refract(direction, normal, 0.75);
    vec3 leaving = 2 * dot(direction, inside) * inside - direction;
    leaving = 2 * dot(inside, leaving) * leaving - inside;
    float facing = -dot(direction, normal);
    vec3 aside = mix(mirrored(leaving), reflected(leaving, 0.3), 0.4);
    return mix(aside, straight_on, smoothstep(0.45, 0.97, facing) * 0.8 + 0.2 * facing) *
           mix(0.45, 1, smoothstep(0.1, 0.6, facing));
}

// The solids in the picture that a reflected ray meets, or else the surroundings.
vec3 reflection(vec3 point, vec3 direction) {
    const int steps = 14;
    float reach = 0.3 * eye.target_depth, before = 0, gap_before = 0;
    vec3 surroundings = mirrored(direction);
    for (int step = 1; step <= steps; ++step) {
        float along = reach * square(float(step) / steps);
        vec3 place = project(eye, point + direction * along);
        if (place.z < eye.near || !is_within(ivec2(place.xy), eye.size)) {
            break;
        }
        float gap = place.z - min(depths[index_of(ivec2(place.xy))], place.z + reach);
        if (gap > 0 && gap < 1.5 * (along - before) + spacing) {
            float hit = mix(before, along, saturate(gap_before / (gap_before - gap)));
            vec2 uv = project(eye, point + direction * hit).xy / eye.size;
            vec2 inset = smoothstep(0, 0.06, min(uv, 1 - uv));
            float trust = inset.x * inset.y * (1 - smoothstep(0.6, 1, hit / reach));
            return mix(surroundings, textureLod(behind, uv, 0).rgb, trust);
        }
        before = along;
        gap_before = min(gap, 0);
    }
    return surroundings;
}

vec3 liquid_color(float nearness, float solid_depth) {
    vec3 ray = ray_at(this_pixel), point = ray / nearness, direction = normalize(ray);
    Lens lens = lenses[eye_volume_lens];
    vec2 uv = project(lens, point).xy / lens.size;
    vec4 volume = textureLod(absorbed_thickness, uv, 0);
    vec3 absorption = volume.rgb / max(volume.a, 1e-4);
    vec2 traits = textureLod(haze_ripple_front, uv, 0).xy / max(volume.a, 1e-4);
    float gap = (solid_depth - 1 / nearness) * length(ray) / spacing;
    float thickness = min(volume.a + 0.6, gap);

    vec3 normal = liquid_normal(this_pixel, nearness);
    float is_free = touches_tank(this_pixel) ? 0 : 1;
    float froth = has_foam ? covers[index_of(this_pixel)].foam / cover_unit : 0;
    float pixel_width =
        1 / (nearness * eye.focal_length * spacing * max(sqrt(abs(dot(normal, direction))), 0.3));
    vec3 slope = ripple_slope((point + anchor) / spacing, pixel_width);
    slope *= ripples * traits.y * is_free * (0.016 + 0.04 * saturate(1.5 * length(normal.xz)));
    normal = normalize(normal - slope + normal * dot(slope, normal));
    float facing = -dot(normal, direction);
    normal = normalize(normal - direction * max(0.05 - facing, 0));

    // Light that the liquid scatters back has been through some of it too.
    float daylight = rough_daylight(point + normal * spacing * 0.3);
    float sunward = dot(normal, lighting.key_direction);
    vec3 inner_light = ambient(normal) * 0.8 +
                       lighting.key_color * mix(0.3, 1, daylight) * (0.36 + 0.22 * sunward);
    vec3 scattered = inner_light * exp(-absorption * min(0.5 / (traits.x + 0.01), 1.5 + thickness));
    vec3 through = refracted(point, direction, normal, thickness);
    float is_aloft = is_free * smoothstep(1, 5, gap - thickness);
    through = mix(through, as_lens(through, direction, normal), is_aloft);
    // Thin liquid gets more than its share of colour, so that it can be seen at all.
 float dyed = thickness + min(thickness, 0.3 / (brightness(absorption) + 0.05));
 vec3 color = mix(scattered * 0.55, through * exp(-absorption * dyed),
                     exp(-traits.x * thickness));
    // Where the surface meets the tank, its meniscus catches the light.
    ivec2 above = this_pixel - ivec2(0, 1 + 0.2 * spacing * eye.focal_length * nearness);
    if (is_free == 0 && !touches_tank(above)) {
        color += inner_light * exp(-absorption * 5) * 0.3;
    }

    // Somewhat more than water's own reflection, which a screen's small range would lose.
    float gloss = fresnel(facing * 0.9, mix(0.015, 0.035, is_free));
    color = mix(color, reflection(point, reflect(direction, normal)), gloss);
    color += lighting.key_color * daylight * fresnel(highlight_facing(-direction), 0.025) *
             min(highlight(normal, -direction, 0.13), 300);

    vec3 foam_light =
        ambient(normal) + lighting.key_color * daylight * saturate(sunward * 0.7 + 0.3);
    vec3 foam = foam_light * exp(-absorption * (0.6 + 2 * exp(-froth))) * 0.72;
    color = mix(color, foam, (1 - exp(-1.3 * froth)) * mix(0.5, 1, is_free));
    // The liquid thins to nothing where it meets a solid.
    return mix(texelFetch(behind, this_pixel, 0).rgb, color, smoothstep(0.05, 0.45, gap));
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    float nearness = liquid_nearness[index_of(this_pixel)], depth = depths[index_of(this_pixel)];
    vec3 color;
    if (nearness * depth > 1) {
        color = liquid_color(nearness, min(depth, 1e9));
    } else {
        color = texelFetch(behind, this_pixel, 0).rgb;
    }
    imageStore(result, this_pixel, vec4(color, 1));
}
