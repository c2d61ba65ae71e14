// What an opaque solid leaves for the lighting, once fire has had its way with it.

layout(location = 0) out vec4 albedo_metallic; // The albedo's square root, for even steps.
layout(location = 1) out vec4 normal_roughness;
layout(location = 2) out vec4 emission;

void write_surface(vec3 albedo, float metallic, vec3 normal, float roughness, vec3 glow) {
#ifdef BURNT
    Burn burn = burn_here();
    apply_burn(burn, albedo, metallic, normal, roughness, glow);
    if (is_hole(burn)) {
        discard;
    }
#endif
    albedo_metallic = vec4(sqrt(albedo), metallic);
    normal_roughness = vec4(normal, roughness);
    emission = vec4(glow, 0);
}
