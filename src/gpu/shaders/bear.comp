#version 460
// Without the option, marks how many specks each particle is due to make. With it, once those are
// summed, makes an even share of them: as many as fit in a budget of `mode`, after what is left of
// the `count` that there were. The longest life is `a`.

#include "common.glsl"

#include "particle.glsl"

#include "pieces.glsl"

#include "journey.glsl"

#include "specks.glsl"

vec3 random_in_ball(uint64_t seed) {
    float height = 2 * random_share(seed, 0) - 1, angle = 6.2831853 * random_share(seed, 1);
    return vec3(sqrt(1 - height * height) * vec2(cos(angle), sin(angle)), height) *
           pow(random_share(seed, 2) + 1e-9, 1.0 / 3);
}

// Specks in this step, from trapped air and from a crest.
vec2 potential_of(uint particle, vec3 velocity, uvec4 matter) {
    float unit =
        ripple_speed(length(gravity_on(particle)), capillary_of(matter), params.metres_apart);
    float churn = Numbers(params.spares[1]).at[particle] / unit, speed = length(velocity);
    if (churn <= least_churn) {
        return vec2(0);
    }
    vec4 exposure = params.spares[0].at[particle];
    float readiness =
        readiness_of(speed / unit, length(exposure.xyz),
                     row_of(matter).viscosity / (mass_of(matter) * reference_density));
    float lead = dot(velocity, unit_or(exposure.xyz, vec3(0))) / max(speed, 1e-20);
    return vec2(from_trapped_air(readiness, churn),
                from_crest(readiness, churn, exposure.w, lead)) *
           (params.seconds * unit / params.metres_apart);
}

Speck speck_from(uint particle, vec3 velocity, uvec4 matter, vec2 potential, uint64_t seed) {
    vec3 normal = unit_or(params.spares[0].at[particle].xyz, vec3(0, 1, 0));
    float cause = random_share(seed, 0) * (potential.x + potential.y), life = random_share(seed, 1),
          luck = random_share(seed, 3);
    bool is_thrown = cause < potential.y + 0.65 * potential.x;
    if (is_thrown) {
        float fling =
            (length(velocity) + Numbers(params.spares[1]).at[particle]) * (0.3 + 1.1 * luck * luck);
        vec3 down = cause >= potential.y ? unit_or(gravity_on(particle), vec3(0)) : vec3(0);
        velocity += (normal + random_in_ball(random_bits(seed, 4)) * 0.7) * fling -
                    down * (1.8 * max(dot(velocity, down), 0));
    }
    Speck speck = Speck(ticks_of(particle), velocity, 0, given.a * (1 + 2 * life * life) / 3, 0,
                        uint(random_bits(seed, 2)),
                        (is_thrown ? kind_spray : kind_bubble) | material_of(matter) << 8 |
                            layer_of(matter) << 16);
    vec3 way =
        (random_in_ball(random_bits(seed, 5)) * 0.7 - normal * (is_thrown ? -0.5 : 1.5 * luck)) *
            spacing +
        velocity * (speed_unit() * (random_share(seed, 6) - 0.5));
    restrain(way, longest_move);
    confine(speck, way, velocity);
    speck.position += whole_ticks(way);
    return speck;
}

void main() {
    uint particle = min(thread_index(), params.count - 1);
    uvec4 moving = params.velocities.at[particle], matter = params.matters.at[particle];
    vec3 velocity = uintBitsToFloat(moving.xyz);
    if (has_option && has_pieces) {
        cull_pieces(params.marks.at[particle] != params.marks.at[particle + 1],
                    from_origin(ticks_of(particle)), 4 * length(velocity) * speed_unit() + 2);
    }
    if (particle != thread_index()) {
        return;
    }
    vec2 potential = moving.w == tag_awake ? potential_of(particle, velocity, matter) : vec2(0);
    uint64_t seed = random_bits(params.seed, id_of(particle));
    if (!has_option) {
        params.marks.at[particle] =
            potential != vec2(0) ? uint(min(potential.x + potential.y + random_share(seed, 0), 255))
                                 : 0;
        return;
    }
    uint before = survivors.at[given.count], total = params.marks.at[params.count];
    uint64_t born = min(total, given.mode - min(before, given.mode));
    if (particle == 0) {
        status.specks = uint(born);
    }
    for (uint due = params.marks.at[particle], child = 1; due < params.marks.at[particle + 1];
         ++due, ++child) {
        uint slot = uint(due * born / total);
        if (slot != uint((due + 1) * born / total)) {
            new_specks.at[before + slot] =
                speck_from(particle, velocity, matter, potential, random_bits(seed, child));
        }
    }
}
