// A solid's temperature, and what that does to its surface. It needs solid.glsl, and the shader
// declares `temperatures` first, as Solids::add_grid fills it.

#include "glow.glsl"

vec3 grid_vector(uint first) {
    return vec3(temperatures[first], temperatures[first + 1], temperatures[first + 2]);
}

// Between the cells that have matter.
float celsius_here() {
    if (draw.grid == no_grid) {
        return draw.celsius;
    }
    vec3 place = (point.own_position - grid_vector(draw.grid)) / temperatures[draw.grid + 6] - 0.5;
    if (smoothing == 0) {
        place = round(place - 0.25 * point.own_normal);
    }
    ivec3 size = ivec3(grid_vector(draw.grid + 3)), first = ivec3(floor(place));
    vec2 sum = vec2(draw.celsius, 1) * 1e-5;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 cell = first + ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
        vec3 shares = 1 - abs(place - vec3(cell));
        cell = clamp(cell, ivec3(0), size - 1);
        float celsius = temperatures[draw.grid + 7 + (cell.z * size.y + cell.y) * size.x + cell.x];
        sum += celsius < -300 ? vec2(0) : vec2(celsius, 1) * (shares.x * shares.y * shares.z);
    }
    return sum.x / sum.y;
}

// 1 at the melting point, and 0 from a few percent below it.
float wetness_at(float celsius) {
    return saturate(1 - (draw.melting_point - celsius) / (0.025 * (draw.melting_point + 274)));
}

// Makes a surface wet near melting, and dark where it glows, so that the glow shows.
void apply_heat(float celsius, inout vec3 albedo, inout float roughness, inout vec3 emission) {
    float wetness = smoothstep(0, 1, wetness_at(celsius)), tarnish = smoothstep(380, 620, celsius);
    albedo *= (1 - 0.22 * wetness) * (1 - 0.72 * tarnish);
    roughness = mix(roughness, 0.13, wetness);
    emission += glow_at(celsius) * draw.radiance;
}
