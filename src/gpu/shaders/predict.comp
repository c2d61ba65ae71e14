#version 460
// Gives each particle a cell and a rank in it. With the option it is where the particle is going,
// and else where it is.

#include "common.glsl"

#include "particle.glsl"

#include "cells.glsl"
#include "pieces.glsl"

void main() {
    uint particle = thread_index(), at = min(particle, params.slots - 1);
    uvec4 velocity = params.old_velocities.at[at];
    i64vec3 ticks = joined(params.old_positions.at[at].xyz, params.old_identities.at[at]);
    bool moves = has_option && velocity.w == tag_awake;
    if (has_pieces) {
        cull_pieces(moves, from_origin(ticks), 0);
    }
    if (particle >= params.slots || velocity.w == tag_gone) {
        return;
    }
    if (moves && (has_pieces || params.attractor_count > 0)) {
        vec3 pull = pull_of_points(ticks);
        if (has_pieces) {
            pull += pull_of_forces(ticks, layer_of(params.old_matters.at[particle]));
        }
        velocity.xyz = floatBitsToUint(uintBitsToFloat(velocity.xyz) + pull * params.seconds);
        params.old_velocities.at[particle] = velocity;
    }
    if (moves) {
        ticks += whole_ticks(free_move(velocity));
    }
    uint cell = cell_of(ticks) & params.cell_mask;
    Pairs(params.lists).at[particle] = uvec2(cell, atomicAdd(params.cells.at[cell], 1));
}
