#include "particles/probes.h"

#include "particles/accelerations.h"

#include <array>

namespace scoria {
namespace {

// Samples are taken over this many spacings: wider than the solver's kernel, to average out the
// noise in single particles' pressures.
constexpr double sample_radius = 2.5;

// The integral of (1 - r²)³ over the unit ball.
constexpr double kernel_volume = 64 * pi / 315;

// The share of that integral that lies in front of a plane, `distance` radii behind the centre.
double share_in_front(double distance) {
    const double x = std::clamp(distance, 0.0, 1.0);
    const double s = x * x;
    return 0.5 + x * (315 + s * (-420 + s * (378 + s * (-180 + s * 35)))) / 256;
}

// How much of a sample could hold liquid at all.
double open_share(Vec3 point, double radius, const Surroundings& surroundings) {
    double share = 1;
    for (int axis = 0; axis < 3; ++axis) {
        share *= share_in_front((point[axis] - surroundings.tank.min[axis]) / radius) +
                 share_in_front((surroundings.tank.max[axis] - point[axis]) / radius) - 1;
    }
    double nearest = radius;
    for (const Proxy& body : surroundings.bodies) {
        if (body.bounds().grown(radius).contains(point)) {
            nearest =
                std::min(nearest, body.shape->nearest(body.pose.to_local(point), radius).distance);
        }
    }
    // A wall that is thin has no liquid behind it either, if it holds any.
    return nearest < 0 ? 1 : std::max(share * share_in_front(nearest / radius), 0.125);
}

void read_batch(std::span<const Particle> particles, const Scale& scale,
                const ParticleArrays& arrays, std::size_t first) {
    const auto copy = [&]<class T>(std::span<T> array, const auto& field) {
        if (!array.empty()) {
            std::ranges::transform(particles, &array[first], field);
        }
    };
    copy(arrays.position, [&](const Particle& particle) {
        return (scale.to_metres(particle.position) - arrays.origin).as<float>();
    });
    copy(arrays.world_position,
         [&](const Particle& particle) { return scale.to_metres(particle.position); });
    copy(arrays.velocity, &Particle::velocity);
    copy(arrays.id, &Particle::id);
    copy(arrays.material, &Particle::material);
    copy(arrays.enthalpy, &Particle::enthalpy);
    copy(arrays.mass,
         [](const Particle& particle) { return static_cast<float>(to_kilograms(particle.mass)); });
    copy(arrays.pressure, &Particle::pressure);
    copy(arrays.quanta, &Particle::mass);
    copy(arrays.layer, &Particle::layer);
}

} // namespace

void measure_liquid(Liquid& liquid, const Region& region, std::span<const Rheology> rheology,
                    std::span<LiquidSums> by_material) {
    std::ranges::fill(by_material, LiquidSums{});
    const auto count = [&](const Particle& particle) {
        LiquidSums& sums = by_material[particle.material];
        const Vec3 velocity = particle.velocity.as<double>();
        ++sums.tally.particles;
        sums.tally.amount.add(particle.mass, particle.enthalpy);
        sums.momentum += velocity * to_kilograms(particle.mass);
        sums.max_speed = std::max(sums.max_speed, length(velocity));
        const HeatCurve& curve = rheology[particle.material].curve;
        sums.temperatures += curve.temperature(particle.enthalpy) * to_kilograms(particle.mass);
        sums.frozen += curve.solid_share(particle.enthalpy) * to_kilograms(particle.mass);
    };
    if (region.shape == nullptr) {
        for (const ParticleSet* set : {&liquid.awake, &liquid.asleep}) {
            for (const Particle& particle : set->all()) {
                if (particle.meets(region.mask)) {
                    count(particle);
                }
            }
        }
        return;
    }
    liquid.for_each_within(region.bounds(), [&](const Particle& particle, Vec3 position) {
        if (particle.meets(region.mask) && region.contains(position)) {
            count(particle);
        }
    });
}

LiquidSample sample_liquid(Liquid& liquid, Vec3 point, const Surroundings& surroundings) {
    const Scale& scale = liquid.scale;
    const double radius = sample_radius * scale.spacing;
    std::array<double, 256> weights{};
    std::array<double, 256> enthalpies{};
    LiquidSample sample;
    double total = 0;
    Vec3 offset; // From the liquid's centre to the point.
    liquid.for_each_within(
        Bounds{point, point}.grown(radius), [&](const Particle& particle, Vec3 position) {
            const double t =
                std::max(1 - dot(point - position, point - position) / (radius * radius), 0.0);
            const double weight = t * t * t;
            total += weight;
            weights[particle.material] += weight;
            enthalpies[particle.material] += weight * particle.enthalpy;
            sample.density += weight * scale.density(particle);
            sample.pressure += weight * particle.pressure;
            sample.velocity += particle.velocity.as<double>() * weight;
            offset += (point - position) * weight;
        });
    if (total == 0) {
        return sample;
    }
    const double filled = total * scale.volume / (kernel_volume * radius * radius * radius);
    sample.fullness =
        std::min(filled / open_share(point, radius, surroundings), std::max(filled, 1.0));
    sample.density /= total;
    sample.pressure /= total;
    // By a floor or the surface the particles are all to one side, so carry their pressure over to
    // the point. In free fall there is none to carry.
    const double head = sample.density * dot(gravity_at(point, surroundings), offset / total);
    sample.pressure += std::clamp(head, -sample.pressure, sample.pressure);
    sample.pressure *= std::min(2 * sample.fullness, 1.0);
    sample.density *= sample.fullness;
    sample.velocity = sample.velocity / total;
    sample.material =
        static_cast<std::uint8_t>(std::ranges::max_element(weights) - weights.begin());
    sample.enthalpy = enthalpies[sample.material] / weights[sample.material];
    return sample;
}

// Each particle near the line wets one spacing of it, and gaps narrower than a particle are wet
// too.
WetLine trace_liquid(Liquid& liquid, Vec3 from, Vec3 to, Memory& memory) {
    const double spacing = liquid.scale.spacing;
    const double width = 0.8 * spacing; // Wider than the gaps between packed particles.
    const double whole = length(to - from);
    const Vec3 direction = normalized(to - from);
    Vector<double> centers(&memory);
    liquid.for_each_within(Bounds{min(from, to), max(from, to)}.grown(2 * spacing),
                           [&](const Particle&, Vec3 position) {
                               const double along = dot(position - from, direction);
                               if (length(position - from - direction * along) < width &&
                                   along > -1.5 * spacing && along < whole + 1.5 * spacing) {
                                   centers.push_back(along);
                               }
                           });
    std::ranges::sort(centers);
    WetLine line;
    for (std::size_t first = 0, last = 0; first < centers.size(); first = ++last) {
        while (last + 1 < centers.size() && centers[last + 1] - centers[last] < 2 * spacing) {
            ++last;
        }
        // An end of the line that lies on a wall is a little further than half a spacing from
        // liquid.
        const double start = centers[first] < spacing ? std::min(centers[first] - spacing / 2, 0.0)
                                                      : centers[first] - spacing / 2;
        const double end = std::min(centers[last] + spacing / 2, whole);
        if (end > std::max(start, 0.0)) {
            line.wet += end - std::max(start, 0.0);
            line.reach = end;
        }
    }
    return line;
}

// A batch stays in the cache from one field to the next, so memory is read only once.
void read_liquid(const Liquid& liquid, const ParticleArrays& arrays, Jobs& jobs) {
    constexpr std::size_t particles_per_task = 8192;
    constexpr std::size_t batch_size = 256;
    std::size_t start = 0;
    for (const ParticleSet* set : {&liquid.awake, &liquid.asleep}) {
        jobs.for_each_range(
            set->size(), particles_per_task, [&](std::size_t first, std::size_t end) {
                for (; first < end; first += batch_size) {
                    read_batch(set->all().subspan(first, std::min(batch_size, end - first)),
                               liquid.scale, arrays, start + first);
                }
            });
        start += set->size();
    }
}

} // namespace scoria
