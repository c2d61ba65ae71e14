#pragma once

#include "scene/specs.h"

namespace scoria::scene {

/// What a key stands at when the scene leaves it out, for a control to show. None for a key with no
/// default, or one that usual_values.cpp does not list.
std::optional<Value> usual_value(const Setting& setting, const Value& document, const Specs& specs);

} // namespace scoria::scene
