#version 460
// Notes whether any particle is outside the calm range that the rows at `first` give.

#include "common.glsl"

#include "particle.glsl"

void main() {
    uint particle = thread_index();
    if (particle < params.slots && params.velocities.at[particle].w != tag_gone) {
        uvec4 matter = params.matters.at[particle];
        MaterialRow row = Materials(given.first).at[material_of(matter)];
        if (enthalpy_of(matter) < row.calm_low || enthalpy_of(matter) > row.calm_high) {
            status.strays = 1;
        }
    }
}
