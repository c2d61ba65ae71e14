// The shader declares `liquid_nearness` first.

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

vec3 liquid_normal(ivec2 pixel, float nearness) {
    vec2 slope = vec2(nearness_slope(pixel, ivec2(1, 0), nearness),
                      nearness_slope(pixel, ivec2(0, 1), nearness));
    vec2 place = vec2(pixel) + 0.5 - eye.center;
    return -normalize((eye.right * slope.x - eye.up * slope.y) * eye.focal_length +
                      eye.forward * (nearness - dot(slope, place)));
}

// From 0 to 1: how much of a point lies against the wall of the tank that faces the eye. There the
// normal becomes the wall's.
float press_on_tank(vec3 point, inout vec3 normal) {
    if (!has_tank) {
        return 0;
    }
    // Only a wall that the eye is outside of can be seen through.
    vec3 outward = step(tank_max, vec3(0)) - step(vec3(0), tank_min);
    vec3 gaps = mix(point - tank_min, tank_max - point, max(outward, 0)) / spacing;
    vec3 fits = outward * normal - (1 - abs(outward)) - smoothstep(0.3, 0.9, gaps);
    vec3 axis = step(max(fits.yzx, fits.zxy), fits);
    float contact = smoothstep(0.55, 0.8, dot(fits, axis));
    normal = normalize(mix(normal, outward * axis, contact));
    return contact;
}
