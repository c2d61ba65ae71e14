#pragma once

#include "particles/particle.h"

#include <bit>
#include <span>

namespace scoria {

inline std::size_t hash_place(Ticks place) {
    const Vector3<std::uint64_t> bits = place.as<std::uint64_t>();
    const std::uint64_t mixed =
        bits.x * 0x9E3779B97F4A7C15U + bits.y * 0xC2B2AE3D27D4EB4FU + bits.z * 0x165667B19E3779F9U;
    return mixed >> 32U;
}

/// A hash table from places on a grid to indices, in memory that the caller provides.
class PlaceTable {
public:
    static constexpr std::uint32_t none = ~0U;

    /// How many slots a table of up to `places` needs.
    static std::size_t slots_for(std::size_t places) { return std::bit_ceil(2 * places + 1); }

    explicit PlaceTable(std::span<std::uint32_t> slots) : slots_(slots) {
        std::fill(slots.begin(), slots.end(), none);
    }

    /// The slot that holds the index of `place`, or `none` for the caller to replace.
    /// @param place_of  Gives the place of an index that is in the table.
    template <class PlaceOf>
    std::uint32_t& slot(Ticks place, const PlaceOf& place_of) const {
        for (std::size_t at = hash_place(place);; ++at) {
            std::uint32_t& index = slots_[at & (slots_.size() - 1)];
            if (index == none || place_of(index) == place) {
                return index;
            }
        }
    }

private:
    std::span<std::uint32_t> slots_;
};

} // namespace scoria
