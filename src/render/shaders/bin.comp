#version 460
// Puts each particle on its cell's list.

#include "frame.glsl"

#include "grid.glsl"

layout(local_size_x = 128) in;

void main() {
    uint particle = thread_index();
    if (!is_chosen(choice, particle)) {
        return;
    }
    vec3 position = position_of(particle) / (cell_spacings * spacing);
    ivec3 cell = ivec3(floor(position));
    uint slot = slot_of(cell), layer = layer_of(particle);
    nodes[particle] = Node(position, atomicExchange(cells[slot].first, link_to(particle, layer)));
    atomicAdd(cells[slot].count, 1);
    if ((cells[slot].tags & tag_of(cell, layer)) == 0) {
        atomicOr(cells[slot].tags, tag_of(cell, layer));
    }
}
