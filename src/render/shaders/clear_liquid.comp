#version 460
// Lays clear liquid and its foam over the lit picture. All clear liquids share one outer surface.
// One of them is the host, and the rest are its guests, which have a surface inside it as well.

#include "pixels.glsl"

#include "cover.glsl"
#include "glow_field.glsl"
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
layout(binding = 15) uniform sampler3D glow_field;

#include "foam.glsl"
#include "liquid_optics.glsl"
#include "liquid_surface.glsl"
#include "medium.glsl"
#include "shadows.glsl"

vec3 glint(vec3 normal, vec3 direction) {
    return lighting.key_color * fresnel(highlight_facing(-direction), 0.025) *
           min(highlight(normal, -direction, 0.13), 300);
}

// The interface between two liquids reflects little, except at its rim.
vec3 with_interface(vec3 color, vec3 direction, float nearness, float strength) {
    vec3 normal = liquid_normal(nearness, around_in(guest_nearness));
    float facing = saturate(-dot(normal, direction));
    color *=
        mix(1, (0.5 + 0.55 * facing) * (1.1 + 0.5 * dot(normal, lighting.key_direction)), strength);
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

// What lies behind a pixel of the surface. Lengths count in spacings, along the ray.
struct Column {
    Medium host, guest;
    float thickness;
    float to_solid, to_guest;
    float guest_nearness;
    float is_host_outside; // These three go from 0 to 1.
    float is_free;         // Not against the tank.
    float is_aloft;        // With air behind it.
};

Column column_at(vec3 ray, float nearness, float solid_depth) {
    vec3 point = ray / nearness;
    float to_spacings = length(ray) / spacing;
    Column column;
    column.to_solid = (solid_depth - 1 / nearness) * to_spacings;
    column.host = medium_at(point, host_absorbed_thickness, host_haze_ripple, column.to_solid);
    column.guest = Medium(vec3(0), 0, 0, 0);
    column.to_guest = nowhere;
    column.guest_nearness = has_guests ? guest_nearness[index_of(this_pixel)] : 0;
    if (column.guest_nearness * solid_depth > 1) {
        column.to_guest = max(1 / column.guest_nearness - 1 / nearness, 0) * to_spacings;
        column.guest = medium_at(point, guest_absorbed_thickness, guest_haze_ripple,
                                 column.to_solid - column.to_guest);
    }
    column.thickness = column.host.thickness + column.guest.thickness;
    column.is_host_outside = smoothstep(0.4, 1.2, column.to_guest);
    column.is_free = touches_tank(this_pixel, nearness) ? 0 : 1;
    float to_wall = has_tank ? (tank_span(ray).y - 1 / nearness) * to_spacings : nowhere;
    column.is_aloft =
        column.is_free * smoothstep(1, 5, min(column.to_solid, to_wall) - column.thickness);
    return column;
}

// The light that comes to the surface from behind it.
vec3 transmitted(Column column, vec3 point, vec3 normal, vec3 inner_light, float tearing) {
    vec3 direction = normalize(point),
         color = refracted(point, direction, normal, column.thickness);
    color = mix(color, as_lens(color, direction, normal, column.to_solid - column.thickness),
                column.is_aloft);
    color += inner_light * tearing * (0.06 + 0.9 * pow(saturate(1 + dot(normal, direction)), 2.5));

    // A pool's surface bends the ray down, on a longer way than the one straight on.
    Medium host = column.host;
    vec3 below = point + refract(direction, normal, water_index_ratio) * (10 * spacing);
    float deeper =
        medium_at(below, host_absorbed_thickness, host_haze_ripple, column.to_solid).thickness;
    host.thickness = mix(max(host.thickness, deeper), host.thickness, column.is_aloft);

    float host_in_front = saturate(column.to_guest / max(host.thickness, 1e-3));
    if (column.guest.thickness > 0) {
        color = seen_through(color, host, 1 - host_in_front, inner_light);
        color = seen_through(color, column.guest, 1, inner_light);
        color = with_interface(color, direction, column.guest_nearness, column.is_host_outside);
    }
    return seen_through(color, host, host_in_front, inner_light);
}

vec3 with_reflection(vec3 color, vec3 point, vec3 normal, float is_free) {
    vec3 direction = normalize(point);
    // Somewhat more than water's own, which a screen's small range would lose.
    float gloss = fresnel(max(-dot(normal, direction) * 0.9, 0.16), mix(0.015, 0.035, is_free));
    vec3 mirror = reflection(point, reflect(direction, normal)) * gloss;
    // A lamp's image is held back, so that ripples still show within it.
    return color * (1 - gloss) + mirror / (1 + 0.9 * brightness(mirror));
}

vec3 liquid_color(float nearness, float solid_depth) {
    vec3 ray = ray_at(this_pixel), point = ray / nearness;
    Column column = column_at(ray, nearness, solid_depth);
    vec3 absorption = mix(column.guest.absorption, column.host.absorption, column.is_host_outside);
    float ripple = mix(column.guest.ripple, column.host.ripple, column.is_host_outside);
    // Thin flying water is torn and full of air.
    float tearing = column.is_aloft * ripple * ripples * exp(-column.thickness / 2.5);
    vec3 normal = rippled(liquid_normal(nearness, around_in(liquid_nearness)), point, nearness,
                          column.is_free * ripple, tearing);

    float daylight = rough_daylight(point + normal * spacing * 0.3);
    float sunward = dot(normal, lighting.key_direction);
    vec4 glow = glow_around(glow_field, point);
    vec3 skylight = ambient(normal) + glow_color * (0.15 * glow.w);
    vec3 inner_light =
        skylight * 0.8 + lighting.key_color * mix(0.3, 1, daylight) * (0.36 + 0.22 * sunward);

    vec3 color = transmitted(column, point, normal, inner_light, tearing);
    if (column.is_free == 0 && is_waterline(nearness)) {
        color += inner_light * exp(-absorption * 5) * 0.3;
    }
    color = with_reflection(color, point, normal, column.is_free);

    // Churned liquid is rough, and glitters.
    Foam foam = foam_here();
    vec3 roughness = vec3(foam.pattern, 0).xzy * (0.13 * column.is_free * saturate(foam.density));
    color += daylight * glint(normalize(normal + roughness), normalize(ray));
    color += 0.05 * column.is_free * glow_glint(glow, normal, -normalize(ray), 0.1);
    if (foam.density > 0) {
        vec3 light =
            skylight + lighting.key_color * (0.08 + daylight * saturate(sunward * 0.75 + 0.1));
        color = mix(color, with_foam(color, foam, absorption, light, inner_light),
                    mix(0.5, 1, column.is_free));
    }
    // The liquid thins to nothing where it meets a solid.
    return mix(texelFetch(behind, this_pixel, 0).rgb, color,
               smoothstep(0.05, 0.45, column.to_solid));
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
