#version 460
// The surroundings as ever rougher surfaces show them. The last layer is what a matt one gathers.

#include "pixels.glsl"

#include "octahedron.glsl"

layout(binding = 1) uniform sampler2D sharp;
layout(binding = 2, rgba16f) uniform writeonly image3D blurred;

void main() {
    const int samples = 192;
    ivec3 size = imageSize(blurred);
    vec3 axis = square_direction((vec2(this_pixel) + 0.5) / size.xy);
    vec3 right = normalize(cross(axis, abs(axis.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    vec3 up = cross(axis, right);
    float width = pow(float(gl_GlobalInvocationID.z + 1) / size.z, 1.5);

    vec3 sum = vec3(0);
    vec2 around = vec2(1, 0);
    for (int index = 0; index < samples; ++index) {
        float aside = width * sqrt((index + 0.5) / samples);
        around = turned(around, golden_turn);
        vec3 direction =
            axis * sqrt(1 - aside * aside) + (right * around.x + up * around.y) * aside;
        sum += textureLod(sharp, square_place(direction), 0).rgb;
    }
    imageStore(blurred, ivec3(gl_GlobalInvocationID), vec4(sum / samples, 1));
}
