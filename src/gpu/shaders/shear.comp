#version 460
// The change that viscosity would make to the moves in `directions`. In `mode` 1 the walls move.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "thick.glsl"
#include "walls.glsl"

void main() {
    uint particle = thread_index();
    if (particle >= params.count || !is_solving()) {
        return;
    }
    uvec4 note = notes.at[particle], own = pressing.at[particle];
    float viscosity = uintBitsToFloat(own.w);
    if (viscosity == 0) {
        for (uint index = 0; has_parties && given.mode == 1 && index < contact_count(note.z);
             ++index) {
            params.contacts.at[first_contact(note.z) + index].following = 0;
        }
        return;
    }
    vec4 flow = directions.at[particle];
    vec3 force = vec3(0);
    FOR_NEIGHBOURS(particle, note, {
        uvec4 point = pressing.at[other];
        vec3 offset = ticks_from(point.xyz, own.xyz);
        float t = closeness_of(offset);
        force += offset * (dot(directions.at[other].xyz - flow.xyz, offset) *
                           min(viscosity, uintBitsToFloat(point.w)) * (t * t));
    })
    force *= radii_per_tick * radii_per_tick * shear_scale;
    for (uint index = 0; index < wall_count(note.z); ++index) {
        uvec3 predicted = params.positions.at[particle].xyz;
        Wall wall = wall_at(note.z, index, predicted);
        float grip = wall_grip(wall, between(predicted, own.xyz)) * viscosity;
        if (has_parties && given.mode == 1 && contact_count(note.z) > 0) {
            wall.move = wall_move_of(first_contact(note.z) + index);
            params.contacts.at[first_contact(note.z) + index].following = grip;
        }
        force += (wall.move * given.mode - flow.xyz) * grip;
    }
    shears.at[particle] = vec4(force * flow.w, 0);
}
