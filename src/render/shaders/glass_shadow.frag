#version 460
// A face of a clear solid turns some of the key light aside, the more so toward its rim. It is
// summed in a small picture of its own, as a shadow map can only stop all light or none.

#include "solid.glsl"

layout(binding = 1) uniform sampler2D shadow_map;

layout(location = 0) out vec4 stopped;

void main() {
    vec3 place = project(lenses[light_lens], point.position);
    float nearness = textureLod(shadow_map, place.xy / lenses[light_lens].size, 0).r;
    if (nearness * place.z > lenses[light_lens].near) {
        discard;
    }
    float facing = abs(dot(normalize(point.normal), lighting.key_direction));
    stopped = vec4(0.04 + 1.2 * draw.color.a + 0.45 * square(square(1 - facing)));
}
