#version 460
// Lets a drop that is too small to push its way up change places with a heavier particle; see
// particles/buoyancy.cpp. A pass in `mode` 1 clears the claims, the next makes them, and one with
// the option swaps.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "walls.glsl"

#define partners Counts(given.first)
#define claims Counts(given.second) // The complement of the first that wants it, or 0.

float terminal_speed(uvec4 light, uvec4 heavy, float free_speed) {
    float contrast = mass_of(heavy) - mass_of(light);
    float viscosity = max(max(row_of(light).viscosity, row_of(heavy).viscosity), 1e-9);
    return min(free_speed * sqrt(contrast / mass_of(heavy)),
               contrast * reference_density * free_speed * free_speed * params.metres_apart /
                   (10 * viscosity));
}

// The walls are as they were found, which is within a small part of a spacing of where it is now.
bool can_reach(uint walls, vec3 offset) {
    bool can = true;
    for (uint at = first_contact(walls); at < first_contact(walls) + contact_count(walls); ++at) {
        can = can && max(params.contacts.at[at].distance, clearance) +
                             dot(params.contacts.at[at].normal, offset) >=
                         clearance / 2;
    }
    return can;
}

uint partner_of(uint particle) {
    uvec4 own = params.positions.at[particle], matter = params.matters.at[particle],
          note = notes.at[particle];
    vec3 gravity = gravity_on(particle), up = unit_or(-gravity, vec3(0));
    float free_speed = sqrt(length(gravity) * params.metres_apart);
    float speed_needed = random_share(packUint2x32(own.xy ^ own.zz), id_of(particle)) *
                         params.metres_apart / params.seconds;
    if (speed_needed >= free_speed / 2 || uintBitsToFloat(own.w) < 0.1 * mass_of(matter) *
                                                                       reference_density *
                                                                       free_speed * free_speed) {
        return no_key;
    }
    uint best = no_key;
    float highest = 0.5 * spacing, heavier = 0;
    FOR_NEIGHBOURS(particle, note, {
        uvec4 its = params.matters.at[other];
        if (mass_of(its) > least_contrast * mass_of(matter)) {
            ++heavier;
            vec3 offset = between(own.xyz, params.positions.at[other].xyz);
            if (dot(offset, up) > highest && length(offset) < 1.5 * spacing &&
                layer_of(its) == layer_of(matter) && params.velocities.at[other].w == tag_awake &&
                can_reach(note.z, offset)) {
                highest = dot(offset, up);
                best = other;
            }
        }
    })
    if (best == no_key) {
        return no_key;
    }
    float alone = heavier / float(neighbour_count(note) + 1);
    return speed_needed <
                   terminal_speed(matter, params.matters.at[best], free_speed) * alone * sqrt(alone)
               ? best
               : particle;
}

void give(uint particle, uvec4 matter, uvec4 velocity, uvec2 id, vec4 viscous) {
    matter.y |= 0xFFFF0000u;
    matter.w = (matter.w & ~trapped_bit) | (params.matters.at[particle].w & trapped_bit);
    params.matters.at[particle] = with_calm_checks(matter, 0);
    params.velocities.at[particle] = velocity;
    params.identities.at[particle].xy = id;
    if (uint64_t(params.viscous) != 0) {
        params.viscous.at[particle] = viscous;
    }
}

vec4 viscous_of(uint particle) {
    return uint64_t(params.viscous) != 0 ? params.viscous.at[particle] : vec4(0);
}

void main() {
    uint particle = thread_index();
    if (particle >= params.count || status.halt != 0) {
        return;
    }
    if (given.mode == 1) {
        claims.at[particle] = 0;
        return;
    }
    if (!has_option) {
        uint partner =
            params.velocities.at[particle].w == tag_awake ? partner_of(particle) : no_key;
        partners.at[particle] = partner;
        if (partner != no_key && partner != particle) {
            atomicMax(claims.at[partner], ~particle);
        }
        return;
    }
    uint partner = partners.at[particle];
    if (partner == no_key || claims.at[particle] != 0) {
        return;
    }
    uvec4 matter = params.matters.at[particle], velocity = params.velocities.at[particle];
    if (partner == particle || claims.at[partner] != ~particle) {
        params.matters.at[particle] = with_calm_checks(matter, 0);
        return;
    }
    uvec2 id = params.identities.at[particle].xy;
    vec4 viscous = viscous_of(particle);
    give(particle, params.matters.at[partner], params.velocities.at[partner],
         params.identities.at[partner].xy, viscous_of(partner));
    give(partner, matter, velocity, id, viscous);
}
