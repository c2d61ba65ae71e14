#pragma once

#include "particles/speck.h"

#include <array>
#include <span>

namespace scoria {

/// The liquid in one block of space, smoothed onto a grid whose cells are a search radius wide.
/// There are many specks to a cell, so this costs far less than finding each one's neighbours.
class LiquidField {
public:
    static constexpr int block_bits = radius_bits + 3;
    static constexpr float cell = kernel::search_radius / kernel::spacing; // In spacings.

    /// Means over the liquid near a point. Lengths are in spacings.
    struct Sample {
        float fullness = 0; // 1 in the bulk. If it is 0, so is the rest.
        Vec3f velocity;
        Vec3f offset;       // From the liquid's centre to the point.
        float variance = 0; // Of the liquid's height.
    };

    static Ticks block_of(Ticks position) {
        return {position.x >> block_bits, position.y >> block_bits, position.z >> block_bits};
    }

    /// Starts empty, for samples at these specks, which are all in one block.
    void start(std::span<const Speck> specks, Vec3f up);

    /// The corners of the box outside which particles add nothing.
    Ticks low() const { return low_; }
    Ticks high() const { return high_; }

    void add(std::span<const Particle> particles);
    Sample at(Ticks position) const;

private:
    static constexpr std::size_t side = (1U << (block_bits - radius_bits)) + 3;

    /// Weighted sums of 1, velocity, position and height squared.
    using Sums = std::array<float, 8>;

    struct Spot {
        Vec3f position; // In spacings from `low_`.
        std::size_t node;
        std::array<float, 8> weights; // Of the corners of its cell.
    };

    Spot spot_of(Ticks position) const;
    static std::size_t corner(std::size_t index) {
        return (index & 1U) + ((index >> 1U) & 1U) * side + (index >> 2U) * side * side;
    }

    Ticks low_, high_;
    Vec3f up_;
    alignas(32) std::array<Sums, side * side * side> nodes_;
};

} // namespace scoria
