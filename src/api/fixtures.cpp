// Emitters, drains, forces, gravities, heaters, sensors and pipes share their four verbs. Each
// needs only a way from its def to its settings, and a way back.

#include "api/arguments.h"

using namespace scoria;
using namespace scoria::api;

namespace {

scoria_region to_region(const Mount& mount) {
    return {{mount.shape_handle.id},
            to_c(mount.pose.position),
            to_c(mount.pose.rotation),
            {mount.on.id}};
}

// `materials` is null for the defaults, which belong to no world.
scoria_emitter_def to_def(const EmitterSettings& emitter, const MaterialTable* materials) {
    scoria_emitter_def def{};
    def.material.id = materials != nullptr ? materials->handle_at(emitter.liquid.material).id : 0;
    def.temperature = emitter.liquid.temperature;
    def.layer = emitter.liquid.layer;
    def.position = to_c(emitter.position);
    def.velocity = to_c(emitter.velocity);
    def.flow = emitter.flow;
    def.radius = emitter.radius;
    def.start = emitter.start;
    def.stop = emitter.stop;
    def.on.id = emitter.on.id;
    def.solver = emitter.on_grid ? SCORIA_SOLVER_GRID : SCORIA_SOLVER_PARTICLES;
    return def;
}

EmitterSettings from_def(const scoria_emitter_def& def, const State& state,
                         const EmitterSettings& before) {
    return {.liquid = liquid_kind_of(state, def.material, def.temperature, def.layer),
            .position = from_c(def.position),
            .velocity = from_c(def.velocity),
            .flow = def.flow,
            .radius = def.radius,
            .start = def.start,
            .stop = def.stop,
            .on = read_carrier(state, def.on, before.on),
            .on_grid = read_solver(def.solver)};
}

scoria_drain_def to_def(const Drain& drain, const MaterialTable* /*materials*/) {
    return {0, nullptr, to_region(drain.mount), drain.mount.mask, 0};
}

Drain from_def(const scoria_drain_def& def, const State& state, const Drain& before) {
    return {read_mount(state, def.region, def.mask, before.mount)};
}

scoria_force_def to_def(const Force& force, const MaterialTable* /*materials*/) {
    return {0,
            nullptr,
            to_region(force.mount),
            to_c(force.acceleration),
            force.attract,
            force.mount.mask,
            0};
}

Force from_def(const scoria_force_def& def, const State& state, const Force& before) {
    return {read_mount(state, def.region, def.mask, before.mount), from_c(def.acceleration),
            def.attract};
}

scoria_gravity_def to_def(const Gravity& gravity, const MaterialTable* /*materials*/) {
    return {0, nullptr, to_c(gravity.position), gravity.radius, gravity.strength, 0};
}

Gravity from_def(const scoria_gravity_def& def, const State& /*state*/, const Gravity& /*before*/) {
    return {from_c(def.position), def.radius, def.strength};
}

scoria_heater_def to_def(const Heater& heater, const MaterialTable* /*materials*/) {
    return {0, nullptr, to_region(heater.mount), heater.power, heater.mount.mask, 0};
}

Heater from_def(const scoria_heater_def& def, const State& state, const Heater& before) {
    return {read_mount(state, def.region, def.mask, before.mount), def.power};
}

scoria_pipe_def to_def(const Pipe& pipe, const MaterialTable* /*materials*/) {
    return {0,         nullptr,      to_c(pipe.from), to_c(pipe.to),
            pipe.area, pipe.is_pump, pipe.flow,       {pipe.on.id},
            0};
}

Pipe from_def(const scoria_pipe_def& def, const State& state, const Pipe& before) {
    return {from_c(def.from), from_c(def.to), def.area,
            def.flow,         def.is_pump,    read_carrier(state, def.on, before.on),
            before.passed};
}

scoria_sensor_def to_def(const Sensor& sensor, const MaterialTable* /*materials*/) {
    return {0, nullptr, to_region(sensor.mount), {sensor.material.id}, sensor.mount.mask, 0};
}

Sensor from_def(const scoria_sensor_def& def, const State& state, const Sensor& before) {
    Sensor sensor;
    sensor.mount = read_mount(state, def.region, def.mask, before.mount);
    sensor.material = {def.material.id};
    if (sensor.material && !state.materials.holds(sensor.material)) {
        refuse_handle(sensor.material, Kind::material);
    }
    return sensor;
}

template <class Fixture>
const Fixture& settings_of(const State& state, Handle handle) {
    if constexpr (std::is_same_v<Fixture, EmitterSettings>) {
        return state.emitters.at(handle).settings;
    } else {
        return pool_for<Fixture>(state).at(handle);
    }
}

template <class Fixture>
auto default_def() {
    return to_def(Fixture{}, nullptr);
}

template <class Fixture>
auto current_def(const State& state, Handle handle) {
    auto def = to_def(settings_of<Fixture>(state, handle), &state.materials);
    const Label label = pool_for<Fixture>(state).label(handle);
    def.name = label.name.data();
    def.user_data = label.user_data;
    return def;
}

template <class Fixture, class Def, class Out>
scoria_status create(scoria_world world, const Def* def, const char* field, Out* handle,
                     const Caller& caller = Caller::current()) {
    return with_input(
        world, std::tuple(def),
        [&](World& self) {
            Out& out = required(field, handle);
            const Def given = read_def(def, default_def<Fixture>());
            out = {self.add_fixture(label_of(given), from_def(given, self.state(), Fixture{})).id};
        },
        caller);
}

template <class Fixture>
scoria_status destroy(scoria_world world, Handle handle, const Caller& caller = Caller::current()) {
    return with_input(
        world, std::tuple(handle), [&](World& self) { self.remove_fixture<Fixture>(handle); },
        caller);
}

template <class Fixture, class Def>
scoria_status get(scoria_world world, Handle handle, Def* def,
                  const Caller& caller = Caller::current()) {
    return with_world(
        world, [&](World& self) { write_def(def, current_def<Fixture>(self.state(), handle)); },
        caller);
}

template <class Fixture, class Def>
scoria_status set(scoria_world world, Handle handle, const Def* def,
                  const Caller& caller = Caller::current()) {
    return with_input(
        world, std::tuple(handle, def),
        [&](World& self) {
            const State& state = self.state();
            const Def given = read_def(def, current_def<Fixture>(state, handle));
            self.set_fixture(handle, label_of(given),
                             from_def(given, state, settings_of<Fixture>(state, handle)));
        },
        caller);
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
// clang-format off
#define SCORIA_FIXTURE_VERBS(kind, Fixture)                                                       \
    void scoria_##kind##_def_defaults(scoria_##kind##_def* def, size_t struct_size) {             \
        copy_out(def, default_def<Fixture>(), struct_size);                                       \
    }                                                                                             \
    scoria_status scoria_##kind##_create(scoria_world world, const scoria_##kind##_def* def,      \
                                         scoria_##kind* kind) {                                   \
        return create<Fixture>(world, def, #kind, kind);                                          \
    }                                                                                             \
    scoria_status scoria_##kind##_destroy(scoria_world world, scoria_##kind kind) {               \
        return destroy<Fixture>(world, {kind.id});                                                \
    }                                                                                             \
    scoria_status scoria_##kind##_get(scoria_world world, scoria_##kind kind,                     \
                                      scoria_##kind##_def* def) {                                 \
        return get<Fixture>(world, {kind.id}, def);                                               \
    }                                                                                             \
    scoria_status scoria_##kind##_set(scoria_world world, scoria_##kind kind,                     \
                                      const scoria_##kind##_def* def) {                           \
        return set<Fixture>(world, {kind.id}, def);                                               \
    }

SCORIA_FIXTURE_VERBS(emitter, EmitterSettings)
SCORIA_FIXTURE_VERBS(drain, Drain)
SCORIA_FIXTURE_VERBS(force, Force)
SCORIA_FIXTURE_VERBS(gravity, Gravity)
SCORIA_FIXTURE_VERBS(heater, Heater)
SCORIA_FIXTURE_VERBS(sensor, Sensor)
SCORIA_FIXTURE_VERBS(pipe, Pipe)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
