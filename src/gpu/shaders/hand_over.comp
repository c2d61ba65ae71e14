#version 460
// The host's part of a pass comes after the GPU's, so it must have all that its heat will reach.
// This marks the neighbours of those that it has, if they need steps shorter than `c`, and then
// with the option hands them over.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"

#include "cover.glsl"

#include "heat.glsl"

void main() {
    uint particle = thread_index();
    float longest = particle < params.count ? lumps(1).at[particle].w : 0;
    if (longest <= 0 || longest >= given.c) {
        return;
    }
    if (has_option) {
        lumps(1).at[particle].w = params.marks.at[particle] != 0 ? -longest : longest;
        return;
    }
    bool is_reached = false;
    FOR_NEIGHBOURS(particle, notes.at[particle],
                   is_reached = is_reached || lumps(1).at[other].w < 0)
    params.marks.at[particle] = uint(is_reached);
}
