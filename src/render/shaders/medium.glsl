// Liquid along a ray. Lengths count in spacings.
struct Medium {
    vec3 absorption;
    float haze;
    float ripple;
    float thickness;
};

Medium medium_at(vec3 point, sampler2D absorbed_thickness, sampler2D haze_ripple, float room) {
    Lens lens = lenses[eye_volume_lens];
    vec2 uv = project(lens, point).xy / lens.size;
    vec4 volume = textureLod(absorbed_thickness, uv, 0);
    float share = 1 / max(volume.a, 1e-4);
    vec2 traits = textureLod(haze_ripple, uv, 0).xy * share;
    return Medium(volume.rgb * share, traits.x, traits.y,
                  min(volume.a + min(volume.a * 4, 0.6), room));
}

// `color` as seen through a share of a medium in which there is this much light.
vec3 seen_through(vec3 color, Medium medium, float share, vec3 inner_light) {
    // Thin liquid gets more than its share of colour, so that it can be seen at all.
    float dyed =
        medium.thickness + min(medium.thickness, 0.35 / (brightness(medium.absorption) + 0.02));
    // Light that is scattered back has been through some of the liquid too.
    float way_back = min(0.5 / (medium.haze + 0.01), 1.5 + medium.thickness);
    return mix(inner_light * exp(-medium.absorption * way_back) * 0.55,
               color * exp(-medium.absorption * dyed * share),
               exp(-medium.haze * medium.thickness * share));
}
