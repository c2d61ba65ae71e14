#pragma once

#include "scene/specs.h"
#include "stage/box.h"

namespace scoria::stage {

/// Around a shape, in its own frame.
Box box_of(const scene::ShapeSpec& shape);

/// Points around what is worth seeing in the course of a scene; never empty. They are a forecast
/// from the specs alone, so they are the same at every step.
std::vector<scoria_vec3> outline_of_subject(const scene::Specs& specs);

} // namespace scoria::stage
