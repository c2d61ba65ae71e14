#include "core/check.h"

#include <array>
#include <charconv>

namespace scoria {
namespace {

std::string with_unit(const std::string& value, const char* unit) {
    return *unit == '\0' ? value : value + " " + unit;
}

std::string vector_text(Vec3 vector) {
    return "(" + to_text(vector.x) + ", " + to_text(vector.y) + ", " + to_text(vector.z) + ")";
}

[[noreturn]] void refuse_value(const char* field, const std::string& found,
                               const std::string& wanted) {
    refuse(std::string(field) + " is " + found + "; it must be " + wanted);
}

void check_components(const char* field, Vec3 vector) {
    if (!std::isfinite(vector.x) || !std::isfinite(vector.y) || !std::isfinite(vector.z)) {
        refuse_value(field, vector_text(vector), "finite");
    }
}

double squared_length(Quat q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

} // namespace

void refuse(const std::string& message) {
    throw Error(Fault::bad_argument, message);
}

std::string to_text(double value) {
    if (std::isnan(value)) {
        return "NaN";
    }
    std::array<char, 32> text{};
    const bool whole = std::abs(value) < 1e10 && value == std::floor(value);
    char* end = std::to_chars(text.data(), text.data() + text.size(), value,
                              std::chars_format::general, whole ? 10 : 6)
                    .ptr;
    return {text.data(), end};
}

std::string in_quotes(std::string_view name) {
    return '"' + std::string(name) + '"';
}

void check_finite(const char* field, double value) {
    if (!std::isfinite(value)) {
        refuse_value(field, to_text(value), "finite");
    }
}

void check_range(const char* field, double value, double least, double most, const char* unit) {
    check_finite(field, value);
    if (value < least || value > most) {
        refuse_value(field, with_unit(to_text(value), unit),
                     value < 0 && least == 0
                         ? "zero or more"
                         : with_unit("from " + to_text(least) + " to " + to_text(most), unit));
    }
}

void check_positive(const char* field, double value, double most, const char* unit) {
    if (value <= 0) {
        refuse_value(field, with_unit(to_text(value), unit), "greater than zero");
    }
    check_range(field, value, 0, most, unit);
}

void check_length(const char* field, Vec3 vector, double most, const char* unit) {
    check_components(field, vector);
    if (length(vector) > most) {
        refuse_value(field, with_unit(vector_text(vector), unit),
                     with_unit("no more than " + to_text(most), unit));
    }
}

void check_position(const char* field, Vec3 position) {
    check_components(field, position);
    if (!Bounds{{}, {}}.grown(max_coordinate).contains(position)) {
        refuse_value(field, vector_text(position) + " m", "within 1e8 m of zero on each axis");
    }
}

void check_velocity(const char* field, Vec3 velocity) {
    check_length(field, velocity, max_speed, "m/s");
}

void check_acceleration(const char* field, Vec3 acceleration) {
    check_length(field, acceleration, max_acceleration, "m/s²");
}

void check_temperature(const char* field, double celsius) {
    check_range(field, celsius, absolute_zero, max_temperature, "°C");
}

void check_pose(const Pose& pose) {
    check_position("position", pose.position);
    check_range("the length of rotation", squared_length(pose.rotation), 1 - 1e-9, 1 + 1e-9);
}

Quat unit_rotation(Quat rotation) {
    const double size = squared_length(rotation);
    if (!std::isfinite(size) || size < 1e-200) {
        refuse_value("rotation",
                     "(" + to_text(rotation.x) + ", " + to_text(rotation.y) + ", " +
                         to_text(rotation.z) + ", " + to_text(rotation.w) + ")",
                     "finite and not zero; (0, 0, 0, 1) is no rotation");
    }
    return std::abs(size - 1) < 1e-14 ? rotation : normalized(rotation);
}

} // namespace scoria
