// The turbulence of hot gas. It is one field for the whole world, so that flames which stand
// together move together, and each size of eddy rises at its own pace. It needs noise.glsl.

vec2 corner_pair(uvec2 keys, uint depth_key, vec2 blend) {
    uvec2 next = keys + axis_keys.xy;
    uvec4 bits = uvec4(keys.x, next.x, keys.x, next.x) ^ uvec4(keys.yy, next.yy) ^ depth_key;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    vec4 weights = vec2(1 - blend.x, blend.x).xyxy * vec2(1 - blend.y, blend.y).xxyy;
    return vec2(dot(vec4(ivec4(bits >> 22)), weights),
                dot(vec4(ivec4(bits >> 12 & 1023)), weights));
}

// Two noises around 0 for the price of one.
vec2 noise_pair(vec3 point) {
    vec3 cell = floor(point), blend = smoothstep(0, 1, point - cell);
    uvec3 keys = uvec3(ivec3(cell)) * axis_keys;
    return mix(corner_pair(keys.xy, keys.z, blend.xy),
               corner_pair(keys.xy, keys.z + axis_keys.z, blend.xy), blend.z) /
               1023 -
           0.5;
}

// Eddies 2^level metres wide, drawn out along `axis`, and pushed about by the larger ones.
vec2 eddies_of_size(vec3 point, vec3 axis, float level, vec2 push) {
    vec3 place = point * exp2(-level);
    float passings_a_second = min(2.1 * exp2(-0.5 * level), 9 - 0.5 * level);
    place -= axis * (0.58 * dot(place, axis) + passings_a_second * time);
    return noise_pair(askew * (place + vec3(push.x, 0.6 * push.y, push.x)) + 17 * level);
}

// A sway to the side, a surplus of fuel, and from 0 to 1 how near a fold of the flame is. Sizes
// fade in and out with `level`, so that nothing jumps as a flame grows.
vec3 eddies_at(vec3 point, vec3 axis, float level) {
    float whole = floor(level), share = level - whole;
    vec2 huge = eddies_of_size(point, axis, whole + 1, vec2(0)) * share;
    vec2 large = eddies_of_size(point, axis, whole, 1.1 * huge) * mix(1, 0.75, share);
    vec2 small = eddies_of_size(point, axis, whole - 1, 2.2 * huge + 1.3 * large);
    vec2 fine = eddies_of_size(point, axis, whole - 2, 4.4 * huge + 2.6 * large + small);
    vec2 sum = huge + large + small * mix(0.75, 0.35, share) + fine * (0.35 * (1 - share));
    float fold = abs(large.x * share + small.x + fine.x * (1 - share));
    return vec3(sum, square(saturate(1 - 2.6 * fold)));
}
