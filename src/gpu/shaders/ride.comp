#version 460
// Gives each speck the kind and the velocity that the liquid around it calls for; see
// particles/ride.cpp. The first `count` threads take the old ones, and close up those that last;
// the rest take the newborn. In `mode` 1 there is liquid.

#include "common.glsl"

#include "particle.glsl"

#include "cells.glsl"
#include "pieces.glsl"

#include "journey.glsl"

#include "specks.glsl"

// Means over the liquid near a point, in spacings.
struct Around {
    float fullness;
    vec3 velocity, offset;
    float variance;
};

Around liquid_around(i64vec3 ticks, vec3 up) {
    const float bulk = 32 * 3.14159265 / 105 * pow(search_radius / spacing, 3);
    Around sums = Around(0, vec3(0), vec3(0), 0);
    uint cell = cell_of(ticks);
    for (int row = 0; row < 9 * int(given.mode); ++row) {
        for (uvec4 runs = runs_near(cell, uvec3(ticks), row); runs.y + runs.w > 0;
             runs = uvec4(runs.zw, 0, 0)) {
            for (uint other = runs.x; other < runs.y; ++other) {
                vec3 offset = between(params.positions.at[other].xyz, uvec3(ticks));
                float t = 1 - dot(offset, offset) / (search_radius * search_radius);
                if (t > 0) {
                    offset /= spacing;
                    sums.fullness += t * t;
                    sums.velocity += uintBitsToFloat(params.velocities.at[other].xyz) * (t * t);
                    sums.offset += offset * (t * t);
                    sums.variance += dot(offset, up) * dot(offset, up) * (t * t);
                }
            }
        }
    }
    float share = 1 / max(sums.fullness, 1e-6), above = dot(sums.offset, up) * share;
    return Around(sums.fullness / bulk, sums.velocity * share, sums.offset * share,
                  sums.variance * share - above * above);
}

void ride(inout Speck speck) {
    vec3 gravity = gravity_at(speck.position);
    vec3 up = dot(gravity, gravity) > 1e-4 ? normalize(-gravity) : vec3(0), astray = vec3(0);
    Around liquid = liquid_around(speck.position, up);
    float height = length(liquid.offset) - weightless_surface;
    if (up != vec3(0)) {
        vec3 beside = liquid.offset - up * dot(liquid.offset, up);
        height = dot(liquid.offset, up) - 0.5 - height_per_variance * liquid.variance;
        astray = beside * max(1 - edge / max(length(beside), 1e-9), 0);
    } else {
        up = unit_or(liquid.offset, vec3(0, 1, 0));
    }
    bool flies = kind_of(speck) == kind_spray, touched = (speck.bytes & touched_bit) != 0;
    bool is_carried =
        liquid.fullness > carries_foam && height < foam_grip && length(astray) < foam_grip / 2;
    if (flies) {
        bool sinks = dot(speck.velocity - liquid.velocity, up) <= 0 ||
                     (height < -1.5 * bubble_depth && liquid.fullness > holds_bubbles);
        is_carried = liquid.fullness > catches_spray && height < 0 && astray == vec3(0) && sinks;
    }
    speck.bytes &= ~255u;
    if (!is_carried) {
        speck.lifetime = touched ? min(speck.lifetime, speck.age + wetting_time) : speck.lifetime;
        return;
    }
    float left = speck.lifetime - speck.age;
    left = flies ? left * max(3 * trait(speck, 0) - 2, 0)
                 : left - float(touched) * bursting_rate * params.seconds;
    speck.lifetime = min(speck.lifetime, speck.age + max(left, params.seconds));
    float rise = ripple_speed(length(gravity), 0, params.metres_apart) * params.seconds /
                 params.metres_apart;
    float lift = min(-height, flies ? 2 : rise * (0.3 + 0.7 * trait(speck, 0)));
    vec3 way = (up * lift - astray) * spacing, unused = vec3(0);
    confine(speck, way, unused);
    speck.position += whole_ticks(way);
    speck.bytes |=
        height + lift < -bubble_depth && liquid.fullness > holds_bubbles ? kind_bubble : kind_foam;
    speck.velocity =
        liquid.velocity + (vec3(trait(speck, 1), trait(speck, 2), trait(speck, 3)) - 0.5) *
                              (0.15 * length(liquid.velocity));
}

void main() {
    uint index = thread_index(), before = survivors.at[given.count];
    bool is_old = index < given.count;
    bool takes_part = is_old ? survivors.at[index] != survivors.at[index + 1]
                             : index - given.count < status.specks;
    uint slot = is_old ? survivors.at[index] : before + index - given.count;
    Speck speck = is_old ? old_specks.at[index] : new_specks.at[takes_part ? slot : 0];
    if (has_pieces) {
        cull_pieces(takes_part, from_origin(speck.position), 2);
    }
    if (index == 0) {
        status.selected = before + status.specks;
    }
    if (takes_part) {
        ride(speck);
        new_specks.at[slot] = speck;
    }
}
