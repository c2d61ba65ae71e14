// Spray, foam and bubbles. Here a move is that of the whole step. The specks before the step are at
// `first`, with a word each at `third`, and those after it at `second`.

#include "particles/spray_laws.h"

#define old_specks Specks(given.first)
#define new_specks Specks(given.second)
#define survivors Counts(given.third)

const uint kind_spray = 0, kind_foam = 1, kind_bubble = 2;
const uint touched_bit = 1u << 24;
const float speck_skin = 0.1 * spacing;

uint kind_of(Speck speck) {
    return speck.bytes & 255u;
}

uint layer_of(Speck speck) {
    return speck.bytes >> 16 & 31u;
}

float trait(Speck speck, int which) {
    return float(bitfieldExtract(speck.seed, 8 * which, 8)) / 255;
}

// The group must have culled for it. Returns whether anything stopped it.
bool confine(Speck speck, inout vec3 way, inout vec3 velocity) {
    bool stopped = keep_in_tank(speck.position, way, velocity, speck_skin) > 0;
    float reach = length(way) + speck_skin;
    for (uint piece = 0;
         has_pieces &&
         find_piece(piece, params.body_end, from_origin(speck.position), reach, layer_of(speck));
         ++piece) {
        stopped =
            stop_at(piece, speck.position, way, velocity, Line(vec3(0), vec3(0)), speck_skin) ||
            stopped;
    }
    keep_in_tank(speck.position, way, velocity, speck_skin);
    return stopped;
}
