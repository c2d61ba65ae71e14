#version 460
// Copies each particle to its cell, in the order that they had before, so that runs repeat. With
// the option it also readies it for the substep, and leaves its pressure in `marks`.

#include "common.glsl"

#include "particle.glsl"

void main() {
    uint particle = thread_index();
    if (particle >= params.slots) {
        return;
    }
    uvec4 position = params.old_positions.at[particle],
          velocity = params.old_velocities.at[particle];
    uvec4 matter = params.old_matters.at[particle], identity = params.old_identities.at[particle];
    if (velocity.w == tag_gone) {
        return;
    }
    uint cell = Pairs(params.lists).at[particle].x;
    uint first = params.cells.at[cell], end = params.cells.at[cell + 1], sorted = first;
    for (uint other = first; other < end; ++other) {
        sorted += uint(Counts(given.first).at[other] < particle);
    }
    if (has_option && velocity.w == tag_awake) {
        vec3 move = free_move(velocity);
        i64vec3 ticks = joined(position.xyz, identity) + whole_ticks(move);
        float mass = mass_of(matter);
        float fall = capillary_of(matter) * params.seconds * params.seconds / params.metres_apart;
        float tension = mass * spacing * spacing * spacing * min(fall, most_capillary_fall);
        vec2 viscosities = viscosities_of(matter, length(gravity_at(ticks)));
        if (viscosities.y > 0 && status.thick == 0) {
            status.thick = 1;
            atomicOr(status.halt, halt_for_viscosity);
        }
        params.marks.at[sorted] = position.w;
        float carried = uintBitsToFloat(position.w) * params.carried_share * flowing_of(matter);
        position =
            uvec4(ticks, pack_halves(carried, tension * (1 - fresh_slack * fresh_of(matter))));
        velocity = uvec4(floatBitsToUint(move), pack_halves(viscosities.x, mass));
        identity.zw = high_bits(ticks);
    }
    params.positions.at[sorted] = position;
    params.velocities.at[sorted] = velocity;
    params.matters.at[sorted] = matter;
    params.identities.at[sorted] = identity;
    if (uint64_t(params.viscous) != 0) {
        params.viscous.at[sorted] = params.old_viscous.at[particle];
    }
}
