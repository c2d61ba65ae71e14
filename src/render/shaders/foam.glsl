// Foam on a liquid's surface. The shader declares `covers` and `has_foam` first.

struct Foam {
    float density;
    vec2 pattern; // About 1 long on average, however many specks made it.
};

Foam foam_here() {
    if (!has_foam) {
        return Foam(0, vec2(0));
    }
    float density = covers[index_of(this_pixel)].foam / cover_unit;
    return Foam(density,
                unpack_lace(covers[index_of(this_pixel)].lace) / sqrt(0.55 * density + 0.01));
}

// Thin foam is a web around large holes, which shrink as it thickens, but never close.
vec3 with_foam(vec3 color, Foam foam, vec3 absorption, vec3 light, vec3 inner_light) {
    float fullness = 0.68 * (1 - exp(-foam.density / 6));
    float strands = exp(-square(foam.pattern.x) / (0.03 + 0.5 * fullness));
    float patches = smoothstep(-0.9, 1.1, foam.pattern.y + 3.4 * fullness - 1.6);
    float web = mix(strands * (0.25 + patches), 1, patches * 0.8);
    float cover = web * smoothstep(0.1, 2.2, foam.density);
    // The air beneath it makes the liquid pale.
    color = mix(color, inner_light * exp(-absorption * 9) * 0.6, 0.5 * fullness);
    return mix(color, light * exp(-absorption * (2.3 - 2 * cover)) * 0.5, cover);
}
