#pragma once

// The store behind Cells. Lengths here are in cells, and volumes in shares of one.

#include "body/cells.h"

#include <bit>
#include <utility>

namespace scoria {

/// Sides are numbered as in Brick::beside. The opposite of one is `side ^ 1`.
inline constexpr unsigned side_count = 6;
inline constexpr std::size_t brick_corners = 125;
inline constexpr std::int32_t farthest_cell = 1 << 20;
inline constexpr std::uint32_t no_slot = ~0U;

constexpr int axis_of(unsigned side) {
    return static_cast<int>(side / 2);
}

constexpr CellPlace toward(unsigned side) {
    CellPlace step;
    step[axis_of(side)] = side % 2 == 0 ? -1 : 1;
    return step;
}

template <class T>
constexpr Vector3<T> all_axes(T value) {
    return {value, value, value};
}

constexpr CellPlace place_in_brick(std::uint32_t cell) {
    return Vector3<std::uint32_t>{cell & 3U, cell >> 2U & 3U, cell >> 4U & 3U}.as<int>();
}

constexpr std::uint32_t index_in_brick(CellPlace place) {
    return static_cast<std::uint32_t>((place.x & 3) | (place.y & 3) << 2 | (place.z & 3) << 4);
}

constexpr CellPlace brick_of(CellPlace place) {
    return {place.x >> 2, place.y >> 2, place.z >> 2};
}

/// One of the eight places from (0, 0, 0) to (1, 1, 1).
constexpr CellPlace octant(unsigned number) {
    return Vector3<unsigned>{number & 1U, number >> 1U & 1U, number >> 2U}.as<int>();
}

constexpr std::size_t corner_index(CellPlace corner) {
    const int index = corner.x + 5 * corner.y + 25 * corner.z;
    return static_cast<std::size_t>(index);
}

/// Where the brick `offset` away is in BrickDetail::around.
constexpr std::size_t around_index(CellPlace offset) {
    const int index = 13 + offset.x + 3 * offset.y + 9 * offset.z;
    return static_cast<std::size_t>(index);
}

constexpr std::uint64_t cell_bit(CellIndex cell) {
    return std::uint64_t{1} << (cell % brick_cells);
}

template <class Visit>
void for_each_bit(std::uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
}

/// From `first` to `last`, both included.
template <class Visit>
void for_each_place(CellPlace first, CellPlace last, const Visit& visit) {
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                visit(CellPlace{x, y, z});
            }
        }
    }
}

/// The cells of a brick that lie beside `cells` toward `side`: in that brick, and in the next.
struct Stepped {
    std::uint64_t within, beyond;
};

constexpr Stepped step_cells(std::uint64_t cells, unsigned side) {
    constexpr std::array<std::uint64_t, 3> first_layers{0x1111111111111111U, 0x000F000F000F000FU,
                                                        0xFFFFU};
    const unsigned stride = 1U << (side & 6U);
    const std::uint64_t first = first_layers[side / 2];
    const std::uint64_t last = first << (3 * stride);
    return side % 2 == 0 ? Stepped{(cells & ~first) >> stride, (cells & first) << (3 * stride)}
                         : Stepped{(cells & ~last) << stride, (cells & last) >> (3 * stride)};
}

struct CellBox {
    Vec3f low, high;

    Vec3f size() const { return high - low; }
    Vec3f center() const { return (low + high) * 0.5F; }
    float volume() const { return size().x * size().y * size().z; }
    friend bool operator==(const CellBox&, const CellBox&) = default;
};

/// The part of a cell that its matter may fill: what the source shape filled or, once it has been
/// cast into, what was free. All zero in a cell without matter.
struct Mould {
    /// A point in the cell, in 254ths, so that the middle is exact.
    using Point = Vector3<std::uint8_t>;
    static constexpr float steps = 254;

    float room = 0;
    Point low, high;
    Point center;           // Of the matter, when it was last added to.
    std::uint8_t walls = 0; // A bit for each side at which something else is in the way.
    std::uint8_t cast = 0;
    std::uint8_t padding = 0;

    static Point pack(Vec3f point) {
        return (min(max(point, {}), all_axes(1.0F)) * steps + all_axes(0.5F)).as<std::uint8_t>();
    }
    static Vec3f unpack(Point point) { return point.as<float>() / steps; }

    /// The box is never flat.
    static Mould of(const CellBox& box, Vec3f center, float room);
    static Mould for_casting(const CellBox& box = {{}, {1, 1, 1}}, unsigned walls = 0);

    CellBox box() const { return {unpack(low), unpack(high)}; }
    bool walled(unsigned side) const { return (walls >> side & 1U) != 0; }
    friend bool operator==(const Mould&, const Mould&) = default;
};

/// The point of the source's surface that belongs to a corner of the lattice.
struct Anchor {
    static constexpr float steps = 4096;

    Vector3<std::int16_t> offset;
    std::uint16_t fill = 0; // Of the eight cells about it, at first. Zero if there is no anchor.
};

/// A bit for each corner of a brick, by layers of z.
using CornerSet = std::array<std::uint32_t, 5>;

/// Sums of mass, and of mass times a place or a product of two.
struct Moments {
    double mass = 0;
    Vec3 first;
    Symmetric second;
};

/// What a Brick does not show.
struct BrickDetail {
    // State.
    std::array<Mould, brick_cells> moulds{};
    std::array<Anchor, brick_corners> anchors{};
    bool anchored = false;
    std::array<std::uint32_t, 8> hulls{no_slot, no_slot, no_slot, no_slot,
                                       no_slot, no_slot, no_slot, no_slot};
    bool hulls_by_octant = false;
    float drift = 0; // About how far the surface has moved since the hulls were looked at.

    // Always up to date.
    std::array<std::uint32_t, 27> around{};
    std::uint64_t occupied = 0;

    // Work for the next refresh, by cell or corner, and marks of a search.
    std::uint64_t weighed = 0, remoulded = 0, unsettled = 0, stale_lumps = 0, seen = 0;
    bool stale_skin = false;

    // As of the latest refresh.
    std::array<float, brick_cells> shown{};   // The fill, rounded.
    std::array<CellBox, brick_cells> lumps{}; // Around the matter as it is now.
    std::uint64_t cast = 0;
    Moments moments;
    CornerSet on_surface{};
    std::uint32_t surface = no_slot;
    std::uint64_t surface_key = 0;
};

class CellGrid {
public:
    explicit CellGrid(Memory& memory) : bricks(&memory), details(&memory), order_(&memory) {}

    Memory& memory() const { return *bricks.get_allocator().resource(); }
    std::uint32_t brick_count() const { return static_cast<std::uint32_t>(bricks.size()); }
    Vec3 to_lattice(Vec3 point) const { return (point - origin) / size; }
    Vec3 to_body(Vec3 lattice) const { return origin + lattice * size; }

    std::uint32_t brick_at(CellPlace place) const;
    std::uint32_t make_brick(CellPlace place); // Unless it is there.
    void drop_empty_bricks();
    void reserve(std::size_t count);
    void clear();

    /// Along Morton's curve.
    struct Ordered {
        std::uint64_t key;
        std::uint32_t brick;
    };
    std::span<const Ordered> in_order() const { return order_; }

    CellPlace place_of(CellIndex cell) const {
        return bricks[cell / brick_cells].place * brick_side + place_in_brick(cell);
    }
    CellIndex cell_at(CellPlace place) const {
        return cell_in(brick_at(brick_of(place)), index_in_brick(place));
    }
    CellIndex make_cell(CellPlace place) {
        return cell_in(make_brick(brick_of(place)), index_in_brick(place));
    }
    static CellIndex cell_in(std::uint32_t brick, std::uint32_t index) {
        return brick == no_brick ? no_cell : brick * CellIndex{brick_cells} + index;
    }

    /// No further than a brick away.
    CellIndex near(CellIndex cell, CellPlace offset) const {
        const CellPlace place = place_in_brick(cell) + offset;
        return cell_in(detail(cell).around[around_index(brick_of(place))], index_in_brick(place));
    }
    CellIndex beside(CellIndex cell, unsigned side) const {
        const unsigned shift = side & 6U;
        const CellIndex layer = 3U << shift;
        const bool up = side % 2 != 0;
        if ((cell & layer) != (up ? layer : 0)) {
            return up ? cell + (1U << shift) : cell - (1U << shift);
        }
        return cell_in(bricks[cell / brick_cells].beside[side], (cell ^ layer) % brick_cells);
    }

    BrickDetail& detail(CellIndex cell) { return details[cell / brick_cells]; }
    const BrickDetail& detail(CellIndex cell) const { return details[cell / brick_cells]; }
    const Mould& mould(CellIndex cell) const { return detail(cell).moulds[cell % brick_cells]; }
    const CellBox& lump(CellIndex cell) const { return detail(cell).lumps[cell % brick_cells]; }
    double enthalpy(CellIndex cell) const {
        return bricks[cell / brick_cells].enthalpy[cell % brick_cells];
    }

    // These four also take no_cell.
    bool has_matter(CellIndex cell) const {
        return cell != no_cell && (detail(cell).occupied & cell_bit(cell)) != 0;
    }
    Mass mass(CellIndex cell) const {
        return cell == no_cell ? 0 : bricks[cell / brick_cells].mass[cell % brick_cells];
    }
    double fill(CellIndex cell) const { return static_cast<double>(mass(cell)) / whole; }
    float shown(CellIndex cell) const {
        return cell == no_cell ? 0 : detail(cell).shown[cell % brick_cells];
    }

    Mass mass_of(double volume) const { return static_cast<Mass>(volume * whole); }

    /// What a cell can take before it holds `share` of its mould.
    Mass room_left(CellIndex cell, double share = 1) const {
        return std::max(mass_of(mould(cell).room * share), mass(cell)) - mass(cell);
    }

    /// The sides at which a cell has neither matter nor a wall beside it, as bits.
    unsigned open_sides(CellIndex cell) const;

    void remould(CellIndex cell, const Mould& mould);

    /// A cell without matter must be given a mould first.
    void add(CellIndex cell, Mass mass, double enthalpy);
    void remove(CellIndex cell, Mass mass);
    void move(CellIndex from, CellIndex to, Mass mass) {
        add(to, mass, enthalpy(from));
        remove(from, mass);
    }

    // State.
    double size = 1;
    Vec3 origin;
    double whole = 1; // The quanta in a full cell.
    Vector<Brick> bricks;
    Vector<BrickDetail> details;

    // Since the latest refresh.
    bool mass_moved = false, may_have_parted = false;

private:
    void link(std::uint32_t brick, std::uint32_t as);
    bool holds_together_without(CellIndex cell) const;

    Vector<Ordered> order_;
};

} // namespace scoria
