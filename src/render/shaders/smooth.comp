#version 460
// One round of smoothing a liquid's nearness. Samples come in opposite pairs that count together or
// not at all, so planes stay planes up to their edges. Each round has a shorter reach and a new
// heading, so there are none of the streaks of a blur along rows and then columns.

#include "pixels.glsl"

layout(push_constant) uniform Round {
    vec2 stride; // In spacings.
};

layout(binding = 1) readonly buffer Before {
    float before[];
};
layout(binding = 2) writeonly buffer After {
    float after[];
};

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    float nearness = before[index_of(this_pixel)];
    if (nearness > 0) {
        float spacing_pixels = spacing * eye.focal_length * nearness;
        float reach = max(length(stride), 1.2 / spacing_pixels);
        vec2 aside = normalize(stride) * reach * spacing_pixels;
        float to_spacings = 1 / (nearness * nearness * spacing);
        float bend = 0, weight = 1.6;
        for (int pair = 0; pair < 3; ++pair) {
            ivec2 offset = ivec2(round(aside));
            ivec2 ahead = this_pixel + offset, behind = this_pixel - offset;
            vec2 rises = vec2(before[clamped_index_of(ahead)], before[clamped_index_of(behind)]);
            bool is_whole = min(rises.x, rises.y) > 0 && is_within(ahead, eye.size) &&
                            is_within(behind, eye.size);
            rises -= nearness;
            // A sharp bend is a step from one sheet of liquid to another.
            float kink = abs(rises.x + rises.y) * to_spacings / (1.6 + 1.4 * reach);
            float share = is_whole ? square(saturate(1 - kink * kink)) : 0;
            bend += share * (rises.x + rises.y);
            weight += 1 + share;
            aside = turned(aside, vec2(0.5, 0.8660254));
        }
        nearness += square(smoothing) * bend / weight;
    }
    after[index_of(this_pixel)] = nearness;
}
