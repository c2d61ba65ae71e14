#version 460
// Sums the awake particles by tile. In `mode` 1 a substep has just ended, and with the option it
// also sums how calm they are.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "tiles.glsl"

#define tile params.tiles.at[slot]

void add_calm(uint slot, bool taken, uint particle, uvec4 matter, vec3 velocity) {
    float gravity = length(gravity_on(particle));
    uint lie = params.body_end > 0 ? notes.at[particle].x : 0;
    bool may_chatter = (lie & lies_in_a_groove) != 0 && viscosities_of(matter, gravity).y == 0;
    velocity /= sleep_speed_of(gravity + capillary_of(matter), row_of(matter).viscosity,
                               mass_of(matter) * reference_density, params.metres_apart) *
                (may_chatter ? 6 : 1);
    restrain(velocity, 1000);
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        ADD_LANES(tile.drift[axis], taken, velocity[axis], fine_steps)
    }
    ADD_LANES(tile.calm_squares, taken, dot(velocity, velocity), fine_steps)
    RAISE_TO_LANES(tile.calm_fastest, taken, floatBitsToUint(dot(velocity, velocity)))
    RAISE_TO_LANES(tile.missed_checks, taken, 15 - calm_checks_of(matter))
    if (subgroupAny(taken && (lie & lies_supported) != 0) && subgroupElect()) {
        atomicOr(tile.flags, tile_supported);
    }
}

void main() {
    if (status.halt != 0) {
        return;
    }
    uint particle = min(thread_index(), params.slots - 1);
    uvec4 position = params.positions.at[particle], moving = params.velocities.at[particle],
          matter = params.matters.at[particle];
    uint pending = particle == thread_index() && moving.w == tag_awake
                       ? tile_of(joined(position.xyz, params.identities.at[particle]))
                       : no_key;
    vec3 velocity = uintBitsToFloat(moving.xyz);
    uvec3 within = position.xyz & ((1u << tile_bits) - 1);
    float compression = given.mode == 1 ? uintBitsToFloat(params.marks.at[particle]) : 0;
    float mass = mass_of(matter), capillary = capillary_of(matter);
    uint slot;
    bool taken;
    while (next_key(pending, slot, taken)) {
        [[unroll]] for (int axis = 0; axis < 3; ++axis) {
            ADD_LANES(tile.velocity[axis], taken, velocity[axis], fine_steps)
            RAISE_TO_LANES(tile.high[axis], taken, within[axis])
            RAISE_TO_LANES(tile.low[axis], taken, (1u << tile_bits) - within[axis])
        }
        ADD_LANES(tile.squares, taken, dot(velocity, velocity), fine_steps)
        ADD_LANES(tile.pressure, taken, uintBitsToFloat(position.w), coarse_steps)
        ADD_LANES(tile.compression, taken, compression, fine_steps)
        RAISE_TO_LANES(tile.lightest, taken, floatBitsToUint(1 / mass))
        RAISE_TO_LANES(tile.heaviest, taken, floatBitsToUint(mass))
        RAISE_TO_LANES(tile.capillary, taken, floatBitsToUint(capillary))
        uint count = subgroupAdd(uint(taken));
        if (subgroupElect()) {
            atomicAdd(tile.count, count);
        }
        if (taken && (matter.w & trapped_bit) != 0) {
            atomicOr(tile.flags, tile_has_trapped);
        }
        if (has_option) {
            add_calm(slot, taken, particle, matter, velocity);
        }
    }
}
