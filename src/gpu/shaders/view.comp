#version 460
// Fills the buffers that the request at `first` names; see scoria_vulkan.h. With the option it does
// so for the `count` specks at `second`.

#include "common.glsl"

#include "particle.glsl"

#define request ViewRequests(given.first).at[0]

vec3 in_metres(i64vec3 ticks) {
    return between(request.origin, ticks) * radius_in_metres();
}

void show_speck(uint index) {
    Speck speck = Specks(given.second).at[index];
    Vectors shown = Vectors(request.specks);
    shown.at[3 * index] = vec4(in_metres(speck.position), speck.age);
    shown.at[3 * index + 1] = vec4(speck.velocity, speck.lifetime);
    Words(shown).at[3 * index + 2] =
        uvec4(speck.seed, speck.bytes & 255u, speck.bytes >> 8 & 255u, 0);
}

void main() {
    uint particle = thread_index();
    if (has_option && particle < given.count) {
        show_speck(particle);
    }
    if (has_option || particle >= params.slots || params.velocities.at[particle].w == tag_gone) {
        return;
    }
    uint index = request.is_dense != 0 ? particle : params.marks.at[particle];
    uvec4 matter = params.matters.at[particle];
    uint material = material_of(matter), bit = 1u << (material % 32);
    vec3 position = in_metres(ticks_of(particle));
    Triples(request.position).at[index] = position;
    atomicOr(Counts(request.material).at[index / 4], material << (index % 4 * 8));
    if ((status.materials[material / 32] & bit) == 0) {
        atomicOr(status.materials[material / 32], bit);
    }
    if (request.velocity != 0) {
        Triples(request.velocity).at[index] = uintBitsToFloat(params.velocities.at[particle].xyz);
    }
    uint luck = uint(mix_bits(id_of(particle)) >> 40);
    float celsius = temperature_of(material, enthalpy_of(matter)), frozen = solid_share_of(matter);
    Pairs(request.warmth).at[index] =
        uvec2(floatBitsToUint(celsius), luck << 8 | uint(255 * frozen));
    if (celsius > request.sample_above && luck % request.sample_one_in == 0) {
        uint slot = atomicAdd(status.selected, 1);
        if (slot < request.most_samples) {
            Vectors(request.samples).at[2 * slot] = vec4(position, celsius);
            Words(request.samples).at[2 * slot + 1] =
                uvec4(floatBitsToUint(frozen), material, index, 0);
        }
    }
}
