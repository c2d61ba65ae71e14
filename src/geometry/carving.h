#pragma once

#include "geometry/form.h"

namespace scoria {

/// The surface that is left of `matter` once its solids are merged and `cuts` are taken out.
/// Faces within `tolerance` of each other are flush: neither a wall nor a gap is left between them.
Facets carve(Facets&& matter, Surface&& cuts, double tolerance);

/// What `carve` should be given for matter of this size. It forgives sizes that were typed as
/// floats.
inline double flush_tolerance(const Bounds& bounds) {
    return 1e-6 * largest(bounds.size());
}

} // namespace scoria
