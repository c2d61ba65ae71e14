#pragma once

#include "geometry/form.h"

namespace scoria {

/// Sweeps by a form's signed distance alone. A path that takes too many steps counts as a hit.
std::optional<Hit> trace(const Form& form, Vec3 from, Vec3 to);

} // namespace scoria
