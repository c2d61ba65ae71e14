// The liquid's particles and what they are made of. It takes bindings 1 to 3.

// It mirrors LiquidFinish in finishes.h.
struct LiquidFinish {
    vec3 color;
    float roughness;
    vec3 absorption; // In each spacing, as is the haze.
    float haze;
    float ripple;
    float metallic;
    bool is_opaque;
};

layout(binding = 1) readonly buffer Positions {
    float positions[];
};
layout(binding = 2) readonly buffer Materials {
    uint materials[]; // Four to a word.
};
layout(binding = 3) readonly buffer Finishes {
    LiquidFinish finishes[];
};

vec3 position_of(uint particle) {
    return vec3(positions[3 * particle], positions[3 * particle + 1], positions[3 * particle + 2]);
}

uint material_of(uint particle) {
    return (materials[particle / 4] >> (particle % 4 * 8)) & 0xFF;
}
