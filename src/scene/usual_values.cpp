#include "scene/usual_values.h"

#include "scene/error.h"
#include "scene/world_builder.h"
#include "scene/world_handle.h"

#include <algorithm>

namespace scoria::scene {
namespace {

// Gathers keys into a table.
struct Keys {
    Value table;

    void add(const char* key, bool value) { table.put(key, Value::of(value)); }
    void add(const char* key, double value) { table.put(key, Value::of(value)); }
    void add(const char* key, std::uint32_t value) { add(key, static_cast<double>(value)); }
    void add(const char* key, const std::string& value) { table.put(key, Value::of(value)); }
    void add(const char* key, scoria_vec3 value) {
        table.put(key, Value::of({Value::of(value.x), Value::of(value.y), Value::of(value.z)}));
    }
};

std::map<std::string, scoria_material_def> read_built_in_materials() {
    scoria_host_def host;
    scoria_host_def_init(&host);
    host.threads = 1;
    WorldHandle world;
    check(scoria_world_create(nullptr, &host, world.out()));
    std::map<std::string, scoria_material_def> rows;
    for (const scoria_material material : all_materials(world)) {
        scoria_material_def& def = rows[name_of(world, material.id)];
        scoria_material_def_init(&def);
        check(scoria_material_get(world, material, &def));
        def.name = nullptr;
    }
    return rows;
}

const scoria_material_def& row_of(const std::string& substance, const Specs& specs) {
    static const auto built_in = read_built_in_materials();
    const auto row = std::ranges::find(specs.material_rows.rbegin(), specs.material_rows.rend(),
                                       substance, &MaterialRow::name);
    return row != specs.material_rows.rend() ? row->def : built_in.at(substance);
}

void add_world(Keys& keys, const Specs& specs) {
    keys.add("duration", specs.duration);
    keys.add("rate", specs.world.rate);
    keys.add("gravity", specs.world.gravity);
    keys.add("floor", specs.world.floor_height);
    keys.add("walls", false);
    keys.add("bounds", false);
    keys.add("air_temperature", specs.world.air_temperature);
    keys.add("air_cooling", specs.world.air_cooling);
    keys.add("heat_time_scale", specs.world.heat_time_scale);
    keys.add("wind", specs.world.wind);
    keys.add("debris_budget", specs.world.debris_budget);
    keys.add("seed", static_cast<double>(specs.world.seed));
}

void add_particles(Keys& keys, const scoria_world_def& def) {
    keys.add("spacing", def.particle_spacing);
    keys.add("budget", def.particle_budget);
    keys.add("substeps", def.substeps);
    keys.add("iterations", def.iterations);
    keys.add("stride", def.particle_stride);
    keys.add("vorticity", def.vorticity);
    keys.add("sleep", def.can_sleep);
    keys.add("spray", def.spray);
    keys.add("spray_budget", def.spray_budget);
    keys.add("spray_lifetime", def.spray_lifetime);
}

void add_fire_dials(Keys& keys, const scoria_fire_dials& dials) {
    keys.add("ignition_point", dials.ignition_point);
    keys.add("ignition_delay", dials.ignition_delay);
    keys.add("fuel", dials.fuel);
    keys.add("fuel_variation", dials.fuel_variation);
    keys.add("temperature_variation", dials.temperature_variation);
    keys.add("spread_speed", dials.spread_speed);
    keys.add("jump_distance", dials.jump_distance);
    keys.add("flame_size", dials.flame_size);
    keys.add("smoke", dials.smoke);
    keys.add("fireproof", false);
}

void add_material(Keys& keys, const scoria_material_def& def) {
    keys.add("density", def.has_liquid ? def.liquid_density : def.solid_density);
    keys.add("specific_heat", def.has_liquid ? def.liquid_specific_heat : def.solid_specific_heat);
    keys.add("conductivity", def.has_liquid ? def.liquid_conductivity : def.solid_conductivity);
    keys.add("viscosity", def.viscosity);
    keys.add("surface_tension", def.surface_tension);
    keys.add("melting_point", def.melting_point);
    keys.add("setting_point", def.melting_point - def.supercooling);
    keys.add("softening", def.softening);
    keys.add("latent_fusion", def.latent_fusion);
    keys.add("boiling_point", def.boiling_point);
    keys.add("latent_vaporisation", def.latent_vaporisation);
    keys.add("friction", def.friction);
    keys.add("restitution", def.restitution);
    keys.add("emissivity", def.emissivity);
    keys.add("youngs_modulus", def.youngs_modulus);
    keys.add("poisson", def.poisson);
    keys.add("damping", def.damping);
    keys.add("yield_strength", def.yield_strength);
    keys.add("tensile_strength", def.tensile_strength);
    keys.add("toughness_scale", def.toughness_scale);
    keys.add("elongation", def.elongation);
    keys.add("fracture_energy", def.fracture_energy);
    keys.add("weakening_point", def.weakening_point);
    keys.add("heat_of_combustion", def.heat_of_combustion);
    keys.add("char_yield", def.char_yield);
    add_fire_dials(keys, def.fire);
    keys.add("color", scoria_vec3{def.color[0], def.color[1], def.color[2]});
}

// The usual temperature is as scoria_material_find describes it.
void add_matter(Keys& keys, const Matter& matter, bool is_liquid, const Specs& specs) {
    if (matter.substance.empty()) {
        return;
    }
    double temperature = specs.world.air_temperature;
    const scoria_material_def& row = row_of(matter.substance, specs);
    if (matter.temperature != SCORIA_USUAL_TEMPERATURE) {
        temperature = matter.temperature;
    } else if (row.melts && is_liquid != (temperature > row.melting_point)) {
        temperature = row.melting_point + (is_liquid ? 1 : -10);
    }
    keys.add("material", matter.substance);
    keys.add("temperature", temperature);
}

// Most lists share these. One that lacks a key refuses it when a control is tried.
void add_entry(Keys& keys, const std::string& list, std::size_t index, const Specs& specs) {
    for (const char* key : {"position", "rotation", "velocity", "spin", "acceleration"}) {
        keys.add(key, scoria_vec3{});
    }
    for (const char* key : {"start", "time", "attract", "layer"}) {
        keys.add(key, 0.0);
    }
    keys.add("scale", 1.0);
    if (list == "body") {
        add_matter(keys, specs.bodies[index].matter, false, specs);
        if (const std::string& substance = specs.bodies[index].matter.substance;
            !substance.empty()) {
            add_fire_dials(keys, row_of(substance, specs).fire);
        }
    } else if (list == "joint") {
        keys.add("motor", false);
    } else if (list == "liquid") {
        add_matter(keys, specs.liquids[index].matter, true, specs);
    } else if (list == "emitter") {
        const EmitterSpec& emitter = specs.emitters[index];
        add_matter(keys, emitter.matter, true, specs);
        keys.add("position", emitter.def.position);
        keys.add("velocity", emitter.def.velocity);
        keys.add("enabled", emitter.is_enabled);
        keys.add("flow", emitter.def.flow);
        keys.add("radius", emitter.def.radius);
    } else if (list == "pipe") {
        keys.add("enabled", specs.pipes[index].is_enabled);
        keys.add("area", specs.pipes[index].def.area);
    } else if (list == "gravity") {
        keys.add("radius", specs.gravities[index].def.radius);
        keys.add("strength", specs.gravities[index].def.strength);
    }
}

} // namespace

std::optional<Value> usual_value(const Setting& setting, const Value& document,
                                 const Specs& specs) {
    const std::string& table = setting.key.front();
    const Value* list = document.find(table);
    const bool is_list = list != nullptr && list->type == Value::Type::array;
    const std::size_t first_key = is_list || table == "materials" ? 2 : 1;
    if (setting.key.size() <= first_key) {
        return std::nullopt;
    }
    Keys keys;
    if (is_list) {
        add_entry(keys, table, find_item(*list, setting, 1), specs);
    } else if (table == "world") {
        add_world(keys, specs);
    } else if (table == "particles") {
        add_particles(keys, specs.world);
    } else if (table == "water") {
        keys.add("cell", specs.water.cell);
        keys.add("budget", specs.water.budget);
    } else if (table == "view") {
        keys.add("mood", std::string("studio"));
        keys.add("tool", std::string("attract"));
        keys.add("smoothing", specs.view.smoothing);
    } else if (table == "materials") {
        const auto named = std::ranges::find(specs.materials, setting.key[1], &MaterialSpec::name);
        if (named != specs.materials.end()) {
            add_material(keys, row_of(named->substance, specs));
        }
    }
    const Value* value = find_value(keys.table, setting, first_key);
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

} // namespace scoria::scene
