// The shape of a liquid's surface, from its nearness in each pixel.

#include "tank.glsl"

// The nearness to the left, above, to the right and below.
#define around_in(buffer)                                    \
    vec4(buffer[clamped_index_of(this_pixel - ivec2(1, 0))], \
         buffer[clamped_index_of(this_pixel - ivec2(0, 1))], \
         buffer[clamped_index_of(this_pixel + ivec2(1, 0))], \
         buffer[clamped_index_of(this_pixel + ivec2(0, 1))])

// At an edge, only the side that goes on smoothly counts.
float nearness_slope(float before, float nearness, float after) {
    float behind = nearness - before, ahead = after - nearness;
    float edge = nearness * nearness * spacing + nearness * 4 / eye.focal_length;
    if (abs(ahead - behind) < edge) {
        return (ahead + behind) / 2;
    }
    float gentler = abs(ahead) < abs(behind) ? ahead : behind;
    return abs(gentler) < nearness / 2 ? gentler : 0;
}

// Whether the eye sees the liquid there through a wall of the tank that it touches.
bool touches_tank(ivec2 pixel, float nearness) {
    return has_tank && nearness * tank_span(ray_at(pixel)).x > 0.99999;
}

vec3 liquid_normal(float nearness, vec4 around) {
    if (touches_tank(this_pixel, nearness)) {
        vec3 point = ray_at(this_pixel) / nearness;
        return normalize(wall_axis(wall_gaps(point)) * sign(1e-9 - point));
    }
    vec2 slope = vec2(nearness_slope(around.x, nearness, around.z),
                      nearness_slope(around.y, nearness, around.w));
    vec2 place = vec2(this_pixel) + 0.5 - eye.center;
    return -normalize((eye.right * slope.x - eye.up * slope.y) * eye.focal_length +
                      eye.forward * (nearness - dot(slope, place)));
}
