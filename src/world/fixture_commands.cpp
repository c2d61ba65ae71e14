#include "world/world.h"

namespace scoria {
namespace {

template <class Fixture>
void check(const Fixture& fixture, const State& /*state*/) {
    fixture.check();
}

void check(const EmitterSettings& settings, const State& state) {
    settings.check(state.materials, state.laws);
}

// New settings go into what is there already, which keeps what it has learnt while running.

template <class Fixture>
void assign(Fixture& stored, const Fixture& fixture) {
    stored = fixture;
}

void assign(Emitter& emitter, const EmitterSettings& settings) {
    if (emitter.settings.on != settings.on) {
        emitter.stream.forget();
    }
    emitter.settings = settings;
}

void assign(Sensor& stored, const Sensor& sensor) {
    stored.mount = sensor.mount;
    stored.material = sensor.material;
    stored.forget();
}

// Where what sleeps would not notice by itself that something has come or gone.

template <class Stored>
Bounds influence(const Stored& /*stored*/, const State& /*state*/) {
    return {};
}

Bounds influence(const Gravity& /*gravity*/, const State& /*state*/) {
    return everywhere;
}

Bounds influence(const Force& force, const State& state) {
    const std::optional<Region> region = force.mount.locate(state.bodies);
    return region ? region->bounds() : Bounds{};
}

template <class Fixture>
void refresh(Setting& setting, const State& state) {
    if constexpr (std::is_same_v<Fixture, Gravity>) {
        setting.invalidate();
    } else if constexpr (std::is_same_v<Fixture, Drain> || std::is_same_v<Fixture, Force>) {
        setting.update_regions(state);
    }
}

} // namespace

template <class Fixture>
Handle World::add_fixture(const Label& label, const Fixture& fixture) {
    check(fixture, state_);
    auto& pool = pool_for<Fixture>(state_);
    const Handle handle = pool.insert(label, pool.blank());
    assign(pool.at(handle), fixture);
    refresh<Fixture>(setting_, state_);
    disturb(influence(fixture, state_));
    return handle;
}

template <class Fixture>
void World::set_fixture(Handle handle, const Label& label, const Fixture& fixture) {
    auto& pool = pool_for<Fixture>(state_);
    auto& stored = pool.at(handle);
    check(fixture, state_);
    pool.relabel(handle, label);
    const Bounds before = influence(stored, state_);
    assign(stored, fixture);
    refresh<Fixture>(setting_, state_);
    disturb(before);
    wake_bodies(influence(stored, state_));
}

template <class Fixture>
void World::remove_fixture(Handle handle) {
    auto& pool = pool_for<Fixture>(state_);
    const Bounds before = influence(pool.at(handle), state_);
    pool.erase(handle);
    refresh<Fixture>(setting_, state_);
    disturb(before);
}

#define SCORIA_FIXTURE_COMMANDS(Fixture)                                    \
    template Handle World::add_fixture(const Label&, const Fixture&);       \
    template void World::set_fixture(Handle, const Label&, const Fixture&); \
    template void World::remove_fixture<Fixture>(Handle)

SCORIA_FIXTURE_COMMANDS(EmitterSettings);
SCORIA_FIXTURE_COMMANDS(Drain);
SCORIA_FIXTURE_COMMANDS(Force);
SCORIA_FIXTURE_COMMANDS(Gravity);
SCORIA_FIXTURE_COMMANDS(Heater);
SCORIA_FIXTURE_COMMANDS(Sensor);
SCORIA_FIXTURE_COMMANDS(Pipe);

} // namespace scoria
