// What every shader of the solver begins with.

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_vote : require

#include "gpu/layout.h"
#include "material/heat_laws.h"
#include "particles/kernel.h"

layout(local_size_x = group_size) in;

layout(constant_id = 0) const uint variant = 0;
const bool has_pieces = (variant & with_pieces) != 0;
const bool has_meshes = (variant & with_meshes) != 0;
const bool has_parties = (variant & with_parties) != 0;
const bool has_option = (variant & with_option) != 0;

layout(binding = 0, scalar) uniform Uniforms {
    Params params;
};
layout(push_constant, scalar) uniform Pushed {
    Arguments given;
};

#define status params.status_at.it

// A device need allow only 65,535 groups along an axis.
uint group_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint thread_index() {
    return group_index() * group_size + gl_LocalInvocationID.x;
}

vec3 unit_or(vec3 vector, vec3 fallback) {
    float squared = dot(vector, vector);
    return squared > 1e-30 ? vector * inversesqrt(squared) : fallback;
}

uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9UL;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBUL;
    return bits ^ (bits >> 31);
}

uint64_t random_bits(uint64_t seed, uint64_t id) {
    return mix_bits(mix_bits(seed) + (id + 1) * 0x9E3779B97F4A7C15UL);
}

float random_share(uint64_t seed, uint64_t id) {
    return float(uint(random_bits(seed, id) >> 40)) / 16777216.0;
}

// Adds the values of the lanes that are `taken` to a whole number in memory.
#define ADD_LANES(total, taken, value, steps)                    \
    {                                                            \
        float lanes_sum = subgroupAdd((taken) ? (value) : 0.0);  \
        if (subgroupElect() && lanes_sum != 0) {                 \
            atomicAdd(total, int64_t(round(lanes_sum * steps))); \
        }                                                        \
    }

#define RAISE_TO_LANES(greatest, taken, value)                 \
    {                                                          \
        uint lanes_most = subgroupMax((taken) ? (value) : 0u); \
        if (subgroupElect() && lanes_most != 0) {              \
            atomicMax(greatest, lanes_most);                   \
        }                                                      \
    }

const uint no_key = 0xFFFFFFFFu;

// For `while (next_key(...))`, which visits each key of a subgroup once, with all of its lanes.
// `pending` is the lane's own key, until its turn is `taken`.
bool next_key(inout uint pending, out uint key, out bool taken) {
    key = subgroupMin(pending);
    taken = pending == key;
    pending = taken ? no_key : pending;
    return key != no_key;
}
