#pragma once

#include "core/math.h"

#include <array>
#include <bit>

namespace scoria {

/// As a body's dial: whatever its material has.
inline constexpr double as_material = -1.0e30;

/// What a designer may set of fire. It matches scoria_fire_dials, which says what each means.
struct FireDials {
    double ignition_point = 300, ignition_delay = 0;
    double fuel = 1, fuel_variation = 0.2, temperature_variation = 0;
    double spread_speed = 0, jump_distance = -1;
    double flame_size = 1, smoke = 1;
    Vec3 flame_color{};

    using Numbers = std::array<double, 12>;

    /// Those of a body that sets none.
    static constexpr FireDials unset() {
        Numbers numbers;
        numbers.fill(as_material);
        return std::bit_cast<FireDials>(numbers);
    }

    /// These, with each that is not set taken from `usual`.
    FireDials over(const FireDials& usual) const;
    bool is_directed() const { return spread_speed > 0; }
    void check() const;

    friend bool operator==(const FireDials&, const FireDials&) = default;
};

/// How a substance burns.
struct Combustion {
    double heat = 0;       // J/kg; 0 if it never burns.
    double char_yield = 0; // The share that flames leave as char.
    FireDials dials{};

    void check() const;
    friend bool operator==(const Combustion&, const Combustion&) = default;
};

} // namespace scoria
