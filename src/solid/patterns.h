#pragma once

// How a body comes apart: its blocks are cut by convex cells, and the cells grouped into pieces.

#include "core/random.h"
#include "solid/judge.h"

namespace scoria {

/// The pieces of a shape, the largest first. There are fewer than two only if it cannot be cut.
Vector<Blocks> shatter(const Shape& shape, const Temper& temper, const Rupture& rupture,
                       std::uint64_t seed, Memory& memory);

/// What each pattern is made from.
struct Cracking {
    const Blocks& blocks;
    const Block& room; // It holds them all.
    const Temper& temper;
    const Rupture& rupture;
    Mat3 axes;               // Its longest way first, and its thinnest last.
    std::uint32_t count = 0; // Of pieces, about.
    std::uint64_t seed = 0;
};

struct CrackCell {
    Block block;
    std::uint32_t group = 0;
};

/// In the order of their groups.
Vector<CrackCell> radial_cells(const Cracking& cracking);
Vector<CrackCell> voronoi_cells(const Cracking& cracking);

/// Numbers for one purpose, in the order that they are asked for.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : seed_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * random_share(seed_, thrown_++);
    }
    Vec3 vector() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }

private:
    std::uint64_t seed_, thrown_ = 0;
};

} // namespace scoria
