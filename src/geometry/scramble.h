#pragma once

#include <cstdint>

namespace scoria {

/// Bits that look random but follow from `seed` alone (Steele, Lea and Flood 2014, SplitMix).
constexpr std::uint64_t scramble(std::uint64_t seed) {
    seed += 0x9e3779b97f4a7c15U;
    seed = (seed ^ (seed >> 30U)) * 0xbf58476d1ce4e5b9U;
    seed = (seed ^ (seed >> 27U)) * 0x94d049bb133111ebU;
    return seed ^ (seed >> 31U);
}

/// The same, as a number from 0 up to 1.
constexpr double scrambled_share(std::uint64_t seed) {
    return static_cast<double>(scramble(seed) >> 11U) * 0x1p-53;
}

} // namespace scoria
