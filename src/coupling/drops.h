#pragma once

// The particles that heat has to do with, laid out for one pass.

#include "core/arena.h"
#include "particles/backend.h"
#include "particles/place_table.h"

namespace scoria {

using DropIndex = std::uint32_t;

/// Two drops that touch.
struct DropPair {
    DropIndex a, b;
    float gap_squared; // In spacings.
    float weight;      // Times a conductivity and the spacing, it is their conductance.
};

class Drops {
public:
    Drops(double spacing, Memory& memory, Jobs& jobs)
        : spacing_(spacing), jobs_(jobs), blocks_(&memory) {}

    /// Reads the particles, and keeps those that are near one outside its material's `calm` range
    /// or near any of `hot_spots`. They come out in order of material.
    /// @param selected  How many the back end has chosen, if it has; they are then all kept.
    void gather(ParticleBackend& backend, std::span<const EnthalpyRange> calm,
                std::span<const Bounds> hot_spots, std::optional<std::uint32_t> selected,
                Arena& arena);

    DropIndex size() const { return static_cast<DropIndex>(kept_.size()); }
    double spacing() const { return spacing_; }
    double volume() const { return spacing_ * spacing_ * spacing_; }

    /// A drop's place among all that the back end gave.
    std::uint32_t source(DropIndex drop) const { return kept_[drop]; }
    std::span<const float> all_enthalpies() const { return all_.enthalpy; }

    Vec3 position(DropIndex drop) const { return all_.world_position[kept_[drop]]; }
    Vec3 velocity(DropIndex drop) const { return all_.velocity[kept_[drop]].as<double>(); }
    std::uint64_t id(DropIndex drop) const { return all_.id[kept_[drop]]; }
    std::uint8_t material(DropIndex drop) const { return all_.material[kept_[drop]]; }
    Mass mass(DropIndex drop) const { return all_.quanta[kept_[drop]]; }
    float& enthalpy(DropIndex drop) const { return all_.enthalpy[kept_[drop]]; }
    bool meets(DropIndex drop, std::uint32_t mask) const {
        return ((mask >> all_.layer[kept_[drop]]) & 1U) != 0;
    }

    Bounds bounds_of(std::span<const DropIndex> drops) const {
        Bounds bounds;
        for (const DropIndex drop : drops) {
            bounds.include(position(drop));
        }
        return bounds;
    }

    std::span<const DropPair> pairs() const { return pairs_; }

    /// From 0 to 1, as no other drop lies that way.
    double openness(DropIndex drop, Vec3 direction) const;

    /// How much of it no other drop covers, in spacings squared: 0 inside, 1 in a flat surface.
    double bare_area(DropIndex drop) const { return covers_[drop].bare; }

    template <class Visit>
    void for_each_within(const Bounds& bounds, const Visit& visit) const {
        for_each_block(bounds, [&](const Block& block) {
            for (std::uint32_t slot = block.starts.front(); slot < block.starts.back(); ++slot) {
                if (bounds.contains(position(sorted_[slot]))) {
                    visit(sorted_[slot]);
                }
            }
        });
    }

private:
    static constexpr int block_side = 4; // In cells, each as wide as a drop's reach.
    static constexpr std::size_t block_cells = 64;

    struct Block {
        Ticks place;
        bool warm = false, wanted = false;
        std::array<std::uint32_t, block_cells + 1> starts{}; // Of each cell, in `sorted_`.
    };

    struct Exposure : Cover {
        float bare = 0;
        float evenness = 0; // Times its links' weights, it makes up for how unevenly drops pack.
    };

    struct Neighbour {
        DropIndex drop;
        float gap_squared;
    };
    struct Candidates;

    Ticks cell_of(Vec3 position) const;
    std::uint32_t find_block(Ticks place) const;
    void choose(std::span<const EnthalpyRange> calm, std::span<const Bounds> hot_spots,
                std::span<std::uint32_t> cells, Arena& arena);
    void sort(std::span<const std::uint32_t> cells, Arena& arena);
    void find_pairs(Arena& arena);
    void list_candidates(std::span<const Block* const> around, std::size_t cell,
                         Candidates& candidates) const;
    void search(const Block& block, std::span<Neighbour> found, std::span<std::uint8_t> counts);
    void describe(DropIndex drop);

    template <class Visit>
    void for_each_block(const Bounds& bounds, const Visit& visit) const {
        if (blocks_.empty() || !bounds.overlaps(bounds_)) {
            return;
        }
        const Ticks low = block_of(cell_of(max(bounds.min, bounds_.min)));
        const Ticks high = block_of(cell_of(min(bounds.max, bounds_.max)));
        const Vec3 extent = (high - low).as<double>() + Vec3{1, 1, 1};
        if (extent.x * extent.y * extent.z > static_cast<double>(blocks_.size())) {
            for (const Block& block : blocks_) {
                if (min(max(block.place, low), high) == block.place) {
                    visit(block);
                }
            }
            return;
        }
        for (std::int64_t z = low.z; z <= high.z; ++z) {
            for (std::int64_t y = low.y; y <= high.y; ++y) {
                for (std::int64_t x = low.x; x <= high.x; ++x) {
                    if (const std::uint32_t block = find_block({x, y, z});
                        block != PlaceTable::none) {
                        visit(blocks_[block]);
                    }
                }
            }
        }
    }

    static Ticks block_of(Ticks cell) { return {cell.x >> 2, cell.y >> 2, cell.z >> 2}; }
    static std::uint32_t within_block(Ticks cell) {
        return static_cast<std::uint32_t>((cell.x & 3) + 4 * (cell.y & 3) + 16 * (cell.z & 3));
    }

    double spacing_;
    Jobs& jobs_;
    ParticleArrays all_;
    Bounds bounds_;
    std::optional<PlaceTable> table_;
    Vector<Block> blocks_;
    std::span<DropPair> pairs_;
    std::span<std::uint32_t> kept_;
    std::span<DropIndex> sorted_; // By block and cell.
    std::span<Vec3f> places_;     // Likewise; in spacings from the corner of the block.
    std::span<Exposure> covers_;
};

} // namespace scoria
