#version 460
// Finds how each particle's multiplier is to change, with gain `a` and momentum `b`; see
// particles/pressure.cpp. The option is for the first iteration. In `mode` 1 or 2 it leaves each
// one's compression in `marks`, and in 2 it calls for more iterations if a group's is alarming.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "walls.glsl"

shared int group_compression;

float weigh(uint particle) {
    uvec4 note = notes.at[particle], own = settled.at[particle];
    float weights = 1 - float(padding_count(note));
    float cores = -float(padding_count(note)) * core_squared * core_squared;
    float slopes = 0;
    vec3 gradient = vec3(0);
    FOR_NEIGHBOURS(particle, note, {
        uvec4 point = settled.at[other];
        vec3 offset = ticks_from(point.xyz, own.xyz);
        float t = closeness_of(offset);
        float depth = core_depth(t);
        weights += (t * t) * (t * t);
        cores += depth * depth;
        if (has_option) {
            float size = slope(t, depth);
            gradient += offset * size;
            slopes += size * size * (1 - t) * uintBitsToFloat(point.w);
        }
    })
    vec4 wall = wall_density_at(particle, note.z, own.xyz);
    float density = (weights + cores * core_strength) / rest_weight + wall.w;
    float excess =
        min(density - 1 - float(note.w >> 16) * (lattice_excess / 65535), most_compression);
    float pressed = uintBitsToFloat(note.x), stiffness = uintBitsToFloat(note.y), wanted = 0;
    if (has_option) {
        gradient = wall.xyz - gradient * (radii_per_tick * gradient_scale);
        float own_part = dot(gradient, gradient) * own_gradient_weight + least_diagonal;
        stiffness = 1 / (slopes * density * gradient_scale * gradient_scale +
                         own_part * uintBitsToFloat(own.w));
    } else {
        wanted = uintBitsToFloat(pressing.at[particle].w) * given.b;
    }
    float headroom = params.ceiling - pressed;
    wanted = min(max(wanted + excess * given.a * stiffness, -pressed), headroom);
    pressing.at[particle] = uvec4(own.xyz, floatBitsToUint(wanted));
    notes.at[particle] = uvec4(floatBitsToUint(vec2(pressed + wanted, stiffness)), note.zw);
    return pressed + wanted > 0 && wanted < headroom ? excess : 0;
}

void main() {
    uint particle = thread_index();
    float counted = 0;
    if (gl_LocalInvocationID.x == 0) {
        group_compression = 0;
    }
    if (particle < params.count &&
        (params.has_sleepers == 0 || !is_sleeper(params.positions.at[particle].w))) {
        counted = weigh(particle);
        if (given.mode > 0) {
            params.marks.at[particle] = floatBitsToUint(counted);
        }
    }
    if (given.mode == 2) {
        barrier();
        int lanes = subgroupAdd(int(counted * 65536));
        if (subgroupElect()) {
            atomicAdd(group_compression, lanes);
        }
        barrier();
        // A group is far fewer than a tile, and so is excused more.
        if (gl_LocalInvocationID.x == 0 &&
            group_compression > alarming_compression * 65536 * 1.5 * group_size) {
            atomicOr(status.halt, halt_for_pressure);
        }
    }
}
