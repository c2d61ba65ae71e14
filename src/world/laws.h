#pragma once

#include "core/archive.h"
#include "core/math.h"

namespace scoria {

inline constexpr std::uint32_t max_particles = 50'000'000;
inline constexpr std::uint32_t max_spray = 10'000'000;
inline constexpr double shortest_step = 1e-5; // s

struct SprayLaws {
    bool on = false;
    std::uint32_t budget = 0;
    double lifetime = 4;

    friend bool operator==(const SprayLaws&, const SprayLaws&) = default;
};

/// A world's settings, with their defaults; scoria_world_def says what each means.
struct Laws {
    double rate = 60;
    std::uint64_t seed = 1;
    Vec3 gravity{0, -9.81, 0};
    double air_temperature = 20;
    bool has_floor = true, has_walls = false, has_bounds = false;
    double floor_height = 0;
    Bounds walls{{}, {}}, bounds{{}, {}};
    double particle_spacing = 0.02;
    std::uint32_t particle_budget = 0, substeps = 0, iterations = 0;
    double vorticity = 0;
    bool can_sleep = true;
    std::uint64_t user_data = 0;
    SprayLaws spray;
    double heat_time_scale = 1;
    bool air_cooling = true;
    Vec3 wind{};
    std::uint32_t debris_budget = 200;
    double particle_stride = 0.8;
    bool follows_breaks = false;

    /// The floor and the walls as one box; infinite where there is neither.
    Bounds tank() const;
    /// W/(m² K): 8 in still air and 4 for each m/s of wind (Jürges 1924, rounded toward warmer
    /// surfaces).
    double convection() const { return 8 + 4 * length(wind); }
    double particle_volume() const {
        return particle_spacing * particle_spacing * particle_spacing;
    }

    void check() const;
    void visit(Archive& archive);
};

inline constexpr Bounds everywhere{{-infinity, -infinity, -infinity},
                                   {infinity, infinity, infinity}};

} // namespace scoria
