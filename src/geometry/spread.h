#pragma once

#include "geometry/shape.h"

namespace scoria {

/// How a volume lies about its centre: the means of products of coordinates, in m².
struct Spread {
    Vec3 squares;  // xx, yy, zz
    Vec3 products; // yz, zx, xy

    void add(Vec3 offset, double weight) {
        squares += Vec3{offset.x * offset.x, offset.y * offset.y, offset.z * offset.z} * weight;
        products += Vec3{offset.y * offset.z, offset.z * offset.x, offset.x * offset.y} * weight;
    }
    Spread operator*(double factor) const { return {squares * factor, products * factor}; }
};

/// Exact for primitives and closed meshes, and sampled where pieces overlap or have holes.
Spread measure_spread(const Shape& shape, Memory& memory);

} // namespace scoria
