// It mirrors LiquidFinish in finishes.h.
struct LiquidFinish {
    vec3 color;
    float roughness;
    vec3 absorption; // In each spacing, as is the haze.
    float haze;
    float ripple;
    float metallic;
    bool is_opaque;
    float radiance; // Of its glow, beside a black body's.
    bool crusts;
};
