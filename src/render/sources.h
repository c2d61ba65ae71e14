#pragma once

#include "render/vectors.h"

#include <algorithm>
#include <vector>

namespace scoria::render {

/// A ball that gives light.
struct Source {
    glm::vec3 position, light;
    float radius = 0;
    std::uint64_t key = 0; ///< Used while joining.

    float strength() const { return std::max({light.r, light.g, light.b}); }
};

/// Joins those that share a cube, in cubes from `width` up, until no more than `most` are left.
/// With the frame's anchor the cubes stay with the world, and so are steady as the camera moves.
void join_sources(std::vector<Source>& sources, std::size_t most, float width, glm::vec3 anchor);

} // namespace scoria::render
