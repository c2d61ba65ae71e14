#version 460
// A clear solid stops the light in some texels, more toward its rim, which blurs to a pale shadow.

#include "solid.glsl"

void main() {
    float facing = abs(dot(normalize(point.normal), lighting.key_direction));
    float cover = 0.06 + 1.5 * draw.color.a + 0.55 * square(square(1 - facing));
    if (fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) > cover) {
        discard;
    }
}
