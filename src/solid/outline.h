#pragma once

#include "body/body.h"
#include "body/lattice.h"

namespace scoria {

/// Points and edges just under a body's surface, which are tried against the shapes of others. With
/// their radius they reach it. Were they on it, one box set square on another would slip in at the
/// side.
struct Outline {
    using Edge = std::array<std::uint32_t, 2>;

    /// @param lattice  If not null, the body may bend by it, and so its faces need points too.
    Outline(const Body& body, const Lattice* lattice, SimdTarget simd, Memory& memory);

    Vector<Vec3> points;
    Vector<Edge> edges;
    Vector<std::uint8_t> ends_an_edge; // By point.
    Vector<Blend> blends;              // By point, with a lattice.
    double radius = 0;
    /// What the points of others are tried against in place of a mesh that moves, since triangles
    /// have no inside; else null.
    ShapeRef solid;
};

} // namespace scoria
