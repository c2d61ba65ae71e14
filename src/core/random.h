#pragma once

// Randomness without a generator: each number is a function of the seed and of what it is for, so
// it does not depend on the order in which numbers are drawn.

#include <cstdint>

namespace scoria {

/// Every bit of `bits` affects every bit of the result (the finaliser of Steele, Lea and Flood
/// 2014, "Fast splittable pseudorandom number generators", with Stafford's constants).
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

/// The number that `seed` gives to `id`. It serves as a seed in turn.
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t id) {
    return mix_bits(mix_bits(seed) + (id + 1) * 0x9E3779B97F4A7C15U);
}

/// From 0 up to, but never, 1.
constexpr double random_share(std::uint64_t seed, std::uint64_t id) {
    return static_cast<double>(random_bits(seed, id) >> 11U) * 0x1p-53;
}

} // namespace scoria
