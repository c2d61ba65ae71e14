// A puff of steam or smoke. It mirrors Puff in steam.cpp, which leaves its light to
// steam_light.comp.
struct Puff {
    vec3 position;
    float radius;
    vec2 turn;
    vec2 pattern; // Where in the noise it lies.
    vec4 glow;    // As the glow field has it.
    float opacity;
    float sunlit;
    float open; // To the sky.
    float soot; // 0 for steam, and 1 for the blackest smoke.
};

layout(binding = 3) buffer Puffs {
    Puff puffs[];
};
