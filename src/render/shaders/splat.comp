#version 460
// Draws one layer's ellipsoids, a group of threads for each. Nearness is 1 over the depth, and 0
// where there is nothing. A second pass can then find whose each pixel is.

#include "frame.glsl"

#include "splat.glsl"

layout(local_size_x = 8, local_size_y = 4) in;

layout(push_constant) uniform Pass {
    uint layer;
    bool finds_owners;
};

layout(binding = 1) readonly buffer Splats {
    uint splat_count;
    Splat splats[];
};
layout(binding = 2) buffer Nearness {
    uint nearness[]; // The bits of positive floats, which sort as the floats do.
};
layout(binding = 3) buffer Owners {
    uint owners[];
};

void draw(Splat splat) {
    vec2 center = splat.center + jitter - 0.5;
    ivec2 first = max(ivec2(ceil(center - splat.extent)), 0) + ivec2(gl_LocalInvocationID.xy);
    ivec2 last = min(ivec2(floor(center + splat.extent)), eye.size - 1);
    for (int y = first.y; y <= last.y; y += 4) {
        for (int x = first.x; x <= last.x; x += 8) {
            vec2 offset = vec2(x, y) - center;
            float inside = 1 - dot(splat.outline, offset.xxy * offset.xyy);
            if (inside > 0) {
                float depth = splat.depth + dot(splat.slope, offset) - splat.bulge * sqrt(inside);
                uint bits = floatBitsToUint(1 / depth);
                int index = index_of(ivec2(x, y));
                if (finds_owners) {
                    if (bits >= nearness[index]) {
                        atomicMax(owners[index], splat.owner / 2);
                    }
                } else if (bits > nearness[index]) {
                    atomicMax(nearness[index], bits);
                }
            }
        }
    }
}

void main() {
    uint groups = gl_NumWorkGroups.x * gl_NumWorkGroups.y;
    for (uint index = group_index(); index < splat_count; index += groups) {
        if (splats[index].owner % 2 == layer) {
            draw(splats[index]);
        }
    }
}
