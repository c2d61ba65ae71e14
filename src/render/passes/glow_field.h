#pragma once

#include "render/targets.h"

namespace scoria::render {

/// The light that hot things cast on their surroundings.
class GlowField {
public:
    /// Forgets the sources of the picture before.
    void begin() { sources_.clear(); }

    /// @param position  From the eye.
    /// @param light  The surface's glow times the area that it shows, on average, to any side.
    void add(glm::vec3 position, glm::vec3 light);

    /// Gives the frame the light's colour, and fills the field if anything glows.
    void spread(Gpu& gpu, Frame& frame);

    /// For glow_field.glsl.
    Binding field(const Gpu& gpu) const { return gpu.smooth(field_); }

private:
    struct Gathered {
        glm::vec3 position, light;
        std::uint64_t key = 0;
    };

    /// Joins the sources that share a cube of this width.
    void join(float width, glm::vec3 anchor);

    std::vector<Gathered> sources_;
    Buffer uploaded_;
    Texture field_;
};

} // namespace scoria::render
