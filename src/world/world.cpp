#include "world/world.h"

#include "core/random.h"
#include "core/tentative.h"
#include "coupling/solid_rigid.h"
#include "particles/host_particles.h"
#include "world/break_log.h"
#include "world/fires.h"
#include "world/forms.h"
#include "world/waters.h"

namespace scoria {
namespace {

constexpr std::size_t usual_event_room = 256; // Besides one for each sensor.
constexpr std::size_t most_known_shapes = 64;

void check_unchanged(const char* field, bool unchanged) {
    if (!unchanged) {
        refuse(std::string(field) + " cannot change once the world has been made");
    }
}

bool stirs_liquid(const Laws& from, const Laws& to) {
    return from.gravity != to.gravity || from.has_bounds != to.has_bounds ||
           from.bounds != to.bounds || from.vorticity != to.vorticity ||
           from.can_sleep != to.can_sleep;
}

void admit_shapes(const State& state, const ParticleBackend& particles) {
    state.shapes.for_each(
        [&](Handle, const ShapeEntry& entry) { particles.admit(*entry.shared.shape); });
    state.bodies.for_each([&](Handle, const Body& body) { particles.admit(*body.surface.shape); });
    const auto admit_mount = [&](Handle, const auto& fixture) {
        if (const std::optional<Region> region = fixture.mount.locate(state.bodies)) {
            particles.admit(*region->shape);
        }
    };
    state.drains.for_each(admit_mount);
    state.forces.for_each(admit_mount);
    state.sensors.for_each(admit_mount);
}

} // namespace

World::World(State state, HostMemory& memory, const Platform& platform)
    : memory_(memory), simd_(platform.simd), jobs_(memory, platform.threads, platform.jobs),
      profiler_(platform.profiler), state_(std::move(state)), standby_(memory),
      particles_(make_particles(platform.device)), setting_(memory), sources_(memory),
      mechanics_(memory), sums_(&memory) {
    solids_ =
        std::allocate_shared<Solids>(std::pmr::polymorphic_allocator<>(&memory), memory, simd_);
    forms_ = std::allocate_shared<Forms>(std::pmr::polymorphic_allocator<>(&memory), *this);
    fires_ = std::allocate_shared<Fires>(std::pmr::polymorphic_allocator<>(&memory), *this);
    waters_ = std::allocate_shared<Waters>(std::pmr::polymorphic_allocator<>(&memory), *this);
    breaks_ = std::allocate_shared<BreakLog>(std::pmr::polymorphic_allocator<>(&memory), memory);
}

std::shared_ptr<ParticleBackend> World::make_particles(ParticleDevice* device) {
    const double spacing = state_.laws.particle_spacing;
    return device != nullptr ? device->make_particles(spacing, memory_, jobs_, simd_)
                             : make_cpu_particles(spacing, memory_, jobs_, simd_);
}

void World::set_device(ParticleDevice* device) {
    std::shared_ptr<ParticleBackend> moved = make_particles(device);
    admit_shapes(state_, *moved);
    copy_particles(*particles_, *moved, state_.materials.slot_count(), memory_);
    particles_ = std::move(moved);
    outcome_ = {};
    state_.sensors.for_each([](Handle, Sensor& sensor) { sensor.forget(); });
}

void World::step() {
    take_step(state_.laws.rate);
}

void World::step_for(double seconds) {
    const double rate = state_.laws.rate;
    // A whole step may come as a float, and so be a little too long.
    check_range("seconds", seconds, shortest_step, (1 + 1e-7) / rate, "s");
    take_step(seconds < 1 / rate ? std::max(1 / seconds, rate) : rate);
}

template <class Work>
void World::run_stage(const char* name, Stage timed_as, const Work& work) {
    const auto tell = [&](auto* function) {
        if (function != nullptr) {
            function(profiler_.context, name);
        }
    };
    tell(profiler_.begin);
    const Tentative always([&] { tell(profiler_.end); });
    work();
    clock_.end(timed_as);
}

// The clock ticks as the bodies' stage ends, so the stages after it see the step's end.
void World::take_step(double rate) {
    clock_.start_step();
    state_.log.restart(state_.sensors.slot_count() + usual_event_room);
    breaks_->clear();
    Tentative cut_short([this] { setting_.invalidate(); });
    std::span<const Birth> births;

    run_stage("blasts", Stage::bodies, [&] { set_off_blasts(); });
    run_stage("water", Stage::water, [&] { memory_.see_through([&] { waters_->step(rate); }); });
    run_stage("sources", Stage::sources, [&] { births = emit(rate); });
    run_stage("particles", Stage::sleep, [&] { move_liquid(births, rate); });
    run_stage("bodies", Stage::bodies, [&] { move_bodies(rate); });
    run_stage("hardening", Stage::form, [&] { forms_->brace_for_blows(rate); });
    run_stage("heat", Stage::heat, [&] { forms_->step(births, rate); });
    run_stage("fire", Stage::fire, [&] { memory_.see_through([&] { fires_->step(rate); }); });
    run_stage("debris", Stage::bodies, [&] { clear_debris(); });
    run_stage("steam", Stage::steam, [&] { move_steam(rate); });
    run_stage("events", Stage::events, [&] {
        report_liquid();
        report_sensors();
    });
    cut_short.keep();
}

std::span<const Birth> World::emit(double rate) {
    setting_.surroundings(state_);
    if (rate != state_.laws.rate) {
        setting_.shorten_step(state_, 1 / state_.laws.rate - 1 / rate);
    }
    return sources_.emit(state_, setting_, room_within(state_.particle_budget()), rate);
}

void World::move_liquid(std::span<const Birth> births, double rate) {
    const Laws& laws = state_.laws;
    outcome_ = {};
    const auto book = [this] {
        state_.ledger.book(Cause::emitted, outcome_.born);
        state_.ledger.book(Cause::drained, outcome_.drained);
        state_.ledger.book(Cause::out_of_bounds, outcome_.out_of_bounds);
    };
    const Tentative book_even_if_cut_short(book);
    particles_->step({.duration = 1 / rate,
                      .substeps = laws.substeps,
                      .iterations = laws.iterations,
                      .stride = laws.particle_stride,
                      .vorticity = laws.vorticity,
                      .can_sleep = laws.can_sleep,
                      .births = births,
                      .spray = {state_.spray_budget(), laws.spray.lifetime,
                                random_bits(~laws.seed, state_.steps)}},
                     setting_.surroundings(state_), clock_, outcome_);
    state_.workload = {outcome_.substeps, outcome_.iterations, outcome_.compression};
}

void World::move_steam(double rate) {
    if (!state_.steam.puffs().empty()) {
        const Laws& laws = state_.laws;
        state_.steam.step({.gravity = state_.gravity_at(state_.steam.puffs().front().position),
                           .wind = laws.wind,
                           .tank = laws.tank(),
                           .bodies = setting_.surroundings(state_).bodies,
                           .time = state_.now().seconds()},
                          1 / rate);
    }
}

void World::report_liquid() {
    if (outcome_.short_of_substeps) {
        state_.log.bite(
            {.type = EventType::budget, .budget = Budget::substeps, .count = outcome_.substeps},
            state_.now());
    }
    if (outcome_.slowed > 0) {
        state_.log.bite(
            {.type = EventType::budget, .budget = Budget::speed, .count = outcome_.slowed},
            state_.now());
    }
    for (const PoolChange& pool : outcome_.pools) {
        state_.log.raise({.type = pool.asleep ? EventType::sleep : EventType::wake,
                          .count = pool.particles,
                          .position = pool.center});
    }
}

void World::report_sensors() {
    state_.sensors.for_each([&](Handle handle, Sensor& sensor) {
        const std::uint32_t particles = sensed_particles(handle).particles;
        const bool is_occupied = particles > 0 || holds_grid_water(handle);
        if (sensor.occupied == is_occupied) {
            return;
        }
        state_.log.raise(
            {.type = is_occupied ? EventType::enter : EventType::leave,
             .subject = handle,
             .user_data = state_.sensors.label(handle).user_data,
             .count = particles,
             .position = sensor.mount.locate(state_.bodies).value_or(Region{}).pose.position});
        sensor.occupied = is_occupied;
    });
}

void World::note_warmth() {
    may_have_debris_ = true;
    forms_->reconsider();
}

void World::note_change() {
    fires_->reconsider();
    note_warmth();
    setting_.invalidate();
    ++solid_revision_;
}

void World::note_change(Handle body) {
    setting_.update(state_, body);
    ++solid_revision_;
}

void World::wake(const Bounds& bounds) {
    if (particles_->count() > 0 && !bounds.empty()) {
        particles_->wake(bounds);
    }
}

void World::displace(Handle intruder, const Bounds& disturbed, const Pose* before) {
    if (intruder) {
        note_change(intruder);
    } else {
        note_change();
    }
    if (particles_->count() == 0) {
        return;
    }
    Tentative change([this] { note_change(); }); // The caller is about to take its change back.
    const Surroundings& surroundings = setting_.surroundings(state_);
    particles_->make_way(intruder ? &setting_.proxy(intruder) : nullptr, before, surroundings);
    particles_->wake(disturbed);
    change.keep();
}

void World::set_laws(const Laws& laws) {
    laws.check();
    const Laws before = state_.laws;
    check_unchanged("rate", laws.rate == before.rate);

    check_unchanged("particle_spacing", laws.particle_spacing == before.particle_spacing);

    Tentative change([&] { state_.laws = before; });
    state_.laws = laws;
    note_warmth();
    if (laws.tank() != before.tank()) {
        displace({}, everywhere);
    } else if (stirs_liquid(before, laws)) {
        wake(everywhere);
        setting_.invalidate();
    }
    particles_->limit_spray(state_.spray_budget());
    change.keep();
    if (laws.tank() != before.tank() || stirs_liquid(before, laws)) {
        wake_bodies(everywhere);
        waters_->stir(everywhere);
    }
    if (laws.air_temperature != before.air_temperature) {
        state_.bodies.for_each([](Handle, const Body& body) {
            if (body.fuel) {
                body.fuel->course.is_active = true;
            }
        });
        fires_->reconsider();
    }
}

void World::ignite(const Region& region) {
    memory_.borrow_for([&] { fires_->ignite(region); });
}

void World::set_user_data(Handle handle, std::uint64_t user_data) {
    if (!handle) {
        state_.laws.user_data = user_data;
        return;
    }
    state_.registry_of(handle).set_user_data(handle, user_data);
}

Handle World::add_material(const Label& label, const Material& material) {
    const Handle handle = state_.materials.add(label, material);
    note_warmth();
    setting_.invalidate();
    return handle;
}

void World::set_material(Handle handle, const Label& label, const Material& material) {
    const MaterialIndex row = state_.materials.row_of(handle);
    const Material before = state_.materials[row];
    if ((before.has_solid && !material.has_solid) || (before.has_liquid && !material.has_liquid)) {
        const Stock held = stock(row);
        bool flows = held.liquid > 0;
        state_.emitters.for_each([&](Handle, const Emitter& emitter) {
            flows = flows || emitter.settings.liquid.material == row;
        });
        if ((held.solid > 0 && !material.has_solid) || (flows && !material.has_liquid)) {
            refuse("a phase cannot be taken from a material while matter or an emitter uses it");
        }
    }
    state_.materials.change(handle, label, material);
    if (material != before) {
        state_.bodies.for_each([&](Handle, const Body& body) { note_jump(body); });
        note_warmth();
        setting_.invalidate();
        state_.sensors.for_each([](Handle, Sensor& sensor) { sensor.forget(); });
        disturb(everywhere);
        waters_->stir(everywhere);
    }
}

Handle World::add_shape(const Label& label, const ShapeSource& source) {
    check_pose(source.pose);
    SharedShape shared = share(make_shape(source, memory_, simd_), memory_);
    particles_->admit(*shared.shape);
    // Like shapes are one, so that a thousand crates find their hulls only once.
    std::erase_if(known_shapes_, [](const auto& known) { return known.second.expired(); });
    if (const auto known = std::ranges::find(known_shapes_, shared.digest,
                                             [](const auto& entry) { return entry.first; });
        known != known_shapes_.end()) {
        shared.shape = known->second.lock();
    } else if (source.kind != ShapeKind::callback && source.parts.empty()) {
        known_shapes_.resize(std::min(known_shapes_.size(), most_known_shapes - 1));
        known_shapes_.emplace(known_shapes_.begin(), shared.digest, shared.shape);
    }
    return state_.shapes.insert(label, {std::move(shared)});
}

void World::remove_shape(Handle handle) {
    state_.shapes.erase(handle);
}

void World::write(Archive& archive, ShapeLinks& links) {
    state_.visit(archive, links);
    particles_->visit(archive, state_.materials.slot_count());
}

void World::load_particles(Archive& archive) {
    admit_shapes(state_, *particles_);
    particles_->visit(archive, state_.materials.slot_count());
}

void World::restore(Archive& archive, ShapeLinks& links) {
    Tentative half_read([this] { standby_ = State(memory_); }); // It could not be visited again.
    standby_.visit(archive, links);
    half_read.keep();
    admit_shapes(standby_, *particles_);
    // Only a back end that has let go of its arrays needs memory here.
    memory_.borrow_for([&] {
        particles_->visit(archive, standby_.materials.slot_count());
        std::swap(state_, standby_);
        breaks_->clear();
        waters_->reconsider();
        note_change();
    });
}

} // namespace scoria
