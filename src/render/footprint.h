#pragma once

#include "render/frame.h"

#include <vulkan/vulkan_core.h>

namespace scoria::render {

/// The part of a lens's picture that things may cover. Solids are drawn only there, as even
/// clearing the rest is slow on a card that is made for computing.
class Footprint {
public:
    static Footprint everywhere();

    /// For the corners of something convex.
    void add(const Lens& lens, glm::vec3 corner);
    void add(const Footprint& other);

    /// Its extent is zero if nothing is in the picture.
    VkRect2D area(Size size) const;

private:
    static constexpr float endless = 1e9F;

    glm::vec2 least_{endless}, most_{-endless};
};

} // namespace scoria::render
