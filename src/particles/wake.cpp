#include "particles/accelerations.h"
#include "particles/contacts.h"
#include "particles/journey.h"
#include "particles/sleep.h"

namespace scoria {
namespace {

/// Where a particle may reach other liquid in the coming step.
Bounds path_of(Vec3 position, Vec3 velocity, double duration, const Surroundings& surroundings,
               const Scale& scale) {
    Bounds path{position, position};
    path.include(position + velocity * duration);
    path.include(position +
                 (velocity + gravity_at(position, surroundings) * (duration / 2)) * duration);
    return path.grown(scale.radius);
}

/// Whether a body that moves comes near any of these particles, which lie in `bounds`.
bool stirs(const Proxy& body, std::span<const Particle> particles, const Bounds& bounds,
           const Scale& scale) {
    const Obstacle obstacle = make_obstacle(body, 0, 1);
    // A dynamic body wakes only what it will touch, which is all that it can fall asleep with.
    const double margin = body.is_dynamic() ? 1.2 * scale.spacing : scale.radius;
    const double reach = obstacle.travel + margin;
    return may_touch(obstacle, bounds.grown(margin)) &&
           std::ranges::any_of(particles, [&](const Particle& particle) {
               const Vec3 local = body.pose.to_local(scale.to_metres(particle.position));
               return particle.meets(body.mask) &&
                      body.shape->nearest(local, reach).distance < reach;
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
        const auto meets = [&](const Proxy& body) {
            return any_cluster(make_obstacle(body, 0, 1).swept.grown(scale_.radius),
                               [&](std::span<const Particle> particles, const Bounds& box) {
                                   return stirs(body, particles, box, scale_);
                               });
        };
        return std::ranges::any_of(surroundings.drains,
                                   [&](const Region& drain) { return check(drain.bounds()); }) ||
               std::ranges::any_of(
                   surroundings.forces,
                   [&](const RegionForce& force) { return check(force.region.bounds()); }) ||
               std::ranges::any_of(surroundings.bodies, meets) ||
               std::ranges::any_of(request.births, [&](const Birth& birth) {
                   return lies_on(path_of(birth.position, birth.velocity, request.duration,
                                          surroundings, scale_));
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
void watch_awake_liquid(Liquid& liquid, double duration, const Surroundings& surroundings) {
    const Scale& scale = liquid.scale;
    const std::span<const Bounds> boxes = liquid.awake.boxes();
    for (std::size_t cluster = 0; cluster < boxes.size(); ++cluster) {
        const std::span<const Particle> particles = liquid.awake.cluster(cluster);
        float fastest_squared = 0;
        for (const Particle& particle : particles) {
            fastest_squared = std::max(fastest_squared, dot(particle.velocity, particle.velocity));
        }
        const double fall =
            length(gravity_at(boxes[cluster].center(), surroundings)) * duration * duration;
        const Bounds reach =
            boxes[cluster].grown(std::sqrt(fastest_squared) * duration + fall + scale.radius);
        std::size_t first = 0;
        for (Pool& pool : liquid.pools) {
            const Watch watch(liquid, pool, first);
            if (pool.stirred == 0 && watch.lies_on(reach) &&
                std::ranges::any_of(particles, [&](const Particle& particle) {
                    return watch.lies_on(path_of(scale.to_metres(particle.position),
                                                 particle.velocity.as<double>(), duration,
                                                 surroundings, scale));
                })) {
                pool.stirred = 1;
            }
            first += pool.count;
        }
    }
}

} // namespace

void wake_floaters(const Liquid& liquid, FreeBodies& bodies) {
    const std::span<const Proxy> proxies = bodies.proxies();
    for (std::uint32_t index = 0; index < proxies.size(); ++index) {
        if (!proxies[index].is_dynamic() || proxies[index].dynamics.rest != Rest::afloat) {
            continue;
        }
        const Bounds reach = proxies[index].bounds().grown(liquid.scale.radius);
        const Pool* largest = nullptr; // A drop that lies on it does not carry it.
        for (const Pool& pool : liquid.pools) {
            if (pool.bounds.overlaps(reach) &&
                (largest == nullptr || pool.count > largest->count)) {
                largest = &pool;
            }
        }
        if (largest == nullptr || largest->stirred != 0) {
            bodies[index].asleep = false;
            bodies[index].shove.woke = true;
        }
    }
}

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
    const auto drives = [&](const Proxy& body) {
        return !body.is_dynamic() && body.moves() && stirs(body, particles, bounds, scale);
    };
    const auto drains = [&](const Region& drain) {
        return drain.bounds().grown(scale.spacing).overlaps(bounds) &&
               std::ranges::any_of(particles, [&](const Particle& particle) {
                   const Vec3 position = scale.to_metres(particle.position);
                   return particle.meets(drain.mask) &&
                          Journey{position, position, {}}.enters(drain, scale);
               });
    };
    return std::ranges::any_of(surroundings.drains, drains) ||
           std::ranges::any_of(surroundings.forces, pushes) ||
           std::ranges::any_of(surroundings.bodies, drives);
}

bool births_reach(const Bounds& bounds, const StepRequest& request,
                  const Surroundings& surroundings, const Scale& scale) {
    return std::ranges::any_of(request.births, [&](const Birth& birth) {
        return path_of(birth.position, birth.velocity, request.duration, surroundings, scale)
            .overlaps(bounds);
    });
}

void wake_pools(Liquid& liquid, const StepRequest& request, const Surroundings& moving,
                FreeBodies& bodies, Vector<PoolChange>& changes) {
    if (!liquid.pools.empty()) {
        watch_awake_liquid(liquid, request.duration, moving);
    }
    std::size_t first = 0;
    std::size_t waking = 0;
    for (Pool& pool : liquid.pools) {
        if (Watch(liquid, pool, first).is_woken(request, moving)) {
            pool.stirred = 1;
            ++waking;
        }
        first += pool.count;
    }
    wake_floaters(liquid, bodies);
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
