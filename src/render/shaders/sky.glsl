// The mood's surroundings, without the key light's own disc. It needs noise.glsl.

float cloud_density(vec2 place) {
    float sum = 0, weight = 0.5;
    for (int octave = 0; octave < 5; ++octave) {
        sum += weight * noise(place);
        place = turned(place, golden_turn) * 2.1 + 7.3;
        weight *= 0.52;
    }
    return sum;
}

vec3 clear_sky(vec3 direction) {
    float height = abs(direction.y);
    float toward = dot(direction, lighting.key_direction) * 0.5 + 0.5;
    vec3 color =
        mix(lighting.zenith, lighting.horizon, 1 / (1 + square(height / lighting.horizon_height)));
    color += lighting.glow * (exp(-10 * height) * (0.1 + toward * toward) + pow(toward, 24));
    return color * mix(1, 0.45, smoothstep(0, 0.7, -direction.y));
}

vec3 with_clouds(vec3 color, vec3 direction) {
    // There is a layer below as well, for worlds without a floor.
    float height = abs(direction.y);
    vec2 place = direction.xz / (height + 0.16) * 1.5 + (direction.y < 0 ? 31.0 : 4.0);
    float density = cloud_density(place);
    float sunward = cloud_density(place + lighting.key_direction.xz * 0.22);
    float lit = saturate(0.55 + (density - sunward) * 4.5);
    vec3 cloud = mix(lighting.horizon, lighting.zenith, 0.4) * 0.9 +
                 (lighting.key_color * 0.5 + lighting.glow * 0.2) * lit;
    float cover = smoothstep(0.5, 0.7, density) * smoothstep(0.01, 0.14, height);
    return mix(color, cloud, cover * lighting.clouds * (direction.y < 0 ? 0.35 : 1));
}

float starlight(vec3 direction) {
    vec3 place = direction * 90, cell = floor(place);
    uint bits = scramble(hash(ivec2(cell.xy)) + uint(int(cell.z)) * axis_keys.z);
    float point = 1 - smoothstep(0.02, 0.11, distance(place, cell + 0.5));
    return point * square(to_share(bits)) * smoothstep(0.1, 0.4, direction.y);
}

vec3 sky(vec3 direction) {
    vec3 color = clear_sky(direction);
    if (lighting.stars > 0) {
        color += lighting.stars * starlight(direction);
    }
    if (lighting.clouds > 0) {
        color = with_clouds(color, direction);
    }

    return color;
}
