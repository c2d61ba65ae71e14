#include "material/heat_curve.h"

namespace scoria {
namespace {

constexpr double fallback_latent_vaporisation = 300'000; // As for most oils.
constexpr double room_temperature = 20;

bool has_both_phases(const Material& material) {
    return material.melts && material.has_solid && material.has_liquid &&
           (material.habits.can & can_melt) != 0;
}

HeatCurve line_of(const Material& material, Phase phase) {
    const double through = material.melts ? material.melting_point : 0;
    const double slope = 1 / material.specific_heat(phase);
    return {.is_solid = phase == Phase::solid,
            .plateau = through,
            .solid_until = material.enthalpy(phase, through),
            .liquid_from = material.enthalpy(phase, through),
            .cold_slope = slope,
            .hot_slope = slope};
}

} // namespace

HeatCurve HeatCurve::of_solid(const Material& material, bool may_melt) {
    HeatCurve curve = line_of(material, Phase::solid);
    if (may_melt && has_both_phases(material)) {
        curve.changes = true;
        curve.liquid_from = material.latent_fusion;
        curve.hot_slope = 1 / material.specific_heat(Phase::liquid);
    }
    return curve;
}

HeatCurve HeatCurve::of_liquid(const Material& material) {
    HeatCurve curve = line_of(material, Phase::liquid);
    if (has_both_phases(material)) {
        curve.changes = true;
        curve.plateau = material.melting_point - material.habits.supercooling;
        curve.liquid_from = material.enthalpy(Phase::liquid, curve.plateau);
        curve.solid_until =
            std::min(material.enthalpy(Phase::solid, curve.plateau), curve.liquid_from);
        curve.cold_slope = 1 / material.specific_heat(Phase::solid);
    }
    if (material.boils) {
        curve.boils_from =
            std::max(material.enthalpy(Phase::liquid, material.boiling_point), curve.liquid_from);
        curve.latent_vaporisation = material.latent_vaporisation > 0 ? material.latent_vaporisation
                                                                     : fallback_latent_vaporisation;
    }
    return curve;
}

double HeatCurve::enthalpy(double celsius) const {
    return celsius <= plateau ? solid_until + (celsius - plateau) / cold_slope
                              : std::min(liquid_from + (celsius - plateau) / hot_slope, boils_from);
}

// Handbooks give the viscosity of a melt a little above its melting point.
double quoted_temperature(const Material& material) {
    return material.melts && material.melting_point >= room_temperature
               ? 1.05 * (material.melting_point - absolute_zero) + absolute_zero
               : room_temperature;
}

} // namespace scoria
