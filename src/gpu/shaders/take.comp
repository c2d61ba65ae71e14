#version 460
// Copies the particles that the scanned `marks` choose, from the `mode`th on and up to `count` of
// them: records to `first`, indices and tags to `second`, and with the option covers to `third`.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"

#include "cover.glsl"

void main() {
    uint particle = thread_index();
    if (particle == 0) {
        status.selected = params.marks.at[params.slots];
    }
    if (particle >= params.slots || params.marks.at[particle] == params.marks.at[particle + 1]) {
        return;
    }
    uint at = params.marks.at[particle] - given.mode;
    if (at >= given.count) {
        return;
    }
    uvec4 velocity = params.velocities.at[particle], matter = params.matters.at[particle];
    uint bytes = material_of(matter) | layer_of(matter) << 8 | calm_checks_of(matter) << 16 |
                 uint((matter.w & trapped_bit) != 0) << 24;
    Records(given.first).at[at] =
        Record(ticks_of(particle), uintBitsToFloat(velocity.xyz),
               uintBitsToFloat(params.positions.at[particle].w & ~sign_bit),
               uint64_t(params.viscous) != 0 ? params.viscous.at[particle].xyz : vec3(0),
               enthalpy_of(matter), id_of(particle), quanta_of(matter), bytes, matter.y);
    Pairs(given.second).at[at] = uvec2(particle, velocity.w);
    if (has_option) {
        mat3 cover = cover_of(particle);
        for (int column = 0; column < 3; ++column) {
            Triples(given.third).at[3 * at + column] = cover[column];
        }
    }
}
