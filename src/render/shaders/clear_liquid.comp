#version 460
// Lays clear liquid and its foam over the lit picture. All clear liquids share one outer surface.
// One of them is the host, and the rest are its guests, which have a surface inside it as well.

#include "pixels.glsl"

#include "cover.glsl"
#include "lighting.glsl"
#include "noise.glsl"
#include "ripples.glsl"

layout(push_constant) uniform Pass {
    bool has_foam;
    bool has_guests;
};

layout(binding = 3) readonly buffer Depths {
    float depths[];
};
layout(binding = 4) readonly buffer Liquid {
    float liquid_nearness[];
};
layout(binding = 5) uniform sampler2D host_absorbed_thickness;
layout(binding = 6) uniform sampler2D host_haze_ripple;
layout(binding = 7) readonly buffer Guests {
    float guest_nearness[];
};
layout(binding = 8) uniform sampler2D guest_absorbed_thickness;
layout(binding = 9) uniform sampler2D guest_haze_ripple;
layout(binding = 10) uniform sampler2D shadow_map;
layout(binding = 11) readonly buffer Covers {
    Cover covers[];
};
layout(binding = 12) uniform sampler2D behind;
layout(binding = 13, rgba16f) uniform writeonly image2D result;
layout(binding = 14) readonly buffer HostSums {
    int beside_eye;
};

#include "liquid_optics.glsl"
#include "liquid_surface.glsl"
#include "shadows.glsl"

// Liquid along a ray. Lengths count in spacings.
struct Medium {
    vec3 absorption;
    float haze;
    float ripple;
    float thickness;
};

Medium medium_at(vec3 point, sampler2D absorbed_thickness, sampler2D haze_ripple, float room) {
    Lens lens = lenses[eye_volume_lens];
    vec2 uv = project(lens, point).xy / lens.size;
    vec4 volume = textureLod(absorbed_thickness, uv, 0);
    float share = 1 / max(volume.a, 1e-4);
    vec2 traits = textureLod(haze_ripple, uv, 0).xy * share;
    return Medium(volume.rgb * share, traits.x, traits.y,
                  min(volume.a + min(volume.a * 4, 0.6), room));
}

// `color` as seen through a share of a medium in which there is this much light.
vec3 seen_through(vec3 color, Medium medium, float share, vec3 inner_light) {
    // Thin liquid gets more than its share of colour, so that it can be seen at all.
    float dyed =
        medium.thickness + min(medium.thickness, 0.35 / (brightness(medium.absorption) + 0.02));
    // Light that is scattered back has been through some of the liquid too.
    float way_back = min(0.5 / (medium.haze + 0.01), 1.5 + medium.thickness);
    return mix(inner_light * exp(-medium.absorption * way_back) * 0.55,
               color * exp(-medium.absorption * dyed * share),
               exp(-medium.haze * medium.thickness * share));
}

vec3 glint(vec3 normal, vec3 direction) {
    return lighting.key_color * fresnel(highlight_facing(-direction), 0.025) *
           min(highlight(normal, -direction, 0.13), 300);
}

// The interface between two liquids reflects little, except at its rim.
vec3 with_interface(vec3 color, vec3 direction, float nearness, float strength) {
    vec3 normal = liquid_normal(nearness, around_in(guest_nearness));
    float facing = saturate(-dot(normal, direction));
    color *=
        mix(1, (0.5 + 0.55 * facing) * (1 + 0.3 * dot(normal, lighting.key_direction)), strength);
    vec3 mirror = mirrored(reflect(direction, normal)) * fresnel(facing * 0.8, 0.012);
    return color + strength * (mirror + 0.2 * glint(normal, direction));
}

vec3 rippled(vec3 normal, vec3 point, float nearness, float strength, float tearing) {
    vec3 direction = normalize(point);
    float pixel_width =
        1 / (nearness * eye.focal_length * spacing * max(sqrt(abs(dot(normal, direction))), 0.3));
    vec3 slope = ripple_slope((point + anchor) / spacing, pixel_width);
    slope *= ripples * strength * (0.02 + 0.04 * saturate(1.5 * length(normal.xz)));
    if (tearing > 0.02) {
        slope +=
            0.3 * tearing * ripple_slope((point + anchor).yzx * (3.2 / spacing), 3.2 * pixel_width);
    }
    normal = normalize(normal - slope + normal * dot(slope, normal));
    return normalize(normal - direction * max(0.05 + dot(normal, direction), 0));
}

// Where the surface meets the tank, its meniscus catches the light.
bool is_waterline(float nearness) {
    ivec2 above = this_pixel - ivec2(0, 1 + 0.12 * spacing * eye.focal_length * nearness);
    return above.y >= 0 && !touches_tank(above, liquid_nearness[index_of(above)]);
}

struct Foam {
    float density;
    vec2 pattern; // About 1 long on average, however many specks made it.
};

Foam foam_here() {
    if (!has_foam) {
        return Foam(0, vec2(0));
    }
    float density = covers[index_of(this_pixel)].foam / cover_unit;
    return Foam(density,
                unpack_lace(covers[index_of(this_pixel)].lace) / sqrt(0.55 * density + 0.01));
}

// Thin foam is a web around large holes, which shrink as it thickens.
vec3 with_foam(vec3 color, Foam foam, vec3 absorption, vec3 light, vec3 inner_light) {
    float fullness = 1 - exp(-foam.density / 9);
    float strands = exp(-square(foam.pattern.x) / (0.03 + 0.5 * fullness));
    float patches = smoothstep(-0.9, 1.1, foam.pattern.y + 3.4 * fullness - 1.6);
    float web = mix(strands * (0.25 + patches), 1, patches * 0.8);
    float cover = web * smoothstep(0.1, 2.2, foam.density);
    // The air beneath it makes the liquid pale.
    color = mix(color, inner_light * exp(-absorption * 9) * 0.6, 0.5 * fullness);
    return mix(color, light * exp(-absorption * (2.3 - 2 * cover)) * 0.62, cover);
}

vec3 liquid_color(float nearness, float solid_depth) {
    vec3 ray = ray_at(this_pixel), point = ray / nearness, direction = normalize(ray);
    float to_spacings = length(ray) / spacing;
    float gap = (solid_depth - 1 / nearness) * to_spacings;
    Medium host = medium_at(point, host_absorbed_thickness, host_haze_ripple, gap);
    Medium guest = Medium(vec3(0), 0, 0, 0);
    float inner_nearness = has_guests ? guest_nearness[index_of(this_pixel)] : 0,
          guest_gap = nowhere;
    if (inner_nearness * solid_depth > 1) {
        guest_gap = max(1 / inner_nearness - 1 / nearness, 0) * to_spacings;
        guest = medium_at(point, guest_absorbed_thickness, guest_haze_ripple, gap - guest_gap);
    }
    float is_host_outside = smoothstep(0.4, 1.2, guest_gap);
    float thickness = host.thickness + guest.thickness;
    vec3 outer_absorption = mix(guest.absorption, host.absorption, is_host_outside);

    float is_free = touches_tank(this_pixel, nearness) ? 0 : 1;
    float air_behind =
        min(gap, has_tank ? (tank_span(ray).y - 1 / nearness) * to_spacings : gap) - thickness;
    float is_aloft = is_free * smoothstep(1, 5, air_behind);
    // Thin flying water is torn and full of air.
    float is_torn = is_aloft * host.ripple * ripples * exp(-thickness / 2.5);
    vec3 normal = rippled(liquid_normal(nearness, around_in(liquid_nearness)), point, nearness,
                          is_free * mix(guest.ripple, host.ripple, is_host_outside), is_torn);
    // A pool's surface bends the ray down, on a longer way than the one straight on.
    vec3 below = point + refract(direction, normal, water_index_ratio) * (10 * spacing);
    float deeper = medium_at(below, host_absorbed_thickness, host_haze_ripple, gap).thickness;
    host.thickness = mix(host.thickness, max(host.thickness, deeper), 1 - is_aloft);
    // Churned liquid is rough, and glitters.
    Foam foam = foam_here();
    vec3 rough_normal =
        normalize(normal + vec3(foam.pattern, 0).xzy * (0.13 * is_free * saturate(foam.density)));
    float daylight = rough_daylight(point + normal * spacing * 0.3);
    float sunward = dot(normal, lighting.key_direction);
    vec3 skylight = ambient(normal);
    vec3 inner_light =
        skylight * 0.8 + lighting.key_color * mix(0.3, 1, daylight) * (0.36 + 0.22 * sunward);

    vec3 color = refracted(point, direction, normal, thickness);

    color = mix(color, as_lens(color, direction, normal, gap - thickness), is_aloft);
    color +=
        inner_light * (is_torn * (0.06 + 0.9 * pow(saturate(1 + dot(normal, direction)), 2.5)));
    float host_in_front = saturate(guest_gap / max(host.thickness, 1e-3));
    if (guest.thickness > 0) {
        color = seen_through(color, host, 1 - host_in_front, inner_light);
        color = seen_through(color, guest, 1, inner_light);
        color = with_interface(color, direction, inner_nearness, is_host_outside);
    }
    color = seen_through(color, host, host_in_front, inner_light);
    if (is_free == 0 && is_waterline(nearness)) {
        color += inner_light * exp(-outer_absorption * 5) * 0.3;
    }

    // Somewhat more than water's own reflection, which a screen's small range would lose.
    float gloss = fresnel(max(-dot(normal, direction) * 0.9, 0.16), mix(0.015, 0.035, is_free));
    // A lamp's image is held back, so that ripples still show within it.
    vec3 mirror = reflection(point, reflect(direction, normal)) * gloss;
    color = color * (1 - gloss) + mirror / (1 + 0.9 * brightness(mirror));
    color += daylight * glint(rough_normal, direction);

    if (foam.density > 0) {
        vec3 foam_light =
            skylight + lighting.key_color * (0.08 + daylight * saturate(sunward * 0.75 + 0.1));
        vec3 foamy = with_foam(color, foam, outer_absorption, foam_light, inner_light);
        color = mix(color, foamy, mix(0.5, 1, is_free));
    }
    // The liquid thins to nothing where it meets a solid.
    return mix(texelFetch(behind, this_pixel, 0).rgb, color, smoothstep(0.05, 0.45, gap));
}

vec3 seen_from_within(float solid_depth) {
    vec3 ray = ray_at(this_pixel);
    Medium host = medium_at(ray, host_absorbed_thickness, host_haze_ripple, nowhere);
    // The volume leaves out the nearest four spacings.
    host.thickness = min(host.thickness + 4, solid_depth * length(ray) / spacing);
    vec3 inner_light = ambient(normalize(ray)) + 0.4 * lighting.key_color;
    return seen_through(texelFetch(behind, this_pixel, 0).rgb, host, 1, inner_light);
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    float nearness = liquid_nearness[index_of(this_pixel)], depth = depths[index_of(this_pixel)];
    vec3 color;
    if (beside_eye > 5) {
        color = seen_from_within(min(depth, 1e9));
    } else if (nearness * depth > 1) {
        color = liquid_color(nearness, min(depth, 1e9));
    } else {
        color = texelFetch(behind, this_pixel, 0).rgb;
    }
    imageStore(result, this_pixel, vec4(color, 1));
}
