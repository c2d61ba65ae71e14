#pragma once

#include "render/vectors.h"
#include "render/view.h"

namespace scoria::render {

/// A mood's lights and sky, in linear light where 1 is about white. It mirrors frame.glsl.
struct Lighting {
    glm::vec3 key_direction;
    float key_softness; ///< A shadow's blur for each metre that it falls.
    glm::vec3 key_color;
    float clouds;
    glm::vec3 fill_direction;
    float softboxes;
    glm::vec3 fill_color;
    float haze_distance; ///< At which the floor fades, in camera distances.
    glm::vec3 zenith;
    float stars;
    glm::vec3 horizon;
    float bloom;
    glm::vec3 glow; ///< Of the sky on the key light's side.
    float floor_roughness;
    glm::vec3 floor_color;
    float horizon_height; ///< The sine of the angle up to which the horizon's colour reaches.
    std::uint32_t has_flagstones; ///< Or else tiles.
    glm::vec3 padding;
};

Lighting lighting_of(Mood mood);

} // namespace scoria::render
