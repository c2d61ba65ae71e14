#pragma once

#include "body/joint.h"
#include "body/zone.h"
#include "core/ledger.h"
#include "fire/embers.h"
#include "fire/pool_fire.h"
#include "fire/steam.h"
#include "rigid/contact_memory.h"
#include "solid/blast.h"
#include "world/emitter.h"
#include "world/events.h"
#include "world/fixtures.h"
#include "world/water_state.h"

#include <tuple>

namespace scoria {

/// How hard the liquid worked in the latest step.
struct Workload {
    std::uint32_t substeps = 0, iterations = 0;
    double compression = 0;
};

struct BodyCount {
    std::uint32_t all = 0, debris = 0, castings = 0, pieces = 0, awake_pieces = 0;
};

/// Heat is moved only as often as it changes anything much.
struct HeatClock {
    double owed = 0; // Seconds on heat's own clock since it last moved.
    double wait = 0; // Seconds on the world's clock until it moves again.

    friend bool operator==(const HeatClock&, const HeatClock&) = default;
};

/// All of a world's state but its particles, which their back end keeps.
struct State {
    explicit State(Memory& memory);

    Laws laws;
    std::uint64_t steps = 0;
    std::uint64_t particles_placed = 0; // By fills and spawns, ever.
    double lag = 0;                     // As in Moment.
    double short_rate = 0; // One over the latest step's length if it was short, or else 0.
    Workload workload;
    Ledger ledger;
    EventLog log;
    MaterialTable materials;
    HandlePool<ShapeEntry> shapes;
    HandlePool<Body> bodies;
    HandlePool<Emitter> emitters;
    HandlePool<Drain> drains;
    HandlePool<Force> forces;
    HandlePool<Gravity> gravities;
    HandlePool<Sensor> sensors;
    HandlePool<Heater> heaters;
    HandlePool<Joint> joints;
    ContactMemory contacts;
    HeatClock heat_clock;
    Vector<MassTotal> boiled; // By material; it may be shorter than the table.
    Steam steam;
    Vector<Load> loads; // For the next step, as are the blasts; in order of their bodies' ids.
    Vector<Blast> blasts;
    Vector<Hold> holds;
    Vector<MassTotal> burnt; // As `boiled`.
    Steam smoke;
    Embers embers;
    PoolFire pool_fire;
    double longest_jump = 0; // That any body has been given.
    WaterState waters;
    HandlePool<Pipe> pipes;

    Moment now() const { return {steps, laws.rate, lag}; }
    double latest_rate() const { return short_rate > 0 ? short_rate : laws.rate; }
    Vec3 gravity_at(Vec3 point) const;
    BodyCount count_bodies() const;
    std::uint32_t particle_budget() const;
    std::uint32_t spray_budget() const; // 0 while spray is off.

    /// Null if a world holds no things of that kind.
    const Registry* registry(Kind kind) const;

    /// Throws if the handle is of no kind that a world holds.
    const Registry& registry_of(Handle handle) const;
    Registry& registry_of(Handle handle) {
        return const_cast<Registry&>(std::as_const(*this).registry_of(handle));
    }

    /// Loading, it checks all that it reads. If it throws then, the state is of no further use.
    void visit(Archive& archive, ShapeLinks& links);

private:
    bool holds_dynamics() const;
    void visit_dynamics(Archive& archive);
    bool holds_heat() const;
    void visit_heat(Archive& archive, ShapeLinks& links);
    bool holds_solids() const;
    void visit_solids(Archive& archive);
    bool holds_fire() const;
    void visit_fire(Archive& archive, ShapeLinks& links);
    bool holds_water() const;
    void visit_water(Archive& archive, ShapeLinks& links);
    void check() const;
};

/// The pool that holds fixtures with these settings.
template <class Fixture, class AnyState>
auto& pool_for(AnyState& state) {
    if constexpr (std::is_same_v<Fixture, EmitterSettings>) {
        return state.emitters;
    } else {
        return std::get<std::conditional_t<std::is_const_v<AnyState>, const HandlePool<Fixture>&,
                                           HandlePool<Fixture>&>>(
            std::tie(state.drains, state.forces, state.gravities, state.sensors, state.heaters,
                     state.pipes));
    }
}

} // namespace scoria
