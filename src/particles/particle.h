#pragma once

#include "core/mass.h"
#include "core/math.h"
#include "particles/kernel.h"

#include <cstdint>

namespace scoria {

/// A position in whole ticks, of which 2^20 make a search radius. Unlike floats about an origin,
/// these are as fine 50 km away as at zero, and differences between them are exact.
using Ticks = Vector3<std::int64_t>;

inline constexpr int radius_bits = 20;
inline constexpr float ticks_per_radius =
    (1 << radius_bits) / kernel::search_radius; // The kernel's radius.

/// Far beyond any world, and far enough from overflow that sums of positions are safe.
inline constexpr std::int64_t farthest_tick = std::int64_t{1} << 60;

/// What becomes of a particle at the end of this substep or, if it is trapped, of this step.
enum class Fate : std::uint8_t { stays, trapped, drained, out_of_bounds, sleeps };

inline constexpr std::uint16_t whole_share = 65535;

/// All of a particle's state. Sorting moves particles every substep, and one record is far cheaper
/// to move than a dozen arrays. The kernels work on copies of the few fields that they need.
struct Particle {
    Ticks position;
    Vec3f velocity;
    float pressure = 0;         // Pa
    Vec3f viscous_acceleration; // From the last substep: where the next viscous solve starts.
    float enthalpy = 0;         // J/kg
    std::uint64_t id = 0;
    Mass mass = 0;
    std::uint8_t material = 0;
    std::uint8_t layer = 0;
    std::uint8_t calm_checks = 0; // How many checks in a row found its pool at rest.
    Fate fate = Fate::stays;
    std::uint16_t fresh = whole_share; // Runs out over kernel::settling_time.
    std::uint16_t flowing = 0;         // Fades over kernel::flowing_memory once the liquid stops.

    bool meets(std::uint32_t mask) const { return ((mask >> layer) & 1U) != 0; }
};
static_assert(sizeof(Particle) == 80);

/// The sizes that follow from the particle spacing.
struct Scale {
    explicit Scale(double particle_spacing)
        : spacing(particle_spacing), radius(particle_spacing / kernel::spacing),
          tick(radius / ticks_per_radius), volume(spacing * spacing * spacing) {}

    Vec3 to_metres(Ticks ticks) const { return ticks.as<double>() * tick; }
    Bounds to_metres(Ticks low, Ticks high) const { return {to_metres(low), to_metres(high)}; }
    Ticks to_ticks(Vec3 metres) const {
        return {to_ticks(metres.x), to_ticks(metres.y), to_ticks(metres.z)};
    }
    std::int64_t to_ticks(double metres) const {
        constexpr auto limit = static_cast<double>(farthest_tick);
        return static_cast<std::int64_t>(
            std::clamp(std::floor(metres / tick + 0.5), -limit, limit));
    }
    double density(const Particle& particle) const { return to_kilograms(particle.mass) / volume; }

    double spacing; // m
    double radius;  // m, of the smoothing kernel
    double tick;    // m
    double volume;  // m³, of one particle
};

} // namespace scoria
