#include "world/state.h"

namespace scoria {
namespace {

template <class T, class... Context>
void check_all(const HandlePool<T>& pool, const Context&... context) {
    pool.for_each([&](Handle handle, const T& item) {
        check_entry(kind_name(handle.kind()), handle.index(), [&] { item.check(context...); });
    });
}

} // namespace

State::State(Memory& memory)
    : log(memory), materials(memory), shapes(Kind::shape, memory), bodies(Kind::body, memory),
      emitters(Kind::emitter, memory), drains(Kind::drain, memory), forces(Kind::force, memory),
      gravities(Kind::gravity, memory), sensors(Kind::sensor, memory),
      heaters(Kind::heater, memory), joints(Kind::joint, memory), contacts(memory), boiled(&memory),
      steam(memory), loads(&memory), blasts(&memory), holds(&memory), burnt(&memory), smoke(memory),
      embers(memory), pool_fire(memory), waters(memory), pipes(Kind::pipe, memory) {}

Vec3 State::gravity_at(Vec3 point) const {
    Vec3 pull = laws.gravity;
    gravities.for_each([&](Handle, const Gravity& gravity) { pull += gravity.pull_at(point); });
    return pull;
}

BodyCount State::count_bodies() const {
    BodyCount count;
    bodies.for_each([&](Handle, const Body& body) {
        ++count.all;
        count.debris += body.is_debris() ? 1 : 0;
        count.castings += body.casting && !body.origin ? 1U : 0U;
        count.pieces += body.origin ? 1U : 0U;
        count.awake_pieces += body.origin && body.is_awake() ? 1U : 0U;
    });
    return count;
}

std::uint32_t State::particle_budget() const {
    constexpr std::uint64_t room_for_emitters = 200'000;
    if (laws.particle_budget != 0) {
        return laws.particle_budget;
    }
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(particles_placed + room_for_emitters, max_particles));
}

std::uint32_t State::spray_budget() const {
    constexpr std::uint64_t least = 60'000;
    const auto usual = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(particles_placed / 2 + least, max_spray));
    if (!laws.spray.on) {
        return 0;
    }
    return laws.spray.budget != 0 ? laws.spray.budget : usual;
}

const Registry* State::registry(Kind kind) const {
    switch (kind) {
    case Kind::material:
        return &materials;
    case Kind::shape:
        return &shapes;
    case Kind::body:
        return &bodies;
    case Kind::emitter:
        return &emitters;
    case Kind::drain:
        return &drains;
    case Kind::force:
        return &forces;
    case Kind::gravity:
        return &gravities;
    case Kind::sensor:
        return &sensors;
    case Kind::heater:
        return &heaters;
    case Kind::joint:
        return &joints;
    case Kind::pipe:
        return &pipes;
    default:
        return nullptr;
    }
}

const Registry& State::registry_of(Handle handle) const {
    const Registry* found = registry(handle.kind());
    if (found == nullptr) {
        throw Error(Fault::stale_handle, "id is not that of anything in a world");
    }
    return *found;
}

void State::visit(Archive& archive, ShapeLinks& links) {
    laws.visit(archive);
    archive.chunk("CLCK", 1);
    archive.values(steps, particles_placed, workload.substeps, workload.iterations,
                   workload.compression, lag, short_rate);
    ledger.visit(archive);
    log.visit(archive);
    materials.visit_rows(archive);
    archive.chunk("SHAP", 1);
    shapes.visit(archive, links);
    archive.chunk("BODY", 1);
    bodies.visit(archive, links);
    visit_dynamics(archive);
    archive.chunk("FIXT", 1);
    emitters.visit(archive);
    drains.visit(archive, links);
    forces.visit(archive, links);
    gravities.visit(archive);
    sensors.visit(archive, links);
    if (archive.optional_chunk("STEM", !steam.puffs().empty())) {
        steam.visit(archive, materials.slot_count());
    } else {
        steam.clear();
    }
    visit_heat(archive, links);
    visit_solids(archive);
    visit_fire(archive, links);
    visit_water(archive, links);
    if (archive.loading() && !archive.trusted()) {
        check();
    }
}

bool State::holds_dynamics() const {
    bool held = joints.slot_count() > 0 || !contacts.empty();
    bodies.for_each([&](Handle, const Body& body) { held = held || body.motion.dynamic(); });
    return held;
}

void State::visit_dynamics(Archive& archive) {
    if (archive.optional_chunk("DYNA", holds_dynamics())) {
        bodies.for_each([&](Handle, Body& body) { body.visit_footing(archive); });
        archive.chunk("JOIN", 1);
        joints.visit(archive);
        contacts.visit(archive);
    } else if (archive.loading()) {
        joints = HandlePool<Joint>(Kind::joint, *contacts.bytes.get_allocator().resource());
        contacts.clear();
    }
}

bool State::holds_heat() const {
    bool held = heaters.slot_count() > 0 || heat_clock != HeatClock{} || !boiled.empty();
    bodies.for_each([&](Handle, const Body& body) { held = held || body.has_history(); });
    return held;
}

void State::visit_heat(Archive& archive, ShapeLinks& links) {
    if (!archive.optional_chunk("HEAT", holds_heat())) {
        if (archive.loading()) {
            heaters = HandlePool<Heater>(Kind::heater, *boiled.get_allocator().resource());
            heat_clock = {};
            boiled.clear();
            bodies.for_each([](Handle, Body& body) { body.forget_history(); });
        }
        return;
    }
    heaters.visit(archive, links);
    archive.values(heat_clock.owed, heat_clock.wait);
    archive.array(boiled);
    bodies.for_each([&](Handle, Body& body) {
        body.visit_history(archive, *boiled.get_allocator().resource());
    });
}

bool State::holds_solids() const {
    bool held = !loads.empty() || !blasts.empty() || !holds.empty();
    bodies.for_each([&](Handle, const Body& body) { held = held || body.has_frailty(); });
    joints.for_each([&](Handle, const Joint& joint) { held = held || joint.is_pin(); });
    return held;
}

void State::visit_solids(Archive& archive) {
    if (archive.optional_chunk("SOLD", holds_solids())) {
        archive.array(loads);
        archive.array(blasts);
        archive.array(holds);
        bodies.for_each([&](Handle, Body& body) {
            body.visit_frailty(archive, *holds.get_allocator().resource());
        });
        joints.for_each([&](Handle, Joint& joint) { archive.value(joint.grip); });
    } else if (archive.loading()) {
        loads.clear();
        blasts.clear();
        holds.clear();
        bodies.for_each([](Handle, Body& body) {
            body.frailty = {};
            body.bent = nullptr;
        });
        joints.for_each([](Handle, Joint& joint) { joint.grip = {}; });
    }
}

bool State::holds_fire() const {
    bool held = !burnt.empty() || !smoke.puffs().empty() || !embers.all().empty() ||
                !pool_fire.empty() || !pool_fire.owed.empty() || longest_jump > 0;
    bodies.for_each([&](Handle, const Body& body) { held = held || body.has_fire(); });
    return held;
}

void State::visit_fire(Archive& archive, ShapeLinks& links) {
    if (archive.optional_chunk("FIRE", holds_fire())) {
        archive.array(burnt);
        archive.value(longest_jump);
        smoke.visit(archive, materials.slot_count());
        embers.visit(archive);
        pool_fire.visit(archive, materials.slot_count());
        bodies.for_each([&](Handle, Body& body) {
            body.visit_fire(archive, links, *burnt.get_allocator().resource());
        });
    } else if (archive.loading()) {
        burnt.clear();
        longest_jump = 0;
        smoke.clear();
        embers.clear();
        pool_fire.clear();
        bodies.for_each([](Handle, Body& body) { body.forget_fire(); });
    }
}

bool State::holds_water() const {
    bool held = !waters.is_unused() || pipes.slot_count() > 0;
    emitters.for_each(
        [&](Handle, const Emitter& emitter) { held = held || emitter.settings.on_grid; });
    return held;
}

void State::visit_water(Archive& archive, ShapeLinks& links) {
    if (archive.optional_chunk("WATR", holds_water())) {
        waters.visit(archive, links, materials.slot_count());
        pipes.visit(archive);
        emitters.for_each(
            [&](Handle, Emitter& emitter) { archive.value(emitter.settings.on_grid); });
        bodies.for_each([&](Handle, Body& body) {
            Wash& wash = body.wash;
            archive.value(wash);
            if (archive.loading()) {
                check_range("the water that a body carries", wash.carried, 0, 1e12, "kg");
                check_range("what water does to a body",
                            length(wash.force) + length(wash.torque) + length(wash.slope) +
                                length(wash.current) + std::abs(wash.level) + std::abs(wash.still),
                            0, 1e24);
            }
        });
    } else if (archive.loading()) {
        waters.clear();
        pipes = HandlePool<Pipe>(Kind::pipe, *burnt.get_allocator().resource());
        emitters.for_each([](Handle, Emitter& emitter) { emitter.settings.on_grid = false; });
        bodies.for_each([](Handle, Body& body) { body.wash = {}; });
    }
}

void State::check() const {
    laws.check();
    check_range("the number of steps", static_cast<double>(steps), 0, max_time);
    check_range("the clock's lag", lag, 0, max_time);
    check_range("the latest step's rate", short_rate, 0, 2 / shortest_step);
    check_finite("compression", workload.compression);
    check_all(bodies, materials, now());
    check_all(emitters, materials, laws);
    check_all(drains);
    check_all(forces);
    check_all(gravities);
    check_all(sensors);
    check_all(heaters);
    check_all(joints);
    check_all(pipes);
    for (const Load& load : loads) {
        check_length("a load", load.force, most_load, "N");
        check_position("a load's point", load.rest);
    }
    if (!std::ranges::is_sorted(loads, {}, [](const Load& load) { return load.body.id; })) {
        refuse("the loads are out of order");
    }
    std::ranges::for_each(blasts, &Blast::check);
    for (const Hold& hold : holds) {
        check_finite("a contact's force", length(hold.place) + length(hold.force));
    }
    check_range("the longest jump of fire", longest_jump, 0, max_coordinate, "m");
    check_range("the time that heat is owed", heat_clock.owed, 0, max_time);
    check_range("the wait for heat", heat_clock.wait, 0, max_time);
}

} // namespace scoria
