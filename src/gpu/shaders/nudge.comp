#version 460
// The pull of a surface on its area, and vorticity confinement at strength `a`; see
// particles/tension.cpp and vorticity.cpp. A pass without the option finds each particle's normal,
// or in `mode` 1 its curl. One with it turns those into a nudge, and adds that if `count` is 1.

#include "common.glsl"

#include "particle.glsl"

#include "neighbours.glsl"
#include "walls.glsl"

#define found Vectors(pressing)

vec4 exposure_of(uint particle, uvec4 note, uvec4 own) {
    float weight = least_shaping * length(gravity_on(particle)) + 1e-20;
    float shaping = clamp(capillary_of(params.matters.at[particle]) / weight - 1, 0, 1);
    if (shaping == 0) {
        return vec4(0);
    }
    vec3 outward = vec3(0);
    FOR_NEIGHBOURS(particle, note, {
        vec3 offset = ticks_from(params.positions.at[other].xyz, own.xyz);
        float t = closeness_of(offset);
        outward += offset * (t * t * t);
    })
    outward = outward * (radii_per_tick * gradient_scale) -
              0.5 * wall_density(note.z, own.xyz, vec3(0)).xyz;
    float size = max(length(outward), bulk_lopsidedness);
    float exposure = min((size - bulk_lopsidedness) * (2 / flat_lopsidedness), 1);
    return vec4(
        outward * (exposure * second_half(own.w) * shaping / (flat_lopsidedness * spacing * size)),
        0);
}

vec4 curl_of(uint particle, uvec4 note, uvec4 own) {
    vec3 flow = uintBitsToFloat(params.velocities.at[particle].xyz), curl = vec3(0);
    FOR_NEIGHBOURS(particle, note, {
        vec3 offset = ticks_from(params.positions.at[other].xyz, own.xyz);
        float t = closeness_of(offset);
        curl += cross(uintBitsToFloat(params.velocities.at[other].xyz) - flow, offset) * (t * t);
    })
    curl *= radii_per_tick * gradient_scale;
    return vec4(curl, length(curl));
}

vec3 nudge_of(uint particle, uvec4 note, uvec4 own) {
    vec4 value = found.at[particle];
    vec3 sum = vec3(0);
    FOR_NEIGHBOURS(particle, note, {
        vec3 offset = ticks_from(params.positions.at[other].xyz, own.xyz);
        float t = closeness_of(offset);
        offset *= radii_per_tick;
        vec4 turn = value - found.at[other];
        sum += (given.mode == 0 ? offset * (6 * dot(offset, turn.xyz)) - turn.xyz * t
                                : offset * turn.w) *
               (t * t);
    })
    if (given.mode == 0) {
        return sum * (gradient_scale / mass_of(params.matters.at[particle]));
    }
    return cross(sum, value.xyz) *
           (min(value.w, 0.5) * given.a / (length(sum) + 0.1 * value.w + 1e-9));
}

void main() {
    uint particle = thread_index();
    if (particle >= params.count || is_sleeper(params.positions.at[particle].w)) {
        return;
    }
    uvec4 note = notes.at[particle], own = params.positions.at[particle];
    if (has_option) {
        nudges.at[particle] = vec4(nudge_of(particle, note, own), 0) +
                              (given.count == 1 ? nudges.at[particle] : vec4(0));
    } else {
        found.at[particle] =
            given.mode == 0 ? exposure_of(particle, note, own) : curl_of(particle, note, own);
    }
}
