#version 460
// Lists the particles that may show, which are few beside those that are buried or hidden.

#include "frame.glsl"

#include "grid.glsl"

layout(local_size_x = 128) in;

layout(binding = 6) buffer Candidates {
    uint candidate_count;
    uint candidates[];
};
layout(binding = 7) uniform sampler2D solid_nearness;

#include "hidden.glsl"

// How far, in cells, liquid must go on to each side of a buried particle.
const float cover = 0.9;

bool is_in_view(vec3 point) {
    vec3 place = project(eye, point);
    float margin = 4 * spacing * eye.focal_length / place.z + 2;
    return place.z > 4 * spacing && all(lessThan(abs(place.xy - eye.center), eye.center + margin));
}

// Nothing is seen through the floor or a far wall, so a particle that lies against one is judged by
// the liquid before it.
vec3 clear_of_far_walls(vec3 point) {
    float room = (1 + cover) * cell_spacings * spacing;
    if (has_tank) {
        point = mix(point, max(point, tank_min + room), lessThan(tank_min, vec3(0)));
        point = mix(point, min(point, tank_max - room), greaterThan(tank_max, vec3(0)));
    }
    point.y = has_floor && floor_level < 0 ? max(point.y, floor_level + room) : point.y;
    return point;
}

bool is_buried(vec3 point, uint layer) {
    const uint half_full = 8;
    vec3 position = point / (cell_spacings * spacing);
    ivec3 first = ivec3(floor(position - cover)), last = ivec3(floor(position + cover));
    bool result = true;
    for (int z = first.z; z <= last.z && result; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                ivec3 cell = ivec3(x, y, z);
                uint slot = slot_of(cell);
                result = result && cells[slot].count >= half_full &&
                         cells[slot].tags == tag_of(cell, layer);
            }
        }
    }
    return result;
}

void main() {
    uint particle = thread_index();
    if (!is_chosen(choice, particle)) {
        return;
    }
    vec3 point = position_of(particle);
    if (is_in_view(point) && !is_buried(clear_of_far_walls(point), layer_of(particle)) &&
        !is_hidden(eye, point, 3)) {
        candidates[atomicAdd(candidate_count, 1)] = particle;
    }
}
