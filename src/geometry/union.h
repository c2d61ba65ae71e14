#pragma once

#include "geometry/form.h"

namespace scoria {

/// All of the forms together. With `merge`, the seams where solids abut or overlap are taken out of
/// the distance inside them; without, it is the depth in the deepest part.
FormRef make_union(std::span<const FormRef> forms, bool merge, const Workshop& workshop);

} // namespace scoria
