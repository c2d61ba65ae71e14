// A solid with a model's own maps, as glTF defines them.

#include "solid.glsl"

layout(binding = 1) uniform sampler2D color_map;
layout(binding = 2) uniform sampler2D metallic_roughness_map;
layout(binding = 3) uniform sampler2D normal_map;
layout(binding = 4) uniform sampler2D emission_map;
layout(binding = 5) readonly buffer Temperatures {
    float temperatures[];
};

#include "solid_heat.glsl"

#ifdef BURNT
layout(binding = 6) readonly buffer Burns {
    uint burns[];
};

#include "noise.glsl"

#include "burn.glsl"
#include "charring.glsl"
#endif

#include "opaque_outputs.glsl"

// Models seldom bring tangents, so they come from how the map lies on the triangle.
vec3 mapped_normal(vec3 normal) {
    vec3 right = dFdx(point.position), down = dFdy(point.position);
    vec2 uv_right = dFdx(point.uv), uv_down = dFdy(point.uv);
    vec3 across_down = cross(down, normal), across_right = cross(normal, right);
    float side = sign(dot(right, across_down));
    vec3 tangent = (across_down * uv_right.x + across_right * uv_down.x) * side;
    vec3 bitangent = (across_down * uv_right.y + across_right * uv_down.y) * side;
    vec3 bend = texture(normal_map, point.uv).xyz * 2 - 1;
    if (min(dot(tangent, tangent), dot(bitangent, bitangent)) < 1e-36) {
        return normal;
    }
    // Green points up the image, and v runs down it.
    return normalize(normalize(tangent) * bend.x - normalize(bitangent) * bend.y +
                     normal * max(bend.z, 0.05));
}

void main() {
    vec4 color = point.color * texture(color_map, point.uv);
    vec3 packed = texture(metallic_roughness_map, point.uv).rgb;
    vec3 normal = has(normal_mapped) ? mapped_normal(outward_normal()) : outward_normal();
    vec3 albedo = color.rgb, glow = draw.emission * texture(emission_map, point.uv).rgb;
    float roughness = draw.roughness * packed.g, metallic = draw.metallic * packed.b;
    apply_heat(celsius_here(), albedo, roughness, glow);
    write_surface(albedo, metallic, normal, roughness, glow);
    if (color.a < draw.alpha_cutoff) {
        discard;
    }
}
