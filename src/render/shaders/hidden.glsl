// Whether solids hide a point and all that is within some spacings of it. The shader declares
// `solid_nearness` first.
bool is_hidden(Lens lens, vec3 point, float margin) {
    vec3 place = project(lens, point);
    vec2 aside = vec2(0.93, 0.36) * margin * spacing * lens.focal_length / place.z;
    float farthest =
        texelFetch(solid_nearness, clamp(ivec2(place.xy), ivec2(0), lens.size - 1), 0).r;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 pixel = clamp(ivec2(place.xy + aside), ivec2(0), lens.size - 1);
        farthest = min(farthest, texelFetch(solid_nearness, pixel, 0).r);
        aside = vec2(-aside.y, aside.x);
    }
    return farthest * (place.z - 0.7 * margin * spacing) > lens.near;
}
