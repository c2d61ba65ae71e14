#pragma once

#include "core/archive.h"

#include "material/combustion.h"
#include <array>
#include <cstdint>

namespace scoria {

enum class Phase : std::uint8_t { solid, liquid };

/// As a temperature: whatever Material::starting_temperature chooses.
inline constexpr double usual_temperature = -1.0e30;

/// A substance in one phase. Zero means not known.
struct PhaseProperties {
    double density = 0;       // kg/m³
    double specific_heat = 0; // J/(kg K)
    double conductivity = 0;  // W/(m K)

    friend bool operator==(const PhaseProperties&, const PhaseProperties&) = default;
};

// These match the SCORIA_CAN_ bits.
inline constexpr std::uint32_t can_bend = 1, can_dent = 2, can_break = 4, can_melt = 8,
                               can_burn = 16, can_all = 31;

/// It matches scoria_pattern.
enum class Pattern : std::uint32_t { usual, radial, voronoi, splinters };

/// How a solid bends, dents and breaks; scoria_material_def says what each means.
struct Mettle {
    double youngs_modulus = 0, poisson = 0, damping = 0;
    double yield_strength = 0, tensile_strength = 0, toughness_scale = 1;
    double elongation = 0, fracture_energy = 0, weakening_point = 0;
    Pattern pattern = Pattern::usual;

    friend bool operator==(const Mettle&, const Mettle&) = default;
};

/// How a substance sets, sags and meets other solids.
struct Habits {
    double supercooling = 0, softening = 0; // K below the melting point.
    double friction = 0.5, restitution = 0.2;
    std::uint32_t can = can_all;

    friend bool operator==(const Habits&, const Habits&) = default;
};

/// One substance in all its phases. Temperatures are in degrees Celsius.
struct Material {
    bool has_solid = false, has_liquid = false, melts = false, boils = false;
    PhaseProperties solid{}, liquid{};
    double melting_point = 0, latent_fusion = 0;
    double boiling_point = 0, latent_vaporisation = 0;
    double viscosity = 0, surface_tension = 0;
    double emissivity = 0;
    std::array<float, 3> color{};
    Habits habits{};
    Mettle mettle{};
    Combustion combustion{};

    bool has(Phase phase) const { return phase == Phase::solid ? has_solid : has_liquid; }

    /// What is not known of one phase is taken from the other.
    double density(Phase phase) const;
    double specific_heat(Phase phase) const;
    double conductivity(Phase phase) const;

    /// In J/kg, from the solid at its melting point, or from 0 °C for what does not melt. Each
    /// phase keeps its own line past the melting point: liquid can be supercooled, and solid
    /// superheated.
    double enthalpy(Phase phase, double celsius) const;
    double temperature(Phase phase, double joules_per_kilogram) const;

    /// `wanted`, unless it is usual_temperature: then the air's, if the phase lasts in that.
    double starting_temperature(Phase phase, double wanted, double air) const;

    void check() const;
    void visit(Archive& archive);

    friend bool operator==(const Material&, const Material&) = default;
};

/// As check_temperature, but lets usual_temperature pass.
void check_starting_temperature(double celsius);

} // namespace scoria
