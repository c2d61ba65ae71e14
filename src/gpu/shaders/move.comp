#version 460
// Ends a substep: moves each particle, stops it at bodies, and takes out what leaves. Its shares of
// being fresh and of flowing fall by `count` and `mode`.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "party.glsl"
#include "pieces.glsl"
#include "walls.glsl"

#include "journey.glsl"
#include "sums.glsl"

// A second round, because one body may have turned it toward another.
// Returns whether it has no room between them.
bool sweep(uint particle, i64vec3 start, uint layer, float known_clear, inout vec3 way,
           inout vec3 velocity, float reach) {
    vec4 strike = vec4(0);
    bool is_squeezed = false, stopped = true;
    for (int round = 0; round < 2 && stopped; ++round) {
        stopped = false;
        for (uint piece = 0; find_piece(piece, params.body_end, from_origin(start), reach, layer);
             ++piece) {
            uint party = has_parties ? piece_at(piece).party : no_party;
            Line amends =
                party != no_party ? params.parties.at[party].correction : Line(vec3(0), vec3(0));
            vec3 unstopped = way, before = velocity;
            if (length(way) + piece_at(piece).travel + length(amends.linear) + 0.1 * spacing <
                    known_clear ||
                !stop_at(piece, start, way, velocity, amends, 0.1 * spacing)) {
                continue;
            }
            if (party != no_party && velocity != before) {
                strike = vec4(velocity - before, uintBitsToFloat(piece));
                status.strikes = 1;
            }
            bool was_turned_back = round == 1 && distance(way, unstopped) > 0.1 * spacing;
            is_squeezed = keep_in_tank(start, way, velocity, clearance) > 0.04 * spacing ||
                          was_turned_back || is_squeezed;
            stopped = params.body_end > 1;
        }
    }
    if (has_parties) {
        strikes_of.at[particle] = strike;
    }
    return is_squeezed && params.some_move != 0;
}

uint lie_of(uint walls, float known_clear, bool has_weight) {
    uint lie = contact_count(walls) > 0 && known_clear < 0.75 * spacing ? lies_in_a_groove : 0;
    for (uint index = 0; index < contact_count(walls); ++index) {
        lie |= has_weight || params.contacts.at[first_contact(walls) + index].party == no_party
                   ? lies_supported
                   : 0;
    }
    return lie;
}

void main() {
    if (status.halt != 0) {
        return;
    }
    uint particle = min(thread_index(), params.count - 1);
    uvec4 predicted = params.positions.at[particle], identity = params.identities.at[particle];
    uvec4 matter = params.matters.at[particle], note = notes.at[particle];
    bool takes_part = particle == thread_index() && !is_sleeper(predicted.w);
    vec3 flow = uintBitsToFloat(params.velocities.at[particle].xyz);
    i64vec3 start = joined(predicted.xyz, identity) - whole_ticks(flow);
    vec3 viscous = status.thick != 0 ? params.viscous.at[particle].xyz : vec3(0);
    vec3 way = flow + between(predicted.xyz, settled.at[particle].xyz) + viscous;
    float to_speed = 1 / speed_unit();
    float pressure = max(uintBitsToFloat(note.x) * reference_density * to_speed * to_speed, 0);
    if (takes_part && restrain(way, longest_allowed())) {
        atomicAdd(status.slowed, 1);
        pressure = 0;
        viscous = vec3(0);
    }
    vec3 velocity = way;
    keep_in_tank(start, way, velocity, clearance);
    float reach = length(way) + drain_reach;
    if (has_pieces) {
        cull_pieces(takes_part, from_origin(start), reach);
    }
    bool is_drained = false, is_outside = false;
    if (takes_part) {
        uint lie = 0;
        if (has_pieces) {
            float known_clear = contact_count(note.z) > 0
                                    ? params.contacts.at[first_contact(note.z)].clearance
                                    : spacing;
            matter.w |= sweep(particle, start, layer_of(matter), known_clear, way, velocity, reach)
                            ? trapped_bit
                            : 0;
            is_drained = enters_a_drain(start, way, layer_of(matter));
            lie = lie_of(note.z, known_clear, gravity_at(start) != vec3(0));
            notes.at[particle].x = lie;
        }
        i64vec3 end = start + whole_ticks(way);
        is_outside = !is_drained && params.has_bounds != 0 && !lies_in(params.bounds, end);
        uvec2 shares = uvec2(matter.y & 0xFFFFu, matter.y >> 16);
        uint fading =
            params.attractor_count == 0
                ? given.count
                : uint(ceil(65535 *
                            min(params.seconds / settling_time(length(gravity_at(end))), 1)));
        shares -= min(shares, uvec2(fading, given.mode));
        params.positions.at[particle] = uvec4(end, floatBitsToUint(pressure) & ~sign_bit);
        params.velocities.at[particle] = uvec4(floatBitsToUint(velocity * to_speed),
                                               is_drained || is_outside ? tag_gone : tag_awake);
        params.matters.at[particle] = uvec4(matter.x, shares.x | shares.y << 16, matter.zw);
        if (high_bits(end) != identity.zw) {
            params.identities.at[particle].zw = high_bits(end);
        }
        if (uint64_t(params.viscous) != 0) {
            params.viscous.at[particle] = vec4(viscous * (to_speed / params.seconds), 0);
        }
    }
    if (subgroupAny(is_drained || is_outside)) {
        ADD_MATTER(status.drained, is_drained, matter)
        ADD_MATTER(status.out_of_bounds, is_outside, matter)
    }
}
