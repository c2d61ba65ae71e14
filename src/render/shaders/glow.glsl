// The light of a black body: its true hue, and its brightness to the power of 0.3, which a picture
// has room for. It mirrors glow_at in glow.cpp.
vec3 glow_at(float celsius) {
    float kelvin = clamp(celsius + 273.15, 600, 2400);
    float red = 0.5 * exp(7.2 - 7200 / kelvin) * smoothstep(700, 860, kelvin);
    return red * vec3(1, max(0.009 + 0.000248 * (kelvin - 1000), 0.004),
                      max(0.008 + 0.0001 * (kelvin - 2000), 0));
}
