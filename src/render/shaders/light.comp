#version 460
// Lights all that is opaque, and fills in the sky.

#include "pixels.glsl"

#include "glow_field.glsl"
#include "lighting.glsl"
#include "noise.glsl"
#include "panes.glsl"
#include "ripples.glsl"
#include "sky.glsl"

layout(binding = 3) readonly buffer Depths {
    float depths[];
};
layout(binding = 4) uniform sampler2D albedo_metallic;
layout(binding = 5) uniform sampler2D normal_roughness;
layout(binding = 6) readonly buffer Occlusion {
    uint occlusion[];
};
layout(binding = 7) uniform sampler2D absorbed_thickness; // The liquid, as the light sees it.
layout(binding = 8) uniform sampler2D haze_ripple_front;
layout(binding = 9, rgba16f) uniform image2D lit; // It holds what each pixel emits.
layout(binding = 10) uniform sampler3D glow_field;

vec2 mean_occlusion(vec3 point, vec3 normal) {
    float tolerance = dot(point, eye.forward) / eye.focal_length * 2;
    vec3 sum = vec3(0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            ivec2 other = this_pixel + ivec2(x, y);
            int index = clamped_index_of(other);
            float off_plane = abs(dot(ray_at(other) * depths[index] - point, normal));
            sum += vec3(unpackUnorm2x16(occlusion[index]), 1) * (off_plane <= tolerance ? 1 : 0.12);
        }
    }
    return sum.xy / sum.z;
}

// Dims the key light and the surroundings by the liquid that lies before a point.
void pass_through_liquid(vec3 point, vec3 normal, inout vec3 key, inout vec3 openness) {
    Lens lens = lenses[light_volume_lens];
    vec3 place = project(lens, point + normal * spacing * 0.5);
    vec2 uv = place.xy / lens.size;
    vec4 liquid = textureLod(absorbed_thickness, uv, 0);
    if (liquid.a < 0.01 || uv != clamp(uv, 0, 1)) {
        return;
    }
    vec4 traits = textureLod(haze_ripple_front, uv, 0) / liquid.a;
    float front = lens.target_depth * (1 + traits.z / max(traits.w, 1e-4));
    float path = clamp((place.z - front) / spacing - 0.5, 0, liquid.a) * saturate(3 * traits.w);
    vec3 passing = exp(-liquid.rgb * (0.6 * (path + min(path, 2)) / liquid.a));
    float is_sunlit = key.x * saturate(5 * dot(normal, lighting.key_direction));
    // A curved surface throws light aside, so even a drop of water has a shadow.
    key *= passing * mix(1, 0.68, saturate(path * 1.5)) * exp(-0.5 * traits.x * path);
    openness *= mix(vec3(1), passing, 0.4 * is_sunlit);

    float focus = ripples * saturate(traits.y) * smoothstep(0.8, 4, path) * exp(-0.015 * path);
    if (focus > 0) {
        vec3 world = (point + anchor) / spacing;
        vec2 entry = world.xz - lighting.key_direction.xz * (world.y * 0.9);
        key *= mix(1, 1.2 * caustics(entry), focus);
    }
}

vec3 in_glow(Surface surface, vec3 point, vec3 to_eye) {
    vec4 glow = glow_around(glow_field, point + surface.normal * spacing);
    vec3 gloss = mix(mix(vec3(0.04), surface.albedo, surface.metallic), vec3(0.5),
                     grazing(dot(surface.normal, to_eye)));
    return surface.albedo * (1 - 0.85 * surface.metallic) * glow_on(glow, surface.normal) +
           gloss * glow_glint(glow, surface.normal, to_eye, surface.roughness);
}

vec3 lit_surface(vec3 ray, float depth) {
    vec3 point = ray * depth, direction = normalize(ray);
    vec4 paint = texelFetch(albedo_metallic, this_pixel, 0);
    vec4 shape = texelFetch(normal_roughness, this_pixel, 0);
    vec4 emission = imageLoad(lit, this_pixel);
    Surface surface = Surface(paint.rgb * paint.rgb, paint.a, normalize(shape.xyz), shape.w);

    vec2 shares = mean_occlusion(point, surface.normal);
    vec3 key = vec3(shares.x);
    // What hides the sky gives some light back, in about its own colour.
    vec3 openness = mix(surface.albedo * 0.6, vec3(1), shares.y);
    // The surroundings are brightest around the key light, so its shadow takes some of them too.
    openness *=
        1 - 0.25 * (1 - shares.x) * saturate(3 * dot(surface.normal, lighting.key_direction));
    pass_through_liquid(point, surface.normal, key, openness);
    vec3 color = shade(surface, -direction, key, openness) + emission.rgb;
    if (has_glow) {
        color += in_glow(surface, point, -direction) * mix(0.5, 1, shares.y);
    }

    float away = distance(point.xz, eye.forward.xz * eye.target_depth) / view_scale;
    float haze = 1 - exp(-square(away / lighting.haze_distance));
    return mix(color, clear_sky(direction), haze * emission.a);
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    vec3 ray = ray_at(this_pixel), color;
    float depth = depths[index_of(this_pixel)];
    if (depth < nowhere) {
        color = lit_surface(ray, depth);
    } else {
        color = sky(normalize(ray));
    }
    if (has_tank) {
        vec2 span = tank_span(ray);
        if (span.x < span.y && span.y > 0 && span.y < depth * 1.0005) {
            color = with_pane(color, ray, span.y);
        }
    }
    imageStore(lit, this_pixel, vec4(min(color, 200), 1));
}
