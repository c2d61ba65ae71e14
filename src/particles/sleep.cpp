#include "particles/sleep.h"

#include "particles/accelerations.h"
#include "particles/contacts.h"

#include <numeric>

namespace scoria {
namespace {

constexpr std::uint8_t calm_checks_to_sleep = 10;

/// Whether anything but other liquid will act on these particles, which lie in `bounds`.
bool is_disturbed(std::span<const Particle> particles, const Bounds& bounds,
                  const Surroundings& surroundings, const Scale& scale) {
    const auto reaches = [&](const Region& region) {
        const Bounds near = region.bounds();
        return near.overlaps(bounds) &&
               std::ranges::any_of(particles, [&](const Particle& particle) {
                   const Vec3 position = scale.to_metres(particle.position);
                   return near.contains(position) && particle.meets(region.mask) &&
                          region.contains(position);
               });
    };
    const auto pushes = [&](const RegionForce& force) {
        return (force.attract != 0 || force.acceleration != Vec3{}) && reaches(force.region);
    };
    const auto stirs = [&](const Proxy& body) {
        if (!body.moves()) {
            return false;
        }
        const Obstacle obstacle = make_obstacle(body, 0, 1);
        const double reach = obstacle.travel + scale.radius;
        return may_touch(obstacle, bounds.grown(scale.radius)) &&
               std::ranges::any_of(particles, [&](const Particle& particle) {
                   return particle.meets(body.mask) &&
                          body.shape
                                  ->nearest(body.pose.to_local(scale.to_metres(particle.position)),
                                            reach)
                                  .distance < reach;
               });
    };
    return std::ranges::any_of(surroundings.drains, reaches) ||
           std::ranges::any_of(surroundings.forces, pushes) ||
           std::ranges::any_of(surroundings.bodies, stirs);
}

/// Sums over a tile or a pool. Speeds are in units of the speed at which a particle may sleep.
struct Calm {
    Bounds bounds;
    Vec3 drift;
    Vec3 flow; // In units of the speed at which a pool is flowing.
    double squares = 0, fastest_squared = 0;
    std::uint32_t count = 0;
    std::uint8_t checks = 255; // The fewest that any particle has passed.
    bool supported = false, disturbed = false;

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
    calm.flow =
        tile.motion.mean_velocity *
        (tile.count / (kernel::flowing_speed * std::sqrt(gravity * substep.scale.spacing) + 1e-9));
    const Bounds reach = calm.bounds.grown(substep.scale.spacing);
    calm.supported = tile.contacts > 0 || substep.surroundings.tank.clipped(reach) != reach;
    calm.disturbed = tile.motion.leaving > 0 ||
                     (calm.fastest_squared < 64 &&
                      is_disturbed(particles, calm.bounds, substep.surroundings, substep.scale));
    return calm;
}

/// For each tile, the first tile of its pool.
std::span<std::uint32_t> join_tiles(const Substep& substep) {
    const std::span<std::uint32_t> roots = substep.arena.take<std::uint32_t>(substep.tiles.size());
    std::iota(roots.begin(), roots.end(), 0U);
    const auto root_of = [&](std::uint32_t tile) {
        while (roots[tile] != tile) {
            tile = roots[tile] = roots[roots[tile]];
        }
        return tile;
    };
    for (std::uint32_t tile = 0; tile < roots.size(); ++tile) {
        // Further than what wakes a pool, or two that lie close would wake each other in turn.
        const Bounds reach = substep.tiles[tile].motion.bounds.grown(1.5 * substep.scale.radius);
        for (const std::uint32_t other : substep.tiles[tile].around) {
            if (other != no_tile && reach.overlaps(substep.tiles[other].motion.bounds)) {
                const std::uint32_t ours = root_of(tile);
                const std::uint32_t theirs = root_of(other);
                roots[std::max(ours, theirs)] = std::min(ours, theirs);
            }
        }
    }
    for (std::uint32_t tile = 0; tile < roots.size(); ++tile) {
        roots[tile] = root_of(tile);
    }
    return roots;
}

Bounds path_of(Vec3 position, Vec3 velocity, double duration, const Scale& scale) {
    Bounds path{position, position};
    path.include(position + velocity * duration);
    return path.grown(scale.radius);
}

bool births_reach(const Bounds& bounds, const StepRequest& request, const Scale& scale) {
    return std::ranges::any_of(request.births, [&](const Birth& birth) {
        return path_of(birth.position, birth.velocity, request.duration, scale).overlaps(bounds);
    });
}

/// Decides whether one sleeping pool must wake.
class Watch {
public:
    Watch(Liquid& liquid, const Pool& pool, std::size_t first)
        : liquid_(liquid), scale_(liquid.scale), pool_(pool), first_(first) {}

    bool is_woken(const StepRequest& request, const Surroundings& surroundings) const {
        if (pool_.stirred != 0 || !request.can_sleep) {
            return true;
        }
        const auto disturbed = [&](std::span<const Particle> particles, const Bounds& box) {
            return is_disturbed(particles, box, surroundings, scale_);
        };
        const Bounds near = pool_.bounds.grown(scale_.radius);
        const auto check = [&](const Bounds& bounds) {
            return bounds.overlaps(near) && any_cluster(bounds.grown(scale_.radius), disturbed);
        };
        return std::ranges::any_of(surroundings.drains,
                                   [&](const Region& drain) { return check(drain.bounds()); }) ||
               std::ranges::any_of(
                   surroundings.forces,
                   [&](const RegionForce& force) { return check(force.region.bounds()); }) ||
               std::ranges::any_of(surroundings.bodies,
                                   [&](const Proxy& body) {
                                       return body.moves() &&
                                              check(make_obstacle(body, 0, 1).swept);
                                   }) ||
               std::ranges::any_of(request.births, [&](const Birth& birth) {
                   return lies_on(
                       path_of(birth.position, birth.velocity, request.duration, scale_));
               });
    }

    bool lies_on(const Bounds& path) const {
        return any_cluster(path, [&](std::span<const Particle> particles, const Bounds&) {
            return std::ranges::any_of(particles, [&](const Particle& particle) {
                return path.contains(scale_.to_metres(particle.position));
            });
        });
    }

    template <class Test>
    bool any_cluster(const Bounds& near, const Test& test) const {
        if (!near.overlaps(pool_.bounds)) {
            return false;
        }
        const std::span<const Bounds> boxes = liquid_.asleep.boxes();
        for (std::size_t first = first_, end = first_ + pool_.count; first < end;) {
            const std::size_t cluster = first / ParticleSet::cluster_size;
            const std::size_t next = std::min((cluster + 1) * ParticleSet::cluster_size, end);
            if (boxes[cluster].overlaps(near) &&
                test(liquid_.asleep.all().subspan(first, next - first),
                     boxes[cluster].clipped(pool_.bounds))) {
                return true;
            }
            first = next;
        }
        return false;
    }

private:
    Liquid& liquid_;
    const Scale& scale_;
    const Pool& pool_;
    std::size_t first_;
};

/// Stirs the pools that awake particles will come near in this step.
void watch_awake_liquid(Liquid& liquid, double duration) {
    const Scale& scale = liquid.scale;
    const std::span<const Bounds> boxes = liquid.awake.boxes();
    for (std::size_t cluster = 0; cluster < boxes.size(); ++cluster) {
        const std::span<const Particle> particles = liquid.awake.cluster(cluster);
        float fastest_squared = 0;
        for (const Particle& particle : particles) {
            fastest_squared = std::max(fastest_squared, dot(particle.velocity, particle.velocity));
        }
        const Bounds reach =
            boxes[cluster].grown(std::sqrt(fastest_squared) * duration + scale.radius);
        std::size_t first = 0;
        for (Pool& pool : liquid.pools) {
            const Watch watch(liquid, pool, first);
            if (pool.stirred == 0 && watch.lies_on(reach) &&
                std::ranges::any_of(particles, [&](const Particle& particle) {
                    return watch.lies_on(path_of(scale.to_metres(particle.position),
                                                 particle.velocity.as<double>(), duration, scale));
                })) {
                pool.stirred = 1;
            }
            first += pool.count;
        }
    }
}

} // namespace

bool settle_pools(Liquid& liquid, std::span<Particle> awake, const Substep& substep,
                  const StepRequest& request, Vector<PoolChange>& changes) {
    const std::span<const Tile> tiles = substep.tiles;
    const auto particles_of = [&](std::size_t tile) {
        return awake.subspan(tiles[tile].first, tiles[tile].count);
    };
    const std::span<Calm> calms = substep.arena.take<Calm>(tiles.size());
    substep.jobs.parallel_for(tiles.size(), [&](std::size_t tile, std::uint32_t) {
        calms[tile] = calm_of(tiles[tile], particles_of(tile), substep);
    });
    const std::span<const std::uint32_t> roots = join_tiles(substep);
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
                          births_reach(calm.bounds, request, liquid.scale));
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
            whole_share * std::clamp(2 * length(calm.flow) / calm.count - 1, 0.0, 1.0));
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
    return new_pools > 0;
}

void wake_pools(Liquid& liquid, const StepRequest& request, const Surroundings& surroundings,
                Vector<PoolChange>& changes) {
    if (liquid.pools.empty()) {
        return;
    }
    watch_awake_liquid(liquid, request.duration);
    std::size_t first = 0;
    std::size_t waking = 0;
    for (Pool& pool : liquid.pools) {
        if (Watch(liquid, pool, first).is_woken(request, surroundings)) {
            pool.stirred = 1;
            ++waking;
        }
        first += pool.count;
    }
    if (waking == 0) {
        return;
    }
    liquid.reserve(0);
    changes.reserve(std::bit_ceil(changes.size() + waking));
    Vector<Particle>& sleepers = liquid.asleep.edit();
    Vector<Particle>& awake = liquid.awake.edit();
    auto next = sleepers.begin();
    auto kept = next;
    for (const Pool& pool : liquid.pools) {
        if (pool.stirred != 0) {
            awake.insert(awake.end(), next, next + pool.count);
            changes.push_back({false, pool.count, pool.bounds.center()});
        } else {
            kept = kept == next ? next + pool.count : std::copy(next, next + pool.count, kept);
        }
        next += pool.count;
    }
    sleepers.erase(kept, sleepers.end());
    std::erase_if(liquid.pools, [](const Pool& pool) { return pool.stirred != 0; });
}

} // namespace scoria
