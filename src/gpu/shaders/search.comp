#version 460
// Lists each particle's neighbours. With the option it is for a substep: sleepers are left out, and
// woken if anything comes near.

#include "common.glsl"

#include "particle.glsl"

#include "cells.glsl"
#include "neighbours.glsl"
#include "walls.glsl"

const uint most_neighbours = chunks_in_a_list * entries_in_a_chunk;

// Neighbours are first noted as bits, and then listed in one loop, so that lanes keep in step. Bit
// n of y stands for the particle x - n.
uvec2 finds[most_neighbours];
uint find_count = 0, count = 0;

bool is_true_neighbour(uint other, i64vec3 ticks) {
    if (params.is_compact == 0 && length(between(ticks, ticks_of(other))) > 2) {
        return false;
    }
    if (has_option && is_sleeper(params.positions.at[other].w)) {
        params.stirred.at[params.velocities.at[other].w - 1] = 1;
        status.stirs = 1;
        return false;
    }
    return true;
}

void search_run(uint particle, i64vec3 ticks, uint first, uint end) {
    const float limit = float(1 << cell_bits) * float(1 << cell_bits);
    for (; first < end; first += 32) {
        uint size = min(end - first, 32), near = 0, done = 0, tags = 0;
        uint64_t address = uint64_t(params.positions) + uint64_t(first) * 16;
        for (; done < size; done += 4, address += 64) {
            [[unroll]] for (uint lane = 0; lane < 4; ++lane) {
                // With all of it in use, it comes in one load and not in two.
                uvec4 point = Words(address).at[lane];
                tags |= point.w;
                vec3 to = ticks_from(point.xyz, uvec3(ticks));
                float beyond = fma(to.x, to.x, fma(to.y, to.y, fma(to.z, to.z, -limit)));
                near = near << 1 | floatBitsToUint(beyond) >> 31;
            }
        }
        uint last = first + size - 1;
        near = near >> (done - size) & ~(last - particle < 32 ? 1u << (last - particle) : 0);
        bool needs_care = is_sleeper(tags) || params.is_compact == 0;
        for (uint rest = needs_care ? near : 0; rest != 0; rest &= rest - 1) {
            near &= is_true_neighbour(last - findLSB(rest), ticks) ? ~0u : ~(rest & -rest);
        }
        if (near != 0 && count < most_neighbours) {
            finds[find_count++] = uvec2(last, near);
            count += bitCount(near);
        }
    }
}

void write_list(uint particle) {
    uvec2 find = uvec2(0);
    uint next = 0, at = first_chunk(particle);
    for (uint listed = 0; listed < count; listed += entries_in_a_chunk, at += lists_interleaved) {
        uint entries[entries_in_a_chunk];
        [[unroll]] for (uint entry = 0; entry < entries_in_a_chunk; ++entry) {
            if (find.y == 0) {
                find = next < find_count ? finds[next++] : uvec2(particle, 1);
            }
            int bit = findMSB(find.y);
            entries[entry] = find.x - bit;
            find.y ^= 1u << bit;
        }
        params.lists.at[at] = chunk_of(entries);
    }
}

uint relief_of(uint particle, uvec4 matter, float gravity) {
    float most = mix(resting_relief, flowing_relief, flowing_of(matter));
    float shallow = shallow_pressure(gravity, capillary_of(matter),
                                     mass_of(matter) * reference_density, params.metres_apart) +
                    1e-9;
    float pressure = uintBitsToFloat(params.marks.at[particle]);
    return gravity > 0 ? uint(1023 * most * (1 - shallow / max(pressure, shallow)) + 0.5) : 0;
}

void main() {
    uint particle = thread_index();
    if (particle >= params.count) {
        return;
    }
    if (has_option && is_sleeper(params.positions.at[particle].w)) {
        notes.at[particle] = uvec4(0);
        return;
    }
    i64vec3 ticks = ticks_of(particle);
    uint cell = cell_of(ticks);
    for (int row = 0; row < 9; ++row) {
        for (uvec4 runs = runs_near(cell, uvec3(ticks), row); runs.y + runs.w > 0;
             runs = uvec4(runs.zw, 0, 0)) {
            search_run(particle, ticks, runs.x, runs.y);
        }
    }
    count = min(count, most_neighbours);
    write_list(particle);
    uvec4 note = uvec4(0, 0, 0, count);
    if (has_option) {
        uvec4 matter = params.matters.at[particle];
        note.x = params.positions.at[particle].w;
        note.z = sides_near(ticks);
        note.w |= relief_of(particle, matter, length(gravity_at(ticks))) << 6 | matter.y << 16;
    }
    notes.at[particle] = note;
}
