#pragma once

#include "render/vectors.h"

namespace scoria::render {

/// Nothing cooler than this can be seen to glow, not even in the cracks of a crust.
constexpr float dark_heat = 300;

/// The light of a black body. It mirrors glow.glsl.
glm::vec3 glow_at(float celsius);

/// About the mean light of molten rock or a casting of it, plates and cracks together.
glm::vec3 crust_glow_at(float celsius, float solid_share);

} // namespace scoria::render
