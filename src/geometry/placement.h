#pragma once

#include "geometry/form.h"

namespace scoria {

/// `form` scaled evenly, then posed.
FormRef place(FormRef form, double scale, const Pose& pose, Memory& memory);

} // namespace scoria
