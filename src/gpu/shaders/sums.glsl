// Adding particles to a MatterSums.

// All the lanes of a subgroup that are there must come to it together.
#define ADD_MATTER(total, taken, matter)                                                   \
    {                                                                                      \
        uint64_t quanta = (taken) ? quanta_of(matter) : 0;                                 \
        uvec3 whole = subgroupAdd(uvec3(quanta & 0xFFFFFFu, quanta >> 24, uint(taken)));   \
        if (subgroupElect() && whole.z > 0) {                                              \
            atomicAdd(total.mass_low, int64_t(whole.x));                                   \
            atomicAdd(total.mass_high, int64_t(whole.y));                                  \
            atomicAdd(total.count, whole.z);                                               \
        }                                                                                  \
        ADD_LANES(total.heat, taken, mass_of(matter) * enthalpy_of(matter), coarse_steps); \
    }
