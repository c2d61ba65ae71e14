#include "commands.h"
#include "terminal.h"

#include "scene/error.h"
#include "scene/shape_builder.h"
#include "scene/text.h"
#include "scene/world_builder.h"
#include "stage/stage.h"

#include <algorithm>

#include <unistd.h>

namespace scoria::cli {
namespace {

using namespace scene;

std::string describe_size(scoria_vec3 size) {
    return concat(to_text(size.x, 4), " x ", to_text(size.y, 4), " x ", to_text(size.z, 4), " m");
}

scoria_material_def material_def(scoria_world world, const std::string& substance) {
    scoria_material_def def;
    scoria_material_def_init(&def);
    check(scoria_material_get(world, find_substance(world, substance), &def));
    return def;
}

const char* motion_name(const BodySpec& body) {
    if (body.motion == SCORIA_MOTION_DYNAMIC) {
        return body.pins.empty() ? "dynamic" : "pinned";
    }
    return body.motion == SCORIA_MOTION_FIXED ? "fixed" : "driven";
}

std::string describe_body(scoria_world world, const BodySpec& body) {
    ShapeBuilder shapes(world);
    SCORIA_SIZED(scoria_shape_info, info);
    check(scoria_shape_get_info(world, shapes.shape(body.shape), &info));
    std::string text =
        concat(motion_name(body), ", ", describe_size(info.bounds.max - info.bounds.min), ", ",
               info.volume, " m3");
    if (!body.matter.substance.empty()) {
        const scoria_material_def def = material_def(world, body.matter.substance);
        const double density = def.has_solid ? def.solid_density : def.liquid_density;
        text += concat(", ", info.volume * density, " kg of ", body.matter.substance);
        if (def.melts && (def.can & body.can & SCORIA_CAN_MELT) != 0) {
            text += concat(", melts at ", def.melting_point, " C");
        }
    }
    if (body.shape.mesh) {
        text += concat(", ", body.shape.mesh->indices.size() / 3, " triangles");
    }
    return body.start > 0 ? concat(text, ", from ", body.start, " s") : text;
}

double particle_volume(const Specs& specs) {
    return std::pow(specs.world.particle_spacing, 3);
}

std::string describe_fill(const Simulation& simulation, const LiquidSpec& liquid,
                          std::uint32_t count) {
    const double volume = count * particle_volume(simulation.specs());
    const double density = material_def(simulation.world(), liquid.matter.substance).liquid_density;
    return concat(count, " particles, ", volume * 1000, " L, ", volume * density, " kg of ",
                  liquid.matter.substance);
}

std::string describe_grid_fill(scoria_world world, const LiquidSpec& liquid) {
    ShapeBuilder shapes(world);
    SCORIA_SIZED(scoria_shape_info, info);
    check(scoria_shape_get_info(world, shapes.shape(liquid.shape), &info));
    return concat(liquid.matter.substance, " on the grid, in what is free of ",
                  describe_size(info.bounds.max - info.bounds.min), ", ", info.volume, " m3");
}

std::string describe_emitter(const Specs& specs, const EmitterSpec& emitter) {
    const scoria_emitter_def& def = emitter.def;
    const double seconds =
        emitter.is_enabled ? std::max(std::min(def.stop, specs.duration) - def.start, 0.0) : 0;
    const std::string amount =
        def.solver == SCORIA_SOLVER_GRID
            ? concat(def.flow * seconds, " m3 on the grid")
            : concat(to_text(std::round(def.flow * seconds / particle_volume(specs)), 15),
                     " particles");
    return concat(def.flow * 1000, " L/s of ", emitter.matter.substance, " at ",
                  to_text(length(def.velocity), 3), " m/s, ", amount, " in ", seconds, " s");
}

} // namespace

void check_scene(const SceneOptions& options) {
    const Simulation simulation(Scene::load(options.scene, options.settings), options.host);
    const Specs& specs = simulation.specs();
    const scoria_stats stats = simulation.stats();
    SCORIA_SIZED(scoria_ledger, ledger);
    check(scoria_world_ledger(simulation.world(), &ledger));

    std::vector<std::vector<std::string>> rows;
    if (specs.world.has_walls) {
        rows.push_back({"walls", describe_size(specs.world.walls.max - specs.world.walls.min)});
    }
    for (const BodySpec& body : specs.bodies) {
        rows.push_back({"body " + body.name, describe_body(simulation.world(), body)});
    }
    for (std::size_t index = 0; index < specs.liquids.size(); ++index) {
        const LiquidSpec& liquid = specs.liquids[index];
        rows.push_back({"liquid " + liquid.name,
                        liquid.solver == SCORIA_SOLVER_GRID
                            ? describe_grid_fill(simulation.world(), liquid)
                            : describe_fill(simulation, liquid, simulation.fill_counts()[index])});
    }
    for (const EmitterSpec& emitter : specs.emitters) {
        rows.push_back({"emitter " + emitter.name, describe_emitter(specs, emitter)});
    }
    rows.push_back(
        {"others", concat("joints ", specs.joints.size(), ", drains ", specs.drains.size(),
                          ", gravity points ", specs.gravities.size(), ", sensors ",
                          specs.sensors.size(), ", actions ", specs.actions.size())});
    rows.push_back(
        {"particles", concat(stats.particles, " at the start, ", specs.world.particle_spacing,
                             " m apart; the budget is ", stats.particle_budget)});
    if (stage::has_grid_water(specs)) {
        rows.push_back(
            {"grid", concat(ledger.mass_on_grid, " kg besides seas, in cells of ", specs.water.cell,
                            " m; ", specs.pipes.size(), " pipes; the budget is ",
                            stats.water_budget, " awake cells")});
    }
    rows.push_back({"mass", concat(ledger.mass.now, " kg")});
    rows.push_back({"heat", concat(ledger.heat.now, " J; it flows at ", specs.world.heat_time_scale,
                                   " times its real pace",
                                   specs.world.air_cooling ? "" : ", and not to the air")});

    const double megabytes = static_cast<double>(stats.bytes) / 1e6;
    rows.push_back({"memory", concat(to_text(megabytes, 3), " MB before the first step")});

    for (const std::string& warning : simulation.warnings()) {
        rows.push_back({"warning", warning});
        // The table is the command's answer; if it goes elsewhere, the user should still hear.
        if (isatty(STDOUT_FILENO) == 0) {
            std::fprintf(stderr, "warning: %s\n", warning.c_str());
        }
    }

    print_line(concat(simulation.scene().name(), ": ", specs.duration, " s in ",
                      simulation.last_step(), " steps"));
    print_table(rows, "  ");
}

} // namespace scoria::cli
