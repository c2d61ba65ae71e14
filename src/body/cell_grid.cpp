#include "body/cell_grid.h"

namespace scoria {
namespace {

std::uint64_t spread_bits(std::int32_t coordinate) {
    std::uint64_t bits = static_cast<std::uint32_t>(coordinate + farthest_cell) & 0x1FFFFFU;
    bits = (bits | bits << 32U) & 0x001F00000000FFFFU;
    bits = (bits | bits << 16U) & 0x001F0000FF0000FFU;
    bits = (bits | bits << 8U) & 0x100F00F00F00F00FU;
    bits = (bits | bits << 4U) & 0x10C30C30C30C30C3U;
    return (bits | bits << 2U) & 0x1249249249249249U;
}

std::uint64_t morton_key(CellPlace place) {
    return spread_bits(place.x) | spread_bits(place.y) << 1U | spread_bits(place.z) << 2U;
}

template <class Order>
auto position_in(Order& order, CellPlace place) {
    return std::ranges::lower_bound(order, morton_key(place), {}, &CellGrid::Ordered::key);
}

} // namespace

Mould Mould::of(const CellBox& box, Vec3f center, float room) {
    Mould mould;
    mould.room = room;
    mould.low = min(pack(box.low), all_axes(std::uint8_t{253}));
    mould.high = max(pack(box.high), (mould.low.as<int>() + all_axes(1)).as<std::uint8_t>());
    mould.center = min(max(pack(center), mould.low), mould.high);
    return mould;
}

Mould Mould::for_casting(const CellBox& box, unsigned walls) {
    Mould mould = of(box, box.center(), 0);
    mould.room = mould.box().volume();
    mould.walls = static_cast<std::uint8_t>(walls);
    mould.cast = 1;
    return mould;
}

std::uint32_t CellGrid::brick_at(CellPlace place) const {
    const auto found = position_in(order_, place);
    return found != order_.end() && bricks[found->brick].place == place ? found->brick : no_brick;
}

std::uint32_t CellGrid::make_brick(CellPlace place) {
    if (const std::uint32_t found = brick_at(place); found != no_brick) {
        return found;
    }
    const std::uint32_t brick = brick_count();
    if (brick == std::min({bricks.capacity(), details.capacity(), order_.capacity()})) {
        reserve(2 * std::size_t{brick} + 1);
    }
    bricks.emplace_back().place = place;
    details.emplace_back();
    order_.insert(position_in(order_, place), {morton_key(place), brick});
    for_each_place(all_axes(-1), all_axes(1), [&](CellPlace offset) {
        details[brick].around[around_index(offset)] = brick_at(place + offset);
    });
    link(brick, brick);
    return brick;
}

/// Makes the bricks around one know it as `as`.
void CellGrid::link(std::uint32_t brick, std::uint32_t as) {
    const std::array around = details[brick].around;
    for (std::size_t index = 0; index < around.size(); ++index) {
        if (around[index] != no_brick) {
            details[around[index]].around[around.size() - 1 - index] = as;
        }
    }
    for (unsigned side = 0; side < side_count; ++side) {
        const std::uint32_t other = around[around_index(toward(side))];
        bricks[brick].beside[side] = other;
        if (other != no_brick) {
            bricks[other].beside[side ^ 1U] = as;
        }
    }
}

void CellGrid::drop_empty_bricks() {
    for (std::uint32_t brick = brick_count(); brick-- > 0;) {
        if (details[brick].occupied != 0) {
            continue;
        }
        link(brick, no_brick);
        order_.erase(position_in(order_, bricks[brick].place));
        if (const std::uint32_t last = brick_count() - 1; brick != last) {
            link(last, brick);
            position_in(order_, bricks[last].place)->brick = brick;
            bricks[brick] = bricks[last];
            details[brick] = details[last];
        }
        bricks.pop_back();
        details.pop_back();
    }
}

void CellGrid::reserve(std::size_t count) {
    bricks.reserve(count);
    details.reserve(count);
    order_.reserve(count);
}

void CellGrid::clear() {
    bricks.clear();
    details.clear();
    order_.clear();
    mass_moved = may_have_parted = false;
}

unsigned CellGrid::open_sides(CellIndex cell) const {
    unsigned open = 0;
    for (unsigned side = 0; side < side_count; ++side) {
        open |= (has_matter(beside(cell, side)) ? 0U : 1U) << side;
    }
    return open & ~unsigned{mould(cell).walls};
}

void CellGrid::remould(CellIndex cell, const Mould& mould) {
    BrickDetail& own = detail(cell);
    if (Mould& kept = own.moulds[cell % brick_cells]; kept != mould) {
        kept = mould;
        own.remoulded |= cell_bit(cell);
        own.unsettled |= cell_bit(cell);
        mass_moved = true;
    }
}

void CellGrid::add(CellIndex cell, Mass mass, double enthalpy) {
    if (mass == 0) {
        return;
    }
    Brick& brick = bricks[cell / brick_cells];
    Mass& held = brick.mass[cell % brick_cells];
    double& mean = brick.enthalpy[cell % brick_cells];
    if (held == 0) {
        for (unsigned side = 0; side < side_count; ++side) {
            if (const CellIndex other = beside(cell, side); has_matter(other)) {
                detail(other).unsettled |= cell_bit(other);
            }
        }
    }
    held += mass;
    mean += (enthalpy - mean) * (static_cast<double>(mass) / static_cast<double>(held));
    BrickDetail& own = detail(cell);
    own.occupied |= cell_bit(cell);
    own.weighed |= cell_bit(cell);
    own.unsettled |= cell_bit(cell);
    mass_moved = true;
}

void CellGrid::remove(CellIndex cell, Mass mass) {
    if (mass == 0) {
        return;
    }
    Brick& brick = bricks[cell / brick_cells];
    BrickDetail& own = detail(cell);
    own.weighed |= cell_bit(cell);
    own.unsettled |= cell_bit(cell);
    mass_moved = true;
    brick.mass[cell % brick_cells] -= mass;
    if (brick.mass[cell % brick_cells] == 0) {
        brick.enthalpy[cell % brick_cells] = 0;
        own.moulds[cell % brick_cells] = {};
        own.occupied &= ~cell_bit(cell);
        may_have_parted = may_have_parted || !holds_together_without(cell);
    }
}

/// Whether the cells beside one are joined to each other within the 26 around it.
bool CellGrid::holds_together_without(CellIndex cell) const {
    std::uint64_t matter = 0;
    for_each_place(all_axes(-1), all_axes(1), [&](CellPlace offset) {
        matter |=
            has_matter(near(cell, offset)) ? cell_bit(index_in_brick(offset + all_axes(1))) : 0;
    });
    const auto grown = [matter](std::uint64_t cells) {
        std::uint64_t more = cells;
        for (unsigned side = 0; side < side_count; ++side) {
            more |= step_cells(cells, side).within;
        }
        return more & matter;
    };
    const std::uint64_t touching = grown(cell_bit(index_in_brick(all_axes(1))));
    std::uint64_t joined = touching & (~touching + 1);
    while (grown(joined) != joined) {
        joined = grown(joined);
    }
    return (touching & ~joined) == 0;
}

} // namespace scoria
