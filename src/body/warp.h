#pragma once

#include "body/lattice.h"
#include "core/memory.h"
#include "geometry/shape.h"

namespace scoria {

/// The map from where a body's material was at first to where it is now, both in the body's frame.
/// Beyond its lattice it goes on straight.
class Warp {
public:
    struct Spot {
        Vec3 rest, position;
        Mat3 gradient = identity;
    };

    explicit Warp(Memory& memory) : shifts(&memory), middles_(&memory) {}

    /// Starts at rest.
    void lay_over(const Lattice& grid);
    /// Call it once `shifts` have changed, and before any of the queries below `at`.
    void refresh();

    Vec3 position_of(Vec3 rest) const;
    Spot at(Vec3 rest) const;

    /// The material that is at a position now.
    Spot find(Vec3 position) const;
    /// As Shape::nearest, for a shape that it carries. `rest` is given what find() found.
    Nearest nearest(const Shape& shape, Vec3 position, double reach, Vec3* rest = nullptr) const;
    const Bounds& bounds() const { return bounds_; }
    double longest_shift() const { return longest_shift_; }

    Lattice lattice;
    Vector<Vec3> shifts; // By node.

private:
    Vector<Spot> middles_; // Of the elements.
    Bounds bounds_;
    double longest_shift_ = 0, finest_ = 0;
};

} // namespace scoria
