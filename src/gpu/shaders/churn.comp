#version 460
// Before the last move of a step: each particle's lopsidedness and density, and how fast its
// neighbours move against it; see particles/churn.cpp.

#include "common.glsl"

#include "particle.glsl"
#include "particles/spray_laws.h"

#include "neighbours.glsl"
#include "thick.glsl"
#include "walls.glsl"

void main() {
    uint particle = thread_index();
    if (particle >= params.count || status.halt != 0) {
        return;
    }
    uvec4 note = notes.at[particle];
    uvec3 own = settled.at[particle].xyz;
    vec3 move = uintBitsToFloat(params.velocities.at[particle].xyz), outward = vec3(0);
    float churn = 0, weights = 1 - float(padding_count(note));
    // The bulk makes none, and has full lists.
    bool may_bear =
        neighbour_count(note) < 26 &&
        length(move) > least_energetic *
                           ripple_speed(length(gravity_on(particle)), 0, params.metres_apart) *
                           speed_unit();
    if (may_bear) {
        move = move_of(particle);
        FOR_NEIGHBOURS(particle, note, {
            vec3 offset = ticks_from(settled.at[other].xyz, own);
            float t = closeness_of(offset);
            vec3 relative = move - move_of(other);
            churn += (sqrt(dot(relative, relative) * dot(offset, offset)) - dot(relative, offset)) *
                     (t * t);
            outward += offset * (t * t * t);
            weights += (t * t) * (t * t);
        })
        vec4 wall = wall_density_at(particle, note.z, own);
        params.spares[0].at[particle] =
            vec4(outward * (radii_per_tick * gradient_scale) - 0.5 * wall.xyz,
                 weights / rest_weight + wall.w);
    }
    Numbers(params.spares[1]).at[particle] =
        churn * radii_per_tick / (lattice_churn * speed_unit());
}
