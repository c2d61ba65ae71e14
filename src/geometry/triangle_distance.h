#pragma once

#include "geometry/form.h"

namespace scoria {

/// More than the error of a difference between points of this size.
inline double rounding_near(const Triangle& triangle, Vec3 point) {
    return 1e-14 * (largest(absolute(point)) + largest(absolute(triangle.a)));
}

/// The way from a triangle's closest point to `point`.
[[gnu::always_inline]] inline Vec3 offset_from(const Triangle& triangle, Vec3 point) {
    const Vec3 ab = triangle.b - triangle.a;
    const Vec3 bc = triangle.c - triangle.b;
    const Vec3 ca = triangle.a - triangle.c;
    const Vec3 from_a = point - triangle.a;
    const Vec3 from_b = point - triangle.b;
    const Vec3 from_c = point - triangle.c;
    const Vec3 span = cross(ca, ab);
    const double inside_ab = dot(cross(ab, from_a), span);
    const double inside_bc = dot(cross(bc, from_b), span);
    const double inside_ca = dot(cross(ca, from_c), span);
    if (std::min(std::min(inside_ab, inside_bc), inside_ca) > 0) {
        return span * (dot(span, from_a) / dot(span, span));
    }
    const auto off_edge = [](Vec3 edge, Vec3 from_start) {
        return from_start -
               edge * std::min(std::max(dot(from_start, edge) / dot(edge, edge), 0.0), 1.0);
    };
    const std::array offsets{off_edge(ab, from_a), off_edge(bc, from_b), off_edge(ca, from_c)};
    return std::ranges::min(offsets, {}, [](Vec3 offset) { return dot(offset, offset); });
}

/// The unsigned distance. A point on the triangle counts as in front of it, as it does for a Path.
[[gnu::always_inline]] inline Nearest nearest_on(const Triangle& triangle, Vec3 point) {
    const Vec3 offset = offset_from(triangle, point);
    const double distance = length(offset);
    if (distance > 1000 * rounding_near(triangle, point)) {
        return {distance, offset * (1 / distance)};
    }
    const bool behind = dot(triangle.span(), point - triangle.a) < 0;
    return {distance, behind ? -triangle.normal() : triangle.normal()};
}

} // namespace scoria
