#version 460
// Writes `count` records from `first` to the planes, from slot `mode` on, with the tags at
// `second`.

#include "common.glsl"

#include "particle.glsl"

void main() {
    if (thread_index() >= given.count) {
        return;
    }
    Record record = Records(given.first).at[thread_index()];
    uint tag = Counts(given.second).at[thread_index()], particle = given.mode + thread_index();
    uvec4 bytes = uvec4(record.bytes) >> uvec4(0, 8, 16, 24) & 255u;
    uvec2 mass = unpackUint2x32(record.mass);
    uint rest = mass.y | bytes.x << 12 | bytes.y << 20 | (bytes.w != 0 ? trapped_bit : 0);
    params.positions.at[particle] = uvec4(record.position, floatBitsToUint(record.pressure) |
                                                               (tag != tag_awake ? sign_bit : 0));
    params.velocities.at[particle] = uvec4(floatBitsToUint(record.velocity), tag);
    params.matters.at[particle] = with_calm_checks(
        uvec4(floatBitsToUint(record.enthalpy), record.shares, mass.x, rest), bytes.z);
    params.identities.at[particle] = uvec4(unpackUint2x32(record.id), high_bits(record.position));
    if (uint64_t(params.viscous) != 0) {
        params.viscous.at[particle] = vec4(record.viscous_acceleration, 0);
    }
}
