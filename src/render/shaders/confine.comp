#version 460
// Cuts the liquid off at the tank's walls. shape.comp drew it beyond them, so that smoothing
// rounded it off out there, and it now meets them in a sharp line.

#include "pixels.glsl"

#include "tank.glsl"

layout(binding = 1) buffer Liquid {
    float liquid_nearness[];
};

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    float nearness = liquid_nearness[index_of(this_pixel)];
    if (nearness > 0) {
        vec2 span = tank_span(ray_at(this_pixel));
        float depth = max(1 / nearness, span.x);
        liquid_nearness[index_of(this_pixel)] = depth < span.y ? 1 / depth : 0;
    }
}
