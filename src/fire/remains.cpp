#include "fire/remains.h"

#include "body/cell_grid.h"
#include "geometry/built_shape.h"

#include <numeric>

namespace scoria {
namespace {

constexpr double sample_gap = 0.6;    // In patches.
constexpr double allowed_waste = 0.2; // The share of a block that may be matter which has gone.
constexpr std::size_t most_blocks = 16;
constexpr std::size_t least_timber = 8; // In patches.

struct Sample {
    Vec3 point;
    std::uint32_t part;
};

/// Fits a few convex blocks around the samples of one part.
class Carver {
public:
    Carver(std::uint32_t part, double margin, Blocks& blocks, Memory& memory)
        : part_(part), margin_(margin), blocks_(blocks), spare_(memory) {}

    void carve(Block block, std::span<Sample> samples, int depth) {
        Bounds kept;
        for (const Sample& sample : samples) {
            kept.include(sample.part == part_ ? Bounds{sample.point, sample.point} : Bounds{});
        }
        if (kept.empty()) {
            return;
        }
        for (const int steps : {1, 2}) {
            for_each_place(all_axes(-1), all_axes(1), [&](CellPlace way) {
                if (dot(way, way) == steps) {
                    samples = shave(block, samples, normalized(way.as<double>()));
                }
            });
        }
        const auto waste = std::ranges::count_if(
            samples, [&](const Sample& sample) { return sample.part != part_; });
        const int axis = largest_axis(kept.size());
        if (depth == 0 ||
            static_cast<double>(waste) <= allowed_waste * static_cast<double>(samples.size()) ||
            kept.size()[axis] < 5 * margin_) {
            add(std::move(block));
            return;
        }
        Vec3 normal;
        normal[axis] = 1;
        const HalfSpace below = HalfSpace::through(kept.center(), normal);
        Block other(block, block.memory());
        block.clip(below, crack_side, spare_);
        other.clip(-below, crack_side, spare_);
        const std::size_t count = keep(samples, below).size();
        carve(std::move(block), samples.first(count), depth - 1);
        carve(std::move(other), samples.subspan(count), depth - 1);
    }

private:
    // The order of samples decides nothing.
    static std::span<Sample> keep(std::span<Sample> samples, const HalfSpace& space) {
        return {samples.begin(), std::ranges::partition(samples, [&](const Sample& sample) {
                                     return space.height(sample.point) <= 0;
                                 }).begin()};
    }

    std::span<Sample> shave(Block& block, std::span<Sample> samples, Vec3 way) {
        double own = -infinity;
        double any = -infinity;
        for (const Sample& sample : samples) {
            const double height = dot(sample.point, way);
            any = std::max(any, height);
            own = sample.part == part_ ? std::max(own, height) : own;
        }
        if (any <= own + margin_) {
            return samples;
        }
        const HalfSpace kept{way, own + 0.9 * margin_};
        block.clip(kept, crack_side, spare_);
        return keep(samples, kept);
    }

    void add(Block block) {
        // What lay beyond a seam may be gone.
        for (Block::Face& face : block.faces) {
            face.side = face.side == seam_side ? crack_side : face.side;
        }
        if (block.faces.size() >= 4 &&
            sums_of({&block, 1}).volume > 1e-6 * margin_ * margin_ * margin_) {
            blocks_.push_back(std::move(block));
        }
    }

    std::uint32_t part_;
    double margin_;
    Blocks& blocks_;
    Block spare_;
};

// Char does not hang by a corner.
bool holds(const Patch& one, const Patch& other, double size) {
    const Vec3f way = one.point - other.point;
    return (one.sound > 0 && other.sound > 0) || dot(way, way) < 1.6 * size * size;
}

void sample_block(const Block& block, const Fuel& fuel, std::span<const std::uint32_t> parts,
                  Vector<Sample>& samples) {
    const Bounds bounds = block.bounds();
    const double gap = std::max(sample_gap * fuel.size, largest(bounds.size()) / 200);
    const CellPlace counts = (bounds.size() / gap).as<int>() + all_axes(1);
    const Vec3 stride = over(bounds.size(), counts.as<double>());
    samples.clear();
    for_each_place({}, counts - all_axes(1), [&](CellPlace place) {
        Vec3 point = bounds.min + times(place.as<double>() + all_axes(0.5), stride);
        if (!block.contains(point)) {
            const Nearest nearest = block.nearest(point, gap / 2);
            if (!(nearest.distance < gap / 2)) {
                return;
            }
            point -= nearest.normal * nearest.distance;
        }
        const std::uint32_t index = fuel.nearest(point.as<float>());
        const Patch& patch = fuel.patches[index];
        const float depth = dot(patch.point - point.as<float>(), patch.normal);
        // The middle of a column stays for as long as any of it does.
        const bool has_gone =
            patch.sides == 1 && depth + 0.1 * gap < std::min<double>(patch.recession(fuel.density),
                                                                     patch.reach - 0.8 * gap);
        // The source also has what went to other pieces.
        const bool is_foreign =
            length(patch.point - point.as<float>()) > 1.5 * patch.reach + fuel.size;
        samples.push_back({point, is_foreign || (has_gone && patch.mass() < patch.whole)
                                      ? no_part
                                      : parts[index]});
    });
}

} // namespace

std::uint32_t find_parts(const Fuel& fuel, Vector<std::uint32_t>& parts) {
    parts.assign(fuel.patches.size(), no_part);
    Vector<std::pair<Mass, std::uint32_t>> weights(&fuel.memory());
    Vector<std::uint32_t> open(&fuel.memory());
    // Takes into their parts all that hangs on the open patches, from the `first` of them on.
    const auto flood = [&](std::size_t first, bool sound_only) {
        for (std::size_t next = first; next < open.size(); ++next) {
            const std::uint32_t index = open[next];
            for (const Link link : fuel.links_of(index)) {
                const Patch& other = fuel.patches[link.patch()];
                if (parts[link.patch()] == no_part &&
                    (sound_only ? other.sound : other.mass()) > 0 &&
                    holds(fuel.patches[index], other, fuel.size)) {
                    parts[link.patch()] = parts[index];
                    open.push_back(link.patch());
                }
            }
        }
    };
    const auto begin_part = [&](std::uint32_t start, bool sound_only) {
        const std::size_t first = open.size();
        parts[start] = static_cast<std::uint32_t>(weights.size());
        weights.emplace_back(0, parts[start]);
        open.push_back(start);
        flood(first, sound_only);
        return first;
    };
    // Char clings to timber, but cannot hold two timbers together.
    for (std::uint32_t start = 0; start < parts.size() && fuel.course.is_thick; ++start) {
        if (parts[start] != no_part || fuel.patches[start].sound == 0) {
            continue;
        }
        if (const std::size_t first = begin_part(start, true); open.size() < first + least_timber) {
            for (const std::uint32_t index : std::span(open).subspan(first)) {
                parts[index] = no_part;
            }
            open.resize(first);
            weights.pop_back();
        }
    }
    flood(0, false);
    for (std::uint32_t start = 0; start < parts.size(); ++start) {
        if (parts[start] == no_part && fuel.patches[start].mass() > 0) {
            begin_part(start, false);
        }
    }
    for (const std::uint32_t index : open) {
        weights[parts[index]].first += fuel.patches[index].mass();
    }
    std::ranges::sort(weights, std::greater{});
    open.resize(weights.size());
    for (std::uint32_t rank = 0; rank < weights.size(); ++rank) {
        open[weights[rank].second] = rank;
    }
    for (std::uint32_t& part : parts) {
        part = part == no_part ? no_part : open[part];
    }
    return static_cast<std::uint32_t>(weights.size());
}

Vector<Blocks> carve_parts(const Fuel& fuel, std::span<const std::uint32_t> parts,
                           std::uint32_t count) {
    Memory& memory = fuel.memory();
    const Blocks& source = blocks_of(*fuel.source.shape);
    const int depth = static_cast<int>(std::bit_width(std::max<std::size_t>(
                          most_blocks / std::max<std::size_t>(source.size(), 1), 1))) -
                      1;
    Vector<Blocks> carved(count, &memory);
    Vector<Sample> samples(&memory);
    for (const Block& block : source) {
        sample_block(block, fuel, parts, samples);
        for (std::uint32_t part = 0; part < count; ++part) {
            if (std::ranges::find(samples, part, &Sample::part) != samples.end()) {
                Carver(part, sample_gap * fuel.size / 2, carved[part], memory)
                    .carve(Block(block, memory), samples, depth);
            }
        }
    }
    return carved;
}

Vector<FuelRef> share_fuel(const Fuel& fuel, std::span<const Shape* const> pieces) {
    Memory& memory = fuel.memory();
    const std::size_t count = fuel.patches.size();
    Vector<Mass> masses(count * pieces.size(), 0, &memory); // By piece, and then by patch.
    for (std::size_t index = 0; index < count; ++index) {
        const Patch& patch = fuel.patches[index];
        const Vec3 point = (patch.point - patch.normal * (patch.reach / 2)).as<double>();
        std::pair best(infinity, std::size_t{0});
        for (std::size_t piece = 0; piece < pieces.size() && patch.mass() > 0; ++piece) {
            best = std::min(
                best, {pieces[piece]->nearest(point, std::max(best.first, 0.0)).distance, piece});
        }
        masses[best.second * count + index] = patch.mass();
    }
    const auto share_of = [&](std::size_t piece) {
        return std::span(masses).subspan(piece * count, count);
    };
    // A splinter that holds no patch takes half of the nearest that can spare it.
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        if (std::ranges::max(share_of(piece)) > 0) {
            continue;
        }
        const Vec3f center = pieces[piece]->solidity().center.as<float>();
        std::pair best(std::numeric_limits<float>::infinity(), std::size_t{0});
        for (std::size_t entry = 0; entry < masses.size(); ++entry) {
            if (masses[entry] >= 2) {
                best = std::min(best, {length(fuel.patches[entry % count].point - center), entry});
            }
        }
        masses[best.second] -= share_of(piece)[best.second % count] = masses[best.second] / 2;
    }
    Vector<FuelRef> shares(&memory);
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        shares.push_back(fuel.portion(share_of(piece)));
    }
    return shares;
}

} // namespace scoria
