// Grid water's nearest face in each pixel. It takes bindings 3 to 6.

#include "liquid_finish.glsl"

const float spacings_in_a_cell = 3;

layout(binding = 3) uniform sampler2D nearest;
layout(binding = 4) uniform sampler2D normal_material;
layout(binding = 5) uniform sampler2D velocity_celsius;
layout(binding = 6) readonly buffer Finishes {
    LiquidFinish finishes[];
};

struct Face {
    vec3 point;
    vec3 normal; // On the eye's side.
    vec3 velocity;
    float celsius;
    uint material;
    bool is_underside;
    float pixel_width; // In spacings.
};

float water_depth(ivec2 pixel) {
    float nearness = texelFetch(nearest, pixel, 0).r;
    return nearness > 0 ? eye.near / nearness : nowhere;
}

Face face_here(float depth) {
    vec4 shape = texelFetch(normal_material, this_pixel, 0);
    vec4 state = texelFetch(velocity_celsius, this_pixel, 0);
    return Face(ray_at(this_pixel) * depth, normalize(shape.xyz), state.xyz, state.w,
                uint(abs(shape.w) - 0.5), shape.w < 0, depth / (eye.focal_length * spacing));
}

// A pattern that rode the flow for ever would be torn to shreds. So two take turns, and each starts
// over while the other is shown. Places count in spacings.
struct Drift {
    vec3 first, second;
    float second_share;
};

Drift drift_of(Face face, float seconds) {
    vec3 place = (face.point + anchor) / spacing, way = face.velocity * (seconds / spacing);
    float phase = fract(time / seconds);
    return Drift(place - way * (phase - 0.5), place - way * (fract(phase + 0.5) - 0.5),
                 smoothstep(0, 1, abs(2 * phase - 1)));
}
