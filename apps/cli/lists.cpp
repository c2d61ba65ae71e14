// `scoria scenes` and `scoria materials`.

#include "commands.h"
#include "terminal.h"

#include "scene/error.h"
#include "scene/text.h"
#include "scene/world_builder.h"

namespace scoria::cli {
namespace {

using namespace scene;

std::string cell(bool applies, double value) {
    return applies ? to_text(value, 5) : "-";
}

std::vector<std::string> material_row(scoria_world world, scoria_material material) {
    scoria_material_def def;
    scoria_material_def_init(&def);
    check(scoria_material_get(world, material, &def));
    return {name_of(world, material.id),
            cell(def.has_solid, def.solid_density),
            cell(def.has_liquid, def.liquid_density),
            cell(def.has_liquid, def.viscosity),
            cell(def.has_liquid, def.surface_tension),
            cell(def.melts, def.melting_point),
            cell(def.melts, def.melting_point - def.supercooling),
            cell(def.melts && def.softening > 0, def.melting_point - def.softening),
            cell(def.boils, def.boiling_point),
            cell(def.melts, def.latent_fusion / 1000),
            cell(true, def.has_solid ? def.solid_specific_heat : def.liquid_specific_heat),
            cell(true, def.has_solid ? def.solid_conductivity : def.liquid_conductivity)};
}

} // namespace

void list_scenes() {
    std::vector<std::vector<std::string>> rows;
    for (const BuiltInScene& built_in : built_in_scenes()) {
        const Scene scene(built_in.text, std::string(built_in.name));
        rows.push_back({scene.name(), scene.specs().description});
    }
    print_table(rows);
}

void list_materials(const SceneOptions& options) {
    const Simulation simulation(options.scene.empty()
                                    ? Scene("", "materials", options.settings)
                                    : Scene::load(options.scene, options.settings),
                                options.host);
    std::vector<std::vector<std::string>> rows{
        {"material", "solid", "liquid", "viscosity", "tension", "melts", "sets", "sags", "boils",
         "fusion", "heat", "conducts"},
        {"", "kg/m3", "kg/m3", "Pa s", "N/m", "C", "C", "C", "C", "kJ/kg", "J/(kg K)", "W/(m K)"}};
    for (const scoria_material material : all_materials(simulation.world())) {
        rows.push_back(material_row(simulation.world(), material));
    }
    print_table(rows);

    print_line("\nSpecific heat and conductivity are the solid's, if there is one. Other names:");
    rows.clear();
    for (const MaterialSpec& material : simulation.specs().materials) {
        if (material.name != material.substance) {
            const bool is_usual = material.temperature == SCORIA_USUAL_TEMPERATURE;
            rows.push_back({material.name,
                            concat(material.substance,
                                   is_usual ? "" : concat(" at ", material.temperature, " C"))});
        }
    }
    print_table(rows, "  ");
}

} // namespace scoria::cli
