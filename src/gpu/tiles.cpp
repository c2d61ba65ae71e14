#include "gpu/tiles.h"

#include "particles/accelerations.h"

#include <bit>

namespace scoria::gpu {
namespace {

constexpr int tile_shift = radius_bits + tile_bits.x;
constexpr uint least_in_bulk = 64, overflowed = 1U << 31U;

static_assert(sizeof(TileSums) == sizeof(std::uint64_t) * pairs_in_a_tile);

template <class T>
std::tuple<T, T, T> order_of(Vector3<T> place) {
    return {place.z, place.y, place.x};
}

Ticks place_of(Ticks position) {
    return {position.x >> tile_shift, position.y >> tile_shift, position.z >> tile_shift};
}

Vec3 from_steps(std::span<const std::int64_t, 3> sums) {
    return Ticks{sums[0], sums[1], sums[2]}.as<double>() / double{fine_steps};
}

} // namespace

Tiles::Tiles(Batch& batch, Store& store, const Scale& scale, Memory& memory)
    : batch_(batch), store_(store), scale_(scale), order_(&memory), tiles_(&memory),
      calms_(&memory), slots_(&memory), trapped_(&memory), by_slot_(&memory) {}

void Tiles::reserve() {
    room_ = std::max(room_, std::bit_ceil(std::size_t{store_.count()} / 1024 + 64));
    batch_.reserve(table_, room_ * sizeof(TileSums));
    batch_.expect_staging(room_ * sizeof(TileSums) +
                          batch_.params.party_count * sizeof(PartyOnDevice) + 128);
}

void Tiles::record(Depth depth, uint pieces) {
    depth_ = depth;
    pieces_ = pieces;
    reserve();
    batch_.params.tiles = table_.address();
    batch_.params.tile_mask = static_cast<uint>(room_ - 1);
    listed_ = batch_.stage<TileSums>(room_);
    batch_.zero(table_, room_ * sizeof(TileSums));
    batch_.run("summarise.comp", store_.slots(), depth == Depth::calm ? with_option : 0,
               {.mode = depth != Depth::at_rest ? 1U : 0U});
    if (depth == Depth::calm && pieces != 0) {
        batch_.run("watch.comp", store_.slots(), (pieces & ~with_parties) | with_option);
    }
    batch_.run("list_tiles.comp", (room_ / tiles_listed_by_a_group + 1) * group_size, 0,
               {.first = listed_.address});
}

// Tiles mostly fill much of the box around them, and are then put straight in their places in it.
void Tiles::put_in_order(std::span<const TileSums> listed) {
    Bounds box;
    for (const TileSums& sums : listed) {
        box.include(sums.place.as<double>());
    }
    const Vec3 size = max(box.size() + Vec3{1, 1, 1}, Vec3{});
    const double places = size.x * size.y * size.z;
    const bool is_dense = places < 32.0 * static_cast<double>(listed.size());
    order_.reserve(32 * room_); // So that a steady step allocates nothing.
    order_.assign(is_dense ? static_cast<std::size_t>(places) : listed.size(), nullptr);
    for (std::size_t index = 0; index < listed.size(); ++index) {
        const Vec3 at = listed[index].place.as<double>() - box.min;
        order_[is_dense ? static_cast<std::size_t>(at.x + size.x * (at.y + size.y * at.z))
                        : index] = &listed[index];
    }
    std::erase(order_, nullptr);
    if (!is_dense) {
        std::ranges::sort(order_, {}, [](const TileSums* sums) { return order_of(sums->place); });
    }
}

void Tiles::collect(const Status& status, const Surroundings& surroundings) {
    uint count = status.tiles;
    while (count >= overflowed) {
        room_ *= 4;
        batch_.clear_status();
        record(depth_, pieces_);
        count = batch_.finish().tiles;
    }
    put_in_order(listed_.items.first(count));
    tiles_.reserve(room_);
    calms_.reserve(room_);
    slots_.reserve(room_);
    tiles_.clear();
    calms_.clear();
    slots_.clear();
    trapped_.clear();
    bounds_ = bulk_ = {};
    fastest_ = 0;
    corners_[0] = {.heaviest = std::numeric_limits<float>::max()};
    for (const TileSums* sums : order_) {
        add(*sums, surroundings);
    }
    room_ = std::max(room_, std::bit_ceil(std::size_t{2} * count));
}

void Tiles::add(const TileSums& sums, const Surroundings& surroundings) {
    constexpr std::int64_t side = std::int64_t{1} << tile_shift;
    Tile& tile = tiles_.emplace_back();
    tile.place = sums.place.as<std::int64_t>();
    tile.count = sums.count;
    tile.lightest = std::bit_cast<float>(sums.lightest);
    tile.heaviest = 1 / std::bit_cast<float>(sums.heaviest);
    tile.capillary = std::bit_cast<float>(sums.capillary);
    tile.compression = std::max(static_cast<double>(sums.compression) / fine_steps, 0.0);
    tile.gravity = gravity_at(scale_.to_metres(tile.center()), surroundings);
    TileMotion& motion = tile.motion;
    motion.bounds = scale_.to_metres(
        (tile.place + Ticks{1, 1, 1}) * side - Ticks{sums.low[0], sums.low[1], sums.low[2]},
        tile.place * side + Ticks{sums.high[0], sums.high[1], sums.high[2]});
    motion.mean_velocity = from_steps(sums.velocity) / sums.count;
    motion.pressures = static_cast<double>(sums.pressure) / coarse_steps;
    motion.spread = std::sqrt(std::max(static_cast<double>(sums.squares) / fine_steps / sums.count -
                                           dot(motion.mean_velocity, motion.mean_velocity),
                                       0.0));
    slots_.push_back(sums.slot);
    if (depth_ == Depth::calm) {
        calms_.push_back({.bounds = motion.bounds,
                          .drift = from_steps(sums.drift),
                          .squares = static_cast<double>(sums.calm_squares) / fine_steps,
                          .fastest_squared = std::bit_cast<float>(sums.calm_fastest),
                          .count = sums.count,
                          .checks = static_cast<std::uint8_t>(15 - sums.missed_checks),
                          .supported = (sums.flags & tile_supported) != 0,
                          .disturbed = (sums.flags & (tile_disturbed | tile_has_trapped)) != 0});
    }
    if ((sums.flags & tile_has_trapped) != 0) {
        trapped_.push_back(motion.bounds);
    }
    bounds_.include(motion.bounds);
    bulk_.include(sums.count >= least_in_bulk ? motion.bounds : Bounds{});
    fastest_ = std::max(fastest_, length(motion.mean_velocity) + 4 * motion.spread);
    Tile& extremes = corners_[0];
    extremes.lightest = std::max(extremes.lightest, tile.lightest);
    extremes.heaviest = std::min(extremes.heaviest, tile.heaviest);
    extremes.capillary = std::max(extremes.capillary, tile.capillary);
}

void Tiles::include(const Particle& particle, const Surroundings& surroundings) {
    const double density = scale_.density(particle);
    const auto inverse_mass = static_cast<float>(kernel::reference_density / density);
    Tile& extremes = corners_[0];
    extremes.lightest = std::max(extremes.lightest, inverse_mass);
    extremes.heaviest =
        extremes.heaviest > 0 ? std::min(extremes.heaviest, inverse_mass) : inverse_mass;
    if (particle.material < surroundings.rheology.size()) {
        extremes.capillary = std::max(
            extremes.capillary,
            capillary_acceleration(surroundings.rheology[particle.material], density, scale_));
    }
    bounds_.include(scale_.to_metres(particle.position));
    fastest_ = std::max(fastest_, double{length(particle.velocity)});
}

std::span<Tile> Tiles::corners() {
    corners_[1] = corners_[0];
    corners_[0].place = place_of(scale_.to_ticks(bounds_.min));
    corners_[1].place = place_of(scale_.to_ticks(bounds_.max));
    return corners_;
}

std::uint32_t Tiles::index_of(Ticks place) const {
    const auto found = std::ranges::lower_bound(
        tiles_, order_of(place), {}, [](const Tile& tile) { return order_of(tile.place); });
    return found != tiles_.end() && found->place == place
               ? static_cast<std::uint32_t>(found - tiles_.begin())
               : no_tile;
}

std::uint32_t Tiles::index_at(Vec3 point) const {
    return index_of(place_of(scale_.to_ticks(point)));
}

// Each row of neighbours comes in the tiles' own order, so one cursor for each finds them all.
void Tiles::link() {
    std::array<std::uint32_t, 9> cursors{};
    for (Tile& tile : tiles_) {
        tile.around.fill(no_tile);
        for (std::size_t row = 0; row < cursors.size(); ++row) {
            const Ticks first = tile.place +
                                Vector3<std::size_t>{0, row % 3, row / 3}.as<std::int64_t>() -
                                Ticks{1, 1, 1};
            std::uint32_t& cursor = cursors[row];
            while (cursor < tiles_.size() && order_of(tiles_[cursor].place) < order_of(first)) {
                ++cursor;
            }
            for (std::uint32_t other = cursor;
                 other < tiles_.size() &&
                 order_of(tiles_[other].place) <= order_of(first + Ticks{2, 0, 0});
                 ++other) {
                tile.around[3 * row + static_cast<std::size_t>(tiles_[other].place.x - first.x)] =
                    other;
            }
        }
    }
}

void Tiles::pass_verdicts(std::span<const Verdict> verdicts) {
    const std::size_t slots = std::size_t{batch_.params.tile_mask} + 1;
    by_slot_.assign(slots, {});
    for (std::size_t tile = 0; tile < verdicts.size(); ++tile) {
        by_slot_[slots_[tile]] = verdicts[tile];
    }
    static_assert(sizeof(Verdict) == 2 * sizeof(uint));
    batch_.run("retag.comp", store_.slots(), 0,
               {.first = batch_.upload<Verdict>(verdicts_, by_slot_)});
}

} // namespace scoria::gpu
