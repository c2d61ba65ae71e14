// Where specks are born. As in Ihmsen et al., that is where fast liquid traps air or forms a crest,
// with these departures:
// - Every threshold is a multiple of ripple_speed(), so none suits only one scene.
// - Air is trapped only at the surface, since there is none below it.
// - A crest is told by how little liquid is around it, which saves a pass for curvature. It must
//   also be changing shape, or the edges of a block in free fall would count.

#include "particles/spray.h"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/churn.cpp"
#include <hwy/foreach_target.h>

#include "particles/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scoria::HWY_NAMESPACE {

/// Writes each particle's lopsidedness and density, and how fast its neighbours move against it.
void churn_tile(const Substep& substep, const Tile& tile, const Stagings& stagings,
                std::span<Record> exposures, std::span<float> churns) {
    const Record* points = stage_points(tile, substep.settled, stagings);
    const Record* moves = stage_values(tile, substep.move, stagings);
    const Walls walls(substep, tile);
    for_each_group(substep, tile, [&](const Group& group) HWY_ATTR {
        const Triple own = group.own(points).xyz;
        const Triple move = group.own(moves).xyz;
        Triple outward = no_triple();
        Floats weights = all(0);
        Floats churn = all(0);
        group.for_each_pair(own, points, [&](const Pair& pair) HWY_ATTR {
            const auto& [offset, t, other_w, neighbours] = pair;
            const Triple relative = move - neighbours[moves].xyz;
            // Twice their speed if they meet head on, and nothing if they part.
            const Floats clash =
                hn::Sqrt(dot(relative, relative) * dot(offset, offset)) - dot(relative, offset);
            churn = hn::MulAdd(clash, t * t, churn);
            outward = mul_add(offset, t * t * t, outward);
            weights = hn::MulAdd(t * t, t * t, weights);
        });
        const Quad wall = walls.density(group, own);
        group.store(exposures, mul_add(wall.xyz, all(-0.5F), outward * all(kernel::gradient_scale)),
                    hn::MulAdd(weights, all(1 / kernel::rest_weight), wall.w));
        group.store_floats(churns,
                           churn * all(1 / (spray_law::lattice_churn * substep.speed_unit())));
    });
}

} // namespace scoria::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scoria {
namespace {

using namespace spray_law;

/// A point spread evenly through the unit ball.
Vec3 random_in_ball(std::uint64_t seed) {
    for (std::uint64_t draw = 0;; draw += 3) {
        const Vec3 point = Vec3{random_share(seed, draw), random_share(seed, draw + 1),
                                random_share(seed, draw + 2)} *
                               2.0 -
                           Vec3{1, 1, 1};
        if (dot(point, point) < 1) {
            return point;
        }
    }
}

class Nursery {
public:
    Nursery(const StepRequest& request, const Substep& substep, std::span<const Particle> moved,
            const Flight& flight)
        : request_(request), substep_(substep), scale_(substep.scale), moved_(moved),
          flight_(flight), exposures_(substep.arena.take<Record>(moved.size())),
          churns_(substep.arena.take<float>(moved.size())),
          broods_(substep.arena.take<std::uint8_t>(moved.size())),
          starts_(substep.arena.take<std::uint64_t>(substep.tiles.size() + 1, 0)) {}

    void bear(Vector<Speck>& specks) {
        const auto churn = SCORIA_SIMD_CHOOSE(substep_.simd, churn_tile);
        substep_.jobs.parallel_for(
            substep_.tiles.size(), [&](std::size_t at, std::uint32_t worker) {
                const Tile& tile = substep_.tiles[at];
                if (tile.longest_move > least_energetic * unit_of(tile) * substep_.speed_unit()) {
                    churn(substep_, tile, substep_.stagings[worker], exposures_, churns_);
                    starts_[at + 1] = count_broods(tile);
                }
            });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        const std::size_t before = specks.size();
        specks.resize(std::min<std::uint64_t>(before + starts_.back(), request_.spray.budget));
        substep_.jobs.parallel_for(substep_.tiles.size(), [&](std::size_t at, std::uint32_t) {
            deliver(at, std::span(specks).subspan(before));
        });
    }

private:
    /// Specks for each ripple that passes, by their cause.
    struct Potential {
        double air = 0, crest = 0;
    };

    double unit_of(const Tile& tile) const {
        return ripple_speed(length(tile.gravity), tile.capillary, scale_.spacing);
    }

    Vec3 outward_of(std::size_t index) const {
        return {exposures_[index].x, exposures_[index].y, exposures_[index].z};
    }

    std::uint64_t seed_of(std::size_t index) const {
        return random_bits(request_.spray.seed, moved_[index].id);
    }

    Potential potential_of(std::size_t index, double unit) const {
        const Particle& particle = moved_[index];
        const Vec3 velocity = particle.velocity.as<double>();
        const Vec3 outward = outward_of(index);
        const double churn = churns_[index] / unit;
        if (churn <= least_churn || dot(outward, outward) <= least_exposure * least_exposure ||
            particle.fate != Fate::stays) {
            return {};
        }
        const double speed = length(velocity);
        const double viscosity =
            substep_.surroundings.rheology[particle.material].viscosity / scale_.density(particle);
        const double readiness = readiness_of(speed / unit, length(outward), viscosity);
        if (readiness == 0) {
            return {};
        }
        return {from_trapped_air(readiness, churn),
                from_crest(readiness, churn, exposures_[index].w,
                           dot(velocity, outward) / (speed * length(outward)))};
    }

    std::uint64_t count_broods(const Tile& tile) const {
        const double unit = unit_of(tile);
        const double ripples = request_.duration * unit / scale_.spacing;
        std::uint64_t total = 0;
        for (std::size_t index = tile.first; index < tile.first + tile.count; ++index) {
            const Potential potential = potential_of(index, unit);
            const double expected = (potential.air + potential.crest) * ripples;
            broods_[index] = static_cast<std::uint8_t>(
                expected > 0 ? std::min(expected + random_share(seed_of(index), 0), 255.0) : 0);
            total += broods_[index];
        }
        return total;
    }

    // Short of room, it keeps an even share of all that were due.
    void deliver(std::size_t at, std::span<Speck> born) const {
        const Tile& tile = substep_.tiles[at];
        const auto slot = [&](std::uint64_t due) { return due * born.size() / starts_.back(); };
        std::uint64_t due = starts_[at];
        for (std::size_t index = tile.first; due < starts_[at + 1]; ++index) {
            for (std::uint32_t child = 1; child <= broods_[index]; ++child, ++due) {
                if (slot(due) != slot(due + 1)) {
                    born[slot(due)] = speck_from(index, tile, random_bits(seed_of(index), child));
                }
            }
        }
    }

    Speck speck_from(std::size_t index, const Tile& tile, std::uint64_t seed) const {
        const Particle& parent = moved_[index];
        const Potential potential = potential_of(index, unit_of(tile));
        const Vec3 normal = normalized(outward_of(index));
        const auto share = [&](std::uint64_t which) { return random_share(seed, which); };
        // A crest throws droplets. Where liquid collides, some air goes under too.
        const double cause = share(0) * (potential.air + potential.crest);
        const bool thrown = cause < potential.crest + 0.65 * potential.air;

        Speck speck;
        speck.position = parent.position;
        speck.velocity = parent.velocity;
        speck.lifetime =
            static_cast<float>(request_.spray.lifetime * (1 + 2 * share(1) * share(1)) / 3);
        speck.seed = static_cast<std::uint32_t>(random_bits(seed, 2));
        speck.kind = thrown ? SpeckKind::spray : SpeckKind::bubble;
        speck.material = parent.material;
        speck.layer = parent.layer;
        if (thrown) {
            // Most are slow, and a few go twice as fast as the liquid that threw them.
            const double fling =
                (length(speck.velocity) + churns_[index]) * (0.3 + 1.1 * share(3) * share(3));
            Vec3 kick = (normal + random_in_ball(random_bits(seed, 4)) * 0.7) * fling;
            if (cause >= potential.crest) { // Those from a plunge rebound, as a crown does.
                const Vec3 down = normalized(tile.gravity, {});
                kick -= down * (1.8 * std::max(dot(speck.velocity.as<double>(), down), 0.0));
            }
            speck.velocity += kick.as<float>();
        }
        // Spread along the parent's way, so that the births of one step do not show as a row.
        const double depth = thrown ? -0.5 : 1.5 * share(3);
        flight_.shift(
            speck, (random_in_ball(random_bits(seed, 5)) * 0.7 - normal * depth) * scale_.spacing +
                       speck.velocity.as<double>() * (request_.duration * (share(6) - 0.5)));
        return speck;
    }

    const StepRequest& request_;
    const Substep& substep_;
    const Scale& scale_;
    std::span<const Particle> moved_;
    const Flight& flight_;
    std::span<Record> exposures_;
    std::span<float> churns_;         // m/s
    std::span<std::uint8_t> broods_;  // How many each particle is due to make.
    std::span<std::uint64_t> starts_; // How many are due before each tile's.
};

} // namespace

void bear_specks(const StepRequest& request, const Substep& substep,
                 std::span<const Particle> moved, const Flight& flight, Vector<Speck>& specks) {
    if (specks.size() < request.spray.budget) {
        Nursery(request, substep, moved, flight).bear(specks);
    }
}

} // namespace scoria
#endif
