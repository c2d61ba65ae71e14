#version 460
// Adds to the sums at `first`, by material, the particles in the pieces; or with none, all whose
// layer is in the mask `mode`.

#include "common.glsl"

#include "particle.glsl"

#include "pieces.glsl"
#include "sums.glsl"

#define sums Sums(given.first).at[material]

void main() {
    uint particle = min(thread_index(), params.slots - 1);
    uvec4 moving = params.velocities.at[particle], matter = params.matters.at[particle];
    bool counts = particle == thread_index() && moving.w != tag_gone &&
                  (given.mode >> layer_of(matter) & 1u) != 0;
    if (has_pieces) {
        i64vec3 ticks = ticks_of(particle);
        cull_pieces(counts, from_origin(ticks), 0);
        bool is_inside = false;
        for (uint piece = 0;
             counts && !is_inside &&
             find_piece(piece, params.force_end, from_origin(ticks), 0, layer_of(matter));
             ++piece) {
            is_inside = contains(piece, ticks);
        }
        counts = is_inside;
    }
    vec3 velocity = uintBitsToFloat(moving.xyz);
    float mass = mass_of(matter);
    uint pending = counts ? material_of(matter) : no_key, material;
    bool taken;
    while (next_key(pending, material, taken)) {
        ADD_MATTER(sums, taken, matter)
        ADD_LANES(sums.temperature, taken, mass * temperature_of(material, enthalpy_of(matter)),
                  fine_steps)
        ADD_LANES(sums.frozen, taken, mass * solid_share_of(matter), fine_steps)
        [[unroll]] for (int axis = 0; axis < 3; ++axis) {
            ADD_LANES(sums.momentum[axis], taken, mass * velocity[axis], fine_steps)
        }
        RAISE_TO_LANES(sums.fastest, taken, floatBitsToUint(length(velocity)))
    }
}
