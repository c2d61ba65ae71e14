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
        if (stock.solid + stock.liquid + stock.boiled + stock.burnt > 0 ||
            scene_uses(simulation.specs(), name)) {
            materials[name] = {{"solid", stock.solid},
                               {"liquid", stock.liquid},
                               {"boiled", stock.boiled},
                               {"burnt", stock.burnt},
                               {"temperature", stock.temperature},
                               {"index", index}};
        }
    }
    return materials;
}

// A state's bounds are loose once a body has turned, and then its mesh tells better.
Piece with_tight_bounds(scoria_world world, Piece piece) {
    const Pose pose{piece.state.position, piece.state.rotation};
    if (std::abs(pose.rotation.w) == 1) {
        return piece;
    }
    SCORIA_SIZED(scoria_mesh_view, mesh);
    check(scoria_body_get_mesh(world, piece.body, &mesh));
    scoria_bounds& bounds = piece.state.bounds;
    for (std::size_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
        const float* local = &mesh.vertices[3 * vertex];
        const scoria_vec3 point = pose.to_world({local[0], local[1], local[2]});
        bounds = vertex == 0 ? scoria_bounds{point, point}
                             : scoria_bounds{lowest(bounds.min, point), highest(bounds.max, point)};
    }
    return piece;
}

Json body_json(scoria_world world, std::vector<Piece> pieces) {
    for (Piece& piece : pieces) {
        piece = with_tight_bounds(world, piece);
    }
    const scoria_body_state whole = whole_of(pieces);
    return {{"mass", whole.mass},
            {"position", to_json(whole.center_of_mass)},
            {"velocity", to_json(whole.velocity)},
            {"min", to_json(whole.bounds.min)},
            {"max", to_json(whole.bounds.max)},
            {"temperature", whole.temperature},
            {"pieces", pieces.size()},
            {"asleep", whole.asleep},
            {"burning", whole.burning},
            {"spin", to_json(whole.spin)},
            {"melt", whole.melt}};
}

Json bodies_json(const Simulation& simulation) {
    std::map<std::string, std::vector<Piece>> wholes;
    for (const Piece& piece : all_pieces(simulation.world())) {
        wholes[simulation.body_name(piece.state.origin.id)].push_back(piece);
    }
    Json bodies = Json::object();
    for (const BodySpec& body : simulation.specs().bodies) {
        if (simulation.has_placed(body)) {
            bodies[body.name] = body_json(simulation.world(), wholes[body.name]);
        }
    }
    for (const auto& [name, pieces] : wholes) {
        if (!pieces.empty() && pieces.front().state.casting) {
            bodies[name] = body_json(simulation.world(), pieces);
            bodies[name]["casting"] = name_of(simulation.world(), pieces.front().state.material.id);
        }
    }
    return bodies;
}

Json joints_json(const Simulation& simulation) {
    Json joints = Json::object();
    for (const JointSpec& joint : simulation.specs().joints) {
        if (const std::uint64_t id = find_id(simulation.world(), SCORIA_KIND_JOINT, joint.name)) {
            SCORIA_SIZED(scoria_joint_state, state);
            check(scoria_joint_get_state(simulation.world(), {id}, &state));
            joints[joint.name] = {
                {"broken", state.broken}, {"travel", state.travel}, {"force", state.force}};
        }
    }
    return joints;
}

const char* budget_name(scoria_budget budget) {
    switch (budget) {
    case SCORIA_BUDGET_PARTICLES:
        return "particles";
    case SCORIA_BUDGET_SUBSTEPS:
        return "substeps";
    case SCORIA_BUDGET_SPEED:
        return "speed";
    case SCORIA_BUDGET_DEBRIS:
        return "debris";
    case SCORIA_BUDGET_CONTACTS:
        return "contacts";
    case SCORIA_BUDGET_WATER:
        return "water";
    case SCORIA_BUDGET_NONE:
        break;
    }
    return "none";
}

const char* type_name(scoria_event_type type) {
    switch (type) {
    case SCORIA_EVENT_ENTER:
        return "enter";
    case SCORIA_EVENT_LEAVE:
        return "leave";
    case SCORIA_EVENT_SLEEP:
        return "sleep";
    case SCORIA_EVENT_WAKE:
        return "wake";
    case SCORIA_EVENT_BUDGET:
        return "budget";
    case SCORIA_EVENT_IMPACT:
        return "impact";
    case SCORIA_EVENT_BREAK:
        return "break";
    case SCORIA_EVENT_MELT:
        return "melt";
    case SCORIA_EVENT_FREEZE:
        return "freeze";
    case SCORIA_EVENT_IGNITE:
        return "ignite";
    case SCORIA_EVENT_BURN_OUT:
        return "burn_out";
    case SCORIA_EVENT_GONE:
        break;
    }
    return "gone";
}

Json event_json(const Simulation& simulation, const scoria_event& event) {
    const scoria_world world = simulation.world();
    Json line = {{"time", event.time}, {"type", type_name(event.type)}};
    const auto add_name = [&](const char* key, const std::string& name) {
        if (!name.empty()) {
            line[key] = name;
        }
    };
    add_name("body", simulation.body_name(event.subject));
    if (event.type == SCORIA_EVENT_ENTER || event.type == SCORIA_EVENT_LEAVE) {
        line["sensor"] = name_of(world, event.subject);
    } else if (event.type == SCORIA_EVENT_BUDGET) {
        line["budget"] = budget_name(event.budget);
        if (event.budget == SCORIA_BUDGET_PARTICLES && !line.contains("body")) {
            line["emitter"] = name_of(world, event.subject);
        }
    } else {
        line["position"] = to_json(event.position);
    }
    if (event.type == SCORIA_EVENT_BREAK && is_joint(world, event.subject)) {
        line["body"] = Lineage::name_for(simulation.specs(), event.user_data);
        add_name("joint", name_of(world, event.subject));
    } else if (event.type == SCORIA_EVENT_IMPACT || event.type == SCORIA_EVENT_GONE) {
        add_name("other", simulation.body_name(event.detail.other));
    }
    if (event.type == SCORIA_EVENT_IMPACT) {
        line["speed"] = event.detail.speed;
        line["impulse"] = event.detail.impulse;
        line["normal"] = to_json(event.detail.normal);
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
    const bool is_on_cpu = std::string_view(stats.device) == "cpu";
    report["device"] = is_on_cpu ? "cpu" : "gpu";
    if (!is_on_cpu) {
        report["gpu"] = {{"name", stats.device}, {"bytes", stats.device_bytes}};
    }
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
    report["water"] = {{"mass", ledger.mass_on_grid},
                       {"awake_cells", stats.awake_cells},
                       {"substeps", stats.water_substeps},
                       {"iterations", stats.water_iterations}};
    report["mass"] = to_json(ledger.mass);
    report["heat"] = to_json(ledger.heat);
    report["heat_flows"] = {
        {"from_heaters", ledger.heat_from_heaters}, {"to_coolers", ledger.heat_to_coolers},
        {"from_air", ledger.heat_from_air},         {"to_air", ledger.heat_to_air},
        {"in_steam", ledger.heat_in_steam},         {"from_burning", ledger.heat_from_burning},
        {"in_smoke", ledger.heat_in_smoke}};
    report["materials"] = materials_json(simulation);
    report["bodies"] = bodies_json(simulation);
    report["joints"] = joints_json(simulation);
    report["memory"] = {{"bytes", stats.bytes},
                        {"allocations", stats.allocations},
                        {"last_allocating_step", log.last_allocating_step()}};
    report["warnings"] = simulation.warnings();
    return dump(report, 2);
}

std::string event_lines(const Simulation& simulation) {
    std::string lines;
    for (const scoria_event& event : simulation.events()) {
        lines += dump(event_json(simulation, event), -1);
    }
    return lines;
}

} // namespace scoria::scene
