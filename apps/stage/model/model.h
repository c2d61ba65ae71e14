#pragma once

#include "render/looks.h"

#include <scoria/scoria.h>

#include <filesystem>
#include <functional>

namespace scoria::stage {

/// A mesh file as it looks, in its own frame. Null if it has no appearance of its own. What cannot
/// be read adds a warning.
std::shared_ptr<const render::Model> read_model(const std::filesystem::path& path,
                                                std::vector<std::string>& warnings);

/// Gives a model normals: smooth over curves, and sharp at creases. It may add vertices.
void make_normals(render::Model& model);

/// Adds a part to a model, moved by an affine map, which may stretch and mirror it.
void append(render::Model& model, const render::Model& part,
            const std::function<scoria_vec3(scoria_vec3)>& place);

} // namespace scoria::stage
