#pragma once

#include "geometry/form.h"

namespace scoria {

/// The solid within half of `thickness` of a form's surface.
FormRef make_shell(const FormRef& form, double thickness, Memory& memory);

} // namespace scoria
