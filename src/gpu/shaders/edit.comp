#version 460
// Makes the `count` edits at `first`. With the option they are pairs of an index and an enthalpy.

#include "common.glsl"

#include "particle.glsl"

void main() {
    if (thread_index() >= given.count) {
        return;
    }
    if (has_option) {
        uvec2 pair = Pairs(given.first).at[thread_index()];
        params.matters.at[pair.x].x = pair.y;
        return;
    }
    Edit edit = Edits(given.first).at[thread_index()];
    uvec4 velocity = params.velocities.at[edit.index];
    params.velocities.at[edit.index] =
        uvec4(floatBitsToUint(uintBitsToFloat(velocity.xyz) + edit.kick),
              edit.removes != 0 ? tag_gone : velocity.w);
    if (edit.moves != 0) {
        params.positions.at[edit.index].xyz = uvec3(edit.position);
        params.identities.at[edit.index].zw = high_bits(edit.position);
        params.matters.at[edit.index].w &= ~trapped_bit;
    }
}
