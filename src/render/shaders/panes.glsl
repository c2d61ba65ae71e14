// The walls drawn as panes of glass. It needs lighting.glsl.

#include "tank.glsl"

// Lays over `color` the wall that the ray meets at this depth.
vec3 with_pane(vec3 color, vec3 ray, float depth) {
    vec3 point = ray * depth, to_eye = -normalize(ray);
    vec3 gaps = wall_gaps(point), axis = wall_axis(gaps);
    vec3 normal = normalize(axis * sign(to_eye + 1e-9));
    float facing = dot(normal, to_eye);
    // The lid is left unseen, as it would only veil the liquid.
    float reflection = axis.y > 0 ? 0 : 0.012 + 0.25 * grazing(facing);
    color = mix(color, reflected(reflect(-to_eye, normal), 0), reflection);

    // How far the ray passes from the nearest edge, in pixels.
    vec3 slant = sqrt(facing * facing / (facing * facing + to_eye * to_eye + 1e-9));
    gaps = gaps * slant + axis * nowhere;
    float miss = min(gaps.x, min(gaps.y, gaps.z)) * eye.focal_length / depth;
    float width = max(eye.size.y / 500.0, 1.2);
    vec3 edge = vec3(0.62, 0.85, 0.82) * (ambient(vec3(0, 1, 0)) + 0.25 * lighting.key_color);
    return mix(color, edge, 0.3 * saturate(width - miss + 0.3));
}
