#pragma once

#include "geometry/form.h"

namespace scoria {

/// The union of `matter` less that of `cuts`, scaled. Throws if nothing is left.
FormRef make_parts(std::span<const FormRef> matter, std::span<const FormRef> cuts, Vec3 scale,
                   const Workshop& workshop);

} // namespace scoria
