#pragma once

#include "particles/accelerations.h"
#include "particles/substep.h"

#include <bit>

namespace scoria {

/// Two numbers that are not negative, to three digits, in the halves of one float: a neighbour has
/// room for no more. One 16-bit minimum then gives the lesser of each for a pair.
inline float pack_halves(float first, float second) {
    const auto half = [](float value) {
        return (std::bit_cast<std::uint32_t>(value) + 0x8000U) >> 16U;
    };
    return std::bit_cast<float>(half(first) << 16U | half(second));
}

/// What a particle's material and mass come to in the kernel's units.
struct Stickiness {
    Stickiness() = default;
    Stickiness(const Particle& particle, const Substep& substep, double gravity) {
        const Scale& scale = substep.scale;
        const Rheology& rheology = substep.surroundings.rheology[particle.material];
        const double density = scale.density(particle);
        const auto mass = static_cast<float>(density / kernel::reference_density);
        inverse_mass = 1 / mass;

        capillary = capillary_acceleration(rheology, density, scale);
        shallow = gravity > 0 ? static_cast<float>(kernel::shallow_pressure(
                                    gravity, capillary, density, scale.spacing)) +
                                    1e-9F
                              : 1e30F;

        const double fall = capillary * substep.duration * substep.duration / scale.spacing;
        tension = mass * kernel::spacing * kernel::spacing * kernel::spacing *
                  static_cast<float>(std::min(fall, kernel::most_capillary_fall));

        calming_ = kernel::calming_of(gravity, capillary, density, scale.spacing);
        mass_ = mass;
    }

    /// Sets what depends on how warm it is.
    void warm(float enthalpy, const Rheology& rheology, float unit) {
        const double frozen = rheology.curve.solid_share(enthalpy);
        const double liquid =
            rheology.viscosity *
            heat_law::thickening(rheology.quoted_temperature, rheology.curve.temperature(enthalpy));
        const double real = kernel::slushy_viscosity(liquid, frozen, calming_);
        const float viscosity = static_cast<float>(std::max(real, calming_)) * unit;
        const float most_thin = kernel::explicit_viscosity * mass_;
        thick = std::clamp(static_cast<float>(real) * unit - most_thin, 0.0F, 1e4F * mass_);
        packed = pack_halves(std::min(viscosity, most_thin), mass_);
    }

    double capillary = 0; // m/s²
    float inverse_mass = 0;
    float shallow = 0; // Pa: below this there is no relief.
    float tension = 0;
    float packed = 0; // The explicit share of the viscosity, and the mass.
    float thick = 0;  // The rest of the viscosity.

private:
    double calming_ = 0; // Pa s
    float mass_ = 0;
};

/// Works a Stickiness out only when a particle differs from the one before, and keeps the extremes.
struct StickinessCache {
    StickinessCache(const Substep& substep, const Tile& tile)
        : gravity(length(tile.gravity)), substep_(substep),
          viscosity_unit_(substep.viscosity_unit()) {}

    const Stickiness& of(const Particle& particle) {
        if (particle.mass != mass_ || particle.material != material_) [[unlikely]] {
            mass_ = particle.mass;
            material_ = particle.material;
            stickiness_ = Stickiness(particle, substep_, gravity);
            enthalpy_ = std::numeric_limits<float>::infinity();
            capillary = std::max(capillary, stickiness_.capillary);
            lightest = std::max(lightest, stickiness_.inverse_mass);
            heaviest = std::min(heaviest, stickiness_.inverse_mass);
        }
        if (particle.enthalpy != enthalpy_) {
            enthalpy_ = particle.enthalpy;
            stickiness_.warm(enthalpy_, substep_.surroundings.rheology[material_], viscosity_unit_);
            thick = thick || stickiness_.thick > 0;
        }
        return stickiness_;
    }

    double gravity;
    bool thick = false;
    double capillary = 0;
    float lightest = 0, heaviest = std::numeric_limits<float>::max();

private:
    const Substep& substep_;
    float viscosity_unit_;
    float enthalpy_ = 0;
    Mass mass_ = 0; // No particle has none.
    std::uint8_t material_ = 0;
    Stickiness stickiness_;
};

} // namespace scoria
