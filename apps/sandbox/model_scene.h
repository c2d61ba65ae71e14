#pragma once

#include "scene/scene.h"

namespace scoria::sandbox {

/// As Scene::load. For a model or a tetrahedral mesh, it makes a scene in which water pours on it.
scene::Scene load_scene_or_model(const std::string& source,
                                 std::span<const scene::Setting> settings);

} // namespace scoria::sandbox
