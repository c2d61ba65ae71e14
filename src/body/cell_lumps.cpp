#include "body/cell_lumps.h"

#include "geometry/form.h"

namespace scoria {
namespace {

constexpr CellBox whole_cell{{}, {1, 1, 1}};

/// Shrinks a box to `share` of its volume, from the sides on which there is less matter.
/// @param density  How much of the box was filled. A thin slanting wall keeps to its middle.
CellBox shrunk(const CellGrid& grid, CellIndex cell, CellBox box, float share, float density) {
    const Mould& mould = grid.mould(cell);
    const float inverse_fill = 1 / grid.shown(cell);
    std::array<float, side_count> open{};
    for (unsigned side = 0; side < side_count; ++side) {
        const float lack = std::max(1 - grid.shown(grid.beside(cell, side)) * inverse_fill, 0.0F);
        open[side] = 0.01F + (mould.walled(side) ? 0 : lack * lack);
    }
    const Vec3f rates{std::max(open[0], open[1]), std::max(open[2], open[3]),
                      std::max(open[4], open[5])};

    // Each axis is divided by one plus its rate times an amount, which Newton's method finds.
    const float wanted = 1 / share;
    float amount = (wanted - 1) / (rates.x + rates.y + rates.z);
    Vec3f by = all_axes(1.0F) + rates * amount;
    for (int round = 0; round < 16 && by.x * by.y * by.z > 1.004F * wanted; ++round) {
        amount -=
            (by.x * by.y * by.z - wanted) / dot(rates, {by.y * by.z, by.z * by.x, by.x * by.y});
        by = all_axes(1.0F) + rates * amount;
    }
    const Vec3f center = mould.cast != 0 ? box.center() : Mould::unpack(mould.center);
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t side = 2 * static_cast<std::size_t>(axis);
        const float backing = (open[side] - open[side + 1]) / rates[axis] * density * density;
        const float back = backing < 0 ? box.low[axis] : box.high[axis];
        const float pivot = center[axis] + (back - center[axis]) * std::abs(backing);
        box.low[axis] = pivot + (box.low[axis] - pivot) / by[axis];
        box.high[axis] = pivot + (box.high[axis] - pivot) / by[axis];
    }
    return box;
}

CellBox find_lump(const CellGrid& grid, CellIndex cell) {
    const Mould& mould = grid.mould(cell);
    const float fill = grid.shown(cell);
    if (fill == 0 || fill == 1) {
        return fill == 0 ? CellBox{} : whole_cell;
    }
    const CellBox box = mould.box();
    if (fill >= mould.room) {
        return box;
    }
    if (mould.cast == 0) {
        return shrunk(grid, cell, box, fill / mould.room,
                      std::min(mould.room / box.volume(), 1.0F));
    }
    const Vec3f center = Mould::unpack(mould.center);
    const Vec3f half = max(min(center - box.low, box.high - center), all_axes(0.01F));
    const CellBox around{center - half, center + half};
    if (fill <= around.volume()) {
        return shrunk(grid, cell, around, fill / around.volume(), 1);
    }
    const float growth = (fill - around.volume()) / (mould.room - around.volume());
    return {around.low + (box.low - around.low) * growth,
            around.high + (box.high - around.high) * growth};
}

float opening(const CellGrid& grid, CellIndex from, CellIndex to, int axis) {
    const std::array fills{grid.shown(from), grid.shown(to)};
    if (fills[0] == 0 || fills[1] == 0 || fills[0] + fills[1] == 2) {
        return std::min(fills[0], fills[1]);
    }
    const Vec3f a = grid.lump(from).size();
    const Vec3f b = grid.lump(to).size();
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    return std::min({a[u] * a[v], b[u] * b[v], std::max(fills[0] / a[axis], fills[1] / b[axis])});
}

void update_openings(CellGrid& grid, std::uint32_t brick, std::uint64_t cells) {
    for (unsigned axis = 0; axis < 3; ++axis) {
        const auto update = [&](std::uint32_t in, std::uint64_t which) {
            for_each_bit(which, [&](std::uint32_t index) {
                const CellIndex cell = CellGrid::cell_in(in, index);
                grid.bricks[in].openings[axis][index] =
                    opening(grid, cell, grid.beside(cell, 2 * axis + 1), static_cast<int>(axis));
            });
        };
        const Stepped before = step_cells(cells, 2 * axis);
        update(brick, cells | before.within);
        if (const std::uint32_t other = grid.bricks[brick].beside[2 * axis]; other != no_brick) {
            update(other, before.beyond);
        }
    }
}

Moments moments_of(const Brick& brick, const BrickDetail& detail) {
    Moments sums;
    const Vec3 first = (brick.place * brick_side).as<double>();
    for_each_bit(detail.occupied, [&](std::uint32_t cell) {
        const Mould& mould = detail.moulds[cell];
        const CellBox& lump = detail.lumps[cell];
        const Vec3f center = mould.cast != 0 || mould.room == 1
                                 ? lump.center()
                                 : carried_along(Mould::unpack(mould.center), mould.box(), lump);
        const Vec3 at = first + place_in_brick(cell).as<double>() + center.as<double>();
        const Vec3 size = lump.size().as<double>();
        const double mass = brick.kilograms[cell];
        sums.mass += mass;
        sums.first += at * mass;
        sums.second.diagonal += (times(at, at) + times(size, size) * (1.0 / 12)) * mass;
        sums.second.across += Vec3{at.y * at.z, at.z * at.x, at.x * at.y} * mass;
    });
    return sums;
}

} // namespace

void update_lumps(CellGrid& grid) {
    for (std::uint32_t brick = 0; brick < grid.brick_count(); ++brick) {
        BrickDetail& detail = grid.details[brick];
        for_each_bit(detail.stale_lumps, [&](std::uint32_t index) {
            detail.lumps[index] = find_lump(grid, CellGrid::cell_in(brick, index));
        });
    }
    for (std::uint32_t brick = 0; brick < grid.brick_count(); ++brick) {
        BrickDetail& detail = grid.details[brick];
        if (detail.stale_lumps != 0) {
            update_openings(grid, brick, detail.stale_lumps);
        }
        if ((std::exchange(detail.stale_lumps, 0) | std::exchange(detail.weighed, 0)) != 0) {
            detail.moments = moments_of(grid.bricks[brick], detail);
        }
    }
}

double volume_of(const CellGrid& grid) {
    double mass = 0;
    for (const BrickDetail& detail : grid.details) {
        mass += detail.moments.mass;
    }
    return mass * quanta_per_kilogram / grid.whole * grid.size * grid.size * grid.size;
}

Inertia inertia_of(const CellGrid& grid) {
    Moments all;
    for (const BrickDetail& detail : grid.details) {
        all.mass += detail.moments.mass;
        all.first += detail.moments.first;
        all.second.diagonal += detail.moments.second.diagonal;
        all.second.across += detail.moments.second.across;
    }
    if (all.mass == 0) {
        return {grid.origin, {}};
    }
    const Vec3 mean = all.first / all.mass;
    const double area = grid.size * grid.size;
    const Vec3 spread = (all.second.diagonal / all.mass - times(mean, mean)) * area;
    const Vec3 products{mean.y * mean.z, mean.z * mean.x, mean.x * mean.y};
    return {grid.to_body(mean),
            {{spread.y + spread.z, spread.z + spread.x, spread.x + spread.y},
             (products - all.second.across / all.mass) * area}};
}

} // namespace scoria
