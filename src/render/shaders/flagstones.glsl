// A floor of split stones. It needs noise.glsl.

struct Paving {
    float shade;
    float roughness; // Added to the floor's.
    vec2 slope;
};

// `place` counts in stones, and `pixel` is a pixel's width.
Paving flagstones_at(vec2 place, float pixel) {
    vec2 bent = place + 0.07 * vec2(noise(place * 3.7), noise(place.yx * 4.3));
    ivec2 home = ivec2(floor(bent));
    vec2 from_nearest = vec2(9), from_second = vec2(9);
    uint luck = 0;
    for (int index = 0; index < 9; ++index) {
        ivec2 cell = home + ivec2(index % 3, index / 3) - 1;
        uint bits = scramble(hash(cell));
        vec2 offset = bent - vec2(cell) - 0.12 - 0.76 * unpackUnorm2x16(bits);
        if (dot(offset, offset) < dot(from_nearest, from_nearest)) {
            from_second = from_nearest;
            from_nearest = offset;
            luck = bits;
        } else if (dot(offset, offset) < dot(from_second, from_second)) {
            from_second = offset;
        }
    }
    vec2 outward = normalize(from_nearest - from_second);
    float inset = -0.5 * dot(from_nearest + from_second, outward);
    vec4 own = unpackUnorm4x8(scramble(luck * axis_keys.z)) - 0.5;
    vec3 spot = vec3(place, 20 * own.w);
    vec2 cleft = vec2(detail(spot, 4.1, pixel), detail(spot.yxz, 5.3, pixel));
    float grain = detail(spot, 19, pixel) + detail(spot, 47, pixel);

    const float joint_width = 0.022;
    float joint =
        (1 - smoothstep(0, joint_width + pixel, inset)) * joint_width / (joint_width + 0.6 * pixel);
    float sharpness = saturate(1 - 2 * pixel);
    float bevel = (1 - smoothstep(0, 0.07, inset)) * saturate(1 - 12 * pixel);
    return Paving((1 + 0.4 * own.x * sharpness + 0.45 * cleft.x + 0.4 * grain) * (1 - 0.8 * joint),
                  0.12 * own.y * sharpness + 0.15 * cleft.y + 0.4 * joint,
                  own.yz * (0.04 * sharpness) + cleft * 0.11 + grain * 0.06 +
                      outward * (0.25 * bevel));
}
