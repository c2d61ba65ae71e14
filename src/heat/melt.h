#pragma once

// Between a body's cells and its store of melt.

#include "body/body.h"

namespace scoria {

/// A part of a body's surface that has just melted, in the body's frame.
struct Thaw {
    Vec3f point, normal;
    double kilograms = 0; // With those of all the thaws before it.
    double area = 0;      // Likewise.
};

/// Moves what has melted in the cells at a body's surface to its melt, until that holds `most`.
/// @return Whether any was left for lack of room.
bool drain_melt(Body& body, const Material& material, Mass most, Vector<Thaw>& thaws);

/// Freezes a body's melt back onto those parts of its surface that are cold enough to set it.
void refreeze_melt(Body& body, const Material& material);

} // namespace scoria
