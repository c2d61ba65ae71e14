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

struct Draining {
    bool blocked = false; // Some melt was left for lack of room.
    bool pouring = false; // Whole cells were liquid, so those behind them may be too.
};

/// Moves what has melted in the cells at a body's surface to its melt, until that holds `most`. A
/// cell inside one of `heaters` waits until all of it is liquid. They heat by mass, so one that
/// drained as it went would never finish, and would be left as a shell.
Draining drain_melt(Body& body, const Material& material, Mass most,
                    std::span<const Region> heaters, Vector<Thaw>& thaws);

/// Lets the melt in slush seep toward the surface, as solid settles in its place.
/// @return Whether any did.
bool percolate(Body& body, const Material& material, double seconds);

/// Freezes a body's melt back onto those parts of its surface that are cold enough to set it.
void refreeze_melt(Body& body, const Material& material);

} // namespace scoria
