// The shader declares `liquid_nearness` first.

#include "tank.glsl"

// How nearness changes along a step. At an edge, only the side that goes on smoothly counts.
float nearness_slope(ivec2 pixel, ivec2 step, float nearness) {
    float ahead = liquid_nearness[clamped_index_of(pixel + step)] - nearness;
    float behind = nearness - liquid_nearness[clamped_index_of(pixel - step)];
    float edge = nearness * nearness * spacing + nearness * 4 / eye.focal_length;
    if (abs(ahead - behind) < edge) {
        return (ahead + behind) / 2;
    }
    float gentler = abs(ahead) < abs(behind) ? ahead : behind;
    return abs(gentler) < nearness / 2 ? gentler : 0;
}

// Whether the eye sees the liquid there through a wall of the tank that it touches.
bool touches_tank(ivec2 pixel) {
    float entry = has_tank ? tank_span(ray_at(pixel)).x : 0;
    return liquid_nearness[clamped_index_of(pixel)] * entry > 0.99999;
}

vec3 liquid_normal(ivec2 pixel, float nearness) {
    if (touches_tank(pixel)) {
        vec3 point = ray_at(pixel) / nearness;
        return normalize(wall_axis(wall_gaps(point)) * sign(1e-9 - point));
    }
    vec2 slope = vec2(nearness_slope(pixel, ivec2(1, 0), nearness),
                      nearness_slope(pixel, ivec2(0, 1), nearness));
    vec2 place = vec2(pixel) + 0.5 - eye.center;
    return -normalize((eye.right * slope.x - eye.up * slope.y) * eye.focal_length +
                      eye.forward * (nearness - dot(slope, place)));
}
