#version 460
// Takes the `count` specks through the step, and marks those that last; see particles/flight.cpp.

#include "common.glsl"

#include "particle.glsl"

#include "pieces.glsl"

#include "journey.glsl"

#include "specks.glsl"

bool is_buried(Speck speck) {
    for (uint piece = 0;
         find_piece(piece, params.body_end, from_origin(speck.position), 0, layer_of(speck));
         ++piece) {
        if (nearest_on(piece, to_local(piece, speck.position), spacing).w < 0) {
            return true;
        }
    }
    return false;
}

void main() {
    uint index = min(thread_index(), given.count - 1);
    Speck speck = old_specks.at[index];
    if (has_pieces) {
        cull_pieces(true, from_origin(speck.position),
                    2 * length(speck.velocity) * speed_unit() + 2);
    }
    if (index != thread_index()) {
        return;
    }
    speck.age += params.seconds;
    if (kind_of(speck) == kind_spray) {
        vec3 pull = gravity_at(speck.position) +
                    (has_pieces ? pull_of_forces(speck.position, layer_of(speck)) : vec3(0));
        speck.velocity += pull * params.seconds;
        speck.velocity /=
            1 + length(speck.velocity) * params.seconds /
                    (stopping_distance * params.metres_apart * (1 + 3 * trait(speck, 0)));
    }
    vec3 way = speck.velocity * speed_unit();
    restrain(way, longest_move);
    vec3 velocity = way;
    bool stopped = confine(speck, way, velocity);
    bool lasts =
        speck.age < speck.lifetime &&
        !(has_pieces && (is_buried(speck) || enters_a_drain(speck.position, way, layer_of(speck))));
    speck.position += whole_ticks(way);
    speck.velocity = velocity / speed_unit();
    speck.bytes = (speck.bytes & ~touched_bit) | (stopped ? touched_bit : 0);
    old_specks.at[index] = speck;
    survivors.at[index] =
        uint(lasts && (params.has_bounds == 0 || lies_in(params.bounds, speck.position)));
}
