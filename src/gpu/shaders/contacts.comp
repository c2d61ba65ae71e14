#version 460
// Finds up to three walls for each particle that is near a body; see particles/contacts.cpp.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "pieces.glsl"
#include "walls.glsl"

struct Found {
    Wall wall;
    float gap; // The real one, at the start.
    uint piece;
};

Found found[3];
uint count = 0;
float least_clearance = wall_reach;

// They stay in order of gap, and of two that are nearly parallel only the nearer stays.
void add(Found fresh) {
    bool is_known = false;
    [[unroll]] for (uint index = 0; index < 3; ++index) {
        is_known = is_known || (index < count && found[index].gap <= fresh.gap &&
                                dot(found[index].wall.normal, fresh.wall.normal) > same_wall);
    }
    Found held = fresh;
    bool is_placed = is_known;
    [[unroll]] for (uint index = 0; index < 3; ++index) {
        if (!is_placed && (index >= count || found[index].gap > held.gap)) {
            Found next = found[index];
            found[index] = held;
            held = next;
            is_placed = index >= count || dot(next.wall.normal, fresh.wall.normal) > same_wall;
            count = max(count, index + 1);
        }
    }
}

void meet(uint piece, i64vec3 start, vec3 flow) {
    vec3 local = to_local(piece, start), carried = carried_by(piece, local);
    float approach = length(flow - carried);
    float lift = max(wall_reach, min(approach, 1.5 * spacing) + spacing);
    vec3 lead = unturned(piece_at(piece).turn, flow - carried) *
                min(longest_lead * spacing / (approach + 1e-20), 1);
    bool is_convex = piece_at(piece).kind < piece_sheets && piece_at(piece).half_thickness == 0;
    vec4 first;
    for (int known = 0; known < 3;) {
        float reach = known == 0 ? lift : 0.95 * lift; // Short of the walls that are known.
        vec4 answer = nearest_on(piece, local + lead, reach);
        if (known == 0 && answer.w <= length(lead) && lead != vec3(0)) {
            lead = vec3(0); // The probe may have crossed a surface.
            continue;
        }
        float gap = answer.w - dot(answer.xyz, lead);
        if (known == 0) {
            least_clearance = min(least_clearance, min(answer.w, lift) - length(lead));
            first = vec4(answer.xyz, gap);
        }
        if (!(answer.w < reach) || gap < first.w - 0.1 * spacing) {
            return;
        }
        vec3 normal = turned(piece_at(piece).end_turn, answer.xyz);
        float eased = max(gap, clearance - clamp((slop_gap - gap) / 4, 0, recovery));
        add(Found(
            Wall(normal, eased + dot(normal, flow - carried), carried, piece_at(piece).fullness),
            gap, piece));
        if (is_convex ||
            (known == 0 ? gap >= spacing + approach : dot(answer.xyz, first.xyz) >= 0.9)) {
            return;
        }
        lead += answer.xyz * (lift - answer.w);
        ++known;
    }
}

uint party_of(uint piece) {
    return has_parties && piece != no_key ? piece_at(piece).party : no_party;
}

// A body that is coming down closes on a single layer; see Reaction::yield_if_pinched.
bool yield_if_pinched(inout Contact contact, vec3 flow, vec3 fall) {
    bool crushed = false;
    [[unroll]] for (uint index = 0; index < 3; ++index) {
        Wall other = found[index].wall;
        if (index < count && dot(other.normal, contact.normal) <= opposed &&
            party_of(found[index].piece) != contact.party) {
            float lack = 2 * clearance - contact.distance - other.distance +
                         dot(contact.normal + other.normal, flow);
            float closing = dot(contact.move - other.move, contact.normal);
            if (lack > 0 && dot(fall, contact.normal) > 0.7 * length(fall) &&
                closing > 0.3 * length(fall)) {
                contact.distance += lack;
            }
            crushed =
                crushed || (lack > 0 && closing > 0 && least_clearance < crushing_gap * spacing);
        }
    }
    return crushed;
}

void write(uint particle, i64vec3 predicted, vec3 flow, uint first) {
    [[unroll]] for (uint index = 0; index < 3; ++index) {
        if (index >= count) {
            break;
        }
        Wall wall = found[index].wall;
        [[unroll]] for (uint nearer = 0; nearer < index; ++nearer) {
            wall.share = min(wall.share, 1 - dot(found[nearer].wall.normal, wall.normal));
        }
        uint piece = found[index].piece;
        Contact contact = Contact(wall.normal, wall.distance, wall.move, wall.share,
                                  party_of(piece), least_clearance, vec3(0), 0, 0, 0, vec3(0), 0);
        if (contact.party != no_party) {
            contact.offset = between(piece_at(piece).origin, predicted) - piece_at(piece).pivot;
            atomicAdd(params.parties.at[contact.party].touches, 1);
            vec3 fall = gravity_at(predicted) * (speed_unit() * params.seconds);
            if (params.parties.at[contact.party].asleep == 0 &&
                yield_if_pinched(contact, flow, fall)) {
                params.matters.at[particle].w |= trapped_bit;
            }
        }
        params.contacts.at[first + index] = contact;
    }
    notes.at[particle].z = first << 2 | count;
}

void main() {
    uint particle = min(thread_index(), params.count - 1);
    bool takes_part = particle == thread_index() && !is_sleeper(params.positions.at[particle].w);
    vec3 flow = uintBitsToFloat(params.velocities.at[particle].xyz);
    i64vec3 predicted = ticks_of(particle), start = predicted - whole_ticks(flow);
    vec3 point = from_origin(start);
    cull_pieces(takes_part, point, 2.5 * spacing);
    if (!takes_part) {
        return;
    }
    uint layer = layer_of(params.matters.at[particle]);
    for (uint piece = 0; find_piece(piece, params.body_end, point, 2.5 * spacing, layer); ++piece) {
        meet(piece, start, flow);
    }
    if (count == 0) {
        return;
    }
    uint sides = sides_near(predicted);
    for (uint rest = sides; rest != 0; rest &= rest - 1) {
        Wall wall = side_of_tank(findLSB(rest) - 2, uvec3(predicted));
        add(Found(wall, wall.distance - dot(wall.normal, flow), no_key));
    }
    uint first = atomicAdd(status.contacts, count);
    if (first + count <= params.contact_room) {
        write(particle, predicted, flow, first);
    } else {
        notes.at[particle].z = sides;
        atomicOr(status.halt, halt_for_room);
    }
}
