#include "api/arguments.h"
#include "material/built_in.h"

using namespace scoria;
using namespace scoria::api;

namespace {

scoria_material_def to_def(const Material& material, const Label& label) {
    return {.struct_size = sizeof(scoria_material_def),
            .name = label.name.data(),
            .has_solid = material.has_solid,
            .has_liquid = material.has_liquid,
            .melts = material.melts,
            .boils = material.boils,
            .solid_density = material.solid.density,
            .liquid_density = material.liquid.density,
            .solid_specific_heat = material.solid.specific_heat,
            .liquid_specific_heat = material.liquid.specific_heat,
            .solid_conductivity = material.solid.conductivity,
            .liquid_conductivity = material.liquid.conductivity,
            .melting_point = material.melting_point,
            .boiling_point = material.boiling_point,
            .latent_fusion = material.latent_fusion,
            .latent_vaporisation = material.latent_vaporisation,
            .viscosity = material.viscosity,
            .surface_tension = material.surface_tension,
            .emissivity = material.emissivity,
            .color = {material.color[0], material.color[1], material.color[2]},
            .user_data = label.user_data,
            .supercooling = material.habits.supercooling,
            .softening = material.habits.softening,
            .friction = material.habits.friction,
            .restitution = material.habits.restitution,
            .can = material.habits.can,
            .youngs_modulus = material.mettle.youngs_modulus,
            .poisson = material.mettle.poisson,
            .damping = material.mettle.damping,
            .yield_strength = material.mettle.yield_strength,
            .tensile_strength = material.mettle.tensile_strength,
            .toughness_scale = material.mettle.toughness_scale,
            .elongation = material.mettle.elongation,
            .fracture_energy = material.mettle.fracture_energy,
            .weakening_point = material.mettle.weakening_point,
            .pattern = static_cast<scoria_pattern>(material.mettle.pattern),
            .heat_of_combustion = material.combustion.heat,
            .char_yield = material.combustion.char_yield,
            .fire = std::bit_cast<scoria_fire_dials>(material.combustion.dials)};
}

Material from_def(const scoria_material_def& def) {
    return {
        .has_solid = def.has_solid,
        .has_liquid = def.has_liquid,
        .melts = def.melts,
        .boils = def.boils,
        .solid = {def.solid_density, def.solid_specific_heat, def.solid_conductivity},
        .liquid = {def.liquid_density, def.liquid_specific_heat, def.liquid_conductivity},
        .melting_point = def.melting_point,
        .latent_fusion = def.latent_fusion,
        .boiling_point = def.boiling_point,
        .latent_vaporisation = def.latent_vaporisation,
        .viscosity = def.viscosity,
        .surface_tension = def.surface_tension,
        .emissivity = def.emissivity,
        .color = {def.color[0], def.color[1], def.color[2]},
        .habits = {def.supercooling, def.softening, def.friction, def.restitution, def.can},
        .mettle = {def.youngs_modulus, def.poisson, def.damping, def.yield_strength,
                   def.tensile_strength, def.toughness_scale, def.elongation, def.fracture_energy,
                   def.weakening_point, static_cast<Pattern>(def.pattern)},
        .combustion = {def.heat_of_combustion, def.char_yield, std::bit_cast<FireDials>(def.fire)}};
}

scoria_material_def default_def() {
    // A program that knows nothing of strength must not get that of ice.
    Material water = built_in_materials()[MaterialTable::water].material;
    water.mettle = {};
    return to_def(water, {});
}

scoria_material_def current_def(const World& world, scoria_material material) {
    const MaterialTable& table = world.state().materials;
    return to_def(table.at({material.id}), table.label({material.id}));
}

} // namespace

void scoria_material_def_defaults(scoria_material_def* def, size_t struct_size) {
    copy_out(def, default_def(), struct_size);
}

scoria_status scoria_material_find(scoria_world world, const char* name, scoria_material* material,
                                   double* temperature) {
    return with_world(world, [&](World& self) {
        const MaterialTable::Found found = self.state().materials.look_up(&required("name", name));
        required("material", material) = {found.handle.id};
        give_if_wanted(temperature, found.temperature);
    });
}

scoria_status scoria_material_create(scoria_world world, const scoria_material_def* def,
                                     scoria_material* material) {
    return with_input(world, std::tuple(def), [&](World& self) {
        scoria_material& out = required("material", material);
        const scoria_material_def given = read_def(def, default_def());
        out = {self.add_material(label_of(given), from_def(given)).id};
    });
}

scoria_status scoria_material_get(scoria_world world, scoria_material material,
                                  scoria_material_def* def) {
    return with_world(world, [&](World& self) { write_def(def, current_def(self, material)); });
}

scoria_status scoria_material_set(scoria_world world, scoria_material material,
                                  const scoria_material_def* def) {
    return with_input(world, std::tuple(material, def), [&](World& self) {
        const scoria_material_def given = read_def(def, current_def(self, material));
        self.set_material({material.id}, label_of(given), from_def(given));
    });
}

scoria_status scoria_material_at(scoria_world world, uint32_t index, scoria_material* material) {
    return with_world(world, [&](World& self) {
        const MaterialTable& table = self.state().materials;
        if (index >= table.slot_count()) {
            throw Error(Fault::not_found, "index is " + std::to_string(index) + "; the table has " +
                                              std::to_string(table.slot_count()) + " rows");
        }
        required("material", material) = {table.handle_at(index).id};
    });
}

scoria_status scoria_material_get_stock(scoria_world world, scoria_material material,
                                        scoria_material_stock* stock) {
    return with_world(world, [&](World& self) {
        const Stock held = self.stock(self.state().materials.row_of({material.id}));
        write_result("stock", stock,
                     {0, held.solid, held.liquid, held.temperature, held.boiled, held.burnt});
    });
}
