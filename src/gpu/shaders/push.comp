#version 460
// Moves each particle by the changes in the multipliers.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "walls.glsl"

void main() {
    uint particle = thread_index();
    if (particle >= params.count ||
        (params.has_sleepers != 0 && is_sleeper(params.positions.at[particle].w))) {
        return;
    }
    uvec4 note = notes.at[particle], own = pressing.at[particle];
    float inverse_mass = uintBitsToFloat(settled.at[particle].w), wanted = uintBitsToFloat(own.w);
    vec4 wall = wall_density_at(particle, note.z, own.xyz);
    float own_share = wanted * unrelieved(note, wall.w);
    vec3 push = vec3(0);
    FOR_NEIGHBOURS(particle, note, {
        uvec4 point = pressing.at[other];
        vec3 offset = ticks_from(point.xyz, own.xyz);
        float t = closeness_of(offset);
        push += offset * (slope(t, core_depth(t)) * (own_share + uintBitsToFloat(point.w)));
    })
    vec3 shift = (push * (radii_per_tick * gradient_scale) - wall.xyz * wanted) * inverse_mass;
    if (note.z != 0) {
        uvec3 predicted = params.positions.at[particle].xyz;
        shift = keep_clear(note.z, predicted, between(predicted, own.xyz), shift,
                           wanted * inverse_mass);
    }
    settled.at[particle] = uvec4(own.xyz + whole_ticks(shift), floatBitsToUint(inverse_mass));
}
