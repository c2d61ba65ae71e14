// The light from all that glows, on a lattice that is finest at the target and reaches out for
// ever. A node holds the sum of the light's strengths in `w`, and of its directions in `xyz`.

vec3 glow_field_place(vec3 point) {
    vec3 offset = point - eye.forward * eye.target_depth;
    return 0.5 + 0.5 * offset / (abs(offset) + 0.3 * view_scale);
}

vec3 glow_field_point(vec3 place) {
    vec3 share = 2 * place - 1;
    return eye.forward * eye.target_depth + 0.3 * view_scale * share / (1 - abs(share));
}

vec4 glow_around(sampler3D field, vec3 point) {
    return has_glow ? textureLod(field, glow_field_place(point), 0) : vec4(0);
}

// What a white matt surface gives back of it.
vec3 glow_on(vec4 glow, vec3 normal) {
    float directed = length(glow.xyz);
    float facing = max(dot(glow.xyz, normal) * 0.85 + 0.15 * directed, 0);
    return glow_color * (facing + 0.3 * max(glow.w - directed, 0));
}

// Its highlight, which is the wider the more sides it comes from.
vec3 glow_glint(vec4 glow, vec3 normal, vec3 to_eye, float roughness) {
    float directed = length(glow.xyz) + 1e-6;
    vec3 toward = glow.xyz / directed, halfway = normalize(toward + to_eye);
    float width =
        square(square(roughness)) + 0.012 + 0.12 * square(saturate(1 - directed / (glow.w + 1e-6)));
    float facets = width / square(square(saturate(dot(normal, halfway))) * (width - 1) + 1);
    return glow_color * (directed * facets * 0.3 * saturate(4 * dot(normal, toward) + 0.3));
}
