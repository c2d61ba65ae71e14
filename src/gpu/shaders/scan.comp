#version 460
// Turns the `count` words at `first` into the sums of those before them. A pass without the option
// finds each group's total, and then one with it does the rest.

#include "common.glsl"

const uint quads = scanned_by_a_group / group_size / 4;

shared uint totals[group_size];

// Of the threads up to this one.
uint running_sum(uint value) {
    uint thread = gl_LocalInvocationID.x;
    barrier();
    totals[thread] = value;
    for (uint stride = 1; stride < group_size; stride *= 4) {
        barrier();
        for (uint back = stride; back < 4 * stride && back <= thread; back += stride) {
            value += totals[thread - back];
        }
        barrier();
        totals[thread] = value;
    }
    barrier();
    return value;
}

void main() {
    Words words = Words(given.first);
    uint first = thread_index() * quads, sum = 0;
    uvec4 values[quads];
    [[unroll]] for (uint quad = 0; quad < quads; ++quad) {
        uvec4 places = 4 * (first + quad) + uvec4(0, 1, 2, 3);
        values[quad] = places.x < given.count
                           ? words.at[first + quad] * uvec4(lessThan(places, uvec4(given.count)))
                           : uvec4(0);
        sum += values[quad].x + values[quad].y + values[quad].z + values[quad].w;
    }
    uint before = running_sum(sum) - sum;
    if (!has_option) {
        if (gl_LocalInvocationID.x == group_size - 1) {
            params.partial_sums.at[group_index()] = before + sum;
        }
        return;
    }
    uint earlier = 0;
    for (uint group = gl_LocalInvocationID.x; group < group_index(); group += group_size) {
        earlier += params.partial_sums.at[group];
    }
    running_sum(earlier);
    before += totals[group_size - 1];
    // One more than `count` is written, which is the total.
    [[unroll]] for (uint quad = 0; quad < quads; ++quad) {
        uvec4 own = values[quad];
        if (4 * (first + quad) <= given.count) {
            words.at[first + quad] = before + uvec4(0, own.x, own.x + own.y, own.x + own.y + own.z);
        }
        before += own.x + own.y + own.z + own.w;
    }
}
