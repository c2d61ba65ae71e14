#include "material/table.h"

#include "core/check.h"
#include "material/built_in.h"

#include <numeric>
#include <vector>

namespace scoria {
namespace {

void check_named(const Label& label, const Material& material) {
    if (label.name.empty()) {
        refuse("name is missing; a material needs one");
    }
    material.check();
}

// The fewest letters to add, drop or change to turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const std::size_t changed = diagonal + (letter == to[i] ? 0 : 1);
            diagonal = row[i + 1];
            row[i + 1] = std::min({changed, row[i] + 1, row[i + 1] + 1});
        }
    }
    return row.back();
}

std::string suggestion(const MaterialTable& table, std::string_view name) {
    std::string text;
    std::size_t least = std::min<std::size_t>(name.size(), 3);
    const auto consider = [&](std::string_view candidate) {
        const std::size_t distance = edit_distance(name, candidate);
        if (distance < least) {
            least = distance;
            text = "; did you mean " + in_quotes(candidate) + "?";
        }
    };
    table.for_each([&](Handle handle, const Material&) { consider(table.label(handle).name); });
    for (const MaterialAlias& alias : material_aliases()) {
        consider(alias.name);
    }
    return text;
}

} // namespace

void MaterialTable::add_built_in() {
    for (const NamedMaterial& row : built_in_materials()) {
        add({row.name}, row.material);
    }
}

Handle MaterialTable::add(const Label& label, const Material& material) {
    check_named(label, material);
    if (slot_count() == max_rows) {
        throw Error(Fault::over_budget, "the table holds its limit of 256 materials");
    }
    return insert(label, material);
}

void MaterialTable::change(Handle handle, const Label& label, const Material& material) {
    check_named(label, material);
    relabel(handle, label);
    at(handle) = material;
}

MaterialTable::Found MaterialTable::look_up(std::string_view name) const {
    if (const Handle handle = named(name)) {
        return {handle};
    }
    for (const MaterialAlias& alias : material_aliases()) {
        if (alias.name == name && named(alias.material)) {
            return {named(alias.material), alias.temperature};
        }
    }
    throw Error(Fault::not_found, "unknown material " + in_quotes(name) + suggestion(*this, name));
}

void MaterialTable::check_row(MaterialIndex row) const {
    check_range("a material's index", row, 0, slot_count() - 1.0);
}

void MaterialTable::check_phase(MaterialIndex row, Phase phase) const {
    check_row(row);
    if (!(*this)[row].has(phase)) {
        refuse("material " + in_quotes(label(handle_at(row)).name) +
               (phase == Phase::solid ? " is never solid, so it cannot make a body"
                                      : " is never liquid, so it cannot flow"));
    }
}

void MaterialTable::visit_rows(Archive& archive) {
    archive.chunk("MATL", 1);
    visit(archive);
    for_each([&](Handle, Material& material) {
        Habits& habits = material.habits;
        Mettle& mettle = material.mettle;
        archive.values(habits.supercooling, habits.softening, habits.friction, habits.restitution,
                       habits.can, mettle.youngs_modulus, mettle.poisson, mettle.damping,
                       mettle.yield_strength, mettle.tensile_strength, mettle.toughness_scale,
                       mettle.elongation, mettle.fracture_energy, mettle.weakening_point,
                       mettle.pattern, material.combustion);
    });
    if (archive.loading() && !archive.trusted()) {
        check_range("the number of materials", slot_count(), 1, max_rows);
        for (std::uint32_t row = 0; row < slot_count(); ++row) {
            (*this)[row].check(); // A row that does not live is blank, and fails.
        }
    }
}

} // namespace scoria
