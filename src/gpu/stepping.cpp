// A step of the liquid and its spray, in the CPU's order.

#include "core/tentative.h"
#include "gpu/gpu_particles.h"
#include "particles/placement.h"

namespace scoria::gpu {
namespace {

// Each costs a trip to the GPU and a search for room, so the rest wait for the next step.
constexpr std::size_t most_freed_tiles = 4;

} // namespace

void GpuParticles::step(const StepRequest& request, const Surroundings& surroundings,
                        StageClock& clock, StepOutcome& outcome) {
    batch_.check_alive();
    if (checker_) {
        checker_->step_like(*this, request, surroundings);
    }
    batch_.clock = &clock;
    const Tentative always([this] { batch_.clock = nullptr; });
    has_churned_ = false;
    move_liquid(request, surroundings, outcome);
    if (request.spray.budget > 0 && (has_churned_ || spray_count() > 0)) {
        move_spray(request, surroundings);
    }
    clock.end(Stage::device);
    if (checker_) {
        checker_->compare(*this);
    }
}

void GpuParticles::move_liquid(const StepRequest& request, const Surroundings& surroundings,
                               StepOutcome& outcome) {
    changes_.clear();
    pieces_.start_step();
    has_stepped_ = true;
    free_bodies_.start_step(surroundings, request.duration, liquid_.scale.spacing);
    const bool has_liquid = count() + request.births.size() > 0;
    const Surroundings moving = has_liquid ? with_moving_bodies(surroundings) : Surroundings{};
    if (has_liquid) {
        reserve(request.births.size());
        watch_sleepers(request, moving);
    }
    wake_floaters(liquid_, free_bodies_);
    outcome.shoves = free_bodies_.shoves();
    const std::size_t pools = liquid_.pools.size();
    wake_stirred_pools();
    outcome.pools = changes_;
    if (awake_count() + request.births.size() == 0) {
        return;
    }
    describe(surroundings);
    prepare_to_sort(surroundings, request.duration);
    for (const Tile& tile : pools > liquid_.pools.size() ? tiles_.all() : std::span<Tile>()) {
        effort_.expect_load(1.5 * tile.motion.pressures / tile.count * tile.lightest /
                            kernel::reference_density);
    }
    const Effort::Plan plan =
        plan_step(request, surroundings, moving, [&] { return tiles_.bounds(); });
    outcome.substeps = plan.substeps;
    outcome.short_of_substeps = plan.short_of_substeps;

    std::span<const Birth> births = request.births;
    for (const Birth& birth : births) {
        reach_.include(Bounds{birth.position, birth.position}.grown(
            2 * length(birth.velocity) * request.duration + 8 * liquid_.scale.spacing));
    }
    for (std::uint32_t index = 0; index < plan.substeps; ++index) {
        const double end = (index + 1.0) / plan.substeps;
        arena_.reset();
        Substep substep{liquid_.scale,   surroundings, jobs_,
                        arena_,          {},           request.duration / plan.substeps,
                        plan.iterations, obstacles_,   {}};
        move_obstacles(substep, static_cast<double>(index) / plan.substeps, end);
        if (awake_count() > 0) {
            take_substep(substep, request, plan, index, outcome);
        }
        born_.clear();
        Amount born;
        for (; !births.empty() &&
               (index + 1 == plan.substeps || births.front().time < end * request.duration);
             births = births.subspan(1)) {
            const Journey way = way_since(births.front(), end * request.duration, substep);
            born_.push_back(liquid_.make(way.to, way.velocity, births.front().substance, born));
        }
        append(born_, surroundings);
        outcome.born += born;
        free_bodies_.advance(obstacles_);
    }
    outcome.shoves = free_bodies_.shoves();
    const std::span<const Bounds> trapped = tiles_.trapped();
    for (std::size_t turn = 0; turn < std::min(trapped.size(), most_freed_tiles); ++turn) {
        displace_near(trapped[(request.spray.seed + turn) % trapped.size()], surroundings,
                      [&](Liquid& liquid, const Surroundings& near) {
                          return free_trapped_liquid(liquid, outcome.shoves, near, memory_);
                      });
    }
}

void GpuParticles::take_substep(Substep& substep, const StepRequest& request,
                                const Effort::Plan& plan, std::uint32_t index,
                                StepOutcome& outcome) {
    const bool is_last = index + 1 == plan.substeps;
    const bool checks_calm = since_calm_check_ >= calm_check_interval;
    Solver::Order order{request.vorticity, request.iterations == 0,
                        is_last && request.spray.budget > 0};
    order.checker = index == 0 && checker_ ? &*checker_ : nullptr;
    if (is_last) {
        order.survey = checks_calm ? Tiles::Depth::calm : Tiles::Depth::substep;
    }
    substep.tiles = tiles_.corners();
    substep.ceiling = pressure_ceiling(substep, plan.drive);
    batch_.params.has_sleepers = liquid_.pools.empty() ? 0 : 1;
    batch_.reserve(stirred_, liquid_.pools.size() * sizeof(uint));
    batch_.zero(stirred_, liquid_.pools.size() * sizeof(uint));
    batch_.params.stirred = stirred_.address();

    note_change();
    const Status status = solver_.advance(substep, free_bodies_, reach_, order);
    has_churned_ = order.churns;
    store_.note_gone(status.drained.count + status.out_of_bounds.count);
    outcome.drained += amount_of(status.drained);
    outcome.out_of_bounds += amount_of(status.out_of_bounds);
    outcome.slowed = std::max(outcome.slowed, status.slowed);
    outcome.iterations = substep.iterations;
    if (is_last) {
        tiles_.collect(status, substep.surroundings);
    }
    if (status.stirs != 0) {
        note_stirred_pools();
    }
    if (is_last) {
        end_step(substep, request, plan, checks_calm, outcome);
    } else if (status.stirs != 0) { // After the last, it is the next step that wakes them.
        wake_floaters(liquid_, free_bodies_);
        wake_stirred_pools();
        prepare_to_sort(substep.surroundings, request.duration);
    }
    outcome.pools = changes_;
}

void GpuParticles::end_step(Substep& substep, const StepRequest& request, const Effort::Plan& plan,
                            bool checks_calm, StepOutcome& outcome) {
    substep.tiles = tiles_.all();
    substep.compression = compression_of(substep.tiles);
    outcome.compression = substep.compression.mean;
    if (checks_calm || request.substeps == 0) {
        tiles_.link();
    }
    effort_.observe(substep, plan, request.substeps == 0);
    if (checks_calm) {
        since_calm_check_ = 0;
        tiles_.pass_verdicts(judge_pools(liquid_, tiles_.calms(), substep,
                                         solver_.parties().touched(), request, changes_));
    }
}

// Awake liquid stirs a pool only as it comes within reach, which the search for neighbours notes.
void GpuParticles::watch_sleepers(const StepRequest& request, const Surroundings& moving) {
    if (liquid_.pools.empty()) {
        return;
    }
    const auto is_near_a_pool = [&](const Bounds& bounds) {
        return std::ranges::any_of(liquid_.pools, [&](const Pool& pool) {
            return pool.stirred == 0 && pool.bounds.grown(liquid_.scale.radius).overlaps(bounds);
        });
    };
    for (Pool& pool : liquid_.pools) {
        pool.stirred = request.can_sleep ? pool.stirred : 1;
    }
    pieces_.clear();
    for (const Proxy& body : moving.bodies) {
        if (Obstacle obstacle = make_obstacle(body, 0, 1); is_near_a_pool(obstacle.swept)) {
            obstacle.travel += 1e-9 * liquid_.scale.radius; // One that is awake may yet be still.
            pieces_.add_body(obstacle, body.is_dynamic() ? 0 : no_party);
        }
    }
    for (const Region& drain : moving.drains) {
        if (is_near_a_pool(drain.bounds())) {
            pieces_.add_drain(drain);
        }
    }
    for (const RegionForce& force : moving.forces) {
        if ((force.attract != 0 || force.acceleration != Vec3{}) &&
            is_near_a_pool(force.region.bounds())) {
            pieces_.add_force(force);
        }
    }
    if (pieces_.empty()) {
        return;
    }
    const uint variant = pieces_.upload();
    batch_.reserve(stirred_, liquid_.pools.size() * sizeof(uint));
    batch_.zero(stirred_, liquid_.pools.size() * sizeof(uint));
    batch_.params.stirred = stirred_.address();
    batch_.clear_status();
    batch_.run("watch.comp", store_.slots(), variant & ~with_parties);
    note_stirred_pools();
}

void GpuParticles::note_stirred_pools() {
    const std::span<const uint> stirred = batch_.download<uint>(stirred_, liquid_.pools.size());
    batch_.finish();
    for (std::size_t pool = 0; pool < stirred.size(); ++pool) {
        liquid_.pools[pool].stirred |= stirred[pool];
    }
}

void GpuParticles::wake_stirred_pools() {
    if (std::ranges::none_of(liquid_.pools, &Pool::stirred)) {
        return;
    }
    tags_.clear();
    uint kept = 0;
    for (const Pool& pool : liquid_.pools) {
        tags_.push_back(pool.stirred != 0 ? tag_awake : ++kept);
    }
    changes_.reserve(changes_.size() + tags_.size());
    batch_.run("retag.comp", store_.slots(), with_option,
               {.first = batch_.upload<uint>(table_, tags_)});
    for (const Pool& pool : liquid_.pools) {
        if (pool.stirred != 0 && pool.count > 0) {
            changes_.push_back({false, pool.count, pool.bounds.center()});
        }
    }
    std::erase_if(liquid_.pools, [](const Pool& pool) { return pool.stirred != 0; });
    needs_survey_ = true;
    note_change();
}

void GpuParticles::move_spray(const StepRequest& request, const Surroundings& surroundings) {
    Params& params = batch_.params;
    const uint budget = std::max(request.spray.budget, spray_count());
    send_liquid();
    send_spray(budget);
    batch_.reserve(new_specks_, budget * sizeof(Speck));
    batch_.reserve(survivors_, (std::size_t{budget} + 8) * sizeof(uint));
    describe(surroundings);
    if (!has_churned_ && !store_.is_sorted() && count() > 0) {
        prepare_to_sort(surroundings, 0);
        store_.sort(0);
        note_change();
    }
    params.seconds = static_cast<float>(request.duration);
    params.seed = request.spray.seed;
    const auto place_bodies = [&](double from) {
        pieces_.clear();
        for (const Proxy& body : surroundings.bodies) {
            pieces_.add_body(make_obstacle(body, from, 1));
        }
        pieces_.add_drains_and_forces(surroundings);
        return pieces_.upload();
    };
    Arguments arguments{specks_.address(),
                        new_specks_.address(),
                        survivors_.address(),
                        speck_count_,
                        budget,
                        static_cast<float>(request.spray.lifetime)};
    batch_.lap(Stage::device);
    batch_.clear_status();
    batch_.run("fly.comp", speck_count_, place_bodies(0), arguments);
    store_.scan(survivors_.address(), speck_count_);
    const uint variant = place_bodies(1);
    if (has_churned_) {
        batch_.run("bear.comp", params.count, 0, arguments);
        store_.scan(params.marks, params.count);
        batch_.run("bear.comp", params.count, variant | with_option, arguments);
    }
    arguments.mode = store_.is_sorted() ? 1 : 0;
    batch_.run("ride.comp", std::size_t{speck_count_} + (has_churned_ ? budget : 0), variant,
               arguments);
    batch_.lap(Stage::spray);
    speck_count_ = batch_.finish().selected;
    std::swap(specks_, new_specks_);
    spray_at_.on_host = false;
}

} // namespace scoria::gpu
