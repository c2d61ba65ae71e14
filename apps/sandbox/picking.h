#pragma once

// From a point of the window to a point of the world.

#include "render/camera.h"
#include "scene/simulation.h"

namespace scoria::sandbox {

/// The nearest liquid or body along the ray through a point of the picture (see Camera::ray); else
/// the floor, if it is met within `reach` of what the camera looks at; else the air at that depth.
scoria_vec3 pick(const scene::Simulation& simulation, const render::Camera& camera, double x,
                 double y, double reach);

struct Ground {
    scoria_body body;
    scoria_vec3 point;
};

/// The nearest fixed body along that ray, whatever else is before it.
std::optional<Ground> pick_ground(scoria_world world, const render::Camera& camera, double x,
                                  double y);

/// The point on that ray which is as far in front of the eye as `anchor`.
scoria_vec3 level_with(scoria_vec3 anchor, const render::Camera& camera, double x, double y);

/// The nearest point that is `margin` clear of the floor, the walls and the bounds.
scoria_vec3 kept_inside(scoria_vec3 point, const scoria_world_def& world, double margin);

} // namespace scoria::sandbox
