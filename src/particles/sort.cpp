// A stable sort by tile, row and slice. Batches of particles find their tiles in parallel, the few
// that each batch met are merged, and then each tile sorts itself.

#include "particles/place_table.h"
#include "particles/prediction.h"
#include "particles/stickiness.h"

#include <numeric>
#include <tuple>

namespace scoria {
namespace {

constexpr std::size_t batch_size = 1024;
constexpr std::size_t cells_per_tile = rows_per_tile * slices_per_row;

/// Where a particle is going, as its batch sees it.
struct Destination {
    std::uint16_t visit; // Which of the batch's visits.
    std::uint16_t cell;  // Row and slice.
};

/// A batch's particles in one tile.
struct Visit {
    std::uint32_t example; // One of them, from which the tile's place follows.
    std::uint32_t count;   // After the merge: the next sorted index for them.
};

struct Arrival {
    std::uint32_t particle;
    std::uint32_t cell;
};

Ticks place_of(Ticks position) {
    return {position.x >> (radius_bits + tile_bits.x), position.y >> (radius_bits + tile_bits.y),
            position.z >> (radius_bits + tile_bits.z)};
}

std::uint16_t cell_of(Ticks position) {
    const std::int64_t row = (((position.z >> radius_bits) & (tile_radii.z - 1)) << tile_bits.y) +
                             ((position.y >> radius_bits) & (tile_radii.y - 1));
    const std::int64_t slice = (position.x >> (radius_bits - 1)) & (2 * tile_radii.x - 1);
    return static_cast<std::uint16_t>(row * 2 * tile_radii.x + slice);
}

class Sorter {
public:
    explicit Sorter(Substep& substep)
        : substep_(substep), arena_(substep.arena), prediction_(substep),
          count_(substep.particles.size()), batches_((count_ + batch_size - 1) / batch_size),
          destinations_(arena_.take<Destination>(count_)), visits_(arena_.take<Visit>(count_)),
          visit_counts_(arena_.take<std::uint32_t>(batches_)),
          arrivals_(arena_.take<Arrival>(count_)) {}

    void sort() {
        substep_.jobs.parallel_for(
            batches_, [&](std::size_t batch, std::uint32_t) { find_destinations(batch); });
        merge_visits();
        substep_.jobs.parallel_for(batches_,
                                   [&](std::size_t batch, std::uint32_t) { deliver(batch); });
        substep_.for_each_tile([&](Tile& tile, std::uint32_t) {
            link(tile);
            order(tile);
            load(tile);
        });
    }

private:
    struct Place {
        Ticks place;
        std::uint32_t count, first, tile;
    };

    Ticks predicted(std::size_t index) const {
        const Particle& particle = substep_.particles[index];
        return particle.position + whole_ticks(prediction_.move(particle));
    }

    std::span<Visit> visits_of(std::size_t batch) const {
        return visits_.subspan(batch * batch_size, visit_counts_[batch]);
    }

    void find_destinations(std::size_t batch) {
        std::array<std::uint32_t, 2 * batch_size>
            slots; // NOLINT(*-member-init): the table fills it.
        std::array<std::array<std::int64_t, 3>, batch_size> places; // NOLINT(*-member-init)
        const auto place_of_visit = [&](std::uint32_t visit) {
            return Ticks{places[visit][0], places[visit][1], places[visit][2]};
        };
        const PlaceTable table(slots);
        Visit* visits = &visits_[batch * batch_size];
        std::uint32_t visit_count = 0;
        std::uint32_t visit = 0;
        Ticks last{farthest_tick, 0, 0};
        for (std::size_t index = batch * batch_size;
             index < std::min(count_, (batch + 1) * batch_size); ++index) {
            const Ticks position = predicted(index);
            const Ticks place = place_of(position);
            if (place != last) {
                std::uint32_t& slot = table.slot(place, place_of_visit);
                if (slot == PlaceTable::none) {
                    slot = visit_count++;
                    places[slot] = {place.x, place.y, place.z};
                    visits[slot] = {static_cast<std::uint32_t>(index), 0};
                }
                visit = slot;
                last = place;
            }
            ++visits[visit].count;
            destinations_[index] = {static_cast<std::uint16_t>(visit), cell_of(position)};
        }
        visit_counts_[batch] = visit_count;
    }

    std::uint32_t& slot_of(Ticks place) const {
        return table_->slot(place, [&](std::uint32_t index) { return places_[index].place; });
    }

    void merge_visits() {
        const std::size_t visit_count =
            std::accumulate(visit_counts_.begin(), visit_counts_.end(), std::size_t{0});
        table_.emplace(arena_.take<std::uint32_t>(PlaceTable::slots_for(visit_count)));
        places_ = arena_.take<Place>(visit_count);
        std::uint32_t place_count = 0;
        for (std::size_t batch = 0; batch < batches_; ++batch) {
            for (Visit& visit : visits_of(batch)) {
                const Ticks place = place_of(predicted(visit.example));
                std::uint32_t& slot = slot_of(place);
                if (slot == PlaceTable::none) {
                    slot = place_count++;
                    places_[slot] = {place, 0, 0, 0};
                }
                const std::uint32_t earlier = places_[slot].count;
                places_[slot].count += visit.count;
                visit = {slot, earlier};
            }
        }
        make_tiles(place_count);
        for (std::size_t batch = 0; batch < batches_; ++batch) {
            for (Visit& visit : visits_of(batch)) {
                visit.count += places_[visit.example].first;
            }
        }
    }

    // An overfull place gets further tiles, which the tiles around it do not see.
    void make_tiles(std::uint32_t place_count) {
        const std::span<std::uint32_t> order = arena_.take<std::uint32_t>(place_count);
        std::iota(order.begin(), order.end(), 0U);
        std::sort(order.begin(), order.end(), [&](std::uint32_t left, std::uint32_t right) {
            const Ticks& a = places_[left].place;
            const Ticks& b = places_[right].place;
            return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x);
        });
        const std::span<Tile> tiles = arena_.take<Tile>(place_count + count_ / most_own_particles);
        std::uint32_t tile_count = 0;
        std::uint32_t first = 0;
        for (const std::uint32_t index : order) {
            Place& place = places_[index];
            place.first = first;
            place.tile = tile_count;
            while (first < place.first + place.count) {
                Tile& tile = tiles[tile_count++] = Tile{};
                tile.place = place.place;
                tile.first = first;
                tile.count = std::min(place.first + place.count - first, most_own_particles);
                first += tile.count;
            }
        }
        substep_.tiles = tiles.first(tile_count);
    }

    void deliver(std::size_t batch) {
        Visit* visits = &visits_[batch * batch_size];
        for (std::size_t index = batch * batch_size;
             index < std::min(count_, (batch + 1) * batch_size); ++index) {
            const Destination destination = destinations_[index];
            arrivals_[visits[destination.visit].count++] = {static_cast<std::uint32_t>(index),
                                                            destination.cell};
        }
    }

    void link(Tile& tile) const {
        for (int side = 0; side < 27; ++side) {
            const std::uint32_t place =
                slot_of(tile.place + Ticks{side % 3 - 1, side / 3 % 3 - 1, side / 9 - 1});
            tile.around[static_cast<std::size_t>(side)] =
                place == PlaceTable::none ? no_tile : places_[place].tile;
        }
        tile.around[13] = static_cast<std::uint32_t>(&tile - substep_.tiles.data());
    }

    void order(Tile& tile) const {
        const std::span<const Arrival> arrivals = arrivals_.subspan(tile.first, tile.count);
        std::array<std::uint16_t, cells_per_tile + 1> starts{};
        for (const Arrival& arrival : arrivals) {
            ++starts[arrival.cell + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::size_t row = 0; row <= rows_per_tile; ++row) {
            tile.row_starts[row] = starts[row * slices_per_row];
        }
        for (const Arrival& arrival : arrivals) {
            substep_.source[tile.first + starts[arrival.cell]++] = arrival.particle;
        }
    }

    void load(Tile& tile) const {
        tile.gravity = gravity_at(substep_.scale.to_metres(tile.center()), substep_.surroundings);
        StickinessCache cache(substep_, tile);
        const float carried = kernel::carried_pressure(substep_.planned_iterations) *
                              substep_.speed_unit() * substep_.speed_unit() /
                              kernel::reference_density;
        float longest_squared = 0;
        for (std::size_t index = tile.first, end = index + tile.count; index < end; ++index) {
            substep_.prefetch(index, end);
            const Particle& particle = substep_.particle(index);
            const Stickiness& stickiness = cache.of(particle);
            const float flowing = static_cast<float>(particle.flowing) * (1.0F / whole_share);
            const float fresh = static_cast<float>(particle.fresh) * (1.0F / whole_share);
            const Vec3f move = prediction_.move(particle);
            const Vector3<std::uint32_t> point =
                (particle.position + whole_ticks(move)).as<std::uint32_t>();
            substep_.shared[index] = {
                point.x, point.y, point.z,
                pack_halves(particle.pressure * carried * flowing,
                            stickiness.tension * (1 - kernel::fresh_slack * fresh))};
            substep_.settled[index].w = stickiness.inverse_mass;
            substep_.flow[index] = {move.x, move.y, move.z, stickiness.packed};
            substep_.rest_densities[index] = 1 + fresh * kernel::lattice_excess;
            const float relief = kernel::resting_relief +
                                 flowing * (kernel::flowing_relief - kernel::resting_relief);
            substep_.reliefs[index] = relief - relief * stickiness.shallow /
                                                   std::max(particle.pressure, stickiness.shallow);
            longest_squared = std::max(longest_squared, dot(move, move));
        }
        tile.longest_move = std::sqrt(longest_squared);
        tile.thick = cache.thick;
        tile.capillary = cache.capillary;
        tile.shaping = static_cast<float>(std::clamp(
            cache.capillary / (kernel::least_shaping * cache.gravity + 1e-30) - 1, 0.0, 1.0));
        tile.lightest = cache.lightest;
        tile.heaviest = cache.heaviest;
    }

    Substep& substep_;
    Arena& arena_;
    Prediction prediction_;
    std::size_t count_, batches_;
    std::span<Destination> destinations_;
    std::span<Visit> visits_;
    std::span<std::uint32_t> visit_counts_;
    std::span<Arrival> arrivals_;
    std::span<Place> places_;
    std::optional<PlaceTable> table_;
};

} // namespace

void sort_into_tiles(Substep& substep) {
    const std::size_t padded = substep.particles.size() + widest_vector;
    substep.source = substep.arena.take<std::uint32_t>(padded);
    substep.settled = substep.arena.take<Point>(padded);
    substep.shared = substep.arena.take<Point>(padded);
    substep.flow = substep.arena.take<Record>(padded);
    for (std::span<float>* values :
         {&substep.rest_densities, &substep.reliefs, &substep.stiffnesses}) {
        *values = substep.arena.take<float>(padded);
    }
    substep.move = substep.arena.take<Record>(padded);
    substep.neighbours =
        substep.arena.take<std::uint16_t>((padded + widest_vector) * most_neighbours);
    substep.neighbour_counts = substep.arena.take<std::uint8_t>(padded);
    Sorter(substep).sort();
}

} // namespace scoria
