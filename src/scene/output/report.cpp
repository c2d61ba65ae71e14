#include "scene/output/report.h"

#include "scene/error.h"
#include "scene/world_builder.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace scoria::scene {
namespace {

using Json = nlohmann::ordered_json;

// A warning may hold a path, and a path need not be UTF-8.
std::string dump(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json to_json(scoria_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

Json to_json(const scoria_account& account) {
    return {{"initial", account.initial},
            {"added", account.added},
            {"removed", account.removed},
            {"now", account.now}};
}

bool scene_uses(const Specs& specs, const std::string& substance) {
    const auto uses = [&](const auto& entry) { return entry.matter.substance == substance; };
    return std::ranges::any_of(specs.liquids, uses) || std::ranges::any_of(specs.emitters, uses) ||
           std::ranges::any_of(specs.bodies, uses);
}

Json materials_json(const Simulation& simulation) {
    Json materials = Json::object();
    const std::vector<scoria_material> rows = all_materials(simulation.world());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        SCORIA_SIZED(scoria_material_stock, stock);
        check(scoria_material_get_stock(simulation.world(), rows[index], &stock));
        const std::string name = name_of(simulation.world(), rows[index].id);
        if (stock.solid + stock.liquid > 0 || scene_uses(simulation.specs(), name)) {
            materials[name] = {
                {"solid", stock.solid}, {"liquid", stock.liquid},           {"boiled", 0.0},
                {"burnt", 0.0},         {"temperature", stock.temperature}, {"index", index}};
        }
    }
    return materials;
}

Json bodies_json(const Simulation& simulation) {
    Json bodies = Json::object();
    for (const BodySpec& body : simulation.specs().bodies) {
        if (const auto state = body_state(simulation.world(), body.name)) {
            bodies[body.name] = {{"mass", state->mass},
                                 {"position", to_json(state->center_of_mass)},
                                 {"velocity", to_json(state->velocity)},
                                 {"min", to_json(state->bounds.min)},
                                 {"max", to_json(state->bounds.max)},
                                 {"temperature", state->temperature},
                                 {"pieces", 1},
                                 {"asleep", state->asleep},
                                 {"burning", 0.0}};
        }
    }
    return bodies;
}

const char* budget_name(scoria_budget budget) {
    switch (budget) {
    case SCORIA_BUDGET_PARTICLES:
        return "particles";
    case SCORIA_BUDGET_SUBSTEPS:
        return "substeps";
    case SCORIA_BUDGET_SPEED:
        return "speed";
    case SCORIA_BUDGET_NONE:
        break;
    }
    return "none";
}

Json event_json(scoria_world world, const scoria_event& event) {
    Json line = {{"time", event.time}};
    switch (event.type) {
    case SCORIA_EVENT_ENTER:
    case SCORIA_EVENT_LEAVE:
        line["type"] = event.type == SCORIA_EVENT_ENTER ? "enter" : "leave";
        line["sensor"] = name_of(world, event.subject);
        break;
    case SCORIA_EVENT_SLEEP:
    case SCORIA_EVENT_WAKE:
        line["type"] = event.type == SCORIA_EVENT_SLEEP ? "sleep" : "wake";
        line["position"] = to_json(event.position);
        break;
    case SCORIA_EVENT_BUDGET:
        line["type"] = "budget";
        line["budget"] = budget_name(event.budget);
        if (event.budget == SCORIA_BUDGET_PARTICLES) {
            line["emitter"] = name_of(world, event.subject);
        }
        break;
    }
    line["count"] = event.count;
    return line;
}

} // namespace

std::string hash_text(std::uint64_t hash) {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) {
        text += "0123456789abcdef"[(hash >> shift) & 15];
    }
    return text;
}

std::string report_text(const Simulation& simulation, const StepLog& log) {
    const scoria_stats stats = simulation.stats();
    SCORIA_SIZED(scoria_ledger, ledger);
    check(scoria_world_ledger(simulation.world(), &ledger));

    Json report;
    report["steps"] = stats.steps;
    report["time"] = stats.time;
    report["hash"] = hash_text(simulation.hash());
    report["device"] = "cpu";
    report["simd"] = stats.simd;
    report["threads"] = stats.threads;
    report["step_ms"] = {{"mean", log.mean_ms()},
                         {"median", log.quantile_ms(0.5)},
                         {"p99", log.quantile_ms(0.99)},
                         {"max", log.quantile_ms(1)}};
    report["stage_ms"] = Json::object();
    for (const StepLog::Stage& stage : log.mean_stages()) {
        report["stage_ms"][stage.name] = stage.milliseconds;
    }
    report["particles"] = {{"count", stats.particles},
                           {"awake", stats.awake_particles},
                           {"max_speed", ledger.max_speed},
                           {"budget", stats.particle_budget},
                           {"mean_substeps", log.mean_substeps()},
                           {"mean_iterations", log.mean_iterations()},
                           {"momentum", to_json(ledger.liquid_momentum)}};
    report["spray"] = {{"count", stats.spray_particles}, {"budget", stats.spray_budget}};
    report["water"] = {{"mass", 0.0}, {"awake_cells", 0}};
    report["mass"] = to_json(ledger.mass);
    report["heat"] = to_json(ledger.heat);
    report["materials"] = materials_json(simulation);
    report["bodies"] = bodies_json(simulation);
    report["memory"] = {{"bytes", stats.bytes},
                        {"allocations", stats.allocations},
                        {"last_allocating_step", log.last_allocating_step()}};
    report["warnings"] = simulation.warnings();
    return dump(report, 2);
}

std::string event_lines(const Simulation& simulation) {
    std::string lines;
    for (const scoria_event& event : simulation.events()) {
        lines += dump(event_json(simulation.world(), event), -1);
    }
    return lines;
}

} // namespace scoria::scene
