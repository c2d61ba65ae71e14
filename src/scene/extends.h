#pragma once

// Scenes that name other scenes.

#include "scene/assets.h"
#include "scene/field.h"

namespace scoria::scene {

/// A scene's tree, laid over that of the scene which it `extends`. `assets` learns of those files.
Value parse_scene(std::string_view text, const std::string& name, Assets& assets);

/// The file or the built-in scene that a field names, as Scene::load takes it. A bare name is
/// NAME.toml beside the file that has the field, or else built in.
std::string read_scene_name(const Field& field, const Assets& assets);

} // namespace scoria::scene
