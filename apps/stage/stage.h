#pragma once

// From a scene to what the renderer is told. None of it needs a Vulkan driver.

#include "render/looks.h"
#include "render/view.h"
#include "scene/simulation.h"

namespace scoria::stage {

/// The scene's [view]. What that leaves open is chosen so that a picture of this size shows the
/// walls, the bodies, the liquid, and where the emitters' streams will land.
render::View view_of(const scene::Simulation& simulation, render::Size size);

/// The looks of the scene's own materials, and its models' own textures. A texture that cannot be
/// read adds a warning, and the model is drawn without it.
render::Looks looks_of(const scene::Scene& scene, std::vector<std::string>& warnings);

} // namespace scoria::stage
