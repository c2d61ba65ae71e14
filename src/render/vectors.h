#pragma once

// Vector algebra for the renderer's own files. Pictures need not match to the bit, so unlike the
// scene library's this is GLM.

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <scoria/scoria.h>

namespace scoria::render {

inline glm::dvec3 to_glm(scoria_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline scoria_vec3 from_glm(glm::dvec3 vector) {
    return {vector.x, vector.y, vector.z};
}

} // namespace scoria::render
