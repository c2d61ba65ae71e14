// Cracks run out from the hit, and fork; others cross them. The cell that is largest for its
// distance is cut next, so shards are small at the hit and long further out.

#include "solid/patterns.h"

namespace scoria {
namespace {

constexpr double plate_slenderness = 5,
                 block_slenderness = 2.6; // Of a shard, before it is crossed.
constexpr std::uint32_t fewest_for_a_star = 5;

class Star {
public:
    explicit Star(const Cracking& cracking)
        : cells(&cracking.room.memory()), shards_(cells.get_allocator()),
          spare_(cracking.room.memory()), dice_(cracking.seed) {
        const Build& build = cracking.temper.build;
        is_plate_ = build.is_plate();
        axis_ = is_plate_ ? cracking.axes.z : normalized(cracking.rupture.normal);
        core_ = build.width / 25;
        opening_ = 0.7 * cracking.rupture.opening;
        const bool is_star = cracking.count >= fewest_for_a_star;
        hit_ = is_star ? cracking.rupture.hit : cracking.rupture.spot.rest;
        cells.reserve(cracking.count);
        cells.push_back({Block(cracking.room, spare_.memory()), 0});
        shards_.emplace_back();
        describe(0);
        // A hit on an edge or a corner is drawn in a little, so that the first crack parts
        // something.
        hit_ += flat(shards_[0].offset) *
                std::min(0.02 * build.width / (length(shards_[0].offset) + 1e-12), 0.1);
        const Vec3 pull = cracking.rupture.spot.pull + dice_.vector() * (is_star ? 0.8 : 0.1);
        cut(0,
            HalfSpace::through(hit_, normalized(pull - axis_ * dot(pull, axis_), across(axis_))));
    }

    void crack() {
        const auto next = static_cast<std::size_t>(
            std::ranges::max_element(shards_, {}, &Shard::claim) - shards_.begin());
        const Shard shard = shards_[next];
        const Vec3 out = normalized(shard.offset, across(axis_));
        Vec3 side = normalized(cross(axis_, out), across(out));
        const auto spread = [&](Vec3 way) {
            return std::sqrt(std::max(dot(way, shard.covariance * way), 0.0));
        };
        if (!is_plate_ && spread(cross(out, side)) > spread(side)) {
            side = cross(out, side);
        }

        if (spread(out) < (is_plate_ ? plate_slenderness : block_slenderness) *
                              dice_.between(0.7, 1.2) * spread(side)) {
            const Vec3 aim =
                normalized(shard.offset + side * (spread(side) * dice_.between(-0.55, 0.55)));
            const Vec3 lean = is_plate_ ? Vec3{} : cross(out, side) * dice_.between(-0.4, 0.4);
            cut(next, HalfSpace::through(hit_, normalized(side + lean - aim * dot(side, aim))));
        } else {
            // Apart, since compilers differ on which operand comes first.
            Vec3 slant = side * dice_.between(-0.5, 0.5);
            slant += flat(cross(out, side)) * dice_.between(-0.5, 0.5);
            const double distance = length(shard.offset);
            const double usual = distance - spread(out) * dice_.between(0.5, 1.2);
            // What struck it must get through without dragging long shards along.
            const bool is_in_the_way =
                opening_ > 0 && distance < 3.2 * spread(out) && usual > opening_;
            cut(next, HalfSpace::through(
                          hit_ + out * (is_in_the_way ? opening_ * dice_.between(1, 1.3) : usual),
                          normalized(out + slant)));
        }
    }

    Vector<CrackCell> cells;

private:
    struct Shard {
        Vec3 offset; // Of its centre from the hit.
        Mat3 covariance;
        double claim = 0;
    };

    Vec3 flat(Vec3 way) const { return is_plate_ ? way - axis_ * dot(way, axis_) : way; }

    void describe(std::size_t index) {
        VolumeSums sums;
        cells[index].block.add_to(sums, hit_);
        const Vec3 offset = flat(sums.mean());
        const double distance = length(offset) + core_;
        shards_[index] = {offset, sums.covariance(),
                          sums.volume * dice_.between(0.6, 1.4) / (distance * distance)};
    }

    void cut(std::size_t index, const HalfSpace& plane) {
        Block one(cells[index].block, spare_.memory());
        Block other(one, spare_.memory());
        one.clip(plane, crack_side, spare_);
        other.clip(-plane, crack_side, spare_);
        if (one.faces.size() < 4 || other.faces.size() < 4) {
            describe(index);
            shards_[index].claim /= 2;
            return;
        }
        cells[index].block = std::move(one);
        cells.push_back({std::move(other), static_cast<std::uint32_t>(cells.size())});
        shards_.emplace_back();
        describe(index);
        describe(cells.size() - 1);
    }

    Vector<Shard> shards_;
    Block spare_;
    Dice dice_;
    Vec3 hit_, axis_;
    double core_ = 0, opening_ = 0;
    bool is_plate_ = false;
};

} // namespace

Vector<CrackCell> radial_cells(const Cracking& cracking) {
    Star star(cracking);
    for (std::uint32_t tries = 0; tries < 2 * cracking.count && star.cells.size() < cracking.count;
         ++tries) {
        star.crack();
    }
    return std::move(star.cells);
}

} // namespace scoria
