// Ihmsen et al. tell spray, foam and bubbles apart by counting neighbours, which leaves foam
// anywhere in a band two particles thick. Here each speck finds its height above the surface, so
// that foam can be held on it.

#include "particles/accelerations.h"
#include "particles/liquid_field.h"
#include "particles/place_table.h"
#include "particles/spray.h"

#include <utility>

namespace scoria {
namespace {

using namespace spray_law;

/// The specks in one block of space, and the clusters of liquid that come near it.
struct Block {
    Ticks place;
    std::uint32_t first = 0, count = 0;
    std::uint32_t first_cluster = 0, cluster_count = 0;
};

struct Cluster {
    std::span<const Particle> particles;
    const Bounds* box = nullptr;
};

/// Where a speck is against the liquid's surface, in spacings.
struct Standing {
    Vec3f up;
    float height = 0;
    Vec3f astray; // How far it is past the liquid's edge.
};

Standing standing_of(const LiquidField::Sample& sample, Vec3f up) {
    if (up == Vec3f{}) {
        return {normalized(sample.offset), length(sample.offset) - weightless_surface, {}};
    }
    const float above = dot(sample.offset, up);
    const Vec3f beside = sample.offset - up * above;
    return {up, above - 0.5F - height_per_variance * sample.variance,
            dot(beside, beside) > edge * edge ? beside * (1 - edge / length(beside)) : Vec3f{}};
}

/// Zero where there is next to no weight.
Vec3f up_against(Vec3 gravity) {
    return dot(gravity, gravity) > 1e-4 ? normalized(-gravity).as<float>() : Vec3f{};
}

class Rider {
public:
    Rider(const Ride& ride, std::span<const Speck> specks, std::span<Speck> sorted)
        : ride_(ride), scale_(ride.liquid.scale), sorted_(sorted),
          table_(ride.arena.take<std::uint32_t>(PlaceTable::slots_for(specks.size()))) {
        sort(specks);
        find_clusters();
    }

    void ride() const {
        const std::span<LiquidField> fields = ride_.arena.take<LiquidField>(ride_.jobs.workers());
        ride_.jobs.parallel_for(blocks_.size(), [&](std::size_t index, std::uint32_t worker) {
            ride_block(blocks_[index], fields[worker]);
        });
    }

private:
    std::uint32_t& slot_of(Ticks place) const {
        return table_.slot(place, [&](std::uint32_t index) { return blocks_[index].place; });
    }

    void sort(std::span<const Speck> specks) {
        const std::span<std::uint32_t> homes = ride_.arena.take<std::uint32_t>(specks.size());
        blocks_ = ride_.arena.take<Block>(specks.size());
        std::uint32_t count = 0;
        std::uint32_t home = 0;
        for (std::size_t index = 0; index < specks.size(); ++index) {
            const Ticks place = LiquidField::block_of(specks[index].position);
            if (count == 0 || blocks_[home].place != place) {
                std::uint32_t& slot = slot_of(place);
                if (slot == PlaceTable::none) {
                    slot = count++;
                    blocks_[slot] = {place};
                }
                home = slot;
            }
            homes[index] = home;
            ++blocks_[home].count;
        }
        blocks_ = blocks_.first(count);
        std::uint32_t first = 0;
        for (Block& block : blocks_) {
            block.first = first;
            first += std::exchange(block.count, 0);
        }
        for (std::size_t index = 0; index < specks.size(); ++index) {
            Block& block = blocks_[homes[index]];
            sorted_[block.first + block.count++] = specks[index];
        }
    }

    template <class Visit>
    void for_each_block_near(const Bounds& box, const Visit& visit) const {
        const Bounds reach = box.grown(scale_.radius);
        const Ticks low = LiquidField::block_of(scale_.to_ticks(reach.min));
        const Ticks high = LiquidField::block_of(scale_.to_ticks(reach.max));
        const Vec3 size = (high - low + Ticks{1, 1, 1}).as<double>();
        if (size.x * size.y * size.z > static_cast<double>(blocks_.size())) {
            for (Block& block : blocks_) {
                if (min(max(block.place, low), high) == block.place) {
                    visit(block);
                }
            }
            return;
        }
        for (std::int64_t z = low.z; z <= high.z; ++z) {
            for (std::int64_t y = low.y; y <= high.y; ++y) {
                for (std::int64_t x = low.x; x <= high.x; ++x) {
                    if (const std::uint32_t slot = slot_of({x, y, z}); slot != PlaceTable::none) {
                        visit(blocks_[slot]);
                    }
                }
            }
        }
    }

    template <class Visit>
    void for_each_meeting(const Visit& visit) const {
        for (ParticleSet* set : {&ride_.liquid.awake, &ride_.liquid.asleep}) {
            const std::span<const Bounds> boxes = set->boxes();
            for (std::size_t index = 0; index < boxes.size(); ++index) {
                for_each_block_near(boxes[index], [&](Block& block) {
                    visit(block, Cluster{set->cluster(index), &boxes[index]});
                });
            }
        }
    }

    void find_clusters() {
        for_each_meeting([](Block& block, const Cluster&) { ++block.cluster_count; });
        std::uint32_t total = 0;
        for (Block& block : blocks_) {
            block.first_cluster = total;
            total += std::exchange(block.cluster_count, 0);
        }
        clusters_ = ride_.arena.take<Cluster>(total);
        for_each_meeting([&](Block& block, const Cluster& cluster) {
            clusters_[block.first_cluster + block.cluster_count++] = cluster;
        });
    }

    void ride_block(const Block& block, LiquidField& field) const {
        const std::span<Speck> specks = sorted_.subspan(block.first, block.count);
        const auto gravity_on = [&](const Speck& speck) {
            return gravity_at(scale_.to_metres(speck.position), ride_.surroundings);
        };
        const Vec3 gravity = gravity_on(specks.front());
        const Vec3f up = up_against(gravity);
        field.start(specks, up);
        const Bounds reach = scale_.to_metres(field.low(), field.high());
        for (const Cluster& cluster : clusters_.subspan(block.first_cluster, block.cluster_count)) {
            if (cluster.box->overlaps(reach)) {
                field.add(cluster.particles);
            }
        }
        const auto rise = static_cast<float>(ripple_speed(length(gravity), 0, scale_.spacing) *
                                             ride_.duration / scale_.spacing);
        const bool uniform = ride_.surroundings.point_gravities.empty();
        for (Speck& speck : specks) {
            const LiquidField::Sample sample = field.at(speck.position);
            const Standing standing =
                standing_of(sample, uniform ? up : up_against(gravity_on(speck)));
            if (is_carried(speck, sample, standing)) {
                wear(speck);
                carry(speck, sample, standing, rise);
                continue;
            }
            speck.kind = SpeckKind::spray;
            if (speck.touched != 0) {
                speck.lifetime = std::min(speck.lifetime, speck.age + wetting_time);
            }
        }
    }

    static bool is_carried(const Speck& speck, const LiquidField::Sample& sample,
                           const Standing& standing) {
        if (speck.kind != SpeckKind::spray) {
            return sample.fullness > carries_foam && standing.height < foam_grip &&
                   dot(standing.astray, standing.astray) < foam_grip * foam_grip / 4;
        }
        const bool sinking = dot(speck.velocity - sample.velocity, standing.up) <= 0;
        const bool deep = standing.height < -2 * bubble_depth && sample.fullness > holds_bubbles;
        return sample.fullness > catches_spray && standing.height < 0 &&
               standing.astray == Vec3f{} && (sinking || deep);
    }

    void wear(Speck& speck) const {
        const auto duration = static_cast<float>(ride_.duration);
        float left = speck.lifetime - speck.age;
        if (speck.kind == SpeckKind::spray) {
            left *= std::max(3 * speck.trait(0) - 2, 0.0F); // Only a coarse droplet leaves foam.
        } else if (speck.touched != 0) {
            left -= bursting_rate * duration;
        } else {
            return;
        }
        speck.lifetime = std::min(speck.lifetime, speck.age + std::max(left, duration));
    }

    /// @param rise  How far a large bubble rises in the step.
    void carry(Speck& speck, const LiquidField::Sample& sample, const Standing& standing,
               float rise) const {
        // A droplet that has landed belongs on the surface, however far one step took it.
        const float buoyed =
            speck.kind == SpeckKind::spray ? 2 : rise * (0.3F + 0.7F * speck.trait(0));
        const float lift = std::min(-standing.height, buoyed);
        ride_.flight.shift(speck,
                           (standing.up * lift - standing.astray).as<double>() * scale_.spacing);
        const bool under =
            standing.height + lift < -bubble_depth && sample.fullness > holds_bubbles;
        speck.kind = under ? SpeckKind::bubble : SpeckKind::foam;
        // Each strays a little in a way of its own, or converging flow would gather all on a line.
        const Vec3f stray =
            Vec3f{speck.trait(1), speck.trait(2), speck.trait(3)} - Vec3f{0.5F, 0.5F, 0.5F};
        speck.velocity = sample.velocity + stray * (0.15F * length(sample.velocity));
    }

    const Ride& ride_;
    const Scale& scale_;
    std::span<Speck> sorted_;
    PlaceTable table_;
    std::span<Block> blocks_;
    std::span<Cluster> clusters_;
};

} // namespace

void ride_liquid(const Ride& ride, std::span<const Speck> specks, std::span<Speck> sorted) {
    Rider(ride, specks, sorted).ride();
}

} // namespace scoria
