#version 460
// Lays clear grid water over the lit picture.

#include "pixels.glsl"

#include "glow_field.glsl"
#include "lighting.glsl"
#include "noise.glsl"
#include "ripples.glsl"
#include "sky.glsl"
#include "tank.glsl"
#include "water_surface.glsl"

layout(push_constant) uniform Pass {
    bool is_eye_within;
    uint usual_material; // For rays from within that meet no face.
};

layout(binding = 7) readonly buffer Depths {
    float depths[];
};
layout(binding = 8) uniform sampler2D crossings;
layout(binding = 9) uniform sampler2D shadow_map;
layout(binding = 10) uniform sampler3D glow_field;
layout(binding = 11) uniform sampler2D behind;
layout(binding = 12, rgba16f) uniform writeonly image2D result;
layout(binding = 13) writeonly buffer NewDepths {
    float new_depths[];
};

#include "liquid_optics.glsl"
#include "medium.glsl"
#include "shadows.glsl"

const float deepest = 2000; // Spacings, as in water_crossings.frag.

// What lies behind a pixel of the surface. Lengths count in spacings, along the ray.
struct Column {
    float thickness, to_solid;
    float is_free;  // Not against the tank. These two go from 0 to 1.
    float is_aloft; // With air behind it.
};

bool touches_tank(ivec2 pixel) {
    return has_tank && water_depth(pixel) < tank_span(ray_at(pixel)).x * 1.0001 + 0.02 * spacing;
}

Column column_at(Face face, float depth, float solid_depth) {
    vec3 ray = ray_at(this_pixel);
    float to_spacings = length(ray) / spacing;
    vec2 sums = texelFetch(crossings, this_pixel, 0).xy;
    Column column;
    column.to_solid = min((solid_depth - depth) * to_spacings, 2 * deepest);
    float to_wall = has_tank ? (tank_span(ray).y - depth) * to_spacings : nowhere;
    float room = max(min(column.to_solid, to_wall), 0);
    // A sea has no sides, so from beside it there is no telling where a ray went in.
    column.thickness =
        face.is_underside ? 30 : clamp(sums.x * length(ray) + max(sums.y, 0) * room, 0, room);
    column.is_free = touches_tank(this_pixel) ? 0 : 1;
    column.is_aloft =
        sums.y > 0.5 || column.thickness > 0.2 * deepest
            ? 0
            : column.is_free *
                  smoothstep(0.5, 2, (room - column.thickness) / (column.thickness + 2));
    return column;
}

// A bent ray may pass the solid that the straight one meets, or meet one that it passes.
float bent_thickness(Column column, float depth, ivec2 seen) {
    bool ends_in_water =
        column.thickness > 0.95 * column.to_solid && texelFetch(crossings, seen, 0).y > 0.5;
    return ends_in_water && !has_tank
               ? clamp((depths[index_of(seen)] - depth) * length(ray_at(seen)) / spacing, 0,
                       deepest)
               : column.thickness;
}

// Its speed beside that of a wave a cell long.
float haste_of(Face face) {
    return length(face.velocity) / sqrt(9.81 * spacings_in_a_cell * spacing);
}

// Deep water has longer waves too, which are all that shows of it from afar.
vec3 wave_slope(Face face, Drift drift, Column column, float pixel_width) {
    vec3 slope = mix(ripple_slope(drift.first, pixel_width),
                     ripple_slope(drift.second, pixel_width), drift.second_share);
    vec3 place = (face.point + anchor) / spacing;
    float gusts = 0.5 + noise(askew * place * 0.023);
    slope *= gusts * (0.016 + 0.04 * saturate(haste_of(face)));
    float plumb = column.thickness * abs(dot(face.normal, normalize(face.point)));
    float openness = smoothstep(15, 120, plumb + 0.1 * column.thickness) * (1 - column.is_aloft);
    if (openness > 0) {
        slope += 0.03 * openness *
                 (ripple_slope(place.zyx, 5.3, pixel_width) +
                  0.6 * ripple_slope(-place, 27, pixel_width));
    }
    return slope;
}

float lace(vec3 place, float pixel_width) {
    return detail(place, 0.17, pixel_width) + 0.7 * detail(place, 0.47, pixel_width) +
           0.5 * detail(place, 1.3, pixel_width);
}

// The share of a face that is white with air.
float whiteness(Face face, Drift drift, float churn) {
    if (churn <= 0) {
        return 0;
    }
    float pattern = mix(lace(drift.first, face.pixel_width), lace(drift.second, face.pixel_width),
                        drift.second_share);
    float strands = exp(-square(pattern) / (0.001 + 0.01 * churn));
    float patches = smoothstep(-0.2, 0.45, pattern + 0.58 * churn - 0.45);
    return max(0.5 * strands, 0.92 * patches) * smoothstep(0, 0.25, churn);
}

// Light fades on its way down as well, so the deeps are dark.
vec3 through_water(vec3 color, LiquidFinish finish, float thickness, vec3 inner_light) {
    float gloom = 1 - exp(-thickness / 70);
    Medium medium = Medium(finish.absorption, finish.haze * 0.55, finish.ripple, thickness);
    return seen_through(color, medium, 1,
                        inner_light * exp(-finish.absorption * (22 * gloom)) *
                            mix(0.8, 0.3, gloom));
}

// The light that ripples focus on the solid behind a face.
float focused_light(Face face, Column column, vec3 normal, float strength) {
    float focus = strength * smoothstep(0.5, 5, column.thickness) * exp(-column.thickness / 60) *
                  (1 - smoothstep(1, 3, column.to_solid - column.thickness)) *
                  saturate(1.5 - face.pixel_width);
    if (focus < 0.02) {
        return 1;
    }
    vec3 bed = face.point + normalize(face.point) * (column.to_solid * spacing);
    vec3 place = (bed + anchor) / spacing + (normal - face.normal) * 6;
    float daylight = rough_daylight(bed + lighting.key_direction * spacing);
    return mix(1, caustics(place.xz - lighting.key_direction.xz * (place.y * 0.9)),
               0.6 * focus * daylight);
}

vec3 with_reflection(vec3 color, Face face, vec3 normal, float is_free) {
    vec3 direction = normalize(face.point), away = reflect(direction, normal);
    // A ray that a wave throws down is thrown up again by the next.
    away -= face.normal * (2 * min(dot(away, face.normal), 0));
    float gloss = fresnel(max(-dot(normal, direction) * 0.92, 0.06), mix(0.015, 0.03, is_free));
    vec3 mirror = reflection(face.point, away) * gloss;
    return color * (1 - gloss) + mirror / (1 + 0.6 * brightness(mirror));
}

vec3 water_color(float depth, float solid_depth) {
    Face face = face_here(depth);
    LiquidFinish finish = finishes[face.material];
    Column column = column_at(face, depth, solid_depth);
    vec3 direction = normalize(face.point);
    if (column.is_free == 0) {
        face.normal = normalize(wall_axis(wall_gaps(face.point)) * sign(1e-9 - face.point));
    }
    float liveliness = ripples * finish.ripple;
    Drift drift = drift_of(face, 0.8 * sqrt(spacings_in_a_cell * spacing) + 0.4);
    float pixel_width = face.pixel_width / max(sqrt(abs(dot(face.normal, direction))), 0.12);
    // Of waves too fine to see, the sides that are turned to the eye show most.
    float blur = liveliness * column.is_free * saturate(pixel_width / 8);
    vec3 normal = tilted(face.normal, -wave_slope(face, drift, column, pixel_width) *
                                              (liveliness * column.is_free) -
                                          direction * (0.13 * blur));
    normal = normalize(normal - direction * max(0.03 + dot(normal, direction), 0));

    float daylight = rough_daylight(face.point + face.normal * spacing * 0.3);
    float sunward = dot(normal, lighting.key_direction);
    vec4 glow = glow_around(glow_field, face.point);
    vec3 skylight = ambient(normal) + glow_color * (0.15 * glow.w);
    vec3 inner_light =
        skylight * 0.8 + lighting.key_color * mix(0.4, 1, daylight) * (0.36 + 0.22 * sunward);

    ivec2 seen = clamp(ivec2(refracted_place(face.point, direction, normal, column.thickness)),
                       ivec2(0), eye.size - 1);
    vec3 color = texelFetch(behind, seen, 0).rgb * focused_light(face, column, normal, liveliness);
    color = mix(color, as_lens(color, direction, normal, column.to_solid - column.thickness),
                column.is_aloft);
    color = through_water(color, finish, bent_thickness(column, depth, seen), inner_light);
    if (column.is_free == 0 && !touches_tank(max(this_pixel - ivec2(0, 1 + eye.size.y / 600), 0))) {
        color += inner_light * exp(-finish.absorption * 5) * 0.25; // The meniscus.
    }
    color = with_reflection(color, face, normal, column.is_free);
    color += daylight * lighting.key_color * fresnel(highlight_facing(-direction), 0.025) *
             min(highlight(normal, -direction, 0.13 + 0.15 * blur), 300);
    color += 0.05 * column.is_free * glow_glint(glow, normal, -direction, 0.1);

    // Fast water takes in air, and the more so where it is thin.
    float churn = liveliness * mix(0.3, 1, column.is_free) *
                  smoothstep(1, 5.5, haste_of(face) * (1 + 0.6 * exp(-column.thickness / 6)));
    vec3 light = skylight + lighting.key_color * (0.08 + daylight * saturate(sunward * 0.75 + 0.1));
    color = mix(color, inner_light * exp(-finish.absorption * 12) * 0.5, 0.4 * churn);
    color = mix(color, light * exp(-finish.absorption * 0.6) * 0.5, whiteness(face, drift, churn));

    float haze = 1 - exp(-depth / (25 * view_scale * lighting.haze_distance));
    color = mix(color, clear_sky(direction), 0.85 * haze);
    // It thins to nothing where it meets a solid.
    return mix(texelFetch(behind, this_pixel, 0).rgb, color,
               smoothstep(0, 0.4, min(column.to_solid, 4 * column.thickness + column.is_aloft)));
}

// Beyond a cone overhead, the surface mirrors the deeps.
vec3 seen_from_within(float depth, float solid_depth) {
    const float clearness = 5; // Or a diver would see nothing.
    vec3 ray = ray_at(this_pixel), direction = normalize(ray);
    vec3 color = texelFetch(behind, this_pixel, 0).rgb;
    vec3 inner_light = 0.8 * ambient(direction) + 0.45 * lighting.key_color;
    LiquidFinish finish = finishes[usual_material];
    if (depth < solid_depth) {
        Face face = face_here(depth);
        finish = finishes[face.material];
        vec3 slope = ripple_slope((face.point + anchor) / spacing, 2 * face.pixel_width);
        float facing =
            -dot(tilted(face.normal, slope * (0.04 * ripples * finish.ripple)), direction);
        color = mix(through_water(vec3(0), finish, 80, inner_light), color,
                    smoothstep(0.3, 0.7, facing));
    }
    return through_water(
        color, finish, min(min(depth, solid_depth) * length(ray) / (clearness * spacing), deepest),
        inner_light);
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    float depth = water_depth(this_pixel), solid_depth = depths[index_of(this_pixel)];
    vec3 color;
    if (is_eye_within) {
        color = seen_from_within(depth, min(solid_depth, 1e9));
    } else if (depth < solid_depth) {
        color = water_color(depth, min(solid_depth, 1e9));
    } else {
        color = texelFetch(behind, this_pixel, 0).rgb;
    }
    imageStore(result, this_pixel, vec4(color, 1));
    new_depths[index_of(this_pixel)] = min(depth, solid_depth);
}
