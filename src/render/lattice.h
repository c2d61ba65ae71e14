#pragma once

#include "render/vectors.h"

#include <glm/common.hpp>

namespace scoria::render {

/// A number for the cube of this width that a point lies in. Far cubes share the outermost ones'.
inline std::uint64_t cube_key(glm::vec3 point, float width) {
    constexpr float half = 1 << 20;
    const glm::vec<3, std::uint64_t> cube =
        glm::clamp(glm::floor(point / width), -half, half - 1) + half;
    return cube.x | cube.y << 21U | cube.z << 42U;
}

} // namespace scoria::render
