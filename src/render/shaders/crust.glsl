// The skin of molten rock: plates that darken and close up as it cools, with its own heat showing
// in the cracks. Liquid and solid share it, so that they look alike. It needs glow.glsl and
// noise.glsl, and lengths count in spacings.

// The two nearest of the seeds that plates grow from.
struct Plates {
    float nearest, second;
    vec3 from_seed;
    uint luck; // The nearest seed's.
};

const float plate_reach = 2.2;
const Plates no_plates = Plates(plate_reach, plate_reach, vec3(0), 0);

void add_seed(inout Plates plates, vec3 from_seed, float gap, uint luck) {
    plates.second = clamp(gap, plates.nearest, plates.second);
    if (gap < plates.nearest || (gap == plates.nearest && luck > plates.luck)) {
        plates = Plates(gap, plates.second, from_seed, luck);
    }
}

// For what does not flow.
Plates plates_at(vec3 place) {
    const float width = 1.9;
    vec3 lattice = askew * place / width;
    ivec3 home = ivec3(floor(lattice));
    Plates plates = no_plates;
    for (int index = 0; index < 27; ++index) {
        ivec3 cell = home + ivec3(index % 3, index / 3 % 3, index / 9) - 1;
        uvec3 keys = uvec3(cell) * axis_keys;
        uint luck = scramble(scramble(keys.x ^ keys.y ^ keys.z));
        vec3 from_seed = (lattice - vec3(cell) - unpackUnorm4x8(luck).xyz) * width;
        add_seed(plates, from_seed, length(from_seed), luck);
    }
    plates.from_seed *= askew;
    return plates;
}

// It mirrors crust_cover in glow.cpp.
float crust_cover(float celsius, float solid_share) {
    return max(1 - smoothstep(760, 1260, celsius), sqrt(solid_share));
}

struct Crust {
    float shade; // Times the material's colour.
    float roughness;
    vec3 tilt; // To add to the normal.
    vec3 glow;
};

// `pixel` is a pixel's width.
Crust crust_of(Plates plates, float celsius, float solid_share, float pixel) {
    vec4 luck = unpackUnorm4x8(scramble(plates.luck * axis_keys.y));
    vec3 place = plates.from_seed + luck.xyz * 50;
    vec3 lumps = vec3(detail(place, 1.9, pixel), detail(place.yzx, 2.3, pixel),
                      detail(place.zxy, 2.7, pixel));
    float pits = detail(place, 6.5, pixel);

    float cover = crust_cover(celsius, solid_share);
    float gap = max(plates.second - plates.nearest + 0.24 * lumps.x + 0.14 * pits, 0);
    float crack = mix(0.95, 0.1, sqrt(cover)) * max(0.7 + 0.4 * luck.w + 1.5 * lumps.y, 0.1);
    float blur = max(crack, 1.1 * pixel);
    float open = (1 - smoothstep(0.05 * blur, 1.25 * blur, gap)) * crack / blur;

    float skin =
        celsius * mix(0.96, 0.4, pow(cover, 0.65)) * (1 + 0.2 * (lumps.z + pits + luck.x - 0.5));
    // Cracks show the hotter inside, and warm the rims of the plates.
    float inside = celsius + 110 * cover - 30;
    float rim = exp(-gap / (crack + 0.1));
    vec3 glow = glow_at(mix(skin, inside, max(open, 0.55 * rim) * sqrt(sqrt(open + 0.2) / 1.1)));
    glow = max(glow, glow_at(inside) * square(open) * 0.8);

    float groove = 1 - smoothstep(0, 0.3, gap);
    vec3 tilt = (luck.xyz - 0.5) * 0.4 + lumps * 1.1 + pits * 0.5 +
                plates.from_seed / (length(plates.from_seed) + 0.1) * (0.45 * groove);
    return Crust((0.62 + 0.3 * luck.y + 0.6 * pits) * (1 - 0.7 * groove),
                 mix(0.34, 0.6 + 0.3 * pits, cover), tilt * (0.15 + 0.85 * cover), glow);
}
