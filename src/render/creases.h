#pragma once

#include "render/looks.h"

#include <scoria/scoria.h>

namespace scoria::render {

/// The mesh as a model without patches, with normals that are smooth except across sharp edges.
Model with_normals(const scoria_mesh_view& mesh);

/// Likewise, and far quicker, for a surface that has no sharp edges.
Model with_smooth_normals(const scoria_mesh_view& mesh);

} // namespace scoria::render
