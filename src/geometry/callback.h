#pragma once

#include "geometry/form.h"

namespace scoria {

/// The solid where the host's distance is negative, cut off at its bounds.
FormRef make_callback(const DistanceCallback& callback, Memory& memory);

} // namespace scoria
