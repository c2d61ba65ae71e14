#pragma once

#include "geometry/form.h"
#include "geometry/spread.h"

namespace scoria {

/// The volume of what a form contains, to about half a percent, from the same samples every time.
Solidity sample_solidity(const Form& form, Memory& memory);
Spread sample_spread(const Form& form, Memory& memory);

} // namespace scoria
