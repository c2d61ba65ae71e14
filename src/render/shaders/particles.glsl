// The liquid's particles and what they are made of. It takes bindings 1 to 3.

#include "liquid_finish.glsl"

// Which particles a pass takes. It mirrors Particles::Choice.
struct Choice {
    uint particle_count;
    uint host_material;
    uint selection;
};

const uint all_liquids = 0, all_as_raw = 1, only_host = 2, only_guests = 3;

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

bool is_opaque(Choice choice, uint material) {
    return choice.selection == all_as_raw || finishes[material].is_opaque;
}

bool is_chosen(Choice choice, uint particle) {
    if (particle >= choice.particle_count || choice.selection <= all_as_raw) {
        return particle < choice.particle_count;
    }
    uint material = material_of(particle);
    return !finishes[material].is_opaque &&
           (material == choice.host_material) == (choice.selection == only_host);
}
