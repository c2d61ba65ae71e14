#version 460
// Lists each cell's particles at `first`, in whatever order they came.

#include "common.glsl"

void main() {
    uint particle = thread_index();
    if (particle < params.slots &&
        (params.slots == params.count || params.old_velocities.at[particle].w != tag_gone)) {
        uvec2 key = Pairs(params.lists).at[particle];
        Counts(given.first).at[params.cells.at[key.x] + key.y] = particle;
    }
}
