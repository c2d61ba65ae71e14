#pragma once

#include "geometry/surface.h"

namespace scoria {

/// Drops repeated triangles from a welded surface, and turns the rest to face outward as far as
/// that can be told. The walls of cavities keep facing into them. No vertex moves.
void repair(Surface& surface);

} // namespace scoria
