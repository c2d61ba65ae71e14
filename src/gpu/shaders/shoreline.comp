#version 460
// Raises the columns at `second` of the ring at `first`, as Shoreline::add does. A column's top
// counts from the ring's floor, so that the bits of its float are in order.

#include "common.glsl"

#include "particle.glsl"

void main() {
    uint particle = thread_index();
    if (particle >= params.count || is_sleeper(params.positions.at[particle].w)) {
        return;
    }
    Ring ring = Rings(given.first).at[0];
    vec3 offset = (between(ring.middle, ticks_of(particle)) -
                   uintBitsToFloat(params.velocities.at[particle].xyz)) /
                  spacing;
    vec3 place = offset * mat3(ring.axes[0], ring.axes[1], ring.axes[2]);
    vec2 cell = (place.xz + ring.reach.xz) / ring.pitch;
    if (all(lessThan(abs(place), ring.reach)) &&
        any(greaterThanEqual(abs(place.xz), ring.hole.xz)) &&
        all(lessThan(fract(cell) * ring.pitch, vec2(ring.column_width)))) {
        uvec2 column = min(uvec2(cell), shoreline_side - 1);
        atomicMax(Counts(given.second).at[column.y * shoreline_side + column.x],
                  floatBitsToUint(place.y + ring.reach.y));
    }
}
