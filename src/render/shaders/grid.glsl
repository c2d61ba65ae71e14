// A grid of linked lists, to find a particle's neighbours. It wraps around, so it has room for any
// world. It takes bindings 4 and 5, and the push constants.

#include "noise.glsl"
#include "particles.glsl"

layout(push_constant) uniform Grid {
    Choice choice;
    uint side_bits;
};

struct Cell {
    uint first; // A link.
    uint count;
    uint tags; // Tells if particles of far cells, or of both layers, share it.
};

struct Node {
    vec3 position; // In cells.
    uint next;
};

layout(binding = 4) buffer Cells {
    Cell cells[];
};
layout(binding = 5) buffer Nodes {
    Node nodes[];
};

const float cell_spacings = 2.4;

// Clear liquids share one surface, and opaque ones another.
uint layer_of(uint particle) {
    return is_opaque(choice, material_of(particle)) ? 1 : 0;
}

// A link holds a particle and its layer, and 0 ends a list.
uint link_to(uint particle, uint layer) {
    return (particle + 1) * 2 + layer;
}

uint slot_of(ivec3 cell) {
    // Pools are wide and low, so what wraps around sideways is moved up, where there is room.
    ivec3 laps = cell >> side_bits;
    cell.y += (laps.x * 4 + laps.z * 2 + (laps.x >> 1)) << (side_bits - 3);
    uvec3 wrapped = uvec3(cell) & ((1u << side_bits) - 1);
    return (((wrapped.z << side_bits) | wrapped.y) << side_bits) | wrapped.x;
}

uint tag_of(ivec3 cell, uint layer) {
    uvec3 keys = uvec3(cell >> side_bits) * axis_keys;
    return 1u << (((keys.x + keys.y + keys.z) >> 28) + 16 * layer);
}
