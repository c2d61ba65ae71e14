#pragma once

// From a scene to what the renderer is told. None of it needs a Vulkan driver.

#include "render/looks.h"
#include "render/view.h"
#include "scene/simulation.h"

namespace scoria::stage {

/// The scene's [view]. What that leaves open is chosen so that a picture of this size shows the
/// walls, the bodies, the liquid, and where the emitters' streams will land.
render::View view_of(const scene::Simulation& simulation, render::Size size);

/// view_of for each frame of a film. It follows [view], but keeps to the subject that it first
/// saw, so that the picture does not jump when an action turns a tap or tilts gravity.
class Framing {
public:
    const render::View& view_of(const scene::Simulation& simulation, render::Size size);

private:
    std::vector<scoria_vec3> subject_;
    render::View view_;
};

/// Whether any of its fills or emitters is on the grid.
bool has_grid_water(const scene::Specs& specs);

/// The looks of the scene's own materials.
render::Looks material_looks_of(const scene::Specs& specs);

/// Those, its bodies' sizes, and its models' own textures. A texture that cannot be read adds a
/// warning, and the model is drawn without it.
render::Looks looks_of(const scene::Specs& specs, std::vector<std::string>& warnings);

} // namespace scoria::stage
