#version 460
// Draws flames from front to back, and embers: their light, and how much they hide. Soot takes
// light as well as giving it, so no depth of fire is brighter than its hottest part.

#include "pixels.glsl"

#include "noise.glsl"

#include "eddies.glsl"

layout(push_constant) uniform Pass {
    uint steam_shrink; // 0 without steam or smoke.
};

// It mirrors tongues.h.
struct Tongue {
    vec3 center;
    float radius;
    vec3 axis;
    float half_length;
    vec3 tint;
    float celsius;
    vec3 draught;
    float eddy_level;
    float unrest;
    float opacity;
    float hunger;
};

// It mirrors flames.cpp.
struct Streak {
    vec3 head;
    float radius;
    vec3 tail;
    vec3 light;
};

layout(binding = 1) readonly buffer Tongues {
    Tongue tongues[];
};
layout(binding = 2) readonly buffer TongueLists {
    uint tongue_lists[]; // As tile_lists.h makes them.
};
layout(binding = 3) readonly buffer Streaks {
    Streak streaks[];
};
layout(binding = 4) readonly buffer StreakLists {
    uint streak_lists[];
};
layout(binding = 5) readonly buffer Depths {
    float depths[];
};
layout(binding = 6) uniform sampler2D steam_veil;
layout(binding = 7, rgba16f) uniform writeonly image2D picture;

// The share of the light from this far off that the steam and the smoke let by.
float unveiled(vec3 veil, float away) {
    return 1 - veil.x * smoothstep(-1, 1, (away - veil.y) / veil.z);
}

// `heat` is 0 at a flame's edge and about 1 in its core. The hue is a black body's, but of a wider
// range of temperatures than the flame has, as an eye that is used to firelight takes it.
vec3 flame_light(Tongue tongue, float heat) {
    float kelvin = mix(1290, 1500 + tongue.celsius, heat);
    vec3 hue = vec3(1, 0.009 + 0.000248 * (kelvin - 1000), max(0.00011 * (kelvin - 1800), 0.002));
    if (tongue.tint != vec3(0)) {
        hue = mix(tongue.tint, vec3(1), 0.14 * heat * heat * heat);
    }
    return hue * (0.85 + 3.2 * heat * heat);
}

// `place` is in the tongue's unit ball: across it, and then along it.
float heat_at(Tongue tongue, vec3 point, vec3 across, float along, vec3 sideways) {
    // A ray that runs along the flame comes to its hot foot as well.
    float rise = 0.5 + 0.5 * along - 0.25 * (1 - dot(sideways, sideways));
    vec3 eddy = eddies_at(point + anchor, tongue.draught, tongue.eddy_level) * tongue.unrest;
    float room = 1 - dot(across, across) - along * along;
    across += sideways * (eddy.x * (0.25 + 1.1 * rise));
    float body = (1 - dot(across, across) * (1 + 1.6 * rise)) * smoothstep(-0.12, 0.26, rise);
    // Fuel runs out on the way up, sooner in some eddies than in others, and so licks tear off.
    float heat = body * 1.02 - 0.14 - tongue.hunger - (1.05 - tongue.hunger) * rise +
                 eddy.y * (0.85 + 0.8 * rise + 1.5 * tongue.hunger);
    // Where it burns is a thin, folded sheet, which is brightest where it is seen edge on.
    return min(heat * (0.62 + 0.75 * eddy.z), 3 * room);
}

void add_tongue(Tongue tongue, vec3 direction, float to_surface, vec3 veil, inout vec4 sum) {
    // Where the ray comes nearest to the middle, once the ellipsoid is squeezed into a ball.
    float squeeze = tongue.radius / tongue.half_length - 1;
    vec3 way = direction + tongue.axis * (dot(direction, tongue.axis) * squeeze);
    vec3 middle = tongue.center + tongue.axis * (dot(tongue.center, tongue.axis) * squeeze);
    float away = dot(middle, way) / dot(way, way);
    vec3 place = (way * away - middle) / tongue.radius;
    float shown = smoothstep(-0.4, 0.35, (to_surface - away) / tongue.radius) *
                  saturate(away / tongue.radius - 1.5);
    if (dot(place, place) >= 1 || shown <= 0) {
        return;
    }
    float along = dot(place, tongue.axis);
    vec3 sideways = cross(direction, tongue.axis);
    float heat = heat_at(tongue, direction * away, place - tongue.axis * along, along, sideways);
    // Soot takes a while to form, so a flame's foot is clear, and shows what feeds it.
    shown *= mix(0.25, 1, smoothstep(-0.75, -0.15, along));
    float cover = tongue.opacity * shown * unveiled(veil, away) *
                  (0.18 * smoothstep(0, 0.07, heat) + 0.6 * smoothstep(0.05, 0.8, heat));
    sum += vec4(flame_light(tongue, clamp(heat, 0, 1.15)), 1) * (cover * (1 - sum.a));
}

vec3 streak_light(Streak streak, float depth, vec3 veil) {
    vec3 head = project(eye, streak.head);
    vec2 trail = project(eye, streak.tail).xy - head.xy, offset = vec2(this_pixel) + 0.5 - head.xy;
    float share = saturate(dot(offset, trail) / max(dot(trail, trail), 1e-6));
    float cover = saturate(1 - distance(offset, trail * share) / streak.radius);
    float thinning = inversesqrt(1 + 0.15 * length(trail) / streak.radius);
    return head.z < depth ? streak.light * (cover * (1 - 0.7 * share) * thinning *
                                            unveiled(veil, length(streak.head)))
                          : vec3(0);
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    vec3 ray = ray_at(this_pixel), direction = normalize(ray);
    float depth = min(depths[index_of(this_pixel)], 1e12);
    vec3 veil = vec3(0, 0, 1);
    if (steam_shrink > 0) {
        vec2 place = vec2(this_pixel - int(steam_shrink / 2)) / steam_shrink + 0.5;
        vec3 sums = textureLod(steam_veil, place / textureSize(steam_veil, 0), 0).xyz;
        veil = vec3(sums.x, (sums.yz + 1e-6) / (sums.x + 1e-6) * eye.target_depth);
    }
    vec4 sum = vec4(0);
    uint group = group_index();
    for (uint entry = tongue_lists[group]; entry < tongue_lists[group + 1]; ++entry) {
        // All threads of a group go through the whole list, so that they can share what they read.
        Tongue tongue = tongues[tongue_lists[entry]];
        if (sum.a < 0.96) {
            add_tongue(tongue, direction, depth * length(ray), veil, sum);
        }
    }
    for (uint entry = streak_lists[group]; entry < streak_lists[group + 1]; ++entry) {
        sum.rgb += streak_light(streaks[streak_lists[entry]], depth, veil) * (1 - 0.7 * sum.a);
    }
    imageStore(picture, this_pixel, sum);
}
