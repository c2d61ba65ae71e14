#include "render/camera.h"

#include "render/vectors.h"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace scoria::render {

Camera::Axes Camera::axes() const {
    const double around = glm::radians(yaw), above = glm::radians(pitch);
    const glm::dvec3 right{std::cos(around), 0, -std::sin(around)};
    const glm::dvec3 forward{-std::sin(around) * std::cos(above), -std::sin(above),
                             -std::cos(around) * std::cos(above)};
    return {from_glm(right), from_glm(glm::cross(right, forward)), from_glm(forward)};
}

scoria_vec3 Camera::eye() const {
    return from_glm(to_glm(target) - to_glm(axes().forward) * distance);
}

double Camera::spread() const {
    return std::tan(glm::radians(field_of_view / 2));
}

scoria_vec3 Camera::ray(double x, double y) const {
    const auto [right, up, forward] = axes();
    return from_glm(
        glm::normalize(to_glm(forward) + (to_glm(right) * x + to_glm(up) * y) * spread()));
}

std::array<double, 3> Camera::project(scoria_vec3 point) const {
    const auto [right, up, forward] = axes();
    const glm::dvec3 offset = to_glm(point) - to_glm(eye());
    const double depth = glm::dot(offset, to_glm(forward));
    const double half_height = depth * spread();
    return {glm::dot(offset, to_glm(right)) / half_height,
            glm::dot(offset, to_glm(up)) / half_height, depth};
}

} // namespace scoria::render
