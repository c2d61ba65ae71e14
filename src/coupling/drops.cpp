#include "coupling/drops.h"

#include "body/lanes.h"
#include "core/host_memory.h"

#include <numeric>
#include <utility>

namespace scoria {
namespace {

using heat_law::layer_weight, heat_law::link_reach_squared, heat_law::openness_of;

constexpr double reach = heat_law::link_reach;

template <class T>
constexpr T closeness(T squared) {
    return SCORIA_LINK_WEIGHT(squared);
}

// A drop lists only the neighbours that come after it. Just crushed liquid meets these limits.
constexpr std::size_t most_listed = 32;
constexpr std::size_t most_candidates = 384;

float sum_of(Lanes lanes) {
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

Vec3f sum_of(const Vec3Lanes& lanes) {
    return {sum_of(lanes.x), sum_of(lanes.y), sum_of(lanes.z)};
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
                   std::span<const Bounds> hot_spots, std::optional<std::uint32_t> selected,
                   Arena& arena) {
    const std::size_t count = selected.value_or(backend.count());
    all_ = {};
    all_.selected = selected.has_value();
    all_.cover = arena.take<Cover>(selected.value_or(0));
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
        blocks_[block].warm |=
            all_.selected || !calm[all_.material[index]].holds(all_.enthalpy[index]);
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
    places_ = arena.take<Vec3f>(kept_.size());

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
            Block& block = block_at(index);
            const std::uint32_t slot = block.starts[cells[index] % block_cells + 1]++;
            sorted_[slot] = drop;
            places_[slot] = (all_.world_position[index] * (1 / spacing_) -
                             block.place.as<double>() * (block_side * reach))
                                .as<float>();
        }
    }
}

/// The drops in the 27 cells about one. The last lanes are filled out with what is far away.
struct Drops::Candidates { // NOLINT(*-member-init)
    std::array<std::array<float, most_candidates + lane_count>, 3> at;
    std::array<std::int32_t, most_candidates + lane_count> slots;
    std::size_t count = 0;

    Vec3Lanes points(std::size_t first) const {
        return {load_lanes<Lanes>(&at[0][first]), load_lanes<Lanes>(&at[1][first]),
                load_lanes<Lanes>(&at[2][first])};
    }
    void set(std::size_t index, Vec3f point, std::int32_t slot) {
        at[0][index] = point.x;
        at[1][index] = point.y;
        at[2][index] = point.z;
        slots[index] = slot;
    }
};

void Drops::list_candidates(std::span<const Block* const> around, std::size_t cell,
                            Candidates& candidates) const {
    const Ticks home = Vector3<std::size_t>{cell % 4, cell / 4 % 4, cell / 16}.as<std::int64_t>();
    std::size_t count = 0;
    const auto add_row = [&](Ticks first, std::uint32_t cells) {
        const Ticks step = block_of(first);
        const Block* other =
            around[static_cast<std::size_t>(13 + step.x + 3 * step.y + 9 * step.z)];
        if (other == nullptr) {
            return;
        }
        const Vec3f shift = step.as<float>() * static_cast<float>(block_side * reach);
        const std::uint32_t end = other->starts[within_block(first) + cells];
        for (std::uint32_t slot = other->starts[within_block(first)];
             slot < end && count < most_candidates; ++slot) {
            candidates.set(count++, places_[slot] + shift, static_cast<std::int32_t>(slot));
        }
    };
    const std::uint32_t before_edge = home.x == 0 ? 1 : (home.x == block_side - 1 ? 2 : 3);
    for (std::int64_t row = 0; row < 9; ++row) {
        const Ticks first = home + Ticks{-1, row % 3 - 1, row / 3 - 1};
        add_row(first, before_edge);
        if (before_edge < 3) {
            add_row(first + Ticks{before_edge, 0, 0}, 3 - before_edge);
        }
    }
    candidates.count = count;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        candidates.set(count + lane, {1e3F, 0, 0}, 0);
    }
}

// Sums each drop's cover, and lists its neighbours that are sorted after it.
void Drops::search(const Block& block, std::span<Neighbour> found, std::span<std::uint8_t> counts) {
    std::array<const Block*, 27> around{};
    for (std::size_t side = 0; side < around.size(); ++side) {
        const Ticks offset =
            Vector3<std::size_t>{side % 3, side / 3 % 3, side / 9}.as<std::int64_t>();
        const std::uint32_t other = find_block(block.place + offset - Ticks{1, 1, 1});
        around[side] = other == PlaceTable::none ? nullptr : &blocks_[other];
    }
    Candidates candidates;
    for (std::size_t cell = 0; cell < block_cells; ++cell) {
        if (block.starts[cell] < block.starts[cell + 1]) {
            list_candidates(around, cell, candidates);
        }
        for (std::uint32_t slot = block.starts[cell]; slot < block.starts[cell + 1]; ++slot) {
            const DropIndex drop = sorted_[slot];
            const Vec3Lanes own = in_all_lanes(places_[slot]);
            Vec3Lanes toward{};
            Vec3Lanes squares{};
            Vec3Lanes products{};
            std::size_t listed = 0;
            for (std::size_t first = 0; first < candidates.count; first += lane_count) {
                const Vec3Lanes offset = candidates.points(first) - own;
                const Lanes squared = dot(offset, offset);
                const Vec3Lanes pull =
                    offset * closeness(lesser(squared, in_all_lanes(link_reach_squared)));
                toward += pull;
                squares += Vec3Lanes{pull.x * offset.x, pull.y * offset.y, pull.z * offset.z};
                products += Vec3Lanes{pull.y * offset.z, pull.z * offset.x, pull.x * offset.y};
                const auto slots = load_lanes<IntLanes>(&candidates.slots[first]);
                for (unsigned lanes = true_lanes((squared < link_reach_squared) &
                                                 (slots > static_cast<std::int32_t>(slot)));
                     lanes != 0 && listed < most_listed; lanes &= lanes - 1) {
                    const int lane = std::countr_zero(lanes);
                    found[most_listed * drop + listed++] = {
                        sorted_[static_cast<std::size_t>(slots[lane])], squared[lane]};
                }
            }
            counts[drop] = static_cast<std::uint8_t>(listed);
            // Some of a selected drop's neighbours are not here.
            covers_[drop] = {all_.selected
                                 ? all_.cover[kept_[drop]]
                                 : Cover{sum_of(toward), sum_of(squares), sum_of(products)}};
            describe(drop);
        }
    }
}

void Drops::find_pairs(Arena& arena) {
    const std::span<Neighbour> found = arena.take<Neighbour>(most_listed * size());
    const std::span<std::uint8_t> counts = arena.take<std::uint8_t>(size());
    covers_ = arena.take<Exposure>(size());
    jobs_.parallel_for(blocks_.size(), [&](std::size_t block, std::uint32_t) {
        if (blocks_[block].wanted) {
            search(blocks_[block], found, counts);
        }
    });
    pairs_ = arena.take<DropPair>(std::accumulate(counts.begin(), counts.end(), std::size_t{0}));
    auto next = pairs_.begin();
    for (DropIndex drop = 0; drop < size(); ++drop) {
        for (const auto [other, squared] : found.subspan(most_listed * drop, counts[drop])) {
            const float evenness = (covers_[drop].evenness + covers_[other].evenness) / 2;
            *next++ = {drop, other, squared, closeness(squared) * evenness * (1 / layer_weight)};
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

void Drops::describe(DropIndex drop) {
    Exposure& cover = covers_[drop];
    const Vec3 inward = normalized(cover.toward.as<double>());
    const auto [x, y, z] = inward;
    const float moment = cover.squares.x + cover.squares.y + cover.squares.z;
    const double along = dot(cover.squares.as<double>(), {x * x, y * y, z * z}) +
                         2 * dot(cover.products.as<double>(), {y * z, z * x, x * y});
    cover.bare = static_cast<float>(openness(drop, inward) + openness(drop, -inward) +
                                    4 * openness_of((moment - along) / 4));
    cover.evenness = heat_law::evenness_of(length(cover.toward), moment);
}

} // namespace scoria
