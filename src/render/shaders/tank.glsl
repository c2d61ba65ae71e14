// The world's walls.

// The depths at which a ray enters and leaves the tank. It misses if they are out of order.
vec2 tank_span(vec3 ray) {
    vec3 inverse = 1 / (ray + 1e-12);
    vec3 near = min(tank_min * inverse, tank_max * inverse);
    vec3 far = max(tank_min * inverse, tank_max * inverse);
    return vec2(max(near.x, max(near.y, near.z)), min(far.x, min(far.y, far.z)));
}

// How far a point is from the nearer wall on each axis.
vec3 wall_gaps(vec3 point) {
    return abs(min(point - tank_min, tank_max - point));
}

// The axis across the nearest wall.
vec3 wall_axis(vec3 gaps) {
    return step(gaps, min(gaps.yzx, gaps.zxy));
}
