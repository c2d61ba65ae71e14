#pragma once

#include "core/imprint.h"
#include "water/field.h"

namespace scoria::water {

/// The mass of a whole cell of liquid, in the grid's own units.
inline constexpr std::int32_t full = 1 << 20;
inline constexpr std::int32_t fullest = 1 << 28;

/// Eight cells cubed. A cell's fill is its mass over its room, and from one half on it is liquid.
/// Potentials are in m²/s² from the water's datum. Up to its imprint it has no padding, and is
/// saved as it lies.
struct Brick {
    IntField mass;
    IntField borrowed; // The part of that which only stands in for floating bodies.
    Field head;        // Pressure over density, plus the potential.
    Fields velocity;
    Field enthalpy; // J/kg

    Field room;      // The share that is not solid.
    Fields aperture; // The share of a face that is open.
    Field potential;
    Field span; // The most that the potential changes by toward a neighbour.

    Few<std::uint16_t, cell_count> pocket; // Of trapped air, counted from 1.
    CellSet of_sea;                        // These cells lie in a sea, or just over it.

    Place place;
    std::int64_t lent = 0;    // The mass that it took from its sea when it was made.
    std::uint64_t digest = 0; // Of what its surface looks like.
    float speed = 0;          // The highest, where there is more than a trace.
    float bulk_speed = 0;     // And in whole cells of liquid.
    float calm = 0;           // Seconds that its pool has been still,
    float quiet = 0;          // since something last stirred that,
    float unwanted = 0;       // and since anything had a use for it.
    float calming = 0;        // Drag, a second.
    std::uint16_t wet_cells = 0;
    std::uint8_t own_reach = 0, sea_reach = 0, sky_reach = 0; // Bits by face; see Water::summarise.
    std::uint8_t sea = 0;                                     // Counted from 1.
    std::uint8_t flags = 0;
    std::uint8_t is_far = 0;     // From every viewer.
    std::uint8_t waited = 0;     // Steps since it last moved.
    std::uint8_t is_hurried = 0; // Something in it cannot wait.
    std::array<std::uint8_t, 22> padding{};

    Imprint imprint; // Of all before `place`. Waking spoils it, as must any change to a sleeper.

    enum Flag : std::uint8_t {
        awake = 1,
        kept = 2,    // Its sea could not make it again as it is.
        has_own = 4, // Liquid that is no sea's, or trapped air.
        fresh = 8,   // It has yet to make way for floating bodies.
        uneven = 16, // Heat has something to do in it.
        solid = 32,
        plain = 64, // No obstacle is in it or beside it.
        lends = 128 // Some of its mass is borrowed.
    };

    bool is(Flag flag) const { return (flags & flag) != 0; }
    void mark(Flag flag, bool is_so = true) {
        flags = static_cast<std::uint8_t>(is_so ? flags | flag : flags & ~flag);
    }

    float fill(int cell) const {
        return room[cell] > 0 ? static_cast<float>(mass[cell]) / (room[cell] * full) : 0;
    }

    void speed_up(int axis, int cell, double gain) {
        imprint.spoil();
        velocity[axis][cell] =
            static_cast<float>(std::clamp(velocity[axis][cell] + gain, -100.0, 100.0));
        speed = std::max(speed, std::abs(velocity[axis][cell]));
    }

    /// What a cell holds at rest under this level.
    std::int32_t mass_at_rest(int cell, float level) const {
        const float share = std::clamp(0.5F + (level - potential[cell]) / span[cell], 0.0F, 1.0F);
        return static_cast<std::int32_t>(share * room[cell] * full);
    }
};
static_assert(offsetof(Brick, imprint) == 13 * sizeof(Field) + 1024 + 64 + 96);

/// The head at the surface between a liquid cell and one that is not, over the first one's
/// potential. Where the second is no lower, it is the level at which the two would hold at rest
/// what they hold now; a plain crossing would leave water flowing for ever under slanted gravity.
/// @param fills  Of both together.
/// @param rise  Of the potential, toward the second.
template <class T>
T surface_head(T fills, T rise, T own_span, T other_span) {
    const T shared = ((fills - 1) * other_span + rise) * own_span / (own_span + other_span);
    const T level = 2 * shared > own_span
                        ? rise + (fills - 1.5F) * other_span
                        : (2 * (rise - shared) > other_span ? (fills - 0.5F) * own_span : shared);
    return rise >= 0 ? level : (fills - 0.5F) * rise + (own_span + rise) * (fills - 1) * 0.5F;
}

} // namespace scoria::water
