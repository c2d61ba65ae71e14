#pragma once

// Mass is counted in whole quanta, so that moving it between solvers can neither make nor lose any.

#include <cmath>
#include <cstdint>

namespace scoria {

/// In units of 2^-30 kg, about a microgram.
using Mass = std::uint64_t;

inline constexpr double quanta_per_kilogram = 1073741824.0;

inline Mass to_quanta(double kilograms) {
    return static_cast<Mass>(std::floor(kilograms * quanta_per_kilogram + 0.5));
}

inline double to_kilograms(Mass mass) {
    return static_cast<double>(mass) / quanta_per_kilogram;
}

/// An exact sum of masses, in 128 bits: enough for a planet. It may be negative.
struct MassTotal {
    std::uint64_t low = 0, high = 0;

    MassTotal& operator+=(MassTotal other) {
        low += other.low;
        high += other.high + (low < other.low ? 1 : 0);
        return *this;
    }
    MassTotal& operator+=(Mass mass) { return *this += MassTotal{mass, 0}; }
    MassTotal& operator-=(MassTotal other) {
        high -= other.high + (low < other.low ? 1 : 0);
        low -= other.low;
        return *this;
    }
    double kilograms() const {
        if (high >> 63U != 0) {
            return -(static_cast<double>(~high) * 17179869184.0 + to_kilograms(~low) +
                     to_kilograms(1));
        }
        return static_cast<double>(high) * 17179869184.0 + to_kilograms(low);
    }
    friend bool operator==(MassTotal, MassTotal) = default;
};

/// Some matter, as it is booked in the ledger.
struct Amount {
    MassTotal mass;
    double heat = 0; // J

    Amount& operator+=(const Amount& other) {
        mass += other.mass;
        heat += other.heat;
        return *this;
    }
    friend bool operator==(const Amount&, const Amount&) = default;
    void add(Mass quanta, double joules_per_kilogram) {
        *this += {{quanta, 0}, to_kilograms(quanta) * joules_per_kilogram};
    }
};

} // namespace scoria
