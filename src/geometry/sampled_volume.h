#pragma once

#include "geometry/form.h"

namespace scoria {

/// The volume of what a form contains, to about half a percent, from the same samples every time.
Solidity sample_solidity(const Form& form, Memory& memory);

} // namespace scoria
