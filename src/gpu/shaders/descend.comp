#version 460
// The parts of conjugate gradients that need no neighbours, by `mode`. Those that sum leave each
// group's two sums in `partial_sums`, and the option then adds those up in one group.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "thick.glsl"
#include "walls.glsl"

shared vec2 sums[group_size];

vec2 group_sum(vec2 value) {
    uint thread = gl_LocalInvocationID.x;
    sums[thread] = value;
    for (uint stride = group_size / 4; stride > 0; stride /= 4) {
        barrier();
        if (thread < stride) {
            sums[thread] +=
                sums[thread + stride] + sums[thread + 2 * stride] + sums[thread + 3 * stride];
        }
    }
    return sums[0];
}

void prepare(uint particle) {
    if (is_sleeper(params.positions.at[particle].w)) {
        pressing.at[particle].w = 0;
        return;
    }
    uvec4 own = settled.at[particle];
    float viscosity = viscosities_of(params.matters.at[particle], length(gravity_on(particle))).y;
    vec3 change =
        viscosity > 0 ? params.viscous.at[particle].xyz * (speed_unit() * params.seconds) : vec3(0);
    pressing.at[particle] = uvec4(own.xyz, floatBitsToUint(viscosity));
    directions.at[particle] = vec4(move_of(particle) + change, uintBitsToFloat(own.w));
    params.viscous.at[particle] = vec4(change, 0);
}

// With what comes of the parties giving way.
vec3 shear_on(uint particle, float inverse_mass) {
    vec3 shear = shears.at[particle].xyz;
    uint walls = has_parties ? notes.at[particle].z : 0;
    for (uint index = 0; index < contact_count(walls); ++index) {
        Contact contact = params.contacts.at[first_contact(walls) + index];
        if (contact.party != no_party) {
            shear += move_at(params.parties.at[contact.party].latest, contact.offset) *
                     (contact.following * inverse_mass);
        }
    }
    return shear;
}

vec2 work_on(uint particle) {
    vec4 direction = directions.at[particle];
    if (given.mode == descent_turns) {
        directions.at[particle].xyz = residuals.at[particle].xyz + direction.xyz * status.keep;
        return vec2(0);
    }
    vec3 shear = shear_on(particle, direction.w);
    if (given.mode == descent_probes) {
        return vec2(dot(direction.xyz, direction.xyz - shear) / direction.w, 0);
    }
    vec3 change = params.viscous.at[particle].xyz, residual = shear - change;
    if (given.mode == descent_advances) {
        residual = residuals.at[particle].xyz - (direction.xyz - shear) * status.stride;
        params.viscous.at[particle] = vec4(change + direction.xyz * status.stride, 0);
    }
    residuals.at[particle] = vec4(residual, 0);
    return vec2(dot(residual, residual), dot(change, change)) / direction.w;
}

void conclude(vec2 sum) {
    bool is_done = !(sum.x > 0);
    if (given.mode == descent_starts) {
        status.allowed = sum.y * viscous_tolerance * viscous_tolerance;
        status.size = sum.x;
    } else if (given.mode == descent_probes) {
        status.stride = status.size / sum.x;
    } else {
        status.keep = sum.x / status.size;
        status.size = sum.x;
        uint iterations = ++status.viscous_iterations;
        is_done = is_done || iterations >= most_viscous_iterations ||
                  (iterations >= 2 && sum.x <= status.allowed);
    }
    status.halt = is_done ? 0 : halt_for_viscosity;
}

void main() {
    if (!is_solving()) {
        return;
    }
    uint particle = thread_index();
    vec2 value = vec2(0);
    if (has_option) {
        for (uint group = particle; group * group_size < params.count; group += group_size) {
            value += uintBitsToFloat(Pairs(params.partial_sums).at[group]);
        }
    } else if (particle < params.count && given.mode == descent_prepares) {
        prepare(particle);
    } else if (particle < params.count && pressing.at[particle].w != 0) {
        value = work_on(particle);
    }
    if (given.mode == descent_prepares || given.mode == descent_turns) {
        return;
    }
    value = group_sum(value);
    if (gl_LocalInvocationID.x == 0 && has_option) {
        conclude(value);
    } else if (gl_LocalInvocationID.x == 0) {
        Pairs(params.partial_sums).at[group_index()] = floatBitsToUint(value);
    }
}
