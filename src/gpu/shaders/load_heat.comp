#version 460
// Finds how long a step each particle can take, and marks those that the host is to have.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"

#include "cover.glsl"

#include "heat.glsl"

void main() {
    uint particle = thread_index();
    if (particle >= params.count) {
        return;
    }
    uvec4 matter = params.matters.at[particle], note = notes.at[particle];
    uvec3 point = params.positions.at[particle].xyz;
    vec4 own = lumps(0).at[particle], extra = extras.at[particle];
    bool is_handed = extra.z > 0;
    float load = 1e-20;
    FOR_NEIGHBOURS(particle, note, {
        vec4 its = lumps(0).at[other];
        load += other != particle ? conductance(own, its, spacings_to(other, point)) : 0;
        is_handed = is_handed || its.w > 0;
    })
    // A full list may lack a particle that lists this one, and heat would then go one way only.
    bool is_crushed = neighbour_count(note) == chunks_in_a_list * entries_in_a_chunk;
    float longest = is_crushed ? 1e-20 : min(longest_stride * capacity_of(matter) / load, 1e20);
    lumps(1).at[particle] = vec4(own.xyz, is_handed ? -longest : longest);
    params.marks.at[particle] = uint(is_handed);
    float rate = (load + 4 * air_conductance(matter, own.x, extra.x)) /
                 max(capacity_of(matter), 0.5 * capacity_of(matter) / mass_of(matter));
    RAISE_TO_LANES(status.fastest_heat, true, floatBitsToUint(rate))
}
