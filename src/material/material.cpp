#include "material/material.h"

#include "core/check.h"

namespace scoria {
namespace {

constexpr double fallback_specific_heat = 1000; // Most minerals and plastics are within twice this.

constexpr double fallback_conductivity = 0.5; // Between those of plastics and of minerals.

double known(const Material& material, Phase phase, double PhaseProperties::* property) {
    const double solid = material.solid.*property;
    const double liquid = material.liquid.*property;
    return (phase == Phase::solid && solid > 0) || liquid == 0 ? solid : liquid;
}

// The point that a phase's line of enthalpy against temperature passes through.
struct Anchor {
    double celsius = 0, enthalpy = 0;
};

Anchor anchor(const Material& material, Phase phase) {
    if (!material.melts) {
        return {};
    }
    return {material.melting_point, phase == Phase::liquid ? material.latent_fusion : 0};
}

void check_if_known(const char* field, double value, double least, double most, const char* unit) {
    if (value != 0) {
        check_range(field, value, least, most, unit);
    }
}

} // namespace

double Material::density(Phase phase) const {
    return known(*this, phase, &PhaseProperties::density);
}

double Material::specific_heat(Phase phase) const {
    const double value = known(*this, phase, &PhaseProperties::specific_heat);
    return value > 0 ? value : fallback_specific_heat;
}

double Material::conductivity(Phase phase) const {
    const double value = known(*this, phase, &PhaseProperties::conductivity);
    return value > 0 ? value : fallback_conductivity;
}

double Material::enthalpy(Phase phase, double celsius) const {
    const Anchor from = anchor(*this, phase);
    return from.enthalpy + specific_heat(phase) * (celsius - from.celsius);
}

double Material::temperature(Phase phase, double joules_per_kilogram) const {
    const Anchor from = anchor(*this, phase);
    return std::max(from.celsius + (joules_per_kilogram - from.enthalpy) / specific_heat(phase),
                    absolute_zero);
}

double Material::starting_temperature(Phase phase, double wanted, double air) const {
    if (wanted != usual_temperature) {
        return wanted;
    }
    if (!melts) {
        return air;
    }
    if (phase == Phase::liquid) {
        return std::max(air, melting_point + 1);
    }
    return air < melting_point ? air : std::max(melting_point - 10, absolute_zero);
}

void Material::check() const {
    if (!has_solid && !has_liquid) {
        refuse("has_solid and has_liquid are both false; a material needs a phase");
    }
    check_if_known("solid_density", solid.density, 0.1, 1e5, "kg/m³");
    check_if_known("liquid_density", liquid.density, 0.1, 1e5, "kg/m³");
    if (density(Phase::solid) == 0) {
        refuse("solid_density and liquid_density are both 0; one must be greater than zero");
    }
    check_if_known("solid_specific_heat", solid.specific_heat, 1, 1e6, "J/(kg K)");
    check_if_known("liquid_specific_heat", liquid.specific_heat, 1, 1e6, "J/(kg K)");
    check_range("solid_conductivity", solid.conductivity, 0, 1e6, "W/(m K)");
    check_range("liquid_conductivity", liquid.conductivity, 0, 1e6, "W/(m K)");
    check_temperature("melting_point", melting_point);
    check_temperature("boiling_point", boiling_point);
    check_range("latent_fusion", latent_fusion, 0, 1e9, "J/kg");
    check_range("latent_vaporisation", latent_vaporisation, 0, 1e9, "J/kg");
    check_range("viscosity", viscosity, 0, 1e12, "Pa s");
    check_range("surface_tension", surface_tension, 0, 1000, "N/m");
    check_range("emissivity", emissivity, 0, 1);
    check_range("supercooling", habits.supercooling, 0, max_temperature, "K");
    check_range("softening", habits.softening, 0, max_temperature, "K");
    check_range("friction", habits.friction, 0, 10);
    check_range("restitution", habits.restitution, 0, 1);
    check_range("can", habits.can, 0, can_all);
    check_if_known("youngs_modulus", mettle.youngs_modulus, 100, 1e13, "Pa");
    check_range("poisson", mettle.poisson, 0, 0.5);
    check_range("damping", mettle.damping, 0, 1);
    check_if_known("yield_strength", mettle.yield_strength, 1, 1e15, "Pa");
    check_if_known("tensile_strength", mettle.tensile_strength, 1, 1e15, "Pa");
    check_range("toughness_scale", mettle.toughness_scale, 1e-6, 1e9);
    check_range("elongation", mettle.elongation, 0, 100);
    check_range("fracture_energy", mettle.fracture_energy, 0, 1e9, "J/m²");
    check_temperature("weakening_point", mettle.weakening_point);
    check_range("pattern", static_cast<std::uint32_t>(mettle.pattern), 0,
                static_cast<int>(Pattern::splinters));
    combustion.check();
    for (const float channel : color) {
        check_range("a channel of color", channel, 0, 1);
    }
}

void Material::visit(Archive& archive) {
    archive.values(has_solid, has_liquid, melts, boils, solid, liquid, melting_point, latent_fusion,
                   boiling_point, latent_vaporisation, viscosity, surface_tension, emissivity,
                   color);
}

void check_starting_temperature(double celsius) {
    if (celsius != usual_temperature) {
        check_temperature("temperature", celsius);
    }
}

} // namespace scoria
