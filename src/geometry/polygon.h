#pragma once

#include "geometry/form.h"

namespace scoria {

struct Plane {
    Vec3 point, normal;

    double height(Vec3 other) const { return dot(other - point, normal); }
};

/// The least and the greatest height of some points over a plane.
struct Heights {
    Heights(const Plane& plane, std::span<const Vec3> points) {
        for (const Vec3 point : points) {
            low = std::min(low, plane.height(point));
            high = std::max(high, plane.height(point));
        }
    }

    bool straddle(double tolerance) const { return low < -tolerance && high > tolerance; }
    bool vanish(double tolerance) const { return low >= -tolerance && high <= tolerance; }

    double low = infinity, high = -infinity;
};

/// Calls `visit(point, on_plane)` for the corners of what is left of a convex polygon on the
/// plane's upper side (Sutherland and Hodgman 1974). Both sides of a plane get the same new
/// corners.
template <class Visit>
void clip_polygon(std::span<const Vec3> corners, const Plane& plane, const Visit& visit) {
    Vec3 start = corners.back();
    for (const Vec3 end : corners) {
        const double before = plane.height(start);
        const double after = plane.height(end);
        if ((before < 0 && after > 0) || (before > 0 && after < 0)) {
            visit(start + (end - start) * (before / (before - after)), true);
        }
        if (after >= 0) {
            visit(end, after == 0);
        }
        start = end;
    }
}

} // namespace scoria
