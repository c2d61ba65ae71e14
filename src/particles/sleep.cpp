#include "particles/sleep.h"

#include "core/groups.h"
#include "particles/accelerations.h"

namespace scoria {
namespace {

constexpr std::uint8_t calm_checks_to_sleep = 10;

// A body that bobs has its pool count as flowing, unless it is smaller than this.
constexpr std::size_t least_stirring_touches = 64;

// Seconds. A body that has got nowhere in this time only dithers between two ways for the particles
// under it to pack.
constexpr double dithering_after = 1.5;

double sleep_speed(const Particle& particle, double gravity, const Surroundings& surroundings,
                   const Scale& scale) {
    const Rheology& rheology = surroundings.rheology[particle.material];
    const double density = scale.density(particle);
    return kernel::sleep_speed_of(gravity + capillary_acceleration(rheology, density, scale),
                                  rheology.viscosity, density, scale.spacing);
}

Calm calm_of(const Tile& tile, std::span<const Particle> particles, const Substep& substep) {
    Calm calm;
    calm.bounds = tile.motion.bounds;
    calm.count = tile.count;
    // At the liquid itself: a drop at the corner of a tile may weigh quite another way.
    const double gravity = length(gravity_at(calm.bounds.center(), substep.surroundings));
    for (std::size_t index = 0; index < particles.size(); ++index) {
        const Particle& particle = particles[index];
        // A thin liquid's particle can chatter for ever in a groove that is smaller than itself.
        const bool may_chatter =
            !tile.thick && tile.near_bodies &&
            substep.clearances[tile.first + index] < 0.75 * substep.scale.spacing;
        const double limit = sleep_speed(particle, gravity, substep.surroundings, substep.scale) *
                             (may_chatter ? 6 : 1);
        const Vec3 velocity = particle.velocity.as<double>() / limit;
        calm.drift += velocity;
        calm.squares += dot(velocity, velocity);
        calm.fastest_squared = std::max(calm.fastest_squared, dot(velocity, velocity));
        calm.checks = std::min(calm.checks, particle.calm_checks);
    }
    calm.supported = tile.contacts > 0 && (gravity > 0 || !tile.coupled);
    calm.disturbed = tile.motion.leaving + tile.motion.trapped > 0 ||
                     (calm.fastest_squared < 64 &&
                      is_disturbed(particles, calm.bounds, substep.surroundings, substep.scale));
    return calm;
}

// Its speed when the step began counts too, or one at the top of a bounce would seem to rest.
bool is_restless(const WetParty& party, const Substep& substep) {
    const double limit =
        (party.body->dynamics().still > dithering_after ? 10 : 2) *
        sleep_speed(party.first, length(party.gravity), substep.surroundings, substep.scale);
    return std::ranges::any_of(party.touches, [&](const WetTouch& touch) {
        const Vec3 offset = touch.offset.as<double>() * substep.scale.radius;
        return length(party.body->twist.at(offset)) > limit ||
               length(party.body->dynamics().twist.at(offset)) > limit;
    });
}

bool bobs(const WetParty& party, const Substep& substep) {
    const Vec3 weight = party.gravity;
    return party.touches.size() > least_stirring_touches &&
           std::abs(dot(party.body->twist.velocity, normalized(weight, Vec3{}))) >
               3 * kernel::flowing_speed * std::sqrt(length(weight) * substep.scale.spacing);
}

/// All that a waking body touches is one pool.
Groups join_tiles(const Substep& substep, std::span<const WetParty> parties) {
    const Groups pools(substep.arena, substep.tiles.size());
    for (const WetParty& party : parties) {
        for (const WetTouch& touch : party.body->asleep ? party.touches.first(0) : party.touches) {
            pools.join(touch.tile, party.touches.front().tile);
        }
    }
    for (std::uint32_t tile = 0; tile < substep.tiles.size(); ++tile) {
        // Further than what wakes a pool, or two that lie close would wake each other in turn.
        const Bounds reach = substep.tiles[tile].motion.bounds.grown(1.5 * substep.scale.radius);
        for (const std::uint32_t other : substep.tiles[tile].around) {
            if (other != no_tile && reach.overlaps(substep.tiles[other].motion.bounds)) {
                pools.join(tile, other);
            }
        }
    }
    return pools;
}

void add_surroundings(Calm& calm, const Tile& tile, const Substep& substep) {
    const Vec3 weight = gravity_at(calm.bounds.center(), substep.surroundings);
    const Vec3 down = normalized(weight);
    calm.flow =
        (tile.motion.mean_velocity - down * dot(tile.motion.mean_velocity, down)) *
        (tile.count /
         (kernel::flowing_speed * std::sqrt(length(weight) * substep.scale.spacing) + 1e-9));
    const Bounds reach = calm.bounds.grown(substep.scale.spacing);
    calm.supported = calm.supported || substep.surroundings.tank.clipped(reach) != reach;
}

} // namespace

std::span<const Verdict> judge_pools(Liquid& liquid, std::span<Calm> calms, const Substep& substep,
                                     std::span<const WetParty> parties, const StepRequest& request,
                                     Vector<PoolChange>& changes) {
    for (std::uint32_t tile = 0; tile < calms.size(); ++tile) {
        add_surroundings(calms[tile], substep.tiles[tile], substep);
    }
    for (const WetParty& party : parties) {
        if (!party.body->asleep) {
            Calm& calm = calms[party.touches.front().tile];
            calm.stirred = calm.stirred || bobs(party, substep);
            calm.disturbed = calm.disturbed || party.adrift || is_restless(party, substep);
        }
    }
    const Groups pools = join_tiles(substep, parties);
    for (std::uint32_t tile = 0; tile < calms.size(); ++tile) {
        if (pools.root(tile) != tile) {
            calms[pools.root(tile)].include(calms[tile]);
        }
    }
    const auto sleeps = [&](const Calm& calm) {
        return calm.at_rest() && calm.checks >= calm_checks_to_sleep;
    };
    std::size_t new_pools = 0;
    std::size_t sleepers = 0;
    for (std::uint32_t tile = 0; tile < calms.size(); ++tile) {
        if (Calm& calm = calms[tile]; pools.root(tile) == tile) {
            calm.disturbed = calm.disturbed || !request.can_sleep ||
                             (calm.at_rest() && births_reach(calm.bounds, request,
                                                             substep.surroundings, liquid.scale));
            new_pools += sleeps(calm) ? 1U : 0U;
            sleepers += sleeps(calm) ? calm.count : 0U;
        }
    }
    const std::span<Verdict> verdicts = substep.arena.take<Verdict>(calms.size());
    if (new_pools > 0) {
        liquid.asleep.reserve(substep.particles.empty() ? 0 : liquid.asleep.size() + sleepers);
        liquid.pools.reserve(std::bit_ceil(liquid.pools.size() + new_pools));
        changes.reserve(std::bit_ceil(changes.size() + new_pools));
    }
    for (std::uint32_t tile = 0; tile < calms.size(); ++tile) {
        if (pools.root(tile) != tile) {
            verdicts[tile] = verdicts[pools.root(tile)];
            continue;
        }
        const Calm& calm = calms[tile];
        const double flowing =
            calm.stirred ? 1 : std::clamp(2 * length(calm.flow) / calm.count - 1, 0.0, 1.0);
        verdicts[tile] = {.flowing = static_cast<std::uint16_t>(whole_share * flowing)};
        if (sleeps(calm)) {
            liquid.pools.push_back({calm.bounds, calm.count, 0});
            changes.push_back({true, calm.count, calm.bounds.center()});
            verdicts[tile].pool = static_cast<std::uint32_t>(liquid.pools.size());
        } else if (calm.at_rest()) {
            verdicts[tile].checks = static_cast<std::uint8_t>(calm.checks + 1);
        }
    }
    for (const WetParty& party : parties) {
        party.body->shove.rests = verdicts[party.touches.front().tile].pool != 0;
    }
    return verdicts;
}

bool settle_pools(Liquid& liquid, std::span<Particle> awake, const Substep& substep,
                  std::span<const WetParty> parties, const StepRequest& request,
                  Vector<PoolChange>& changes) {
    const std::span<const Tile> tiles = substep.tiles;
    const auto particles_of = [&](std::size_t tile) {
        return awake.subspan(tiles[tile].first, tiles[tile].count);
    };
    const std::span<Calm> calms = substep.arena.take<Calm>(tiles.size());
    substep.jobs.parallel_for(tiles.size(), [&](std::size_t tile, std::uint32_t) {
        calms[tile] = calm_of(tiles[tile], particles_of(tile), substep);
    });
    // Where each pool that falls asleep puts its next particle.
    const std::span<std::size_t> places = substep.arena.take<std::size_t>(tiles.size());
    const std::size_t old_pools = liquid.pools.size();
    const std::span<const Verdict> verdicts =
        judge_pools(liquid, calms, substep, parties, request, changes);
    for (std::size_t pool = old_pools; pool < liquid.pools.size(); ++pool) {
        places[pool - old_pools] = liquid.asleep.size();
        liquid.asleep.edit().resize(liquid.asleep.size() + liquid.pools[pool].count);
    }
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        const Verdict& verdict = verdicts[tile];
        for (Particle& particle : particles_of(tile)) {
            particle.calm_checks = verdict.checks;
            particle.flowing = std::max(particle.flowing, verdict.flowing);
            if (verdict.pool != 0) {
                particle.velocity = {};
                liquid.asleep.edit()[places[verdict.pool - 1 - old_pools]++] = particle;
                particle.fate = Fate::sleeps;
            }
        }
    }
    return liquid.pools.size() > old_pools;
}

} // namespace scoria
