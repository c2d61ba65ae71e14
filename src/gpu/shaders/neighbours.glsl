// The lists of neighbours, and what else a substep keeps of each particle.

#define settled params.old_positions   // Its best position so far, and its inverse mass.
#define pressing params.old_velocities // A copy, with what the next pass needs of neighbours.
#define nudges Vectors(params.old_identities)

// Its pressure multiplier, its stiffness, its walls, and then 6 bits for how many neighbours it
// has, 10 for its relief and 16 for how fresh it is.
#define notes params.old_matters

// After the move, the multiplier's place says how it lies.
const uint lies_supported = 1, lies_in_a_groove = 2;

uint neighbour_count(uvec4 note) {
    return note.w & 63u;
}

uint chunk_count(uvec4 note) {
    return (neighbour_count(note) + entries_in_a_chunk - 1) / entries_in_a_chunk;
}

uint padding_count(uvec4 note) {
    return chunk_count(note) * entries_in_a_chunk - neighbour_count(note);
}

uint first_chunk(uint particle) {
    return particle / lists_interleaved * (lists_interleaved * chunks_in_a_list) +
           particle % lists_interleaved;
}

uvec4 chunk_of(uint entries[entries_in_a_chunk]) {
    return uvec4(entries[0] | entries[1] << 25, entries[1] >> 7 | entries[2] << 18,
                 entries[2] >> 14 | entries[3] << 11, entries[3] >> 21 | entries[4] << 4);
}

uint entry_of(uvec4 chunk, uint index) {
    uint entries[5] = {chunk.x, chunk.x >> 25 | chunk.y << 7, chunk.y >> 18 | chunk.z << 14,
                       chunk.z >> 11 | chunk.w << 21, chunk.w >> 4};
    return entries[index] & ((1u << entry_bits) - 1);
}

// Runs the statement with `other` for each entry of a list, padding included.
#define FOR_NEIGHBOURS(particle, note, statement)                              \
    for (uint chunk_at = first_chunk(particle),                                \
              chunk_end = chunk_at + chunk_count(note) * lists_interleaved;    \
         chunk_at < chunk_end; chunk_at += lists_interleaved) {                \
        uvec4 chunk = params.lists.at[chunk_at];                               \
        [[unroll]] for (uint entry = 0; entry < entries_in_a_chunk; ++entry) { \
            uint other = entry_of(chunk, entry);                               \
            statement;                                                         \
        }                                                                      \
    }

// Offsets stay in ticks, and sums over them are scaled once at the end.
vec3 ticks_from(uvec3 other, uvec3 own) {
    return vec3(ivec3(own - other));
}

float closeness_of(vec3 ticks) {
    return clamp(1 - dot(ticks, ticks) * (radii_per_tick * radii_per_tick), 0, 1);
}

float core_depth(float t) {
    return max(t - (1 - core_squared), 0);
}

float slope(float t, float depth) {
    return t * t * t + core_strength / 2 * depth;
}
