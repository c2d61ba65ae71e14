#include "core/trigonometry.h"
#include "particles/accelerations.h"
#include "particles/contacts.h"
#include "particles/effort.h"
#include "particles/passage.h"
#include "particles/placement.h"
#include "particles/probes.h"
#include "particles/sleep.h"
#include "particles/spray.h"
#include "particles/warmth.h"

#include <bit>

namespace scoria {
namespace {

// Enough for a few thousand particles however they are scattered, so that a small scene allocates
// nothing after its first step. Memory that is never touched costs nothing.
constexpr std::size_t least_arena_bytes = 8U << 20U;
constexpr std::size_t least_pools = 1024;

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

class CpuParticles final : public ParticleBackend {
public:
    CpuParticles(double spacing, Memory& memory, Jobs& jobs, SimdTarget simd)
        : memory_(memory), jobs_(jobs), simd_(simd), liquid_(spacing, memory, jobs),
          spray_(liquid_.scale, memory, jobs), moved_(&memory), changes_(&memory), arena_(memory),
          moving_(&memory), driven_(&memory), obstacles_(memory), free_bodies_(memory) {}

    std::uint32_t count() const override { return static_cast<std::uint32_t>(liquid_.size()); }
    std::uint32_t awake_count() const override {
        return static_cast<std::uint32_t>(liquid_.awake.size());
    }
    std::uint32_t spray_count() const override { return static_cast<std::uint32_t>(spray_.size()); }
    std::uint64_t revision() const override {
        return liquid_.awake.revision() + liquid_.asleep.revision();
    }

    void step(const StepRequest& request, const Surroundings& surroundings, StageClock& clock,
              StepOutcome& outcome) override {
        if (request.spray.budget == 0) {
            move_liquid(request, surroundings, clock, outcome);
            return;
        }
        spray_.fly(request, surroundings);
        clock.end(Stage::spray);
        move_liquid(request, surroundings, clock, outcome);
        spray_.ride(request, surroundings, liquid_);
        clock.end(Stage::spray);
    }

    void wake(const Bounds& bounds) override { liquid_.stir(bounds); }

    Tally add(std::span<const Vec3> points, Vec3 velocity, const Substance& substance,
              std::uint32_t room, const Surroundings& surroundings) override {
        return add_at(free_points(liquid_, points, substance.layer, room, surroundings, memory_),
                      velocity, substance);
    }

    Tally fill(const Region& region, std::span<const Region> dry, Vec3 velocity,
               const Substance& substance, std::uint32_t room,
               const Surroundings& surroundings) override {
        const Vector<Vec3> sites =
            fill_sites(liquid_, region, dry, substance.layer, room, surroundings, memory_);
        const Tally tally = add_at(sites, velocity, substance);
        effort_.expect_load(head_of(sites, surroundings));
        return tally;
    }

    Tally insert(std::span<const Vec3> points, Vec3 velocity, const Substance& substance,
                 const Surroundings& surroundings) override {
        const Vector<Vec3> sites =
            nearest_sites(liquid_, points, substance.layer, surroundings, memory_);
        return add_at(sites, velocity, substance);
    }
    std::uint64_t next_id() const override { return liquid_.next_id; }

    void edit(const ParticleEdits& edits, const Surroundings& surroundings) override {
        const double jolt = edit_liquid(liquid_, edits, surroundings, memory_);
        if (edits.ids.size() > Effort::stray_particles) {
            effort_.expect(jolt);
        }
    }

    bool all_within(std::span<const EnthalpyRange> ranges) const override {
        return scoria::all_within(liquid_, ranges);
    }
    void reserve(std::size_t more) override { liquid_.reserve(more); }
    void transform(const Transformation& changes) override { transform_liquid(liquid_, changes); }
    void find_room(std::span<Vec3> points, std::uint8_t layer,
                   const Surroundings& surroundings) override {
        std::ranges::copy(nearest_sites(liquid_, points, layer, surroundings, memory_),
                          points.begin());
    }

    void limit_spray(std::uint32_t budget) override { spray_.limit(budget); }

    Tally remove(const Region& region) override {
        spray_.remove(region);
        const Bounds bounds = region.shape != nullptr ? region.bounds() : Bounds{};
        return liquid_.remove_if([&](const Particle& particle) {
            const Vec3 position = liquid_.scale.to_metres(particle.position);
            return particle.meets(region.mask) &&
                   (region.shape == nullptr ||
                    (bounds.contains(position) && region.contains(position)));
        });
    }

    Tally remove(std::span<const std::uint64_t> ids) override {
        Vector<std::uint64_t> sorted(ids.begin(), ids.end(), &memory_);
        std::ranges::sort(sorted);
        return liquid_.remove_if([&](const Particle& particle) {
            return std::ranges::binary_search(sorted, particle.id);
        });
    }

    void make_way(const Proxy* intruder, const Pose* before,
                  const Surroundings& surroundings) override {
        displace_liquid(liquid_, intruder, before, surroundings, memory_);
    }
    void measure(const Region& region, std::span<const Rheology> rheology,
                 std::span<LiquidSums> by_material) override {
        measure_liquid(liquid_, region, rheology, by_material);
    }
    LiquidSample sample(Vec3 point, const Surroundings& surroundings) override {
        return sample_liquid(liquid_, point, surroundings);
    }
    WetLine trace(Vec3 from, Vec3 to) override { return trace_liquid(liquid_, from, to, memory_); }
    void read(const ParticleArrays& arrays) override { read_liquid(liquid_, arrays, jobs_); }
    void read(const SprayArrays& arrays) override { spray_.read(arrays); }

    void visit(Archive& archive, std::size_t material_count) override {
        const bool has_spray = archive.extended_chunk("PART", spray_.size() > 0);
        liquid_.visit(archive, material_count);
        effort_.visit(archive);
        archive.value(since_calm_check_);
        archive.value(gravity_);
        archive.value(some_trapped_);
        if (has_spray) {
            spray_.visit(archive, material_count);
        } else {
            spray_.limit(0);
        }
    }

private:
    void move_liquid(const StepRequest& request, const Surroundings& surroundings,
                     StageClock& clock, StepOutcome& outcome) {
        changes_.clear();
        const std::size_t were_awake = liquid_.awake.size();
        free_bodies_.start_step(surroundings, request.duration, liquid_.scale.spacing);
        const Surroundings moving = liquid_.size() + request.births.size() > 0
                                        ? with_moving_bodies(surroundings)
                                        : Surroundings{};
        wake_pools(liquid_, request, moving, free_bodies_, changes_);
        outcome.shoves = free_bodies_.shoves();
        for (const Particle& particle : liquid_.awake.all().subspan(were_awake)) {
            effort_.expect_load(particle.pressure / liquid_.scale.density(particle));
        }
        outcome.pools = changes_;
        clock.end(Stage::sleep);
        if (liquid_.awake.size() + request.births.size() == 0) {
            return;
        }
        make_room(request.births.size());
        outcome.pools = changes_;
        for (const Birth& birth : request.births) {
            effort_.expect(length(birth.velocity));
        }
        if (gravity_ >= 0 && length(surroundings.gravity) > 1.2 * gravity_ &&
            liquid_.awake.size() > 0) {
            const Vec3 gravity = max(surroundings.gravity, -surroundings.gravity);
            effort_.expect_load(dot(gravity, liquid_.awake.bounds().size()));
        }
        gravity_ = length(surroundings.gravity);
        const Effort::Plan plan = effort_.plan(
            request, moving, liquid_.scale,
            !moving.bodies.empty() ? liquid_.awake.bounds().grown(liquid_.scale.radius) : Bounds{});
        outcome.substeps = plan.substeps;
        outcome.short_of_substeps = plan.short_of_substeps;
        since_calm_check_ += request.duration;

        free_bodies_.release();
        obstacles_.start_step(surroundings.bodies, jobs_.workers());
        std::span<const Birth> births = request.births;
        for (std::uint32_t index = 0; index < plan.substeps; ++index) {
            const bool last = index + 1 == plan.substeps;
            const double end = (index + 1.0) / plan.substeps;
            arena_.reset(least_arena_bytes);
            Substep substep{liquid_.scale,   surroundings, jobs_,
                            arena_,          simd_,        request.duration / plan.substeps,
                            plan.iterations, obstacles_,   liquid_.awake.all()};
            move_obstacles(substep, static_cast<double>(index) / plan.substeps, end);
            if (!substep.particles.empty()) {
                const std::span<const Party> parties = advance(substep, request, plan.drive, clock);
                if (last && request.spray.budget > 0) {
                    spray_.bear(request, substep, moved_);
                    clock.end(Stage::spray);
                }
                end_substep(substep, parties, request, last ? &plan : nullptr, outcome);
                clock.end(Stage::sleep);
            }
            for (; !births.empty() && (last || births.front().time < end * request.duration);
                 births = births.subspan(1)) {
                bear(births.front(), end * request.duration, substep, outcome.born);
            }
            free_bodies_.advance(obstacles_);
            clock.end(Stage::sources);
        }
        outcome.shoves = free_bodies_.shoves();
        if (some_trapped_) {
            free_trapped_liquid(liquid_, outcome.shoves, surroundings, memory_);
            some_trapped_ = false;
            clock.end(Stage::move);
        }
    }

    void make_room(std::size_t births) {
        liquid_.reserve(births);
        moved_.reserve(liquid_.awake.capacity());
        liquid_.asleep.reserve(1);
        liquid_.pools.reserve(least_pools);
        changes_.reserve(least_pools);
    }

    Surroundings with_moving_bodies(Surroundings surroundings) {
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

    void move_obstacles(const Substep& substep, double from, double to) {
        for (const std::uint32_t index : driven_) {
            obstacles_.set(index, make_obstacle(substep.surroundings.bodies[index], from, to));
        }
        free_bodies_.predict(substep.duration, obstacles_);
        obstacles_.prepare();
    }

    /// @return The dynamic bodies that liquid touches.
    std::span<const Party> advance(Substep& substep, const StepRequest& request, double drive,
                                   StageClock& clock) {
        accelerate(liquid_.awake.edit(), substep.surroundings, liquid_.scale, substep.duration,
                   jobs_);
        sort_into_tiles(substep);
        clock.end(Stage::sort);
        find_neighbours(substep);
        clock.end(Stage::neighbours);
        find_contacts(substep);
        Reaction reaction(substep, free_bodies_);
        clock.end(Stage::contacts);
        if (request.vorticity > 0) {
            confine_vorticity(substep, request.vorticity);
        }
        shrink_surface(substep);
        apply_forces(substep);
        reaction.answer_forces();
        clock.end(Stage::forces);
        substep.ceiling = pressure_ceiling(substep, drive);
        solve_pressure(substep, reaction, request.iterations == 0);
        clock.end(Stage::pressure);
        const std::span<const Record> viscous_moves = solve_viscosity(substep, reaction);
        clock.end(Stage::viscosity);
        reaction.end_solve();
        moved_.resize(substep.particles.size());
        move_particles(substep, viscous_moves, moved_);
        reaction.answer_strikes(moved_);
        sort_by_weight(substep, moved_);
        clock.end(Stage::move);
        return reaction.parties();
    }

    /// @param plan  Null unless this is the step's last substep.
    void end_substep(const Substep& substep, std::span<const Party> parties,
                     const StepRequest& request, const Effort::Plan* plan, StepOutcome& outcome) {
        outcome.compression = substep.compression.mean;
        outcome.iterations = substep.iterations;
        bool some_go = false;
        if (plan != nullptr) {
            effort_.observe(substep, *plan);
        }
        if (plan != nullptr && since_calm_check_ >= calm_check_interval) {
            since_calm_check_ = 0;
            some_go = settle_pools(liquid_, moved_, substep, parties, request, changes_);
            outcome.pools = changes_;
        }
        // Nothing from here on can fail, so a lack of memory never leaves a particle half removed.
        liquid_.awake.edit().swap(moved_);
        for (const Tile& tile : substep.tiles) {
            outcome.slowed = std::max(outcome.slowed, tile.motion.slowed);
            some_trapped_ = some_trapped_ || tile.motion.trapped > 0;
            some_go = some_go || tile.motion.leaving > 0;
        }
        if (some_go) {
            std::erase_if(liquid_.awake.edit(), [&](const Particle& particle) {
                if (particle.fate == Fate::drained || particle.fate == Fate::out_of_bounds) {
                    (particle.fate == Fate::drained ? outcome.drained : outcome.out_of_bounds)
                        .add(particle.mass, particle.enthalpy);
                }
                return particle.fate > Fate::trapped;
            });
        }
    }

    // A particle appears as far along as it has come since its birth, so a stream is evenly spaced.
    void bear(const Birth& birth, double now, const Substep& substep, Amount& born) {
        const double age = std::max(now - birth.time, 0.0);
        const Vec3 velocity =
            birth.velocity + gravity_at(birth.position, substep.surroundings) * age;
        Passage way{birth.position, birth.position + velocity * age, velocity};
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
        liquid_.add(min(max(way.to, inside.min), inside.max), way.velocity, birth.substance, born);
    }

    Tally add_at(const Vector<Vec3>& sites, Vec3 velocity, const Substance& substance) {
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

    Memory& memory_;
    Jobs& jobs_;
    SimdTarget simd_;

    Liquid liquid_;
    Spray spray_;
    Effort effort_;
    double since_calm_check_ = 0; // Seconds.
    double gravity_ = -1; // m/s², in the last step that moved liquid; negative before the first.
    bool some_trapped_ = false;

    Vector<Particle> moved_;
    Vector<PoolChange> changes_;
    Arena arena_;
    Vector<Proxy> moving_;
    Vector<std::uint32_t> driven_; // The proxies that move, and are not dynamic.
    Obstacles obstacles_;
    FreeBodies free_bodies_;
};

} // namespace

std::shared_ptr<ParticleBackend> make_cpu_particles(double spacing, Memory& memory, Jobs& jobs,
                                                    SimdTarget simd) {
    return std::allocate_shared<CpuParticles>(std::pmr::polymorphic_allocator<>(&memory), spacing,
                                              memory, jobs, simd);
}

} // namespace scoria
