#pragma once

#include "gpu/store.h"
#include "particles/sleep.h"

namespace scoria::gpu {

/// The awake liquid, summed by tile, which is all that the host needs to choose its effort and to
/// put pools to sleep.
class Tiles {
public:
    /// What a survey is of: liquid as it lies, a substep's end, or that with how calm it is.
    enum class Depth : std::uint8_t { at_rest, substep, calm };

    Tiles(Batch& batch, Store& store, const Scale& scale, Memory& memory);

    /// Makes room, so that the next record() cannot fail.
    void reserve();

    /// @param pieces  Their variant, if any of them could disturb a pool; else 0.
    void record(Depth depth, uint pieces);

    /// Once the batch has finished. It surveys again if there was too little room.
    void collect(const Status& status, const Surroundings& surroundings);

    /// Has each tile know those around it.
    void link();

    /// Notes liquid that has come since the survey.
    void include(const Particle& particle, const Surroundings& surroundings);

    std::span<Tile> all() { return tiles_; }
    std::span<Calm> calms() { return calms_; }
    std::span<const Bounds> trapped() const { return trapped_; }

    /// Of the tile that holds a point, or no_tile.
    std::uint32_t index_at(Vec3 point) const;

    const Bounds& bounds() const { return bounds_; }
    const Bounds& bulk() const { return bulk_; }
    double fastest() const { return fastest_; } // m/s, roughly.
    double capillary() const { return corners_[0].capillary; }
    bool is_mixed() const {
        return corners_[0].lightest > kernel::least_contrast * corners_[0].heaviest;
    }

    /// Two tiles that stand for the extent and the extremes of all.
    std::span<Tile> corners();

    void pass_verdicts(std::span<const Verdict> verdicts);

private:
    void put_in_order(std::span<const TileSums> listed);
    void add(const TileSums& sums, const Surroundings& surroundings);
    std::uint32_t index_of(Ticks place) const;

    Batch& batch_;
    Store& store_;
    const Scale& scale_;
    Buffer table_, verdicts_;
    Depth depth_ = Depth::at_rest;
    uint pieces_ = 0;
    std::size_t room_ = 0;
    Staged<TileSums> listed_;
    Vector<const TileSums*> order_;
    Vector<Tile> tiles_; // In order of place, as are the next two.
    Vector<Calm> calms_;
    Vector<uint> slots_;
    Vector<Bounds> trapped_;
    Vector<Verdict> by_slot_;
    Bounds bounds_, bulk_;
    double fastest_ = 0;
    std::array<Tile, 2> corners_;
};

} // namespace scoria::gpu
