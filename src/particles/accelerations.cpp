#include "particles/accelerations.h"

namespace scoria {
namespace {

constexpr std::size_t particles_per_task = 1024;

Vec3 pull(const PointGravity& source, Vec3 point) {
    const Vec3 toward = source.position - point;
    const double distance = std::max(length(toward), source.radius);
    return toward *
           (source.strength * source.radius * source.radius / (distance * distance * distance));
}

void apply(const RegionForce& force, std::span<Particle> particles, const Scale& scale,
           double duration) {
    const Bounds bounds = force.region.bounds();
    for (Particle& particle : particles) {
        const Vec3 point = scale.to_metres(particle.position);
        if (bounds.contains(point) && particle.meets(force.region.mask) &&
            force.region.contains(point)) {
            particle.velocity += (push(force, point, scale) * duration).as<float>();
        }
    }
}

} // namespace

Vec3 gravity_at(Vec3 point, const Surroundings& surroundings) {
    Vec3 gravity = surroundings.gravity;
    for (const PointGravity& source : surroundings.point_gravities) {
        gravity += pull(source, point);
    }
    return gravity;
}

Vec3 push(const RegionForce& force, Vec3 point, const Scale& scale) {
    // The pull fades within a spacing of the centre, where it has no direction.
    const Vec3 toward = force.region.pose.position - point;
    return force.acceleration + toward * (force.attract / std::max(length(toward), scale.spacing));
}

void accelerate(std::span<Particle> particles, const Surroundings& surroundings, const Scale& scale,
                double duration, Jobs& jobs) {
    if (surroundings.point_gravities.empty() && surroundings.forces.empty()) {
        return;
    }
    jobs.for_each_range(
        particles.size(), particles_per_task, [&](std::size_t first, std::size_t end) {
            const std::span<Particle> batch = particles.subspan(first, end - first);
            for (const PointGravity& source : surroundings.point_gravities) {
                for (Particle& particle : batch) {
                    particle.velocity +=
                        (pull(source, scale.to_metres(particle.position)) * duration).as<float>();
                }
            }
            for (const RegionForce& force : surroundings.forces) {
                apply(force, batch, scale, duration);
            }
        });
}

} // namespace scoria
