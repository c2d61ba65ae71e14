#include "api/instance.h"
#include "world/waters.h"

using namespace scoria;
using namespace scoria::api;

namespace {

static_assert(SCORIA_EVENT_BURN_OUT == static_cast<int>(EventType::burn_out) &&
              SCORIA_BUDGET_WATER == static_cast<int>(Budget::water));

scoria_event to_event(const Event& event, double time) {
    scoria_event told{.type = static_cast<scoria_event_type>(event.type),
                      .budget = static_cast<scoria_budget>(event.budget),
                      .time = time,
                      .subject = event.subject.id,
                      .user_data = event.user_data,
                      .count = event.count,
                      .position = to_c(event.position),
                      .spare = {}};
    const EventDetail& detail = event.detail;
    told.detail = {detail.other.id, detail.origin.id,    detail.impulse,
                   detail.speed,    to_c(detail.normal), event.energy};
    return told;
}

scoria_ledger to_ledger(const Ledger& ledger, const Census& census) {
    const Amount initial = ledger[Cause::initial];
    const Amount added = ledger.added();
    const Amount removed = ledger.removed();
    return {.struct_size = 0,
            .mass = {initial.mass.kilograms(), added.mass.kilograms(), removed.mass.kilograms(),
                     census.amount.mass.kilograms()},
            .heat = {initial.heat, added.heat, removed.heat, census.amount.heat},
            .mass_emitted = ledger[Cause::emitted].mass.kilograms(),
            .mass_drained = ledger[Cause::drained].mass.kilograms(),
            .mass_out_of_bounds = ledger[Cause::out_of_bounds].mass.kilograms(),
            .max_speed = census.max_speed,
            .liquid_momentum = to_c(census.liquid_momentum),
            .mass_boiled = ledger[Cause::boiled].mass.kilograms(),
            .heat_from_heaters = ledger[Cause::heated].heat,
            .heat_to_coolers = ledger[Cause::cooled].heat,
            .heat_from_air = ledger[Cause::warmed_by_air].heat,
            .heat_to_air = ledger[Cause::cooled_by_air].heat,
            .heat_in_steam = ledger[Cause::boiled].heat,
            .mass_cleared = ledger[Cause::cleared].mass.kilograms(),
            .mass_burnt = ledger[Cause::burnt].mass.kilograms(),
            .heat_from_burning = ledger[Cause::released].heat,
            .heat_in_smoke = ledger[Cause::burnt].heat,
            .mass_on_grid = census.on_grid};
}

} // namespace

scoria_status scoria_sensor_read(scoria_world world, scoria_sensor sensor,
                                 scoria_reading* reading) {
    return with_world(world, [&](World& self) {
        const LiquidReading liquid = self.sensed_liquid({sensor.id});
        write_result("reading", reading,
                     {0, liquid.particles, liquid.mass, liquid.temperature, liquid.speed,
                      to_c(liquid.velocity), self.sensed_solid_mass({sensor.id})});
    });
}

scoria_status scoria_query_point(scoria_world world, scoria_vec3 point,
                                 scoria_point_sample* sample) {
    return with_world(world, [&](World& self) {
        const PointReading found = self.sample(from_c(point));
        write_result("sample", sample,
                     {0, found.density, found.pressure, found.temperature, to_c(found.velocity)});
    });
}

scoria_status scoria_query_line(scoria_world world, scoria_vec3 from, scoria_vec3 to,
                                scoria_line_sample* sample) {
    return with_world(world, [&](World& self) {
        const WetLine line = self.trace(from_c(from), from_c(to));
        write_result("sample", sample, {0, line.wet, line.reach});
    });
}

scoria_status scoria_world_events(scoria_world world, const scoria_event** events,
                                  uint32_t* count) {
    return with_world(world, [&](World& self, Instance& instance) {
        const scoria_event*& first = required("events", events);
        uint32_t& size = required("count", count);
        const Vector<Event>& raised = self.state().log.events();
        Vector<scoria_event>& view = instance.views.events;
        view.reserve(raised.capacity());
        view.clear();
        for (const Event& event : raised) {
            view.push_back(to_event(event, self.state().now().seconds()));
        }
        first = view.data();
        size = static_cast<uint32_t>(view.size());
    });
}

scoria_status scoria_world_stats(scoria_world world, scoria_stats* stats) {
    return with_world(world, [&](World& self, Instance& instance) {
        const State& state = self.state();
        const BodyCount bodies = state.count_bodies();
        write_result("stats", stats,
                     {.struct_size = 0,
                      .steps = state.steps,
                      .time = state.now().seconds(),
                      .particles = self.particles().count(),
                      .awake_particles = self.particles().awake_count(),
                      .particle_budget = state.particle_budget(),
                      .substeps = state.workload.substeps,
                      .iterations = state.workload.iterations,
                      .compression = state.workload.compression,
                      .threads = self.threads(),
                      .simd = self.simd().name,
                      // The instance was allocated before its Memory could count.
                      .bytes = instance.memory.bytes() + sizeof instance,
                      .allocations = instance.memory.allocations() + 1,
                      .spray_particles = self.particles().spray_count(),
                      .spray_budget = state.spray_budget(),
                      .bodies = bodies.all,
                      .debris = bodies.debris,
                      .pieces = bodies.pieces,
                      .awake_pieces = bodies.awake_pieces,
                      .awake_cells = self.waters().awake_cells(),
                      .water_budget = state.waters.laws.budget,
                      .water_substeps = state.waters.substeps,
                      .water_iterations = state.waters.iterations,
                      .device = self.particles().device_name(),
                      .device_bytes = self.particles().device_bytes()});
    });
}

scoria_status scoria_world_ledger(scoria_world world, scoria_ledger* ledger) {
    return with_world(world, [&](World& self) {
        write_result("ledger", ledger, to_ledger(self.state().ledger, self.census()));
    });
}

scoria_status scoria_world_stage_time(scoria_world world, uint32_t index, const char** name,
                                      double* milliseconds) {
    return with_world(world, [&](World& self) {
        if (index >= stage_names.size()) {
            throw Error(Fault::not_found, "index is past the last stage");
        }
        give_if_wanted(name, stage_names[index]);
        give_if_wanted(milliseconds, self.clock().milliseconds(index));
    });
}
