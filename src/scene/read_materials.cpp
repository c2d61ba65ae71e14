// [materials.NAME], and the names that other tables use.

#include "scene/error.h"
#include "scene/readers.h"
#include "scene/text.h"
#include "scene/world_builder.h"
#include "scene/world_handle.h"

#include <algorithm>
#include <charconv>

namespace scoria::scene {
namespace {

const MaterialSpec* find_material(const Specs& specs, std::string_view name) {
    const auto found = std::ranges::find(specs.materials, name, &MaterialSpec::name);
    return found == specs.materials.end() ? nullptr : &*found;
}

std::vector<std::string> names_of(const Specs& specs) {
    std::vector<std::string> names;
    names.reserve(specs.materials.size());
    for (const MaterialSpec& material : specs.materials) {
        names.push_back(material.name);
    }
    return names;
}

void read_color(const Field& field, scoria_material_def& def) {
    constexpr std::string_view form = "[red, green, blue] from 0 to 1, or \"#rrggbb\"";
    if (field.is(Value::Type::text)) {
        const std::string& text = field.value().text;
        const char* end = text.data() + text.size();
        std::uint32_t bits = 0;
        if (text.size() != 7 || text[0] != '#' ||
            std::from_chars(&text[1], end, bits, 16).ptr != end) {
            field.fail_type(form);
        }
        for (std::uint32_t channel = 0; channel < 3; ++channel) {
            def.color[channel] = static_cast<float>((bits >> (16 - 8 * channel)) & 0xFF) / 255;
        }
        return;
    }
    const std::vector<Field> channels = field.items(form, 3);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        double level = 0;
        channels[channel].read(level, zero_to_one);
        def.color[channel] = static_cast<float>(level);
    }
}

void read_setting_point(const Field& field, scoria_material_def& def) {
    if (!field) {
        return;
    }
    double setting_point = 0;
    field.read(setting_point, celsius);
    if (!def.melts) {
        field.fail("the material does not melt; give it a melting_point too");
    }
    if (setting_point > def.melting_point) {
        field.fail(concat("found ", setting_point, "; it must be at most the melting point, ",
                          def.melting_point));
    }
    def.supercooling = def.melting_point - setting_point;
}

void read_mettle(Table& table, scoria_material_def& def) {
    table["youngs_modulus"].read(def.youngs_modulus, not_negative);
    table["poisson"].read(def.poisson, {0, 0.5});
    table["damping"].read(def.damping, zero_to_one);
    table["yield_strength"].read(def.yield_strength, not_negative);
    table["tensile_strength"].read(def.tensile_strength, not_negative);
    table["toughness_scale"].read(def.toughness_scale, positive);
    table["elongation"].read(def.elongation, not_negative);
    table["fracture_energy"].read(def.fracture_energy, not_negative);
    table["weakening_point"].read(def.weakening_point, celsius);
    read_pattern(table, def.pattern);
}

void read_overrides(Table& table, scoria_material_def& def) {
    const auto read_both = [&](std::string_view key, double& solid, double& liquid, Range range) {
        double unused = 0;
        table[key].read(def.has_solid ? solid : unused, range);
        table[key].read(def.has_liquid ? liquid : unused, range);
    };
    read_both("density", def.solid_density, def.liquid_density, positive);
    read_both("specific_heat", def.solid_specific_heat, def.liquid_specific_heat, positive);
    read_both("conductivity", def.solid_conductivity, def.liquid_conductivity, not_negative);
    table["viscosity"].read(def.viscosity, not_negative);
    table["surface_tension"].read(def.surface_tension, not_negative);
    table["melting_point"].read(def.melting_point, celsius);
    def.melts = def.melts || table["melting_point"];
    read_setting_point(table["setting_point"], def);
    table["softening"].read(def.softening, {0, celsius.max});
    table["latent_fusion"].read(def.latent_fusion, not_negative);
    table["boiling_point"].read(def.boiling_point, celsius);
    def.boils = def.boils || table["boiling_point"];
    table["latent_vaporisation"].read(def.latent_vaporisation, not_negative);
    table["friction"].read(def.friction, {0, 10});
    table["restitution"].read(def.restitution, zero_to_one);
    read_can(table, def.can);
    table["emissivity"].read(def.emissivity, zero_to_one);
    read_color(table["color"], def);
    read_mettle(table, def);
    table["heat_of_combustion"].read(def.heat_of_combustion, {0, 1e9});
    table["char_yield"].read(def.char_yield, {0, 0.9});
    read_fire_dials(table, def.fire);
}

// Tries the rows in a world of its own, which knows the built-in ones and refuses bad ones.
class MaterialsReader {
public:
    MaterialsReader(Table& table, Specs& specs) : table_(table), specs_(specs) {
        scoria_host_def host;
        scoria_host_def_init(&host);
        host.threads = 1;
        check(scoria_world_create(nullptr, &host, world_.out()));

        specs_.materials.clear();
        specs_.material_rows.clear();
        for (const scoria_material row : all_materials(world_)) {
            add_name(name_of(world_, row.id));
        }
        for (const char* alias : {"ice", "lava", "stone", "wood"}) {
            add_name(alias);
        }
    }

    void read_all() {
        const std::vector<Value>& members = table_.field().value().items;
        constexpr std::size_t most_rows = 256;
        if (members.size() > most_rows) {
            table_.field().fail(concat("too many materials; a world holds ", most_rows));
        }
        names_ = names_of(specs_);
        for (const Value& member : members) {
            // With a base it is a new row, however like a built-in one its name is.
            const std::string* known =
                member.find("base") == nullptr ? find_name(member.key, names_) : nullptr;
            const auto [key, is_new] =
                keys_.emplace(known != nullptr ? *known : member.key, member.key);
            if (!is_new) {
                table_[member.key].fail(
                    concat(in_quotes(key->second), " is the same material; keep one of the two"));
            }
        }
        for (const auto& [name, key] : keys_) {
            if (find_material(specs_, name) == nullptr) {
                names_.push_back(name);
            }
        }
        for (const auto& [name, key] : keys_) {
            read(name);
        }
    }

    // A base that the scene defines or overrides is read first, wherever it stands in the file.
    void read(const std::string& name) {
        const auto key = keys_.find(name);
        if (key == keys_.end() || std::ranges::find(begun_, name) != begun_.end()) {
            return;
        }
        begun_.push_back(name);
        Table table(table_[key->second]);
        const MaterialSpec base = read_base(table, name);
        const MaterialSpec* existing = find_material(specs_, name);
        if (existing != nullptr && existing->substance != name &&
            existing->substance != base.substance) {
            table.field().fail(concat(in_quotes(name), " is a built-in name for ",
                                      existing->substance, "; give the new material another name"));
        }

        MaterialRow row{existing != nullptr ? existing->substance : name, table.field().where()};
        claim_keys(table, row.name, key->second);
        scoria_material_def_init(&row.def);
        check(scoria_material_get(world_, find_substance(world_, base.substance), &row.def));
        row.def.name = nullptr;
        row.ancestor = ancestor_of(base.substance);
        read_overrides(table, row.def);
        table.finish();
        put_material(world_, row);
        if (existing == nullptr) {
            specs_.materials.push_back({name, name, base.temperature});
        }
        specs_.material_rows.push_back(std::move(row));
    }

    void note_changes_of_phase() {
        for (MaterialSpec& material : specs_.materials) {
            scoria_material_def def;
            scoria_material_def_init(&def);
            check(scoria_material_get(world_, find_substance(world_, material.substance), &def));
            if (def.melts && (def.can & SCORIA_CAN_MELT) != 0) {
                material.melting_point = def.melting_point;
                material.setting_point = def.melting_point - def.supercooling;
            }
        }
    }

private:
    void add_name(const std::string& name) {
        scoria_material material{};
        double temperature = 0;
        check(scoria_material_find(world_, name.c_str(), &material, &temperature));
        specs_.materials.push_back({name, name_of(world_, material.id), temperature});
    }

    // Ice and water are one row, so of two values for one key only one could count.
    void claim_keys(const Table& table, const std::string& substance, const std::string& name) {
        for (const Value& member : table.field().value().items) {
            const auto [claim, is_new] = claims_.emplace(std::pair(substance, member.key), name);
            if (!is_new && member.key != "base") {
                table.field().fail(concat(in_quotes(claim->second), " is the same material, and ",
                                          "has ", member.key, " too; keep one of the two, or make ",
                                          "a new material with a base"));
            }
        }
    }

    std::string ancestor_of(const std::string& substance) const {
        const auto row = std::ranges::find(specs_.material_rows, substance, &MaterialRow::name);
        return row == specs_.material_rows.end() ? substance : row->ancestor;
    }

    MaterialSpec read_base(Table& table, const std::string& name) {
        const Field field = table["base"];
        std::string base = find_material(specs_, name) != nullptr ? name : "water";
        if (!field && base != name) {
            specs_.warnings.push_back(concat(table.field().where(), ": it is not built in and has ",
                                             "no base, so it starts as water; say which it is ",
                                             "like with base = \"water\""));
        }
        base = field ? field.choice("material", names_) : base;
        read(base);
        const MaterialSpec* found = find_material(specs_, base);
        if (found == nullptr) {
            field.fail("the bases form a circle; end them at a built-in material");
        }
        MaterialSpec spec = *found;
        read(spec.substance);
        return spec;
    }

    Table& table_;
    Specs& specs_;
    WorldHandle world_;
    std::map<std::string, std::string> keys_; ///< As the scene wrote each row's name.
    std::map<std::pair<std::string, std::string>, std::string> claims_; ///< By row and key.
    std::vector<std::string> names_, begun_;
};

} // namespace

void read_materials(Table& table, Reading reading) {
    MaterialsReader reader(table, reading.specs);
    if (table.field()) {
        reader.read_all();
    }
    reader.note_changes_of_phase();
}

const MaterialSpec* read_material_name(const Field& field, const Specs& specs) {
    return field ? find_material(specs, field.choice("material", names_of(specs))) : nullptr;
}

void read_pattern(Table& table, scoria_pattern& pattern) {
    static const std::vector<std::string> names{"radial", "voronoi", "splinters"};
    static_assert(SCORIA_PATTERN_RADIAL == 1 && SCORIA_PATTERN_SPLINTERS == 3);
    if (const Field field = table["pattern"]) {
        const auto index = std::ranges::find(names, field.choice("pattern", names)) - names.begin();
        pattern = static_cast<scoria_pattern>(index + 1);
    }
}

void read_fire_dials(Table& table, scoria_fire_dials& dials) {
    table["ignition_point"].read(dials.ignition_point, celsius);
    table["ignition_delay"].read(dials.ignition_delay, {0, 1e9});
    table["fuel"].read(dials.fuel, {0, 1e6});
    table["fuel_variation"].read(dials.fuel_variation, zero_to_one);
    table["temperature_variation"].read(dials.temperature_variation, {0, celsius.max});
    table["spread_speed"].read(dials.spread_speed, {0, 1000});
    table["jump_distance"].read(dials.jump_distance, {-1, 1e4});
    table["flame_size"].read(dials.flame_size, {0, 100});
    table["smoke"].read(dials.smoke, {0, 100});
    if (const Field field = table["flame_color"]) {
        scoria_material_def colored{};
        read_color(field, colored);
        dials.flame_color = {colored.color[0], colored.color[1], colored.color[2]};
    }
    bool is_fireproof = false;
    table["fireproof"].read(is_fireproof);
    dials.fuel = is_fireproof ? 0 : dials.fuel;
}

void read_can(Table& table, std::uint32_t& bits) {
    static const std::vector<std::string> names{"bend", "dent", "break", "melt", "burn"};
    static_assert(SCORIA_CAN_BEND == 1 && SCORIA_CAN_BURN == 1 << 4);
    const Field field = table["can"];
    bits = field ? 0 : bits;
    for (const Field& item : field.items(R"(a list, as in ["melt"], or [] for plain rigid)")) {
        bits |= 1U << (std::ranges::find(names, item.choice("change", names)) - names.begin());
    }
}

Matter read_matter(Table& table, Specs& specs, Form form) {
    const MaterialSpec* material = read_material_name(table["material"], specs);
    if (material == nullptr && form == Form::liquid) {
        material = find_material(specs, "water");
    }
    Matter matter =
        material != nullptr ? Matter{material->substance, material->temperature} : Matter{};
    const Field field = table["temperature"];
    field.read(matter.temperature, celsius);
    if (!field || material == nullptr || !material->melting_point || !material->setting_point) {
        return matter;
    }
    if (form == Form::liquid && matter.temperature < *material->setting_point) {
        specs.warnings.push_back(
            concat(field.where(), ": ", material->name, " sets at ", *material->setting_point,
                   " C, so it starts partly frozen, at that temperature; lower its setting_point"));
    } else if (form == Form::solid && matter.temperature > *material->melting_point) {
        specs.warnings.push_back(
            concat(field.where(), ": ", material->name, " melts at ", *material->melting_point,
                   " C, so it starts partly molten, at that temperature, unless it has can = []"));
    }
    return matter;
}

} // namespace scoria::scene
