// A solid in its material's own pattern, which is carved from a block that moves with the body.

#include "solid.glsl"

#include "glow_field.glsl"
#include "noise.glsl"

layout(binding = 1) readonly buffer Temperatures {
    float temperatures[];
};
layout(binding = 2) uniform sampler3D glow_field;

#include "solid_heat.glsl"

#include "crust.glsl"

#ifdef BURNT
layout(binding = 3) readonly buffer Burns {
    uint burns[];
};

#include "burn.glsl"
#include "charring.glsl"
#endif

#include "opaque_outputs.glsl"

struct Finish {
    vec3 tint;
    float roughness; // Added to the material's.
    float relief;    // In the pattern's units.
};

vec3 along_grain(vec3 place, float stretch) {
    return place - draw.grain * dot(place, draw.grain) * (1 - 1 / stretch);
}

Finish wood_at(vec3 place, float pixel) {
    vec3 stretched = along_grain(place, 14);
    vec3 from_pith = along_grain(place + vec3(0.13, 0.31, 0.22), 60);
    float age = length(from_pith) * 85 + 5 * noise(along_grain(place, 5) * 14);
    float ring = fract(age);
    float late_wood = smoothstep(0.35, 0.85, ring) * (1 - smoothstep(0.85, 1, ring));
    late_wood =
        mix(0.33, late_wood, saturate(1.3 - pixel * 190)) * (0.4 + noise(vec2(floor(age), 0)));
    float fibres = detail(along_grain(place, 25), 230, pixel) + detail(stretched, 55, pixel);
    vec3 tint = mix(vec3(0.95), vec3(0.6, 0.52, 0.46), late_wood) *
                (1 + 0.42 * fibres + 0.4 * detail(stretched, 12, pixel));
    return Finish(tint, 0.12 * late_wood, fibres * 0.0003);
}

Finish stone_at(vec3 place, float pixel) {
    float clouds = detail(place, 9, pixel) + 0.7 * detail(place, 31, pixel);
    float pits = detail(place, 95, pixel), grains = detail(place, 260, pixel);
    float speckle = smoothstep(0.16, 0.34, grains) - 0.6 * smoothstep(0.16, 0.34, -grains);
    vec3 tint = vec3(1 + 0.45 * clouds + 0.3 * pits + 0.33 * speckle);
    return Finish(tint, -0.2 * speckle, clouds * 0.002 + pits * 0.0009);
}

Finish brushed_at(vec3 place, float pixel) {
    vec3 stretched = along_grain(place, 90);
    float scratches = detail(stretched, 900, pixel) + 0.6 * detail(stretched, 210, pixel);
    float smudges = detail(place, 14, pixel);
    return Finish(vec3(1 + 0.2 * scratches), 0.16 * scratches + 0.1 * smudges, 0);
}

Finish brick_at(vec3 place, float pixel) {
    const vec2 brick_size = vec2(0.225, 0.075);
    vec3 facing = abs(point.own_normal);
    vec2 wall = facing.y > 0.7 ? place.xz : facing.x > facing.z ? place.zy : place.xy;
    wall = wall / brick_size + 0.5;
    wall.x += 0.5 * floor(wall.y);
    vec2 inset = (0.5 - abs(fract(wall) - 0.5)) * brick_size;
    float clay = smoothstep(0.004 - pixel, 0.005 + pixel, min(inset.x, inset.y));
    Finish finish = stone_at(place, pixel);
    float firing = 0.75 + 0.45 * to_share(hash(ivec2(floor(wall))));
    finish.tint *= mix(0.36 / max(point.color.rgb, 0.01), vec3(firing), clay);
    finish.relief += clay * 0.0015;
    return finish;
}

// A break is ragged: in long fibres where there is a grain, and else in pits.
Finish torn(Finish finish, vec3 place, float pixel) {
    vec3 stretched = draw.pattern == wood ? along_grain(place, 12) : place;
    float bumps = detail(stretched, 22, pixel) + 0.45 * detail(stretched, 70, pixel);
    return Finish(finish.tint * (1 + 0.25 * bumps), finish.roughness,
                  finish.relief + 0.012 * bumps);
}

// Tilts the normal by how the height changes from one pixel to the next.
vec3 with_relief(vec3 normal, float height) {
    vec3 right = dFdx(point.position), down = dFdy(point.position);
    vec3 across_down = cross(down, normal), across_right = cross(normal, right);
    float area = dot(right, across_down);
    vec3 slope = dFdx(height) * across_down + dFdy(height) * across_right;
    return abs(area) > 1e-20 ? normalize(normal - slope / area) : normal;
}

void main() {
    // Patterns have their real size on things about a metre long, and partly follow the size of
    // others, so that they show on a spoon and on a cliff alike.
    float unit = sqrt(draw.size);
    vec3 place = point.own_position / unit;
    float pixel = max(length(dFdx(place)), length(dFdy(place)));

    Finish finish = Finish(vec3(1), 0, 0);
    if (draw.pattern == wood) {
        finish = wood_at(place, pixel);
    } else if (draw.pattern == stone || (draw.pattern == rock && !has(cast_from_melt))) {
        finish = stone_at(place, pixel);
    } else if (draw.pattern == brushed) {
        finish = brushed_at(place, pixel);
    } else if (draw.pattern == brick) {
        finish = brick_at(place, pixel);
    }
    if (has(cracked)) {
        finish = torn(finish, place, pixel);
    }
    vec3 albedo = max(point.color.rgb * finish.tint, 0), glow = vec3(0);
    vec3 normal = with_relief(outward_normal(), finish.relief * unit);
    float roughness = saturate(draw.roughness + finish.roughness), celsius = celsius_here();

    if (draw.pattern == rock) {
        // Rock that was cut cracks only once it glows.
        float share = has(cast_from_melt) ? 1 : smoothstep(350, 600, celsius);
        if (share > 0) {
            Crust crust = crust_of(plates_at(point.own_position / spacing), celsius, 1,
                                   pixel * unit / spacing);
            albedo = mix(albedo, point.color.rgb * crust.shade, share);
            roughness = mix(roughness, crust.roughness, share);
            normal = tilted(normal, crust.tilt * share);
            glow = crust.glow * draw.radiance;
        }
    } else {
        // Edges cool a little faster, and scale keeps some light in, which shows the shape.
        float facing = abs(dot(normal, normalize(point.position)));
        float scale = celsius > 400 ? detail(place, 12, pixel) + detail(place, 45, pixel) : 0;
        apply_heat(celsius, albedo, roughness, glow);
        glow *= (0.75 + 0.35 * facing) * (1 + 0.4 * scale) * finish.tint;
    }
    if (draw.pattern == waxy) {
        // Light goes some way into it, and comes out warmer.
        vec3 within = glow_color * (0.2 * glow_around(glow_field, point.position).w) +
                      lighting.key_color * vec3(0.09, 0.065, 0.04);
        glow += albedo * albedo * within;
        albedo *= 0.85;
    }
    write_surface(albedo, draw.metallic, normal, roughness, glow);
}
