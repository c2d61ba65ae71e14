#pragma once

#include "scene/specs.h"

namespace scoria::stage {

/// Points around what is worth seeing in the course of a scene; never empty. They are a forecast
/// from the specs alone, so they are the same at every step.
std::vector<scoria_vec3> outline_of_subject(const scene::Specs& specs);

} // namespace scoria::stage
