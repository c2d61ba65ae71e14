#version 460
// Looks for what a moving body, a force or a drain will act on: among the sleepers, whose pools it
// stirs, or with the option among the awake, whose tiles it marks.

#include "common.glsl"

#include "particle.glsl"

#include "pieces.glsl"
#include "tiles.glsl"

#include "journey.glsl"

bool is_acted_on(i64vec3 ticks, uint layer) {
    for (uint piece = 0; find_piece(piece, params.force_end, from_origin(ticks), 1, layer);
         ++piece) {
        bool is_body = piece < params.body_end, is_dynamic = piece_at(piece).party != no_party;
        float reach = piece < params.drain_end ? drain_reach : 0;
        if (is_body) {
            // A dynamic body wakes only what it will touch, which is all that it can sleep with.
            reach = piece_at(piece).travel + (is_dynamic ? 1.2 * spacing : 1);
        }
        if (is_body && (piece_at(piece).travel == 0 || (has_option && is_dynamic))) {
            continue;
        }
        vec3 local = to_local(piece, ticks);
        vec4 surface = nearest_on(piece, local, reach);
        if (surface.w < reach || (!is_body && holds(piece, local, surface))) {
            return true;
        }
    }
    return false;
}

void main() {
    if (status.halt != 0) {
        return;
    }
    uint particle = min(thread_index(), params.slots - 1), tag = params.velocities.at[particle].w;
    bool takes_part =
        particle == thread_index() && tag != tag_gone && (tag == tag_awake) == has_option;
    i64vec3 ticks = ticks_of(particle);
    cull_pieces(takes_part, from_origin(ticks), 1);
    if (!takes_part || !is_acted_on(ticks, layer_of(params.matters.at[particle]))) {
        return;
    }
    if (!has_option) {
        params.stirred.at[tag - 1] = 1;
        status.stirs = 1;
        return;
    }
    uint slot = tile_of(ticks);
    if (slot != no_key) {
        atomicOr(params.tiles.at[slot].flags, tile_disturbed);
    }
}
