#pragma once

#include "core/check.h"
#include "material/material.h"

#include <algorithm>
#include <limits>

namespace scoria {

/// Temperature against enthalpy for matter in one form: it rises, stands still while the latent
/// heat of fusion goes in, rises again, and stands still at the boiling point. Enthalpies are J/kg.
struct HeatCurve {
    static constexpr double never = std::numeric_limits<double>::infinity();

    /// For a body's solid. One that may not melt just goes on warming.
    static HeatCurve of_solid(const Material& material, bool may_melt);
    static HeatCurve of_liquid(const Material& material);

    double temperature(double enthalpy) const {
        return std::max(plateau + std::min(enthalpy - solid_until, 0.0) * cold_slope +
                            std::max(std::min(enthalpy, boils_from) - liquid_from, 0.0) * hot_slope,
                        absolute_zero);
    }

    /// The least enthalpy at which it has that temperature, or else boils.
    double enthalpy(double celsius) const;
    double least_specific_heat() const { return 1 / std::max(cold_slope, hot_slope); }

    double solid_share(double enthalpy) const {
        if (!changes || enthalpy >= liquid_from) {
            return changes || !is_solid ? 0 : 1;
        }
        return enthalpy <= solid_until ? 1 : (liquid_from - enthalpy) / (liquid_from - solid_until);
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

/// How many times thicker a liquid is than at `quoted`, before any of it sets. The sixth power of
/// absolute temperature fits water within a fifth from freezing to boiling.
inline double thickening(double quoted, double celsius) {
    constexpr double steps = 1024; // So that rounding in an enthalpy cannot move it off 1.
    const double ratio = (quoted - absolute_zero) / std::max(celsius - absolute_zero, 1.0);
    const double cube = ratio * ratio * ratio;
    return std::floor(std::clamp(cube * cube, 0.05, 100.0) * steps + 0.5) / steps;
}

} // namespace scoria
