#pragma once

#include <scoria/scoria.h>

namespace scoria::testing {

/// Null for the CPU, unless SCORIA_TEST_DEVICE is "gpu". So the same tests run on both.
const scoria_device* chosen_device();

} // namespace scoria::testing
