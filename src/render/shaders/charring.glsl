// How a burnt surface looks. It needs burn.glsl and glow.glsl.

// Char shrinks into blocks, with cracks between them.
struct Blocks {
    float crack;  // 1 in one, and its mean where they are too fine to see.
    float inland; // From 0 at a crack to 1 in the middle of a block.
    float luck;
    vec3 tilt; // In the body's axes.
};

Blocks blocks_at(vec3 place, float pixel) {
    vec3 facing = abs(point.own_normal);
    mat2x3 plane = facing.y > max(facing.x, facing.z) ? mat2x3(1, 0, 0, 0, 0, 1)
                   : facing.x > facing.z              ? mat2x3(0, 0, 1, 0, 1, 0)
                                                      : mat2x3(1, 0, 0, 0, 1, 0);
    // They lie in rows along the grain.
    vec2 flat_place = place * plane;
    bool is_turned = dot(plane[1], draw.grain) > 0.5;
    flat_place = (is_turned ? flat_place.yx : flat_place) * vec2(0.75, 1);
    vec2 home = floor(flat_place), from_seed = vec2(0);
    float nearest = 9, second = 9, luck = 0;
    for (int index = 0; index < 9; ++index) {
        vec2 cell = home + vec2(index % 3, index / 3) - 1;
        vec4 random = unpackUnorm4x8(scramble(hash(ivec2(cell))));
        vec2 offset = flat_place - cell - 0.5 - (random.xy - 0.5) * vec2(1, 0.55);
        float gap = mix(length(offset), max(abs(offset.x), abs(offset.y)), 0.6);
        second = clamp(gap, nearest, second);
        if (gap < nearest) {
            nearest = gap;
            from_seed = offset;
            luck = random.z;
        }
    }
    float gap = second - nearest, seen = saturate(1.5 - 2.2 * pixel);
    float blur = max(0.13, 1.2 * pixel), crack = (1 - smoothstep(0, blur, gap)) * sqrt(0.13 / blur);
    return Blocks(mix(0.2, crack, seen), mix(0.5, smoothstep(0.03, 0.4, gap), seen),
                  mix(0.5, luck, seen), plane * (is_turned ? from_seed.yx : from_seed) * seen);
}

// Coals brighten and dim in slow waves, as the air reaches them.
float breath_at(vec3 place) {
    return smoothstep(0.15, 0.85,
                      noise(askew * place * 0.17 + vec3(0, 0.4 * time, 0)) * 0.62 +
                          noise(askew * place * 0.6 - vec3(1.1 * time, 0, 0)) * 0.38);
}

void apply_burn(Burn burn, inout vec3 albedo, inout float metallic, inout vec3 normal,
                inout float roughness, inout vec3 emission) {
    // Blocks are 2 cm on a thing a metre long, and partly follow the size of others.
    vec3 place = point.own_position / (0.022 * sqrt(draw.size));
    float pixel = max(length(dFdx(place)), length(dFdy(place)));
    float grit = detail(place, 2.7, pixel), breath = breath_at(place);
    Blocks blocks = blocks_at(place + 0.3 * grit + 0.5 * burn.rag, pixel);
    if (draw.pattern != wood && has(sheet)) {
        // Paper and cloth have no depth to crack, and smoulder in specks.
        blocks = Blocks(smoothstep(0.05, 0.4, grit + burn.rag), 0.5, 0.5, vec3(0));
    }

    float charred = burn.charred * (1 + 0.9 * burn.rag);
    float black = smoothstep(0.26, 0.44, charred), cracked = smoothstep(0.5, 0.85, charred);
    albedo *= mix(vec3(1), vec3(0.36, 0.17, 0.06), smoothstep(0, 0.3, charred));
    float crack = blocks.crack * cracked;
    vec3 charcoal =
        vec3(0.026, 0.024, 0.023) * (0.7 + 0.8 * blocks.luck + grit) * (1 - 0.9 * crack);
    float dusted = 0.62 * burn.ash + 0.25 * cracked * (1 - burn.glow);
    float ash = smoothstep(0.2, 0.9, dusted + 0.7 * burn.rag + 0.5 * grit) * cracked *
                mix(0.25, 1, blocks.inland) * (1 - burn.wet);
    albedo = mix(mix(albedo, charcoal, black), vec3(0.2, 0.2, 0.205), ash);
    metallic *= 1 - black;
    roughness = mix(roughness, mix(0.72, 1, max(ash, crack)), black);
    normal =
        tilted(normal, rotated(blocks.tilt, draw.rotation) * (cracked * (1.1 - blocks.inland)));

    float alight = smoothstep(0.02, 0.3, burn.glow);
    float front = exp(-square((charred - 0.42) / 0.06)) * (0.35 + 0.9 * breath);
    float rim = (1 - smoothstep(0.5, 0.68, burn.whole)) * (0.55 + 0.7 * breath);
    float coals = sqrt(burn.glow) * black * (1 - 0.6 * ash) * (0.15 + 1.5 * breath) *
                  (0.2 + 0.75 * crack + 0.3 * cracked * (1 - blocks.inland) * blocks.luck);
    float heat = max(max(front * alight, rim * smoothstep(0, 0.1, burn.glow)), coals);
    emission = emission * (1 - black) + glow_at(400 + 620 * min(heat, 1.15));

    float wet = smoothstep(0, 0.5, burn.wet * (1 + burn.rag));
    albedo *= 1 - 0.45 * wet;
    roughness = mix(roughness, 0.2, 0.9 * wet);
}
