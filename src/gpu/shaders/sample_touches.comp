#version 460
// Copies up to `count` touches to `first`: all of a party's, or about `mode` if it has more.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "walls.glsl"

void main() {
    uint particle = thread_index();
    uint walls = particle < params.count ? notes.at[particle].z : 0;
    for (uint layer = 0; layer < contact_count(walls); ++layer) {
        Contact contact = params.contacts.at[first_contact(walls) + layer];
        if (contact.party == no_party ||
            uint(mix_bits(id_of(particle))) %
                    (1 + params.parties.at[contact.party].touches / given.mode) !=
                0) {
            continue;
        }
        uvec4 matter = params.matters.at[particle];
        vec3 flow = uintBitsToFloat(params.velocities.at[particle].xyz);
        vec4 others[2];
        [[unroll]] for (uint turn = 0; turn < 2; ++turn) {
            uint index = turn + uint(turn >= layer), at = first_contact(walls) + index;
            others[turn] =
                index < contact_count(walls) && params.contacts.at[at].party != contact.party
                    ? vec4(params.contacts.at[at].normal, params.contacts.at[at].distance)
                    : vec4(0, 0, 0, 1e4);
        }
        uint slot = atomicAdd(status.touches, 1);
        if (slot < given.count) {
            Touches(given.first).at[slot] =
                TouchOnDevice(contact.party, particle, layer, material_of(matter), contact.normal,
                              contact.offset, flow, contact.distance - dot(contact.normal, flow),
                              mass_of(matter), uintBitsToFloat(params.marks.at[particle]), others);
        }
    }
}
