#version 460
// Lists an ellipsoid for each candidate that does show. It is fitted to the particle's neighbours,
// after Yu and Turk (2013), so that pools are flat, sheets thin and drops round.

#include "frame.glsl"

#include "grid.glsl"
#include "splat.glsl"
#include "tank.glsl"

layout(local_size_x = 128) in;

layout(binding = 6) buffer Splats {
    uint splat_count;
    Splat splats[];
};

layout(binding = 7) readonly buffer Candidates {
    uint candidate_count;
    uint candidates[];
};

// In spacings.
struct Neighbourhood {
    float weight; // 29 deep in the liquid, and 20 on a flat surface.
    vec3 mean;
    mat3 covariance;
};

Neighbourhood look_around(vec3 position, uint layer) {
    // Lists have no fixed order, so sums are kept in whole numbers, which add up alike in any.
    const float unit = 65536;
    int weight = 0;
    ivec3 firsts = ivec3(0), squares = ivec3(0), products = ivec3(0);
    ivec3 home = ivec3(floor(position));
    for (int index = 0; index < 27; ++index) {
        ivec3 cell = home + ivec3(index % 3, index / 3 % 3, index / 9) - 1;
        vec3 to_cell = clamp(position, vec3(cell), vec3(cell + 1)) - position;
        for (uint link = dot(to_cell, to_cell) < 1 ? cells[slot_of(cell)].first : 0; link != 0;) {
            Node node = nodes[link / 2 - 1];
            vec3 offset = node.position - position;
            float gap = dot(offset, offset);
            float share = link % 2 == layer ? max(1 - gap * sqrt(gap), 0) * unit : 0;
            if (share > 0) {
                vec3 first = offset * share;
                weight += int(share);
                firsts += ivec3(first);
                squares += ivec3(first * offset);
                products += ivec3(first * offset.yzx);
            }
            link = node.next;
        }
    }
    vec3 mean = vec3(firsts) * (cell_spacings / weight);
    vec3 diagonal = vec3(squares) * (square(cell_spacings) / weight);
    vec3 off = vec3(products) * (square(cell_spacings) / weight);
    mat3 moments =
        mat3(diagonal.x, off.x, off.z, off.x, diagonal.y, off.y, off.z, off.y, diagonal.z);
    return Neighbourhood(weight / unit, mean, moments - outerProduct(mean, mean));
}

// `form` has the squares of the ellipsoid's half axes as its eigenvalues.
Splat seen(vec3 center, mat3 form, uint owner) {
    vec3 place = project(eye, center);
    place.xy -= jitter;
    vec3 ray = center / place.z;
    float scale = eye.focal_length / place.z;
    vec3 right = (eye.right - eye.forward * dot(ray, eye.right)) * scale;
    vec3 down = (eye.forward * dot(ray, eye.up) - eye.up) * scale;
    mat3 axes = mat3(right, down, eye.forward);
    mat3 viewed = transpose(axes) * form * axes;
    // Nothing is so thin that it slips between pixels.
    mat2 across = mat2(viewed) + mat2(0.3);
    mat2 outline = inverse(across);
    vec2 slope = outline * viewed[2].xy;
    return Splat(place.xy, sqrt(vec2(across[0][0], across[1][1])),
                 vec3(outline[0][0], 2 * outline[0][1], outline[1][1]), place.z, slope,
                 sqrt(max(viewed[2][2] - dot(slope, viewed[2].xy), 0)), owner);
}

// Liquid that lies against the tank goes on beyond it, for confine.comp to cut off.
void reach_through_walls(vec3 particle, inout vec3 center, inout mat3 form) {
    vec3 across = step(wall_gaps(particle), vec3(1.1 * spacing)) * vec3(1, 0, 1);
    vec3 outward = across * sign(2 * particle - tank_min - tank_max);
    center = mix(center, particle + outward * spacing, across);
    for (int axis = 0; axis < 3; ++axis) {
        form[axis] *= (1 - across) * (1 - across[axis]);
        form[axis][axis] += across[axis] * square(2.2);
    }
}

void main() {
    if (thread_index() >= candidate_count) {
        return;
    }
    uint particle = candidates[thread_index()], layer = layer_of(particle);
    vec3 center = position_of(particle);
    mat3 form = mat3(square(0.55));
    if (choice.selection != all_as_raw) {
        Neighbourhood near = look_around(nodes[particle].position, layer);
        bool is_inside = near.weight > 24 && length(near.mean) < 0.17;
        bool is_at_back = near.weight > 16 && dot(near.mean, normalize(center)) < -0.33;
        if (is_inside || is_at_back) {
            return;
        }
        // These put a flat surface half a spacing above the top particles, where it belongs.
        center += near.mean * (0.95 * smoothing * spacing);
        form = (near.covariance * square(1.55) + mat3(square(0.36))) * smoothing +
               form * (1 - smoothing);
        if (has_tank && near.weight > 8) {
            reach_through_walls(position_of(particle), center, form);
        }
    }
    splats[atomicAdd(splat_count, 1)] = seen(center, form * square(spacing), particle * 2 + layer);
}
