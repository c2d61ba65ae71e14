#version 460
// Adds opaque grid liquid, such as lava or mud, to the surfaces that are to be lit.

#include "pixels.glsl"

#include "glow.glsl"
#include "noise.glsl"
#include "water_surface.glsl"

#include "crust.glsl"

layout(binding = 1, rgba8) uniform writeonly image2D albedo_metallic;
layout(binding = 2, rgba16f) uniform writeonly image2D normal_roughness;
layout(binding = 7) buffer Depths {
    float depths[];
};
layout(binding = 8, rgba16f) uniform writeonly image2D emission;

Crust skin_at(vec3 place, Face face, LiquidFinish finish) {
    const float plate_scale = 0.45;
    float blotches =
        detail(place, 0.12, face.pixel_width) + 0.5 * detail(place, 0.5, face.pixel_width);
    if (finish.crusts) {
        return crust_of(plates_at(place * plate_scale), face.celsius * (0.97 + 0.12 * blotches), 0,
                        face.pixel_width * plate_scale);
    }
    return Crust(1 + 0.2 * blotches * finish.roughness, finish.roughness * (1 + 0.4 * blotches),
                 vec3(0), glow_at(face.celsius * (1 + 0.06 * blotches)));
}

void main() {
    if (!is_within(this_pixel, eye.size)) {
        return;
    }
    float depth = water_depth(this_pixel);
    if (depth >= depths[index_of(this_pixel)] * 0.9999 || depth >= nowhere) {
        return;
    }
    depths[index_of(this_pixel)] = depth;
    Face face = face_here(depth);
    LiquidFinish finish = finishes[face.material];
    Drift drift = drift_of(face, 4);
    Crust one = skin_at(drift.first, face, finish), other = skin_at(drift.second, face, finish);
    float share = smoothstep(0.3, 0.7, drift.second_share);
    imageStore(albedo_metallic, this_pixel,
               vec4(sqrt(finish.color * mix(one.shade, other.shade, share)), finish.metallic));
    imageStore(normal_roughness, this_pixel,
               vec4(tilted(face.normal, mix(one.tilt, other.tilt, share)),
                    mix(one.roughness, other.roughness, share)));
    imageStore(emission, this_pixel, vec4(mix(one.glow, other.glow, share) * finish.radiance, 0));
}
