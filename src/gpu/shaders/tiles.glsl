// The table of tiles, which have the size of the CPU's.

// The slot of the tile that a point is in. If the table is too full for it, that is no_key.
uint tile_of(i64vec3 ticks) {
    ivec3 place = ivec3(ticks >> tile_bits);
    uint64_t key = random_bits(packUint2x32(uvec2(place.xy)), uint(place.z)) | 1;
    uint slot = uint(key >> 32);
    for (uint probe = 0; probe < 64; ++probe, ++slot) {
        slot &= params.tile_mask;
        uint64_t found = params.tiles.at[slot].key;
        found = found != 0 ? found : atomicCompSwap(params.tiles.at[slot].key, 0UL, key);
        if (found == 0) {
            params.tiles.at[slot].place = place;
        }
        if (found == 0 || found == key) {
            return slot;
        }
    }
    atomicOr(status.tiles, sign_bit);
    return no_key;
}
