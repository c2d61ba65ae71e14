// What the kernels share. A lane is a particle, and each lane adds up its neighbours in the order
// of its own list, so the width of a vector cannot change a result: a lane whose list has run out
// meets member 0, which is far away and adds an exact zero.

#if defined(SCORIA_PARTICLES_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SCORIA_PARTICLES_LANES_INL_H
#undef SCORIA_PARTICLES_LANES_INL_H
#else
#define SCORIA_PARTICLES_LANES_INL_H
#endif

#include "particles/substep.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, widest_vector>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
inline constexpr FloatTag floats;
inline constexpr IntTag ints;
inline constexpr std::size_t lanes = hn::MaxLanes(floats);

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Floats positive_part(Floats value) {
    return hn::Max(value, hn::Zero(floats));
}

/// A vector in each lane.
struct Triple {
    Floats x, y, z;
};

/// A Record in each lane.
struct Quad {
    Triple xyz;
    Floats w;
};

HWY_INLINE Triple no_triple() {
    return {all(0), all(0), all(0)};
}
HWY_INLINE Triple operator+(const Triple& a, const Triple& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Triple operator-(const Triple& a, const Triple& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Triple operator*(const Triple& a, Floats s) {
    return {a.x * s, a.y * s, a.z * s};
}

HWY_INLINE Floats dot(const Triple& a, const Triple& b) {
    return hn::MulAdd(a.z, b.z, hn::MulAdd(a.y, b.y, a.x * b.x));
}

HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// a * s + b
HWY_INLINE Triple mul_add(const Triple& a, Floats s, const Triple& b) {
    return {hn::MulAdd(a.x, s, b.x), hn::MulAdd(a.y, s, b.y), hn::MulAdd(a.z, s, b.z)};
}

/// One less the square of `offset`, or zero beyond a kernel radius.
HWY_INLINE Floats closeness(const Triple& offset) {
    return positive_part(hn::NegMulAdd(
        offset.z, offset.z,
        hn::NegMulAdd(offset.y, offset.y, hn::NegMulAdd(offset.x, offset.x, all(1)))));
}

/// How far inside the kernel's core a neighbour at closeness `t` is.
HWY_INLINE Floats core_depth(Floats t) {
    return positive_part(t - all(1 - kernel::core_squared));
}

/// The size of the kernel's gradient, over distance and kernel::gradient_scale.
HWY_INLINE Floats slope(Floats t, Floats depth) {
    return hn::MulAdd(depth, all(kernel::core_strength / 2), t * t * t);
}

/// The second of two numbers from pack_halves(). The float itself is near enough to the first.
HWY_INLINE Floats second_half(Floats packed) {
    return hn::BitCast(floats, hn::ShiftLeft<16>(hn::BitCast(ints, packed)));
}

/// Transposes each four by four block: records become fields, and fields records.
HWY_INLINE Quad transposed(Floats a, Floats b, Floats c, Floats d) {
    const hn::Repartition<double, FloatTag> pairs;
    const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(floats, a, b));
    const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(floats, a, b));
    const auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(floats, c, d));
    const auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(floats, c, d));
    return {{hn::BitCast(floats, hn::InterleaveLower(pairs, ab_low, cd_low)),
             hn::BitCast(floats, hn::InterleaveUpper(pairs, ab_low, cd_low)),
             hn::BitCast(floats, hn::InterleaveLower(pairs, ab_high, cd_high))},
            hn::BitCast(floats, hn::InterleaveUpper(pairs, ab_high, cd_high))};
}

/// The records of `lane`, `lane` + 4, and so on, side by side.
template <class Tag, class AddressOf>
HWY_INLINE hn::Vec<Tag> load_every_fourth(Tag tag, std::size_t lane, const AddressOf& address_of) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::Load(tag, address_of(lane));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_every_fourth(half, lane + hn::MaxLanes(half), address_of),
                           load_every_fourth(half, lane, address_of));
    }
}

/// Whole records by plain loads, then a transpose: several times quicker than gathering four
/// fields.
template <class AddressOf>
HWY_INLINE Quad load_records(const AddressOf& address_of) {
    return transposed(
        load_every_fourth(floats, 0, address_of), load_every_fourth(floats, 1, address_of),
        load_every_fourth(floats, 2, address_of), load_every_fourth(floats, 3, address_of));
}

template <class Tag>
HWY_INLINE void store_every_fourth(Tag tag, hn::Vec<Tag> records, Record* first) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::Store(records, tag, &first->x);
    } else {
        const hn::Half<Tag> half;
        store_every_fourth(half, hn::LowerHalf(half, records), first);
        store_every_fourth(half, hn::UpperHalf(half, records), first + hn::MaxLanes(half));
    }
}

/// A tile's centre as a Point, in every block of a vector.
HWY_INLINE hn::Vec<IntTag> center_of(const Tile& tile) {
    const Vector3<std::int32_t> center = tile.center().as<std::int32_t>();
    return hn::Dup128VecFromValues(ints, center.x, center.y, center.z, 0);
}

/// Copies the records of a tile's members to `staged`, each vector of them through `convert`.
template <class Item, class Convert>
HWY_INLINE void stage(const Tile& tile, std::span<Item> items, Record* staged,
                      const Convert& convert) {
    constexpr std::size_t stride = 4;
    Record* next = staged + 1;
    const auto copy = [&](Run run) HWY_ATTR {
        const auto* from = reinterpret_cast<const float*>(&items[run.first]);
        float* to = &next->x;
        for (std::size_t done = 0; done < 4 * std::size_t{run.count}; done += 4 * stride) {
            for (std::size_t part = done; part < done + 4 * stride; part += lanes) {
                hn::StoreU(convert(hn::LoadU(floats, from + part)), floats, to + part);
            }
        }
        next += run.count;
    };
    copy({tile.first, tile.count});
    for (const Run run : tile.halo) {
        copy(run);
    }
}

/// Stages positions as floats about the tile's centre.
HWY_INLINE const Record* stage_points(const Tile& tile, std::span<const Point> points,
                                      const Stagings& stagings) {
    const auto center = center_of(tile);
    const auto is_w = hn::Eq(hn::Dup128VecFromValues(floats, 0, 0, 0, 1), all(1));
    stagings.positions[0] = {1e4F, 1e4F, 1e4F, 0};
    stage(tile, points, stagings.positions.data(), [&](Floats raw) HWY_ATTR {
        const Floats ticks = hn::ConvertTo(floats, hn::Sub(hn::BitCast(ints, raw), center));
        return hn::IfThenElse(is_w, raw, ticks * all(1 / ticks_per_radius));
    });
    return stagings.positions.data();
}

HWY_INLINE const Record* stage_values(const Tile& tile, std::span<const Record> values,
                                      const Stagings& stagings) {
    stagings.values[0] = {};
    stage(tile, values, stagings.values.data(), [](Floats raw) HWY_ATTR { return raw; });
    return stagings.values.data();
}

/// One neighbour of each lane.
struct Neighbours {
    const std::uint16_t* entries;

    HWY_INLINE Quad operator[](const Record* staged) const {
        // An entry is twice an index, since an address can be scaled by 8 but not by 16.
        return load_records([&](std::size_t lane) {
            return &staged->x + 2 * std::size_t{entries[lane * most_neighbours]};
        });
    }
};

struct Pair {
    Triple offset; // From the neighbour to the particle.
    Floats t;      // Their closeness.
    Floats w;      // Of the neighbour's Point.
    Neighbours neighbours;
};

/// A vector's worth of a tile's own particles. Lanes past the tile's end hold rubbish.
struct Group {
    const Substep& substep;
    const Tile& tile;
    std::size_t first; // In sorted order.
    std::size_t count;

    HWY_INLINE Quad own(const Record* staged) const {
        return load_records(
            [&](std::size_t lane) { return &staged[1 + first - tile.first + lane].x; });
    }

    /// Spare lanes repeat the last particle, since the next belongs to another task.
    template <class Item>
    HWY_INLINE Quad load(std::span<Item> items, std::size_t field = 0) const {
        const auto address = [&](std::size_t lane) {
            return reinterpret_cast<const float*>(&items[first + lane]) + 4 * field;
        };
        if (HWY_LIKELY(count == lanes)) {
            return load_records(address);
        }
        return load_records([&](std::size_t lane) { return address(std::min(lane, count - 1)); });
    }

    template <class Item>
    HWY_INLINE void store(std::span<Item> items, const Triple& xyz, Floats w) const {
        const Quad records = transposed(xyz.x, xyz.y, xyz.z, w);
        std::array<Record, lanes> spare; // NOLINT(*-member-init)
        Record* to = count == lanes ? reinterpret_cast<Record*>(&items[first]) : spare.data();
        store_every_fourth(floats, records.xyz.x, to);
        store_every_fourth(floats, records.xyz.y, to + 1);
        store_every_fourth(floats, records.xyz.z, to + 2);
        store_every_fourth(floats, records.w, to + 3);
        if (count != lanes) {
            std::memcpy(&items[first], spare.data(), count * sizeof(Record));
        }
    }

    HWY_INLINE Floats load_floats(std::span<const float> values) const {
        return count == lanes ? hn::LoadU(floats, &values[first])
                              : hn::LoadN(floats, &values[first], count);
    }

    HWY_INLINE void store_floats(std::span<float> values, Floats lane_values) const {
        if (count == lanes) {
            hn::StoreU(lane_values, floats, &values[first]);
        } else {
            hn::StoreN(lane_values, floats, &values[first], count);
        }
    }

    /// Stores a position about the tile's centre as a Point.
    HWY_INLINE void store_point(std::span<Point> points, const Triple& position, Floats w) const {
        const Vector3<std::int32_t> center = tile.center().as<std::int32_t>();
        const auto ticks = [](Floats offset, std::int32_t from) HWY_ATTR {
            return hn::BitCast(floats, hn::Add(hn::NearestInt(offset * all(ticks_per_radius)),
                                               hn::Set(ints, from)));
        };
        store(
            points,
            {ticks(position.x, center.x), ticks(position.y, center.y), ticks(position.z, center.z)},
            w);
    }

    /// Calls `visit(pair)` for each neighbour of the particles at `own`, themselves included.
    template <class Visit>
    HWY_INLINE void for_each_pair(const Triple& own, const Record* points,
                                  const Visit& visit) const {
        const hn::Rebind<std::uint8_t, FloatTag> bytes;
        const std::size_t longest =
            hn::ReduceMax(bytes, hn::LoadU(bytes, &substep.neighbour_counts[first]));
        const std::uint16_t* entries = &substep.neighbours[first * most_neighbours];
        // The lists are read side by side, which a processor does not see coming.
        for (std::size_t line = 0; line < lanes * most_neighbours; line += 32) {
            hwy::Prefetch(entries + lanes * most_neighbours + line);
        }
        for (const std::uint16_t* end = entries + longest; entries != end; ++entries) {
            const Quad other = Neighbours{entries}[points];
            const Triple offset = own - other.xyz;
            visit(Pair{offset, closeness(offset), other.w, {entries}});
        }
    }
};

template <class Visit>
HWY_INLINE void for_each_group(const Substep& substep, const Tile& tile, const Visit& visit) {
    for (std::size_t done = 0; done < tile.count; done += lanes) {
        visit(Group{substep, tile, tile.first + done, std::min(lanes, tile.count - done)});
    }
}

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
