#version 460
// Marks the particles in the box at `first`, or of those about one in `count`.

#include "common.glsl"

#include "particle.glsl"

void main() {
    uint particle = thread_index();
    if (particle < params.slots) {
        params.marks.at[particle] =
            uint(params.velocities.at[particle].w != tag_gone &&
                 lies_in(Boxes(given.first).at[0], ticks_of(particle)) &&
                 (given.count == 1 ||
                  uint(random_bits(given.second, id_of(particle))) % given.count == 0));
    }
}
