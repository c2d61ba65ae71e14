// Space is rows along x, a search radius square, and cut into slices half as long. A slice's place
// in the table is linear in its coordinates and wraps, so that a row's slices follow each other.
// Slices that share a place cost time, and nothing else.

uint cell_of(i64vec3 ticks) {
    return uint(ticks.x >> (cell_bits - 1)) + uint(ticks.y >> cell_bits) * params.row_stride +
           uint(ticks.z >> cell_bits) * params.slab_stride;
}

// The particles within a search radius of a point lie in these runs, two for each of nine rows. The
// second is empty unless the row crosses the table's end.
uvec4 runs_near(uint cell, uvec3 point, int row) {
    vec3 within = vec3(point & ((1u << cell_bits) - 1)) / float(1 << cell_bits);
    ivec2 step = ivec2(row % 3, row / 3) - 1;
    vec2 gap = mix(1 - within.yz, within.yz, lessThan(step, ivec2(0))) * vec2(abs(step));
    float rest = 1.0001 - dot(gap, gap);
    if (rest < 0) {
        return uvec4(0);
    }
    float along = fract(2 * within.x), reach = 2 * sqrt(rest);
    cell += uint(step.x) * params.row_stride + uint(step.y) * params.slab_stride;
    uint first = (cell + uint(int(floor(along - reach)))) & params.cell_mask;
    uint last = (cell + uint(along + reach)) & params.cell_mask;
    uint begin = params.cells.at[first], end = params.cells.at[last + 1];
    return first <= last ? uvec4(begin, end, 0, 0)
                         : uvec4(begin, params.cells.at[params.cell_mask + 1], 0, end);
}
