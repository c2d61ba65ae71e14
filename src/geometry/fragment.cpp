#include "geometry/fragment.h"

#include "core/check.h"
#include "geometry/scraps.h"
#include "geometry/slab_index.h"

#include <algorithm>

namespace scoria {
namespace {

// Through the block as it would be with each face moved out by `slack`.
Passage passage_through(const Block& block, double slack, Vec3 from, Vec3 path) {
    Passage passage;
    for (const Block::Face& face : block.faces) {
        const double height = face.height(from) - slack;
        const double rise = dot(face.normal, path);
        if (height > 0 && height + rise > 0) {
            return {.leave = -infinity, .normal = {}};
        }
        if (rise > 0) {
            passage.leave = std::min(passage.leave, height + slack > 0 ? -1 : -height / rise);
        } else if (rise < 0 && -height / rise > passage.enter) {
            passage.enter = -height / rise;
            passage.normal = face.normal;
        }
    }
    return passage;
}

Vector<Bounds> bounds_of(const Blocks& blocks, Memory& memory) {
    Vector<Bounds> all(blocks.size(), &memory);
    std::ranges::transform(blocks, all.begin(), &Block::bounds);
    return all;
}

class Fragment final : public Form {
public:
    Fragment(const Shape& whole, const Blocks& blocks, Memory& memory)
        : whole_(whole), blocks_(blocks), bounds_(bounds_of(blocks, memory)), runs_(&memory),
          // Rounding to floats must not open the seams.
          slack_(1e-6 * largest(max(absolute(bounds_[0].min), absolute(bounds_[0].max)))),
          slabs_(bounds_, slack_, memory) {
        runs_.resize((blocks.size() + run - 1) / run);
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            runs_[block / run].include(bounds_[block].grown(slack_));
        }
    }

    double extent(Vec3 direction) const override {
        double most = -infinity;
        for (const Block& block : blocks_) {
            for (const Vec3 corner : block.corners) {
                most = std::max(most, dot(corner, direction));
            }
        }
        return most;
    }

    void nearest(std::span<const Vec3> points, double reach,
                 std::span<Nearest> results) const override {
        for (std::size_t index = 0; index < points.size(); ++index) {
            Nearest best;
            const auto limit = [&] { return std::max(std::min(reach, best.distance), 0.0); };
            const auto is_near = [&](const Bounds& bounds) {
                return squared_distance(bounds, points[index]) <= limit() * limit();
            };
            // The likeliest goes first, since what it finds rules out most of the others.
            std::size_t likeliest = 0;
            double least = infinity;
            const auto is_nearer = [&](const Bounds& bounds) {
                return squared_distance(bounds, points[index]) < least;
            };
            for (std::size_t block = 0; least > 0 && skip_runs(block, is_nearer); ++block) {
                if (const double own = squared_distance(bounds_[block], points[index]);
                    own < least) {
                    least = own;
                    likeliest = block;
                }
            }
            if (is_near(bounds_[likeliest])) {
                best = blocks_[likeliest].nearest(points[index], limit());
            }
            for (std::size_t block = 0; skip_runs(block, is_near); ++block) {
                if (block != likeliest && is_near(bounds_[block])) {
                    const Nearest own = blocks_[block].nearest(points[index], limit());
                    best = own.distance < best.distance ? own : best;
                }
            }
            results[index] = best.distance <= reach ? best : Nearest{};
        }
    }

    bool contains(Vec3 point) const override {
        return slabs_.any_at(point, [&](std::size_t block) {
            return bounds_[block].grown(slack_).contains(point) &&
                   blocks_[block].contains(point, slack_);
        });
    }

    std::optional<Hit> sweep(Vec3 from, Vec3 to) const override {
        const Bounds around{min(from, to), max(from, to)};
        std::optional<Hit> first;
        const auto is_near = [&](const Bounds& bounds) { return bounds.overlaps(around); };
        for (std::size_t block = 0; skip_runs(block, is_near); ++block) {
            if (!is_near(bounds_[block].grown(slack_))) {
                continue;
            }
            const Passage passage = passage_through(blocks_[block], slack_, from, to - from);
            if (passage.touched() && passage.enter <= 0 && blocks_[block].contains(from)) {
                return std::nullopt;
            }
            if (passage.touched() && passage.enter > -infinity) {
                keep_earlier(first, Hit{std::max(passage.enter, 0.0), passage.normal});
            }
        }
        return first;
    }

    void facet(Faceting /*faceting*/, Facets& facets) const override {
        const Surface skin = skin_of(whole_, facets.solid.memory());
        Scraps scraps(facets.solid.memory());
        scraps.add_within(skin, blocks_);
        scraps.add_cracks(whole_, skin, blocks_);
        scraps.add_to(facets.solid);
    }

    std::optional<Solidity> exact_solidity() const override {
        const VolumeSums sums = sums_of(blocks_);
        return sums.volume > 0 ? Solidity{sums.volume, sums.mean()}
                               : Solidity{0, bounds().center()};
    }

    std::size_t facet_cost(Faceting /*faceting*/) const override { return 40 * blocks_.size(); }

private:
    static constexpr std::size_t run = 8; // Blocks that follow each other mostly lie close.

    /// Moves on past the runs whose bounds are not `wanted`, and returns whether a block is left.
    template <class Wanted>
    bool skip_runs(std::size_t& block, const Wanted& wanted) const {
        while (block < blocks_.size() && block % run == 0 && !wanted(runs_[block / run])) {
            block += run;
        }
        return block < blocks_.size();
    }

    const Shape& whole_;
    const Blocks& blocks_;
    Vector<Bounds> bounds_, runs_;
    double slack_;
    SlabIndex slabs_;
};

template <class T>
T take(std::span<const T>& rest) {
    if (rest.empty()) {
        refuse("a piece's blocks are cut off");
    }
    const T first = rest.front();
    rest = rest.subspan(1);
    check_range("a number in a piece's blocks", first, -1e12, 1e12);
    return first;
}

} // namespace

ShapeRef make_fragment(const ShapeRef& from, std::span<const Block> blocks, Memory& memory,
                       SimdTarget simd) {
    Vector<float> numbers(&memory);
    Vector<std::uint32_t> counts(&memory);
    const auto put = [&](Vec3 vector) {
        const Vec3f rounded = vector.as<float>();
        numbers.insert(numbers.end(), {rounded.x, rounded.y, rounded.z});
    };
    numbers.reserve(160 * blocks.size());
    counts.reserve(24 * blocks.size());
    for (const Block& block : blocks) {
        counts.push_back(static_cast<std::uint32_t>(block.faces.size()));
        for (const Block::Face& face : block.faces) {
            counts.insert(counts.end(), {face.side, face.count});
            put(face.normal);
            numbers.push_back(static_cast<float>(face.offset));
            std::ranges::for_each(block.polygon(face), put);
        }
    }
    const ShapePart whole{whole_of(from)};
    ShapeSource source;
    source.kind = ShapeKind::fragment;
    source.vertices = numbers;
    source.indices = counts;
    source.parts = {&whole, 1};
    return make_shape(source, memory, simd);
}

ShapeRef whole_of(const ShapeRef& shape) {
    return shape->source().kind == ShapeKind::fragment ? shape->source().parts[0].shape : shape;
}

Blocks unpack_blocks(const ShapeSource& source, Memory& memory) {
    std::span<const float> numbers = source.vertices;
    std::span<const std::uint32_t> counts = source.indices;
    const auto vector = [&] { return Vec3{take(numbers), take(numbers), take(numbers)}; };
    Blocks blocks(&memory);
    do {
        Block& block = blocks.emplace_back(memory);
        const std::uint32_t faces = take(counts);
        check_range("the number of a block's faces", faces, 1, static_cast<double>(counts.size()));
        block.faces.reserve(faces);
        block.corners.reserve(6 * std::size_t{faces});
        while (block.faces.size() < faces) {
            Block::Face& face = block.faces.emplace_back();
            face.side = take(counts);
            face.count = take(counts);
            face.first = static_cast<std::uint32_t>(block.corners.size());
            face.normal = normalized(vector());
            face.offset = take(numbers);
            check_range("the number of a face's corners", face.count, 3, 1e6);
            while (block.corners.size() < face.first + face.count) {
                block.corners.push_back(vector());
            }
        }
    } while (!counts.empty());
    return blocks;
}

FormRef make_fragment_form(const Shape& whole, const Blocks& blocks, Memory& memory) {
    return make_in<Fragment>(memory, whole, blocks, memory);
}

} // namespace scoria
