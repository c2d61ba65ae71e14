#pragma once

// How a slider's length maps to its values.

#include "scene/specs.h"

namespace scoria::scene {

/// The value at a share of the length, from 0 to 1: on a step, or else rounded so as to read well.
double slider_value(const ControlSpec& slider, double share);

/// The share of the length at which a value lies. One beyond an end lies at that end.
double slider_share(const ControlSpec& slider, double value);

/// The value one press of a key above or below this one, for a `direction` of 1 or -1.
double slider_notch(const ControlSpec& slider, double value, int direction);

/// A value as a person would read it: `0.5`, `water`, `[0, -9.81, 0]`.
std::string value_text(const Value& value);

} // namespace scoria::scene
