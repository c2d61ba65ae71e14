#pragma once

// A number for each cell of a brick. A row runs along x, and is worked on all at once.

#include "body/lanes.h"

#include <array>
#include <type_traits>
#include <utility>

namespace scoria::water {

inline constexpr int side = 8, row_count = side * side, cell_count = side * row_count;

/// Of a cell, or of a brick, in its own lattice.
using Place = Vector3<std::int64_t>;

/// Faces are numbered low x, high x, low y and so on.
inline constexpr int face_count = 6;

inline Place toward(int face) {
    Place step;
    step[face / 2] = face % 2 == 0 ? -1 : 1;
    return step;
}

inline Place brick_of(Place cell) {
    return {cell.x >> 3, cell.y >> 3, cell.z >> 3};
}

inline int index_of(Place cell) {
    return static_cast<int>((cell.x & 7) + side * (cell.y & 7) + row_count * (cell.z & 7));
}

inline Place cell_in(Place brick, int index) {
    return brick * side + Place{index & 7, (index >> 3) & 7, index >> 6};
}

struct PlaceOrder {
    bool operator()(Place a, Place b) const {
        return a.z != b.z ? a.z < b.z : (a.y != b.y ? a.y < b.y : a.x < b.x);
    }
};

/// An array that is counted with plain ints, as axes and faces are.
template <class T, int Size>
struct Few {
    std::array<T, static_cast<std::size_t>(Size)> items;

    constexpr T& operator[](int index) { return items[static_cast<std::size_t>(index)]; }
    constexpr const T& operator[](int index) const {
        return items[static_cast<std::size_t>(index)];
    }
    auto begin() { return items.begin(); }
    auto end() { return items.end(); }
    auto begin() const { return items.begin(); }
    auto end() const { return items.end(); }
};

template <class T>
struct alignas(32) FieldOf : Few<T, cell_count> {
    using Row = std::conditional_t<std::is_same_v<T, float>, Lanes, IntLanes>;

    Row row(int index) const { return load_lanes<Row>(&(*this)[side * index]); }
    void put(int index, Row values) { std::memcpy(&(*this)[side * index], &values, sizeof values); }
    void fill(T value) { this->items.fill(value); }
};

using Field = FieldOf<float>;
using IntField = FieldOf<std::int32_t>;
using Fields = Few<Field, 3>; // By axis. On faces, each cell has its low ones.

/// A bit for each cell, a word for each slice across z.
struct CellSet : Few<std::uint64_t, side> {
    bool has(int cell) const { return (((*this)[cell >> 6] >> (cell & 63)) & 1U) != 0; }
    void set(int cell, bool is_in) {
        const std::uint64_t bit = std::uint64_t{1} << (cell & 63);
        (*this)[cell >> 6] = is_in ? (*this)[cell >> 6] | bit : (*this)[cell >> 6] & ~bit;
    }
    void add_row(int row, IntLanes held) {
        (*this)[row >> 3] |= std::uint64_t{true_lanes(held)} << (side * (row & 7));
    }
    IntLanes row(int index) const {
        const auto bits =
            static_cast<std::int32_t>(((*this)[index >> 3] >> (side * (index & 7))) & 255U);
        return (IntLanes{1, 2, 4, 8, 16, 32, 64, 128} & bits) != 0;
    }
    bool any() const {
        return std::ranges::any_of(items, [](std::uint64_t word) { return word != 0; });
    }
    int count() const {
        int total = 0;
        for (const std::uint64_t word : items) {
            total += std::popcount(word);
        }
        return total;
    }

    /// Those within `depth` cells of a face of the brick.
    CellSet near_face(int face, int depth) const {
        const int first = face % 2 == 0 ? 0 : side - depth;
        const std::uint64_t across = face < 2 ? 0x0101010101010101U * (((1U << depth) - 1) << first)
                                              : ((std::uint64_t{1} << (side * depth)) - 1)
                                                    << (side * first);
        CellSet part{};
        for (int z = 0; z < side; ++z) {
            const bool is_within = z >= first && z < first + depth;
            part[z] = face < 4 ? (*this)[z] & across : (is_within ? (*this)[z] : 0);
        }
        return part;
    }
    CellSet& operator|=(const CellSet& other) {
        for (int z = 0; z < side; ++z) {
            (*this)[z] |= other[z];
        }
        return *this;
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        for (int z = 0; z < side; ++z) {
            for (std::uint64_t rest = (*this)[z]; rest != 0; rest &= rest - 1) {
                visit(row_count * z + std::countr_zero(rest));
            }
        }
    }
};

/// One field of a brick and of its six neighbours.
template <class AnyField>
struct Around {
    const AnyField* own;
    Few<const AnyField*, face_count> near;

    [[gnu::always_inline]] auto here(int row) const { return own->row(row); }

    [[gnu::always_inline]] auto low(int axis, int row) const {
        if (axis == 0) {
            return __builtin_shufflevector(near[0]->row(row), own->row(row), 7, 8, 9, 10, 11, 12,
                                           13, 14);
        }
        if (axis == 1) {
            return (row & 7) > 0 ? own->row(row - 1) : near[2]->row(row + 7);
        }
        return row >= side ? own->row(row - side) : near[4]->row(row + row_count - side);
    }

    [[gnu::always_inline]] auto high(int axis, int row) const {
        if (axis == 0) {
            return __builtin_shufflevector(own->row(row), near[1]->row(row), 1, 2, 3, 4, 5, 6, 7,
                                           8);
        }
        if (axis == 1) {
            return (row & 7) < 7 ? own->row(row + 1) : near[3]->row(row - 7);
        }
        return row < row_count - side ? own->row(row + side) : near[5]->row(row + side - row_count);
    }
};

/// @param item  It has `near`, none of which is null.
template <class Item, class Get>
auto around(const Item& item, const Get& get) {
    Around<std::remove_cvref_t<decltype(get(item))>> fields{&get(item), {}};
    for (int face = 0; face < face_count; ++face) {
        fields.near[face] = &get(*item.near[face]);
    }
    return fields;
}

/// Unrolled, so that each axis gets its own code.
template <class Visit>
[[gnu::always_inline]] inline void each_axis(const Visit& visit) {
    visit(std::integral_constant<int, 0>{});
    visit(std::integral_constant<int, 1>{});
    visit(std::integral_constant<int, 2>{});
}

inline Lanes all(float value) {
    return in_all_lanes(value);
}

inline Lanes magnitude(Lanes values) {
    return std::bit_cast<Lanes>(std::bit_cast<IntLanes>(values) & 0x7FFFFFFF);
}

inline Lanes clamped(Lanes values, float least, float most) {
    return lesser(greater(values, all(least)), all(most));
}

inline Lanes where(IntLanes held, Lanes values) {
    return std::bit_cast<Lanes>(held & std::bit_cast<IntLanes>(values));
}

inline Lanes to_floats(IntLanes values) {
    return __builtin_convertvector(values, Lanes);
}

inline IntLanes truncated(Lanes values) {
    return __builtin_convertvector(values, IntLanes);
}

inline double sum_of(Lanes values) {
    double sum = 0;
    for (int lane = 0; lane < side; ++lane) {
        sum += values[lane];
    }
    return sum;
}

inline float greatest_of(Lanes values) {
    return -least_lane(-values);
}

} // namespace scoria::water
