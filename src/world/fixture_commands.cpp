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

// Where sleeping liquid would not notice by itself that something has come or gone.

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

} // namespace

template <class Fixture>
Handle World::add_fixture(const Label& label, const Fixture& fixture) {
    check(fixture, state_);
    auto& pool = pool_for<Fixture>(state_);
    const Handle handle = pool.insert(label, pool.blank());
    assign(pool.at(handle), fixture);
    wake(influence(fixture, state_));
    setting_.invalidate();
    return handle;
}

template <class Fixture>
void World::set_fixture(Handle handle, const Label& label, const Fixture& fixture) {
    auto& pool = pool_for<Fixture>(state_);
    auto& stored = pool.at(handle);
    check(fixture, state_);
    pool.relabel(handle, label);
    wake(influence(stored, state_));
    assign(stored, fixture);
    setting_.invalidate();
}

template <class Fixture>
void World::remove_fixture(Handle handle) {
    auto& pool = pool_for<Fixture>(state_);
    wake(influence(pool.at(handle), state_));
    pool.erase(handle);
    setting_.invalidate();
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

} // namespace scoria
