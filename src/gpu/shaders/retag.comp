#version 460
// Without the option, gives each awake particle the verdict at `first` on its tile's slot: a pool,
// how much it flows, and its calm checks. With it, gives each sleeper the new tag there for its
// own.

#include "common.glsl"

#include "particle.glsl"

#include "tiles.glsl"

void main() {
    uint particle = thread_index();
    uint tag = particle < params.slots ? params.velocities.at[particle].w : tag_gone;
    if (tag == tag_gone || (tag == tag_awake) == has_option) {
        return;
    }
    if (has_option) {
        tag = Counts(given.first).at[tag - 1];
        params.velocities.at[particle].w = tag;
    } else {
        uvec2 verdict = Pairs(given.first).at[tile_of(ticks_of(particle))];
        uvec4 matter = params.matters.at[particle];
        matter.y = max(matter.y >> 16, verdict.y & 0xFFFFu) << 16 | (matter.y & 0xFFFFu);
        params.matters.at[particle] = with_calm_checks(matter, verdict.y >> 16 & 255u);
        tag = verdict.x;
        if (tag != tag_awake) {
            params.velocities.at[particle] = uvec4(0, 0, 0, tag);
        }
    }
    params.positions.at[particle].w =
        (params.positions.at[particle].w & ~sign_bit) | (tag != tag_awake ? sign_bit : 0);
}
