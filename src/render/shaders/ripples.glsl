// Waves too small for the simulation, and the light that they focus. Places count in spacings. It
// needs noise.glsl.

// Seconds, scaled as a pendulum's are, so that ripples suit worlds of any size.
float wave_clock() {
    return time * sqrt(9.81 / spacing);
}

// Waves finer than a few pixels of this width are left out. Those of a greater `scale` are longer,
// and take longer.
vec3 ripple_slope(vec3 place, float scale, float pixel_width) {
    place /= scale;
    pixel_width /= scale;
    vec3 slope = vec3(0), direction = vec3(0.8, 0, 0.6);
    float number = 0.7, steepness = 1.3;
    for (int wave = 0; wave < 8; ++wave) {
        // Each wave is bent by those before it, which breaks up the pattern.
        float phase = dot(place + slope.zyx * 0.5, direction) * number -
                      wave_clock() * sqrt(number / scale) * 0.4;
        slope += direction * (steepness * cos(phase) * saturate(1.5 - number * pixel_width));
        direction.xz = turned(direction.xz, golden_turn);
        direction.y = 0.5 - direction.y;
        number *= 1.24;
        steepness *= 0.87;
    }
    return slope;
}

vec3 ripple_slope(vec3 place, float pixel_width) {
    return ripple_slope(place, 1, pixel_width);
}

// How close a place is to the border between two drifting cells.
float cell_border(vec2 place) {
    vec2 home = floor(place);
    float nearest = 9, second = 9;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec2 cell = home + vec2(x, y);
            vec2 phase = unpackUnorm2x16(hash(ivec2(cell))) + wave_clock() * vec2(0.019, 0.023);
            vec2 offset = cell + 0.1 + 0.8 * smoothstep(0, 1, abs(fract(phase) * 2 - 1)) - place;
            float gap = dot(offset, offset);
            second = min(second, max(gap, nearest));
            nearest = min(nearest, gap);
        }
    }
    return sqrt(second) - sqrt(nearest);
}

// About 1 on average.
float caustics(vec2 place) {
    vec2 drift = place.yx * 0.55 + wave_clock() * 0.13;
    place += 0.75 * sin(drift) + 0.3 * sin(drift.yx * 2.3 + drift);
    float wide = exp(-9 * cell_border(place * 0.21));
    float fine = exp(-7 * cell_border(turned(place, golden_turn) * 0.34));
    return 0.55 + 1.15 * wide + 0.55 * fine + 1.6 * wide * fine;
}
