#pragma once

// Eight numbers at a time, and so the same bits on every target.

#include "core/math.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace scoria {

inline constexpr std::size_t lane_count = 8;

using Lanes = float __attribute__((vector_size(32)));
using IntLanes = std::int32_t __attribute__((vector_size(32)));
using Vec3Lanes = Vector3<Lanes>;

inline Lanes in_all_lanes(float value) {
    return value - Lanes{};
}

inline Vec3Lanes in_all_lanes(Vec3f value) {
    return {in_all_lanes(value.x), in_all_lanes(value.y), in_all_lanes(value.z)};
}

template <class T>
T lesser(T a, T b) {
    return a < b ? a : b;
}

template <class T>
T greater(T a, T b) {
    return a > b ? a : b;
}

template <class T>
auto least_lane(T lanes) {
    lanes = lesser(lanes, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
    lanes = lesser(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
    return lesser(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

template <class T>
T load_lanes(const void* from) {
    T lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

/// A bit for each lane in which a comparison held.
inline unsigned true_lanes(IntLanes held) {
#ifdef __AVX__
    return static_cast<unsigned>(__builtin_ia32_movmskps256(std::bit_cast<Lanes>(held)));
#else
    unsigned bits = 0;
    for (unsigned lane = 0; lane < lane_count; ++lane) {
        bits |= held[lane] != 0 ? 1U << lane : 0U;
    }
    return bits;
#endif
}

inline Vec3f lane_of(const Vec3Lanes& lanes, std::size_t lane) {
    return {lanes.x[lane], lanes.y[lane], lanes.z[lane]};
}

inline void set_lane(Vec3Lanes& lanes, std::size_t lane, Vec3f value) {
    lanes.x[lane] = value.x;
    lanes.y[lane] = value.y;
    lanes.z[lane] = value.z;
}

} // namespace scoria
