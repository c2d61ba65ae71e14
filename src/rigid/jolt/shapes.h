#pragma once

// Jolt's shapes, made from ours. Each is a pure function of what it is made from.

#include "geometry/form.h"
#include "rigid/jolt/base.h"

namespace scoria {

/// One of Jolt's shapes at a place in a body's frame. The shape is null if there is nothing there.
struct Collider {
    JoltShape shape;
    Pose pose;
};

/// Points that make no proper hull are thickened until they do.
Collider make_hull(std::span<const Vec3> points, double tolerance);
Collider make_triangles(const Facets& facets);
Collider make_compound(std::span<const Collider> parts);

/// Jolt has no contact between two meshes, so a shape that is to be dynamic is made of hulls.
Collider make_collider(const Shape& shape, bool dynamic, Memory& memory);

} // namespace scoria
