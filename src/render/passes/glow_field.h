#pragma once

#include "render/sources.h"
#include "render/targets.h"

namespace scoria::render {

/// The light that hot things cast on their surroundings.
class GlowField {
public:
    /// Forgets the sources of the picture before.
    void begin();

    /// @param position  From the eye.
    /// @param light  The surface's glow times the area that it shows, on average, to any side.
    void add(glm::vec3 position, glm::vec3 light);

    void add_flame(const Source& flame);

    /// Gives the frame the light's colour, and fills the field if anything glows.
    void spread(Gpu& gpu, Frame& frame);

    /// For glow_field.glsl.
    Binding field(const Gpu& gpu) const { return gpu.smooth(field_); }

private:
    std::vector<Source> sources_;
    float from_flames_ = 0; ///< Their part of the sources' strength.
    Buffer uploaded_;
    Texture field_;
};

} // namespace scoria::render
