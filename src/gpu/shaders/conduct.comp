#version 460
// Step `mode` of `count`, from 1, of `c` seconds each. Links between two that the host has are left
// to it.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"

#include "cover.glsl"

#include "heat.glsl"

// Up or down by chance, in proportion, so that a change too small for a float is not lost.
float add_fairly(float enthalpy, float gain, float chance) {
    float step = uintBitsToFloat(floatBitsToUint(enthalpy + gain) & 0x7F800000u) / 8388608.0;
    precise float dithered = gain + (chance - 0.5) * step;
    precise float sum = enthalpy + dithered;
    return sum;
}

void main() {
    uint particle = thread_index();
    if (particle >= params.count) {
        return;
    }
    uvec4 matter = params.matters.at[particle];
    uvec3 point = params.positions.at[particle].xyz;
    vec4 own = lumps(given.mode).at[particle], extra = extras.at[particle];
    float gain = 0, longest = min(abs(own.w), given.c);
    FOR_NEIGHBOURS(particle, notes.at[particle], {
        vec4 its = lumps(given.mode).at[other];
        float flux = conductance(own, its, spacings_to(other, point)) * min(longest, abs(its.w)) *
                     (its.x - own.x);
        gain += own.w > 0 || its.w > 0 ? flux : 0;
    })
    float airs = min(air_conductance(matter, own.x, extra.x) * given.c,
                     (1 - longest_stride) * capacity_of(matter));
    float from_air = own.w > 0 ? airs * (given.a - own.x) : 0;
    ADD_LANES(status.from_air, true, max(from_air, 0), coarse_steps)
    ADD_LANES(status.to_air, true, max(-from_air, 0), coarse_steps)
    gain += from_air + extra.y;
    float enthalpy = enthalpy_of(matter);
    if (given.mode < given.count) {
        extras.at[particle].y = gain;
        lumps(given.mode + 1).at[particle] =
            vec4(temperature_of(material_of(matter), enthalpy + gain / mass_of(matter)), own.yzw);
        return;
    }
    if (gain != 0) {
        params.matters.at[particle].x = floatBitsToUint(add_fairly(
            enthalpy, gain / mass_of(matter), random_share(params.seed, id_of(particle))));
    }
    RAISE_TO_LANES(status.greatest_change, true, floatBitsToUint(abs(gain) / capacity_of(matter)))
}
