#include "particles/host_particles.h"

#include "core/archives.h"
#include "core/check.h"
#include "core/trigonometry.h"
#include "particles/accelerations.h"
#include "particles/placement.h"
#include "particles/probes.h"

#include <bit>

namespace scoria {
namespace {

// The pressure over density at the foot of a column as deep as `sites`.
double head_of(std::span<const Vec3> sites, const Surroundings& surroundings) {
    if (sites.empty()) {
        return 0;
    }
    const Vec3 gravity = gravity_at(sites.front(), surroundings);
    const auto [top, bottom] =
        std::ranges::minmax(sites, {}, [&](Vec3 site) { return dot(site, gravity); });
    return dot(bottom - top, gravity);
}

} // namespace

void copy_particles(ParticleBackend& from, ParticleBackend& to, std::size_t material_count,
                    Memory& memory) {
    SizeArchive measure;
    from.visit(measure, material_count);
    Vector<std::byte> bytes(measure.size(), &memory);
    BufferArchive out(bytes);
    from.visit(out, material_count);
    InputArchive in(bytes);
    to.visit(in, material_count);
}

HostParticles::HostParticles(double spacing, Memory& memory, Jobs& jobs)
    : memory_(memory), jobs_(jobs), liquid_(spacing, memory, jobs),
      spray_(liquid_.scale, memory, jobs), changes_(&memory), obstacles_(memory),
      free_bodies_(memory), moving_(&memory), driven_(&memory) {}

Tally HostParticles::add(std::span<const Vec3> points, Vec3 velocity, const Substance& substance,
                         std::uint32_t room, const Surroundings& surroundings) {
    fetch_liquid(Use::change);
    return add_at(free_points(liquid_, points, substance.layer, room, surroundings, memory_),
                  velocity, substance);
}

Tally HostParticles::fill(const Region& region, std::span<const Region> dry, Vec3 velocity,
                          const Substance& substance, std::uint32_t room,
                          const Surroundings& surroundings) {
    fetch_liquid(Use::change);
    const Vector<Vec3> sites =
        fill_sites(liquid_, region, dry, substance.layer, room, surroundings, memory_);
    const Tally tally = add_at(sites, velocity, substance);
    effort_.expect_load(head_of(sites, surroundings));
    return tally;
}

Tally HostParticles::insert(std::span<const Vec3> points, Vec3 velocity, const Substance& substance,
                            const Surroundings& surroundings) {
    fetch_liquid(Use::change);
    return add_at(nearest_sites(liquid_, points, substance.layer, surroundings, memory_), velocity,
                  substance);
}

Tally HostParticles::add_at(const Vector<Vec3>& sites, Vec3 velocity, const Substance& substance) {
    liquid_.reserve(sites.size());
    Tally tally{static_cast<std::uint32_t>(sites.size()), {}};
    for (const Vec3 site : sites) {
        liquid_.add(site, velocity, substance, tally.amount);
    }
    if (sites.size() > Effort::stray_particles) {
        effort_.expect(length(velocity));
    }
    return tally;
}

void HostParticles::edit(const ParticleEdits& edits, const Surroundings& surroundings) {
    fetch_liquid(Use::change);
    const double jolt = edit_liquid(liquid_, edits, surroundings, memory_);
    if (edits.ids.size() > Effort::stray_particles) {
        effort_.expect(jolt);
    }
}

Tally HostParticles::remove(const Region& region) {
    fetch_liquid(Use::change);
    fetch_spray(Use::change);
    spray_.remove(region);
    const Bounds bounds = region.shape != nullptr ? region.bounds() : Bounds{};
    return liquid_.remove_if([&](const Particle& particle) {
        const Vec3 position = liquid_.scale.to_metres(particle.position);
        return particle.meets(region.mask) &&
               (region.shape == nullptr ||
                (bounds.contains(position) && region.contains(position)));
    });
}

Tally HostParticles::remove(std::span<const std::uint64_t> ids) {
    fetch_liquid(Use::change);
    Vector<std::uint64_t> sorted(ids.begin(), ids.end(), &memory_);
    std::ranges::sort(sorted);
    return liquid_.remove_if(
        [&](const Particle& particle) { return std::ranges::binary_search(sorted, particle.id); });
}

void HostParticles::limit_spray(std::uint32_t budget) {
    if (spray_count() > budget) {
        fetch_spray(Use::change);
        spray_.limit(budget);
    }
}

void HostParticles::read(const ParticleArrays& arrays) {
    fetch_liquid(Use::read);
    read_liquid(liquid_, arrays, jobs_);
}

void HostParticles::read(const SprayArrays& arrays) {
    fetch_spray(Use::read);
    spray_.read(arrays);
}

void HostParticles::visit(Archive& archive, std::size_t material_count) {
    fetch_liquid(archive.loading() ? Use::replace : Use::read);
    fetch_spray(archive.loading() ? Use::replace : Use::read);
    archive.chunk("PART", 1);
    liquid_.visit(archive, material_count);
    effort_.visit(archive);
    archive.values(since_calm_check_, gravity_, some_trapped_);
    check_finite("the liquid's clock or its gravity", since_calm_check_ + gravity_);
    if (archive.optional_chunk("SPRY", spray_.size() > 0)) {
        spray_.visit(archive, material_count);
    } else {
        spray_.limit(0);
    }
}

Surroundings HostParticles::with_moving_bodies(Surroundings surroundings) {
    moving_.clear();
    driven_.clear();
    moving_.reserve(std::bit_ceil(surroundings.bodies.size()));
    driven_.reserve(moving_.capacity());
    for (std::uint32_t index = 0; index < surroundings.bodies.size(); ++index) {
        if (const Proxy& body = surroundings.bodies[index]; body.moves()) {
            moving_.push_back(body);
            if (!body.is_dynamic()) {
                driven_.push_back(index);
            }
        }
    }
    surroundings.bodies = moving_;
    return surroundings;
}

Effort::Plan HostParticles::plan_within(const StepRequest& request,
                                        const Surroundings& surroundings,
                                        const Surroundings& moving, bool weighs_more,
                                        const Bounds& awake) {
    for (const Birth& birth : request.births) {
        effort_.expect(length(birth.velocity));
    }
    if (weighs_more && !awake.empty()) {
        effort_.expect_load(dot(max(surroundings.gravity, -surroundings.gravity), awake.size()));
    }
    gravity_ = length(surroundings.gravity);
    since_calm_check_ += request.duration;
    free_bodies_.release();
    obstacles_.start_step(surroundings.bodies, jobs_.workers());
    return effort_.plan(request, moving, liquid_.scale, awake.grown(liquid_.scale.radius));
}

void HostParticles::move_obstacles(const Substep& substep, double from, double to) {
    for (const std::uint32_t index : driven_) {
        obstacles_.set(index, make_obstacle(substep.surroundings.bodies[index], from, to));
    }
    free_bodies_.predict(substep.duration, obstacles_);
    obstacles_.prepare();
}

// A particle appears as far along as it has come since its birth, so a stream is evenly spaced.
Journey HostParticles::way_since(const Birth& birth, double now, const Substep& substep) {
    const double age = std::max(now - birth.time, 0.0);
    const Vec3 velocity = birth.velocity + gravity_at(birth.position, substep.surroundings) * age;
    Journey way{birth.position, birth.position + velocity * age, velocity};
    const Bounds swept =
        Bounds{min(way.from, way.to), max(way.from, way.to)}.grown(liquid_.scale.spacing);
    for (const std::uint32_t index : obstacles_.near(swept, 0)) {
        if (Obstacle obstacle = obstacles_[index];
            ((obstacle.mask >> birth.substance.layer) & 1U) != 0) {
            obstacle.from = interpolate(obstacle.to, obstacle.from, age / substep.duration);
            way.stop_at(obstacle, 0, substep.duration, liquid_.scale);
        }
    }
    const Bounds inside = clear_of_walls(substep.surroundings.tank, liquid_.scale);
    way.to = min(max(way.to, inside.min), inside.max);
    return way;
}

} // namespace scoria
