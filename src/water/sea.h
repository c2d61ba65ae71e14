#pragma once

#include "body/shared_shape.h"
#include "water/land.h"

namespace scoria::water {

/// A shape that the state keeps, at a place in the world.
struct Site {
    SharedShape shape;
    Pose pose;

    Region region() const { return {shape.shape.get(), pose}; }
};

/// Water too wide for cells: a level, and where that holds. It has cells only where it is
/// disturbed, and takes them back once they are calm.
struct Sea {
    explicit Sea(Memory& memory) : dry(&memory) {}

    /// Finds its level and its area from its shape.
    void measure(const Land& land);

    /// Whether it reaches under or over a point, whatever is solid there.
    /// @param slack  How far the point may lie outside its shape, or outside a dry one.
    bool spans(Vec3 point, const Potential& potential, double slack = 0) const;

    /// Whether it has no part in a box, for certain.
    bool misses(const Bounds& box, const Potential& potential) const;

    void visit(Archive& archive, ShapeLinks& shapes);

    Site site;
    Vector<Site> dry;
    Vec3 top;                 // A point of its surface as it was made.
    double area = 1;          // m²
    double depth_of_skin = 0; // What lies over its surface goes by the point this far under it.
    float enthalpy = 0;

    // Masses are in the grid's units, and counted from what it was made with.
    std::int64_t balance = 0;
    std::int64_t lent = 0; // To bricks, which still stand where it stood.
    double heat = 0;       // J/kg times those units.
};

} // namespace scoria::water
