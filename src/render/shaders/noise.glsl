// Repeatable noise from whole-number hashes, which all devices agree on.

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return bits ^ (bits >> 14);
}

float to_share(uint bits) {
    return float(int(bits >> 8)) / 16777216;
}

const uvec3 axis_keys = uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);

uint hash(ivec2 cell) {
    uvec2 keys = uvec2(cell) * axis_keys.xy;
    return scramble(keys.x ^ keys.y);
}

// A square of lattice values from 0 to 1, blended.
float blend_corners(uvec2 keys, uint depth_key, vec2 blend) {
    uvec2 next = keys + axis_keys.xy;
    uvec4 bits = uvec4(keys.x, next.x, keys.x, next.x) ^ uvec4(keys.yy, next.yy) ^ depth_key;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    vec4 values = vec4(ivec4(bits >> 8)) / 16777216;
    vec2 rows = mix(values.xz, values.yw, blend.x);
    return mix(rows.x, rows.y, blend.y);
}

float noise(vec2 point) {
    vec2 cell = floor(point);
    return blend_corners(uvec2(ivec2(cell)) * axis_keys.xy, 0, smoothstep(0, 1, point - cell));
}

float noise(vec3 point) {
    vec3 cell = floor(point), blend = smoothstep(0, 1, point - cell);
    uvec3 keys = uvec3(ivec3(cell)) * axis_keys;
    return mix(blend_corners(keys.xy, keys.z, blend.xy),
               blend_corners(keys.xy, keys.z + axis_keys.z, blend.xy), blend.z);
}

// Turns a lattice off the axes, where its squares would show.
const mat3 askew = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0, 0.48, 0.64, 0.6);

// Noise around 0 that fades out before it is finer than a pixel of this width.
float detail(vec3 point, float frequency, float pixel_width) {
    return (noise(askew * point * frequency) - 0.5) * saturate(1.4 - pixel_width * frequency);
}
