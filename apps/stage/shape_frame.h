#pragma once

#include "stage/box.h"

#include "scene/specs.h"

namespace scoria::stage {

/// A point of a shape's file or primitive, scaled and stood up as the engine does it. The shape's
/// pose is left to the caller.
inline scoria_vec3 to_shape_frame(const scene::ShapeSpec& shape, scoria_vec3 point) {
    const scoria_vec3 scaled{point.x * shape.scale.x, point.y * shape.scale.y,
                             point.z * shape.scale.z};
    return shape.z_is_up ? scoria_vec3{scaled.x, scaled.z, -scaled.y} : scaled;
}

} // namespace scoria::stage
