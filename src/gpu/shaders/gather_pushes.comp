#version 460
// Sums for each party what the liquid pushes it with, and the mass that must move with it.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "party.glsl"
#include "thick.glsl"
#include "walls.glsl"

// A push, a mass that goes with the body along a line, and one that does every way.
struct Share {
    uint party;
    Line push, line;
    float mass_along, mass_at;
    vec3 offset;
};

Share share_of_contact(uint particle, uint at) {
    Contact contact = params.contacts.at[at];
    Share share = Share(contact.party, Line(vec3(0), vec3(0)),
                        line_of(contact.normal, contact.offset), 0, 0, contact.offset);
    if (contact.party == no_party) {
        return share;
    }
    float mass = 1 / uintBitsToFloat(settled.at[particle].w);
    if (given.mode <= after_pressure) {
        bool with_drag = given.mode == after_forces || params.parties.at[contact.party].asleep != 0;
        vec3 way = between(params.positions.at[particle].xyz, settled.at[particle].xyz);
        bool presses = contact.push > 0 || contact.push != contact.taken;
        float following = presses ? nearness_at(contact.distance + dot(contact.normal, way)) : 0;
        params.contacts.at[at].following = following;
        share.push = line_of(-mass * (contact.normal * (contact.push - contact.taken) +
                                      (with_drag ? contact.drag : vec3(0))),
                             contact.offset);
        share.mass_along = mass * following;
        share.mass_at = with_drag ? mass * contact.yielding : 0;
    } else if (contact.following > 0) { // It is the wall's grip by now.
        vec3 slip = given.mode == shear_ends ? move_of(particle) + params.viscous.at[particle].xyz
                                             : directions.at[particle].xyz;
        slip -= given.mode != shear_goes_on ? wall_move_of(at) : vec3(0);
        share.push = line_of(slip * contact.following, contact.offset);
        share.mass_at = given.mode == shear_begins ? contact.following : 0;
    }
    return share;
}

Share share_of_strike(uint particle) {
    vec4 strike = strikes_of.at[particle];
    uint piece = floatBitsToUint(strike.w);
    Line line = line_of_strike(particle, strike.xyz, piece);
    float mass = mass_of(params.matters.at[particle]), size = -mass * length(strike.xyz);
    return Share(params.pieces.at[piece].party, Line(line.linear * size, line.angular * size), line,
                 mass, 0, vec3(0));
}

void add_up(Share share) {
    float push[6], line[6];
    vec3 moves[6]; // Of the point, for a unit of each of the body's six.
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        push[axis] = share.push.linear[axis];
        push[axis + 3] = share.push.angular[axis];
        line[axis] = share.line.linear[axis];
        line[axis + 3] = share.line.angular[axis];
        moves[axis] = mat3(1)[axis];
        moves[axis + 3] = cross(moves[axis], share.offset);
    }
    uint party;
    bool taken;
    while (next_key(share.party, party, taken)) {
        [[unroll]] for (int row = 0; row < 6; ++row) {
            ADD_LANES(params.parties.at[party].pushes[row], taken, push[row], finest_steps)
        }
        if (given.mode == shear_goes_on || given.mode == shear_ends) {
            continue;
        }
        [[unroll]] for (int row = 0; row < 6; ++row) {
            [[unroll]] for (int column = 0; column <= row; ++column) {
                float entry = share.mass_along * line[row] * line[column] +
                              share.mass_at * dot(moves[row], moves[column]);
                ADD_LANES(params.parties.at[party].resistance[row * (row + 1) / 2 + column], taken,
                          entry, 16 * coarse_steps)
            }
        }
    }
}

void main() {
    if (!is_due(given.mode)) {
        return;
    }
    uint particle = thread_index(), walls = 0, count = 0;
    if (particle < params.count && given.mode == after_strikes) {
        count = uint(params.velocities.at[particle].w == tag_awake &&
                     strikes_of.at[particle].xyz != vec3(0));
    } else if (particle < params.count) {
        walls = notes.at[particle].z;
        count = contact_count(walls);
    }
    for (uint index = 0; subgroupAny(index < count); ++index) {
        Share share =
            Share(no_party, Line(vec3(0), vec3(0)), Line(vec3(0), vec3(0)), 0, 0, vec3(0));
        if (index < count) {
            share = given.mode == after_strikes
                        ? share_of_strike(particle)
                        : share_of_contact(particle, first_contact(walls) + index);
        }
        add_up(share);
    }
}
