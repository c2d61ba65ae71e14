#pragma once

// Whole sets of cells and of rows at once. A set of rows is a word, laid out as a slice is.

#include "water/field.h"

namespace scoria::water {

inline constexpr std::uint64_t first_column = 0x0101010101010101U, last_column = first_column << 7U;

inline CellSet operator&(CellSet cells, const CellSet& other) {
    for (int z = 0; z < side; ++z) {
        cells[z] &= other[z];
    }
    return cells;
}

/// Moves a slice a step up its first or its second axis, and takes in the edge of the one below.
inline std::uint64_t from_below(int axis, std::uint64_t own, std::uint64_t below) {
    return axis == 0 ? ((own & ~last_column) << 1U) | ((below & last_column) >> 7U)
                     : (own << 8U) | (below >> 56U);
}

inline std::uint64_t from_above(int axis, std::uint64_t own, std::uint64_t above) {
    return axis == 0 ? ((own & ~first_column) >> 1U) | ((above & first_column) << 7U)
                     : (own >> 8U) | (above << 56U);
}

/// The cells whose low neighbour is in a set, which goes on in the brick below.
inline CellSet from_below(int axis, const CellSet& own, const CellSet& below) {
    CellSet moved;
    for (int z = 0; z < side; ++z) {
        moved[z] =
            axis < 2 ? from_below(axis, own[z], below[z]) : (z > 0 ? own[z - 1] : below[side - 1]);
    }
    return moved;
}

inline CellSet from_above(int axis, const CellSet& own, const CellSet& above) {
    CellSet moved;
    for (int z = 0; z < side; ++z) {
        moved[z] =
            axis < 2 ? from_above(axis, own[z], above[z]) : (z + 1 < side ? own[z + 1] : above[0]);
    }
    return moved;
}

inline std::uint64_t rows_of(const CellSet& cells) {
    std::uint64_t rows = 0;
    for (int z = 0; z < side; ++z) {
        std::uint64_t any = cells[z] | cells[z] >> 4U;
        any |= any >> 2U;
        any |= any >> 1U;
        // The product gathers the first bit of each byte into the last byte.
        rows |= ((any & first_column) * 0x0102040810204080U >> 56U) << (side * z);
    }
    return rows;
}

template <class Visit>
[[gnu::always_inline]] inline void for_rows(std::uint64_t rows, const Visit& visit) {
    for (; rows != 0; rows &= rows - 1) {
        visit(std::countr_zero(rows));
    }
}

} // namespace scoria::water
