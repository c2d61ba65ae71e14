#version 460
// Copies the tiles that are in use to `first`, in no order. That memory is the host's, and slow to
// write in scraps, so the threads of a group each copy a little of its few tiles.

#include "common.glsl"

shared uint places[tiles_listed_by_a_group];

void main() {
    uint thread = gl_LocalInvocationID.x, own = thread / pairs_in_a_tile,
         pair = thread % pairs_in_a_tile;
    uint slot = group_index() * tiles_listed_by_a_group + own;
    bool is_used =
        own < tiles_listed_by_a_group && slot <= params.tile_mask && params.tiles.at[slot].key != 0;
    if (is_used && pair == 0) {
        places[own] = atomicAdd(status.tiles, 1) & params.tile_mask;
    }
    barrier();
    if (is_used) {
        Pairs(given.first).at[places[own] * pairs_in_a_tile + pair] =
            pair + 1 < pairs_in_a_tile ? Pairs(params.tiles).at[slot * pairs_in_a_tile + pair]
                                       : uvec2(slot, 0);
    }
}
