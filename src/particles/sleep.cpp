#include "particles/sleep.h"

#include "particles/accelerations.h"

#include <numeric>

namespace scoria {
namespace {

constexpr std::uint8_t calm_checks_to_sleep = 10;

// A body that bobs has its pool count as flowing, unless it is smaller than this.
constexpr std::size_t least_stirring_touches = 64;

// Seconds. A body that has got nowhere in this time only dithers between two ways for the particles
// under it to pack.
constexpr double dithering_after = 1.5;

/// Sums over a tile or a pool. Speeds are in units of the speed at which a particle may sleep.
struct Calm {
    Bounds bounds;
    Vec3 drift;
    Vec3 flow; // In units of the speed at which a pool is flowing.
    double squares = 0, fastest_squared = 0;
    std::uint32_t count = 0;
    std::uint8_t checks = 255; // The fewest that any particle has passed.
    bool supported = false, disturbed = false, stirred = false;

    void include(const Calm& other) {
        bounds.include(other.bounds);
        drift += other.drift;
        flow += other.flow;
        squares += other.squares;
        fastest_squared = std::max(fastest_squared, other.fastest_squared);
        count += other.count;
        checks = std::min(checks, other.checks);
        supported = supported || other.supported;
        disturbed = disturbed || other.disturbed;
        stirred = stirred || other.stirred;
    }

    // What floats free must keep even a slow drift.
    bool at_rest() const {
        return squares < count && fastest_squared < 64 && !disturbed &&
               (supported || length(drift) < 0.01 * count);
    }
};

// A small share of the speed that a particle reaches in falling its own size, with viscosity. So
// honey that creeps stays awake, where water at the same speed is at rest.
double sleep_speed(const Particle& particle, double gravity, const Surroundings& surroundings,
                   const Scale& scale) {
    const Rheology& rheology = surroundings.rheology[particle.material];
    const double density = scale.density(particle);
    const double acceleration =
        std::max(gravity + capillary_acceleration(rheology, density, scale), 1e-3);
    const double creep_time =
        rheology.viscosity / (density * acceleration * scale.volume / scale.spacing);
    return 0.02 / (1 / std::sqrt(acceleration * scale.spacing) + creep_time);
}

Calm calm_of(const Tile& tile, std::span<const Particle> particles, const Substep& substep) {
    Calm calm;
    calm.bounds = tile.motion.bounds;
    calm.count = tile.count;
    // At the liquid itself: a drop at the corner of a tile may weigh quite another way.
    const Vec3 weight = gravity_at(calm.bounds.center(), substep.surroundings);
    const double gravity = length(weight);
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
    const Vec3 down = normalized(weight);
    calm.flow =
        (tile.motion.mean_velocity - down * dot(tile.motion.mean_velocity, down)) *
        (tile.count / (kernel::flowing_speed * std::sqrt(gravity * substep.scale.spacing) + 1e-9));
    const Bounds reach = calm.bounds.grown(substep.scale.spacing);
    calm.supported = (tile.contacts > 0 && (gravity > 0 || !tile.coupled)) ||
                     substep.surroundings.tank.clipped(reach) != reach;
    calm.disturbed = tile.motion.leaving + tile.motion.trapped > 0 ||
                     (calm.fastest_squared < 64 &&
                      is_disturbed(particles, calm.bounds, substep.surroundings, substep.scale));
    return calm;
}

// Its speed when the step began counts too, or one at the top of a bounce would seem to rest.
bool is_restless(const Party& party, const Substep& substep) {
    const Touch& first = party.touches.front();
    const double limit =
        (party.body->dynamics().still > dithering_after ? 10 : 2) *
        sleep_speed(substep.particle(first.particle), length(substep.tiles[first.tile].gravity),
                    substep.surroundings, substep.scale);
    return std::ranges::any_of(party.touches, [&](const Touch& touch) {
        const Vec3 offset = touch.offset.as<double>() * substep.scale.radius;
        return length(party.body->twist.at(offset)) > limit ||
               length(party.body->dynamics().twist.at(offset)) > limit;
    });
}

bool bobs(const Party& party, const Substep& substep) {
    const Vec3 weight = substep.tiles[party.touches.front().tile].gravity;
    return party.touches.size() > least_stirring_touches &&
           std::abs(dot(party.body->twist.velocity, normalized(weight, Vec3{}))) >
               3 * kernel::flowing_speed * std::sqrt(length(weight) * substep.scale.spacing);
}

/// For each tile, the first tile of its pool. All that a waking body touches is one pool.
std::span<std::uint32_t> join_tiles(const Substep& substep, std::span<const Party> parties) {
    const std::span<std::uint32_t> roots = substep.arena.take<std::uint32_t>(substep.tiles.size());
    std::iota(roots.begin(), roots.end(), 0U);
    const auto root_of = [&](std::uint32_t tile) {
        while (roots[tile] != tile) {
            tile = roots[tile] = roots[roots[tile]];
        }
        return tile;
    };
    const auto join = [&](std::uint32_t tile, std::uint32_t other) {
        const std::uint32_t ours = root_of(tile);
        const std::uint32_t theirs = root_of(other);
        roots[std::max(ours, theirs)] = std::min(ours, theirs);
    };
    for (const Party& party : parties) {
        for (const Touch& touch : party.body->asleep ? party.touches.first(0) : party.touches) {
            join(touch.tile, party.touches.front().tile);
        }
    }
    for (std::uint32_t tile = 0; tile < roots.size(); ++tile) {
        // Further than what wakes a pool, or two that lie close would wake each other in turn.
        const Bounds reach = substep.tiles[tile].motion.bounds.grown(1.5 * substep.scale.radius);
        for (const std::uint32_t other : substep.tiles[tile].around) {
            if (other != no_tile && reach.overlaps(substep.tiles[other].motion.bounds)) {
                join(tile, other);
            }
        }
    }
    for (std::uint32_t tile = 0; tile < roots.size(); ++tile) {
        roots[tile] = root_of(tile);
    }
    return roots;
}

} // namespace

bool settle_pools(Liquid& liquid, std::span<Particle> awake, const Substep& substep,
                  std::span<const Party> parties, const StepRequest& request,
                  Vector<PoolChange>& changes) {
    const std::span<const Tile> tiles = substep.tiles;
    const auto particles_of = [&](std::size_t tile) {
        return awake.subspan(tiles[tile].first, tiles[tile].count);
    };
    const std::span<Calm> calms = substep.arena.take<Calm>(tiles.size());
    substep.jobs.parallel_for(tiles.size(), [&](std::size_t tile, std::uint32_t) {
        calms[tile] = calm_of(tiles[tile], particles_of(tile), substep);
    });
    for (const Party& party : parties) {
        if (!party.body->asleep) {
            Calm& calm = calms[party.touches.front().tile];
            calm.stirred = calm.stirred || bobs(party, substep);
            calm.disturbed = calm.disturbed || party.adrift || is_restless(party, substep);
        }
    }
    const std::span<const std::uint32_t> roots = join_tiles(substep, parties);
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        if (roots[tile] != tile) {
            calms[roots[tile]].include(calms[tile]);
        }
    }

    // Where each pool that falls asleep puts its next particle.
    const std::span<std::size_t> places = substep.arena.take<std::size_t>(tiles.size());
    std::size_t sleepers = liquid.asleep.size();
    const auto sleeps = [&](const Calm& calm) {
        return calm.at_rest() && calm.checks >= calm_checks_to_sleep;
    };
    std::size_t new_pools = 0;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        Calm& calm = calms[tile];
        calm.disturbed = calm.disturbed || !request.can_sleep ||
                         (roots[tile] == tile && calm.at_rest() &&
                          births_reach(calm.bounds, request, substep.surroundings, liquid.scale));
        if (roots[tile] == tile && sleeps(calm)) {
            places[tile] = sleepers;
            sleepers += calm.count;
            ++new_pools;
        }
    }
    if (new_pools > 0) {
        liquid.asleep.reserve(sleepers);
        liquid.pools.reserve(std::bit_ceil(liquid.pools.size() + new_pools));
        changes.reserve(std::bit_ceil(changes.size() + new_pools));
        liquid.asleep.edit().resize(sleepers);
    }
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        const Calm& calm = calms[roots[tile]];
        const auto flowing = static_cast<std::uint16_t>(
            whole_share *
            (calm.stirred ? 1 : std::clamp(2 * length(calm.flow) / calm.count - 1, 0.0, 1.0)));
        const bool at_rest = calm.at_rest();
        const bool asleep = sleeps(calm);
        if (asleep && roots[tile] == tile) {
            liquid.pools.push_back({calm.bounds, calm.count, 0});
            changes.push_back({true, calm.count, calm.bounds.center()});
        }
        for (Particle& particle : particles_of(tile)) {
            particle.calm_checks =
                at_rest && !asleep ? static_cast<std::uint8_t>(calm.checks + 1) : 0;
            particle.flowing = std::max(particle.flowing, flowing);
            if (asleep) {
                particle.velocity = {};
                liquid.asleep.edit()[places[roots[tile]]++] = particle;
                particle.fate = Fate::sleeps;
            }
        }
    }
    for (const Party& party : parties) {
        party.body->shove.rests = sleeps(calms[roots[party.touches.front().tile]]);
    }
    return new_pools > 0;
}

} // namespace scoria
