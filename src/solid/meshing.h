#pragma once

#include "body/lattice.h"
#include "solid/temper.h"

namespace scoria {

/// A snug box around a shape, with its longest side first and its shortest last.
struct Stance {
    Mat3 axes = identity;
    Bounds box; // Along the axes.

    /// @param upright  Its axes must be the body's own.
    static Stance of(const Shape& shape, bool upright = false);
};

/// The elements that suit a body. Their faces meet the faces of its `grips`.
Lattice lattice_for(const Shape& shape, const Temper& temper, std::span<const Bounds> grips);

} // namespace scoria
