#pragma once

#include "core/check.h"
#include "material/heat_laws.h"
#include "material/material.h"

#include <algorithm>
#include <limits>

namespace scoria {

inline constexpr double stefan_boltzmann = 5.670374e-8; // W/(m² K⁴)

/// Temperature against enthalpy for matter in one form: it rises, stands still while the latent
/// heat of fusion goes in, rises again, and stands still at the boiling point. Enthalpies are J/kg.
struct HeatCurve {
    static constexpr double never = std::numeric_limits<double>::infinity();

    /// For a body's solid. One that may not melt just goes on warming.
    static HeatCurve of_solid(const Material& material, bool may_melt);
    static HeatCurve of_liquid(const Material& material);

    double temperature(double enthalpy) const {
        return heat_law::temperature_on(enthalpy, plateau, solid_until, liquid_from, boils_from,
                                        cold_slope, hot_slope);
    }

    /// The least enthalpy at which it has that temperature, or else boils.
    double enthalpy(double celsius) const;
    double least_specific_heat() const { return 1 / std::max(cold_slope, hot_slope); }

    double solid_share(double enthalpy) const {
        const double unchanging = is_solid ? 1 : 0;
        return changes ? heat_law::solid_share_on(enthalpy, solid_until, liquid_from) : unchanging;
    }

    bool is_solid = false;
    bool changes = false; // It melts, or freezes, at the plateau.
    double plateau = 0;   // °C
    double solid_until = 0, liquid_from = 0, boils_from = never;
    double cold_slope = 0, hot_slope = 0; // K for each J/kg.
    double latent_vaporisation = 0;
};

/// The temperature at which a liquid has the table's viscosity.
double quoted_temperature(const Material& material);

} // namespace scoria
