#include "coupling/drops.h"

#include "core/host_memory.h"

#include <numeric>
#include <utility>

namespace scoria {
namespace {

// In spacings. At this reach a lattice and an even spread of particles conduct within 1% of each
// other, and no link skips a layer, so conduction is right up to a wall.
constexpr double reach = 1.6;

constexpr float closeness(float squared) {
    const float rest = 1 - squared / static_cast<float>(reach * reach);
    return rest * rest;
}

// The weight of the layer of a lattice to one side of a drop.
constexpr float layer_weight = closeness(1) + 4 * closeness(2);

// A drop lists only the neighbours that come after it. Just crushed liquid meets these limits.
constexpr std::size_t most_listed = 31;
constexpr std::size_t most_candidates = 256;

// Packing is uneven, so a side counts as covered well short of a whole layer.
double openness_of(double cover) {
    return std::clamp((0.75 - cover / layer_weight) / 0.6, 0.0, 1.0);
}

} // namespace

Ticks Drops::cell_of(Vec3 position) const {
    const Vec3 cell = position * (1 / (reach * spacing_));
    return Vec3{std::floor(cell.x), std::floor(cell.y), std::floor(cell.z)}.as<std::int64_t>();
}

std::uint32_t Drops::find_block(Ticks place) const {
    return table_ ? table_->slot(place, [&](std::uint32_t block) { return blocks_[block].place; })
                  : PlaceTable::none;
}

void Drops::gather(ParticleBackend& backend, std::span<const EnthalpyRange> calm,
                   std::span<const Bounds> hot_spots, Arena& arena) {
    const std::size_t count = backend.count();
    all_ = {};
    all_.world_position = arena.take<Vec3>(count);
    all_.velocity = arena.take<Vec3f>(count);
    all_.id = arena.take<std::uint64_t>(count);
    all_.material = arena.take<std::uint8_t>(count);
    all_.enthalpy = arena.take<float>(count);
    all_.quanta = arena.take<Mass>(count);
    all_.layer = arena.take<std::uint8_t>(count);
    backend.read(all_);
    const std::span<std::uint32_t> cells = arena.take<std::uint32_t>(count);
    choose(calm, hot_spots, cells, arena);
    sort(cells, arena);
    find_pairs(arena);
}

// Gives each particle its block and cell, and marks the blocks that are wanted.
void Drops::choose(std::span<const EnthalpyRange> calm, std::span<const Bounds> hot_spots,
                   std::span<std::uint32_t> cells, Arena& arena) {
    const PlaceTable& table =
        table_.emplace(arena.take<std::uint32_t>(PlaceTable::slots_for(cells.size())));
    blocks_.clear();
    bounds_ = {};
    std::uint32_t block = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        bounds_.include(all_.world_position[index]);
        const Ticks cell = cell_of(all_.world_position[index]);
        if (blocks_.empty() || blocks_[block].place != block_of(cell)) {
            std::uint32_t& slot = table.slot(
                block_of(cell), [&](std::uint32_t other) { return blocks_[other].place; });
            if (slot == PlaceTable::none) {
                blocks_.push_back({.place = block_of(cell)});
                slot = static_cast<std::uint32_t>(blocks_.size() - 1);
            }
            block = slot;
        }
        cells[index] = block * std::uint32_t{block_cells} + within_block(cell);
        blocks_[block].warm |= !calm[all_.material[index]].holds(all_.enthalpy[index]);
    }
    for (const Bounds& spot : hot_spots) {
        for_each_block(spot.grown(reach * spacing_), [&](const Block& near) {
            blocks_[static_cast<std::size_t>(&near - blocks_.data())].warm = true;
        });
    }
    for (Block& own : blocks_) {
        own.wanted = own.warm;
        for (int side = 0; side < 27 && !own.wanted; ++side) {
            const std::uint32_t other =
                find_block(own.place + Ticks{side % 3 - 1, side / 3 % 3 - 1, side / 9 - 1});
            own.wanted = other != PlaceTable::none && blocks_[other].warm;
        }
    }
}

void Drops::sort(std::span<const std::uint32_t> cells, Arena& arena) {
    const auto block_at = [&](std::size_t index) -> Block& {
        return blocks_[cells[index] / block_cells];
    };
    std::array<std::uint32_t, 257> by_material{};
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (block_at(index).wanted) {
            ++by_material[all_.material[index] + 1U];
            ++block_at(index).starts[cells[index] % block_cells + 1];
        }
    }
    std::partial_sum(by_material.begin(), by_material.end(), by_material.begin());
    kept_ = arena.take<std::uint32_t>(by_material.back());
    sorted_ = arena.take<DropIndex>(kept_.size());

    // Each cell's start is kept one place on, where filling the cell turns it into the next one's.
    std::uint32_t next = 0;
    for (Block& block : blocks_) {
        block.starts.front() = next;
        for (std::size_t cell = 1; cell <= block_cells; ++cell) {
            next += std::exchange(block.starts[cell], next);
        }
    }
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
        if (block_at(index).wanted) {
            const DropIndex drop = by_material[all_.material[index]]++;
            kept_[drop] = index;
            sorted_[block_at(index).starts[cells[index] % block_cells + 1]++] = drop;
        }
    }
}

// Lists, for each drop of the block, its neighbours later in its own cell and in the 13 after it.
void Drops::search(const Block& block, std::span<std::uint32_t> found,
                   std::span<std::uint8_t> counts) const {
    std::array<const Block*, 27> around{};
    for (std::size_t side = 0; side < around.size(); ++side) {
        const Ticks offset =
            Vector3<std::size_t>{side % 3, side / 3 % 3, side / 9}.as<std::int64_t>();
        const std::uint32_t other = find_block(block.place + offset - Ticks{1, 1, 1});
        around[side] = other == PlaceTable::none ? nullptr : &blocks_[other];
    }
    const Vec3 origin = block.place.as<double>() * (block_side * reach * spacing_);
    std::array<DropIndex, most_candidates> candidates;    // NOLINT(*-member-init)
    std::array<std::array<float, most_candidates>, 3> at; // NOLINT(*-member-init)
    for (std::size_t cell = 0; cell < block_cells; ++cell) {
        const std::size_t own = block.starts[cell + 1] - block.starts[cell];
        std::size_t count = 0;
        for (std::int64_t side = 13; side < 27 && own > 0; ++side) {
            const Ticks near =
                Vector3<std::size_t>{cell % 4, cell / 4 % 4, cell / 16}.as<std::int64_t>() +
                Ticks{side % 3 - 1, side / 3 % 3 - 1, side / 9 - 1};
            const Ticks step = block_of(near);
            const Block* other =
                around[static_cast<std::size_t>(13 + step.x + 3 * step.y + 9 * step.z)];
            if (other == nullptr) {
                continue;
            }
            for (std::uint32_t slot = other->starts[within_block(near)];
                 slot < other->starts[within_block(near) + 1] && count < most_candidates; ++slot) {
                const Vec3f point =
                    ((position(sorted_[slot]) - origin) * (1 / spacing_)).as<float>();
                at[0][count] = point.x;
                at[1][count] = point.y;
                at[2][count] = point.z;
                candidates[count++] = sorted_[slot];
            }
        }
        for (std::size_t index = 0; index < std::min(own, count); ++index) {
            std::uint32_t* list = &found[(most_listed + 1) * candidates[index]];
            std::size_t listed = 0;
            for (std::size_t other = index + 1; other < count; ++other) {
                const Vec3f offset{at[0][other] - at[0][index], at[1][other] - at[1][index],
                                   at[2][other] - at[2][index]};
                list[std::min(listed, most_listed)] = candidates[other];
                listed += dot(offset, offset) < static_cast<float>(reach * reach) ? 1 : 0;
            }
            counts[candidates[index]] = static_cast<std::uint8_t>(std::min(listed, most_listed));
        }
    }
}

void Drops::find_pairs(Arena& arena) {
    const std::span<std::uint32_t> found = arena.take<std::uint32_t>((most_listed + 1) * size());
    const std::span<std::uint8_t> counts = arena.take<std::uint8_t>(size(), 0);
    jobs_.parallel_for(blocks_.size(), [&](std::size_t block, std::uint32_t) {
        if (blocks_[block].wanted) {
            search(blocks_[block], found, counts);
        }
    });
    covers_ = arena.take<Cover>(size(), {});
    pairs_.clear();
    make_room(pairs_, std::accumulate(counts.begin(), counts.end(), std::size_t{0}));
    for (DropIndex drop = 0; drop < size(); ++drop) {
        for (const DropIndex other : found.subspan((most_listed + 1) * drop, counts[drop])) {
            const Vec3f offset = ((position(other) - position(drop)) * (1 / spacing_)).as<float>();
            const float weight = closeness(dot(offset, offset));
            pairs_.push_back({drop, other, weight / layer_weight});
            const Vec3f toward = offset * weight;
            const Vec3f squares{toward.x * offset.x, toward.y * offset.y, toward.z * offset.z};
            const Vec3f products{toward.y * offset.z, toward.z * offset.x, toward.x * offset.y};
            Cover& own = covers_[drop];
            Cover& its = covers_[other];
            own = {own.toward + toward, own.squares + squares, own.products + products};
            its = {its.toward - toward, its.squares + squares, its.products + products};
        }
    }
}

// Neighbours on both sides add to the second moment, and those on opposite sides cancel in the
// first, so half their sum is what lies on one.
double Drops::openness(DropIndex drop, Vec3 direction) const {
    const Cover& cover = covers_[drop];
    const auto [x, y, z] = direction;
    const double both = dot(cover.squares.as<double>(), {x * x, y * y, z * z}) +
                        2 * dot(cover.products.as<double>(), {y * z, z * x, x * y});
    return openness_of((both + dot(cover.toward.as<double>(), direction)) / 2);
}

double Drops::bare_area(DropIndex drop) const {
    const Cover& cover = covers_[drop];
    const Vec3 inward = normalized(cover.toward.as<double>());
    const auto [x, y, z] = inward;
    const double along = dot(cover.squares.as<double>(), {x * x, y * y, z * z}) +
                         2 * dot(cover.products.as<double>(), {y * z, z * x, x * y});
    const double across = cover.squares.x + cover.squares.y + cover.squares.z - along;
    return openness(drop, inward) + openness(drop, -inward) + 4 * openness_of(across / 4);
}

} // namespace scoria
