#pragma once

// The limits on what a world holds. Calls and saves pass through the same checks, which throw
// Fault::bad_argument with the field, what was found, and what would work.

#include "core/error.h"
#include "core/math.h"

#include <cstddef>
#include <string>
#include <string_view>

namespace scoria {

inline constexpr double max_coordinate = 1e8;    // m
inline constexpr double max_speed = 1000;        // m/s
inline constexpr double max_acceleration = 1e6;  // m/s²
inline constexpr double max_time = 1e15;         // s
inline constexpr double absolute_zero = -273.15; // °C
inline constexpr double max_temperature = 1e5;   // °C

[[noreturn]] void refuse(const std::string& message);

/// Six significant digits, whatever the locale.
std::string to_text(double value);
std::string in_quotes(std::string_view name);

void check_finite(const char* field, double value);
void check_range(const char* field, double value, double least, double most, const char* unit = "");
void check_positive(const char* field, double value, double most, const char* unit);
void check_length(const char* field, Vec3 vector, double most, const char* unit);
void check_position(const char* field, Vec3 position);
void check_velocity(const char* field, Vec3 velocity);
void check_acceleration(const char* field, Vec3 acceleration);
void check_temperature(const char* field, double celsius);

/// Checks the fields "position" and "rotation", which must have unit length by now.
void check_pose(const Pose& pose);

/// A rotation as the host gave it, at unit length. One that had it already keeps its bits.
Quat unit_rotation(Quat rotation);

/// Runs `check`, and names the entry `index` of the array `field` in what it throws.
template <class Check>
void check_entry(const char* field, std::size_t index, const Check& check) {
    try {
        check();
    } catch (const Error& error) {
        throw Error(error.fault(),
                    std::string(field) + "[" + std::to_string(index) + "]: " + error.what());
    }
}

} // namespace scoria
