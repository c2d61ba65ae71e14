#include "particles/accelerations.h"
#include "particles/host_particles.h"
#include "particles/placement.h"
#include "particles/probes.h"
#include "particles/reaction.h"
#include "particles/sleep.h"
#include "particles/warmth.h"

namespace scoria {
namespace {

// Enough for a few thousand particles however they are scattered, so that a small scene allocates
// nothing after its first step. Memory that is never touched costs nothing.
constexpr std::size_t least_arena_bytes = 8U << 20U;
constexpr std::size_t least_pools = 1024;

class CpuParticles final : public HostParticles {
public:
    CpuParticles(double spacing, Memory& memory, Jobs& jobs, SimdTarget simd)
        : HostParticles(spacing, memory, jobs), simd_(simd), moved_(&memory), arena_(memory) {}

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

    bool all_within(std::span<const EnthalpyRange> ranges) override {
        return scoria::all_within(liquid_, ranges);
    }
    void reserve(std::size_t more) override { liquid_.reserve(more); }
    void transform(const Transformation& changes) override { transform_liquid(liquid_, changes); }
    void find_room(std::span<Vec3> points, std::uint8_t layer,
                   const Surroundings& surroundings) override {
        std::ranges::copy(nearest_sites(liquid_, points, layer, surroundings, memory_),
                          points.begin());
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
        const Effort::Plan plan =
            plan_step(request, surroundings, moving, [&] { return liquid_.awake.bounds(); });
        outcome.substeps = plan.substeps;
        outcome.short_of_substeps = plan.short_of_substeps;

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
                const std::span<const WetParty> parties =
                    advance(substep, request, plan.drive, clock);
                if (last && request.spray.budget > 0) {
                    spray_.bear(request, substep, moved_);
                    clock.end(Stage::spray);
                }
                end_substep(substep, parties, request, last ? &plan : nullptr, outcome);
                clock.end(Stage::sleep);
            }
            for (; !births.empty() && (last || births.front().time < end * request.duration);
                 births = births.subspan(1)) {
                const Journey way = way_since(births.front(), end * request.duration, substep);
                liquid_.add(way.to, way.velocity, births.front().substance, outcome.born);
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

    /// @return The dynamic bodies that liquid touches.
    std::span<const WetParty> advance(Substep& substep, const StepRequest& request, double drive,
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
    void end_substep(const Substep& substep, std::span<const WetParty> parties,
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

    SimdTarget simd_;
    Vector<Particle> moved_;
    Arena arena_;
};

} // namespace

std::shared_ptr<ParticleBackend> make_cpu_particles(double spacing, Memory& memory, Jobs& jobs,
                                                    SimdTarget simd) {
    return std::allocate_shared<CpuParticles>(std::pmr::polymorphic_allocator<>(&memory), spacing,
                                              memory, jobs, simd);
}

} // namespace scoria
