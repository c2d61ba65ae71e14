#version 460
// Has the particles that press on a party, or that it has struck, go along with its latest move.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "party.glsl"
#include "thick.glsl"
#include "walls.glsl"

void follow_strike(uint particle) {
    vec4 strike = strikes_of.at[particle];
    uvec4 velocity = params.velocities.at[particle];
    if (velocity.w == tag_awake && strike.xyz != vec3(0)) {
        uint piece = floatBitsToUint(strike.w);
        Line line = line_of_strike(particle, strike.xyz, piece);
        vec3 gain =
            line.linear *
            (along(line, params.parties.at[params.pieces.at[piece].party].struck) / speed_unit());
        params.velocities.at[particle].xyz = floatBitsToUint(uintBitsToFloat(velocity.xyz) + gain);
    }
}

void main() {
    uint particle = thread_index();
    if (particle >= params.count || !is_due(given.mode)) {
        return;
    }
    if (given.mode == after_strikes) {
        follow_strike(particle);
        return;
    }
    uint walls = notes.at[particle].z;
    for (uint at = first_contact(walls); at < first_contact(walls) + contact_count(walls); ++at) {
        Contact contact = params.contacts.at[at];
        if (contact.party == no_party || params.parties.at[contact.party].asleep != 0) {
            continue;
        }
        vec3 carried = move_at(params.parties.at[contact.party].latest, contact.offset);
        float advance = dot(carried, contact.normal);
        params.contacts.at[at].distance -= advance;
        params.contacts.at[at].taken = params.contacts.at[at].push =
            contact.push + advance * contact.following;
        settled.at[particle].xyz +=
            whole_ticks(contact.normal * (advance * contact.following) +
                        carried * (given.mode == after_forces ? contact.yielding : 0));
    }
}
