#version 460
// Takes back a substep that cannot be finished. Only the pressures are lost.

#include "common.glsl"

#include "particle.glsl"

void main() {
    uint particle = thread_index();
    if (particle >= params.count || is_sleeper(params.positions.at[particle].w)) {
        return;
    }
    vec3 flow = uintBitsToFloat(params.velocities.at[particle].xyz);
    i64vec3 start = ticks_of(particle) - whole_ticks(flow);
    params.positions.at[particle] = uvec4(start, 0);
    params.identities.at[particle].zw = high_bits(start);
    params.velocities.at[particle] =
        uvec4(floatBitsToUint(flow / speed_unit() - params.gravity * params.seconds), tag_awake);
}
