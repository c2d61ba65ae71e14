// The light of a hot surface, with its great range pressed into what a picture can show. It mirrors
// glow_at in finishes.cpp.
vec3 glow_at(float celsius) {
    float heat = clamp(celsius - 500, 0, 1500) / 700;
    return 3 * heat * heat * vec3(1, 0.13 * heat, 0.008 * heat * heat * heat);
}
