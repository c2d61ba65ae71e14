// All directions on a square, with straight up at its centre.

vec2 fold(vec2 place) {
    return (1 - abs(place.yx)) * mix(vec2(-1), vec2(1), greaterThanEqual(place, vec2(0)));
}

vec2 square_place(vec3 direction) {
    vec2 place = direction.xz / dot(abs(direction), vec3(1));
    return (direction.y < 0 ? fold(place) : place) * 0.5 + 0.5;
}

vec3 square_direction(vec2 place) {
    place = place * 2 - 1;
    float height = 1 - abs(place.x) - abs(place.y);
    place = height < 0 ? fold(place) : place;
    return normalize(vec3(place.x, height, place.y));
}
