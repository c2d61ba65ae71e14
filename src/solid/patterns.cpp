#include "solid/patterns.h"

#include "geometry/built_shape.h"
#include "solid/meshing.h"

namespace scoria {
namespace {

// Most of a blow's energy goes into motion, heat and sound, as it does in a rock crusher.
constexpr double share_for_cracks = 0.02;
constexpr double least_share = 1e-5; // Of the volume. A smaller crumb's mass goes to the others.

/// Equal pieces of a rod, a plate or a block, whichever takes most crack.
std::uint32_t count_for(const Temper& temper, const Rupture& rupture) {
    const Build& build = temper.build;
    const double area = share_for_cracks * rupture.energy / temper.fracture_energy;
    const double of_rod = 1 + area * build.length / build.volume;
    const double across_plate = 1 + area / (2 * std::sqrt(build.volume * build.thickness));
    const double across_block = 1 + area / (3 * build.size * build.size);
    const double count =
        std::min(2 * of_rod, across_plate * std::max(across_plate, across_block * across_block));
    return static_cast<std::uint32_t>(
        std::clamp<double>(count + 1, 2, std::max(temper.pieces_at_once, 2U)));
}

void add_within(const Block& cell, const Blocks& blocks, std::span<const Bounds> extents,
                Blocks& parts, Block& spare) {
    const Bounds bounds = cell.bounds();
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (!extents[index].overlaps(bounds)) {
            continue;
        }
        Block& part = parts.emplace_back(blocks[index], spare.memory());
        for (const Block::Face& face : cell.faces) {
            if (face.side != skin_side) {
                part.clip(face, face.side, spare);
            }
        }
        if (part.faces.size() < 4) {
            parts.pop_back();
        }
    }
}

/// Moves each set of parts that touch into a piece of its own.
void add_connected(Blocks& parts, double slack, Vector<Blocks>& pieces) {
    while (!parts.empty()) {
        Blocks& piece = pieces.emplace_back();
        piece.push_back(std::move(parts.back()));
        parts.pop_back();
        for (std::size_t known = 0; known < piece.size(); ++known) {
            const Bounds near = piece[known].bounds().grown(slack);
            for (std::size_t index = parts.size(); index-- > 0;) {
                if (near.overlaps(parts[index].bounds()) &&
                    piece[known].touches(parts[index], slack)) {
                    piece.push_back(std::move(parts[index]));
                    parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(index));
                }
            }
        }
    }
}

Vector<Blocks> pieces_in(Vector<CrackCell> cells, const Blocks& blocks, const Build& build,
                         Memory& memory) {
    Vector<Bounds> extents(&memory);
    for (const Block& block : blocks) {
        extents.push_back(block.bounds());
    }
    Vector<Blocks> found(&memory);
    Blocks parts(&memory);
    Block spare(memory);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (blocks.size() > 1) {
            add_within(cells[index].block, blocks, extents, parts, spare);
        } else if (cells[index].block.faces.size() >= 4) {
            parts.push_back(std::move(cells[index].block));
        }
        if (index + 1 == cells.size() || cells[index + 1].group != cells[index].group) {
            add_connected(parts, build.size / 200, found);
        }
    }
    Vector<std::pair<double, std::size_t>> ranks(&memory);
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (const double volume = sums_of(found[index]).volume;
            volume > least_share * build.volume) {
            ranks.emplace_back(-volume, index);
        }
    }
    std::ranges::sort(ranks);
    Vector<Blocks> pieces(&memory);
    for (const auto& rank : ranks) {
        pieces.push_back(std::move(found[rank.second]));
    }
    return pieces;
}

} // namespace

Vector<Blocks> shatter(const Shape& shape, const Temper& temper, const Rupture& rupture,
                       std::uint64_t seed, Memory& memory) {
    const Blocks& blocks = blocks_of(shape);
    if (blocks.empty()) {
        return Vector<Blocks>(&memory);
    }
    const Stance stance = Stance::of(shape);
    Block room(blocks[0], memory);
    if (blocks.size() > 1) {
        Bounds bounds;
        for (const Block& block : blocks) {
            bounds.include(block.bounds());
        }
        room = Block::box(bounds, memory);
    }
    Cracking cracking{blocks, room, temper, rupture, stance.axes, count_for(temper, rupture), seed};
    Vector<Blocks> pieces = pieces_in(temper.pattern == Pattern::radial ? radial_cells(cracking)
                                                                        : voronoi_cells(cracking),
                                      blocks, temper.build, memory);
    if (pieces.size() >= 2) {
        return pieces;
    }
    // The cracks missed its matter.
    Vector<CrackCell> halves(&memory);
    Block spare(memory);
    for (const std::uint32_t half : {0U, 1U}) {
        halves.push_back({Block(room, memory), half});
        halves.back().block.clip(
            HalfSpace::through(sums_of(blocks).mean(), half == 0 ? stance.axes.x : -stance.axes.x),
            crack_side, spare);
    }
    return pieces_in(std::move(halves), blocks, temper.build, memory);
}

} // namespace scoria
