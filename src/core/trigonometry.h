#pragma once

// Our own transcendentals: the C library's differ in their last bits from one platform to the next.

#include "core/math.h"

namespace scoria {

double sine(double radians);
double cosine(double radians);
double arctangent(double y, double x);

/// The turn about `axis_angle` by its length in radians.
Quat rotation_from_vector(Vec3 axis_angle);

/// The axis times the angle of the shorter turn that `rotation` stands for.
Vec3 rotation_to_vector(Quat rotation);

/// The pose a `share` of the way from one to another, in a straight line and by the shorter turn.
Pose interpolate(const Pose& from, const Pose& to, double share);

} // namespace scoria
