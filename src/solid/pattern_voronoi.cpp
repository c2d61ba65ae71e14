// Chunks and splinters are the cells of seeds, which crowd toward the damage. Two combs of seeds
// face each other across the weak spot, and each makes one piece, so the main crack is ragged. For
// wood, distance along the grain counts for little, and so cells are long.

#include "solid/patterns.h"

namespace scoria {
namespace {

constexpr double along_the_grain = 0.16;
constexpr int candidates = 5;
constexpr std::uint32_t most_with_combs = 8, teeth = 6;

struct Seed {
    Vec3 position;
    std::uint32_t group = 0;
};

/// Draws points evenly from the inside of blocks.
class Sampler {
public:
    explicit Sampler(const Blocks& blocks) : tets_(blocks.get_allocator()) {
        double volume = 0;
        for (const Block& block : blocks) {
            for (const Block::Face& face : block.faces) {
                const std::span<const Vec3> ring = block.polygon(face);
                for (std::size_t last = 2; last < ring.size(); ++last) {
                    volume += std::abs(dot(ring[0] - block.corners[0],
                                           cross(ring[last - 1] - ring[0], ring[last] - ring[0])));
                    tets_.push_back(
                        {{block.corners[0], ring[0], ring[last - 1], ring[last]}, volume});
                }
            }
        }
    }

    Vec3 draw(Dice& dice) const {
        const auto& [a, b, c, d] =
            std::ranges::lower_bound(tets_, dice.between(0, tets_.back().so_far), {}, &Tet::so_far)
                ->corners;
        std::array cuts{dice.between(0, 1), dice.between(0, 1), dice.between(0, 1)};
        std::ranges::sort(cuts);
        return a * cuts[0] + b * (cuts[1] - cuts[0]) + c * (cuts[2] - cuts[1]) + d * (1 - cuts[2]);
    }

private:
    struct Tet {
        std::array<Vec3, 4> corners;
        double so_far = 0;
    };

    Vector<Tet> tets_;
};

/// Distance squared is an offset's product with this.
struct Metric {
    Vec3 grain;
    double shrink = 0;

    Vec3 operator()(Vec3 offset) const { return offset - grain * (shrink * dot(offset, grain)); }
    double squared(Vec3 offset) const { return dot(offset, (*this)(offset)); }
};

Vector<Seed> sow(const Cracking& cracking, const Metric& metric) {
    const Build& build = cracking.temper.build;
    const bool has_grain = metric.shrink > 0;
    const Sampler sampler(cracking.blocks);
    Dice dice(cracking.seed);
    const Vec3 way = has_grain ? metric.grain : cracking.rupture.spot.pull;
    const Vec3 spot = cracking.rupture.spot.rest +
                      (sums_of(cracking.blocks).mean() - cracking.rupture.spot.rest) * 0.05;
    const double reach =
        has_grain ? build.width * (0.5 + 0.06 * cracking.count) : build.thickness / 2;
    const auto moved_to = [&](Vec3 point, double along) {
        return point + way * (along - dot(point - spot, way));
    };
    Vector<Seed> seeds(cracking.blocks.get_allocator());
    const bool has_combs = has_grain || cracking.count <= most_with_combs;
    for (std::uint32_t tooth = 0; tooth < 2 * teeth && has_combs; ++tooth) {
        const double along = (tooth < teeth ? reach : -reach) * dice.between(0.75, 1.25);
        seeds.push_back({moved_to(sampler.draw(dice), along), tooth / teeth});
    }
    for (std::uint32_t group = has_combs ? 2 : 0; group < cracking.count; ++group) {
        Seed best{{}, group};
        double highest = -1;
        for (int candidate = 0; candidate < candidates; ++candidate) {
            Vec3 point = sampler.draw(dice);
            if (has_grain && std::abs(dot(point - spot, way)) > 0.6 * reach) {
                point = moved_to(point, reach * dice.between(-0.6, 0.6));
            }
            double room = 1e30;
            for (const Seed& seed : seeds) {
                room = std::min(room, metric.squared(seed.position - point));
            }
            const double worth = room / (metric.squared(point - cracking.rupture.hit) +
                                         build.size * build.size / 10);
            if (worth > highest) {
                highest = worth;
                best.position = point;
            }
        }
        seeds.push_back(best);
    }
    return seeds;
}

} // namespace

Vector<CrackCell> voronoi_cells(const Cracking& cracking) {
    Memory& memory = cracking.room.memory();
    const bool has_grain = cracking.temper.pattern == Pattern::splinters;
    const Metric metric{cracking.axes.x, has_grain ? 1 - along_the_grain * along_the_grain : 0};
    const Vector<Seed> seeds = sow(cracking, metric);
    Vector<CrackCell> cells(&memory);
    Vector<std::pair<double, std::size_t>> others(&memory);
    Block spare(memory);
    cells.reserve(seeds.size());
    for (const Seed& seed : seeds) {
        others.clear();
        for (std::size_t index = 0; index < seeds.size(); ++index) {
            others.emplace_back(metric.squared(seeds[index].position - seed.position), index);
        }
        Block cell(cracking.room, memory);
        // The nearest first, until none that is left can reach a corner.
        std::ranges::make_heap(others, std::greater{});
        for (double widest = infinity; !others.empty() && others[0].first < 4 * widest;
             others.pop_back()) {
            std::ranges::pop_heap(others, std::greater{});
            const Seed& other = seeds[others.back().second];
            if (others.back().first > 0) {
                cell.clip(HalfSpace::through((seed.position + other.position) / 2.0,
                                             normalized(metric(other.position - seed.position))),
                          other.group == seed.group ? seam_side : crack_side, spare);
            }
            widest = 0;
            for (const Vec3 corner : cell.corners) {
                widest = std::max(widest, metric.squared(corner - seed.position));
            }
        }
        cells.push_back({std::move(cell), seed.group});
    }
    return cells;
}

} // namespace scoria
