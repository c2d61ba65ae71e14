#pragma once

#include "render/looks.h"

namespace scoria::render {

/// Marks where the flat faces of a block or a shard meet, so that glass can catch the light there.
/// Its triangles then share no corners, and keep their order. What is curved comes back as it is.
Model with_edges(Model model);

} // namespace scoria::render
