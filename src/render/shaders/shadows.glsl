// How much of the key light passes the solids. The shader declares `shadow_map` first.

#define key_view lenses[light_lens]

// How far in front of `place`, which is in the light's picture, the nearest solid is.
float blocker_gap(vec3 place) {
    ivec2 texel = ivec2(floor(place.xy));
    float nearness = texelFetch(shadow_map, clamp(texel, ivec2(0), key_view.size - 1), 0).r;
    return is_within(texel, key_view.size) && nearness > 0 ? place.z - key_view.near / nearness
                                                           : -1;
}

float shadow_texel() {
    return key_view.target_depth / key_view.focal_length;
}

// For what has no surface to shadow itself.
float rough_daylight(vec3 point) {
    vec3 place = project(key_view, point);
    float sum = 0;
    vec2 aside = vec2(2.5, 1);
    for (int corner = 0; corner < 4; ++corner) {
        sum += blocker_gap(place + vec3(aside, 0)) < 3 * shadow_texel() ? 0.25 : 0;
        aside = vec2(-aside.y, aside.x);
    }
    return sum;
}

// A shadow is softer the farther it falls. `share`, from 0 to 1, picks one of many sparse patterns.
float soft_daylight(vec3 point, vec3 normal, float share) {
    const int searches = 5, tests = 7;
    float texel = shadow_texel();
    // A mesh's facets stand out of its smooth shading most where the light grazes it.
    float lift = 1.5 + 5 * square(square(1 - abs(dot(normal, lighting.key_direction))));
    vec3 place = project(key_view, point + normal * texel * lift);
    // Samples follow the surface's own plane, lest it shadow itself.
    vec2 slope = vec2(dot(normal, key_view.right), -dot(normal, key_view.up)) * texel /
                 max(-dot(normal, key_view.forward), 0.15);
    float widest = key_view.size.x * lighting.key_softness * 0.2;
    vec2 around = heading(share * 2 * pi);

    float gaps = 0, blockers = 0;
    for (int index = 0; index < searches; ++index) {
        vec2 aside =
            around * (widest * square((index + (index > 0 ? share : 0.5 * share)) / searches));
        float gap = blocker_gap(place + vec3(aside, dot(aside, slope)));
        if (gap > texel * (1 + 0.3 * length(aside))) {
            gaps += gap;
            blockers += 1;
        }
        around = turned(around, golden_turn);
    }
    if (blockers == 0) {
        return 1;
    }
    float radius = clamp(gaps / blockers * lighting.key_softness / texel, 1.5, widest);
    float sum = 0;
    for (int index = 0; index < tests; ++index) {
        float reach = radius * sqrt((index + share) / tests);
        vec2 aside = around * reach;
        sum +=
            blocker_gap(place + vec3(aside, dot(aside, slope))) < texel * (1 + 0.3 * reach) ? 1 : 0;
        around = turned(around, golden_turn);
    }
    return sum / tests;
}
