#pragma once

#include <glm/vec3.hpp>
#include <scoria/scoria.h>

#include <array>
#include <vector>

namespace scoria::render {

/// A bent or broken shape's own triangles come flat. This rounds them as the whole shape is drawn.
class Rounding {
public:
    explicit Rounding(const scoria_surface_view& view);

    /// For a corner of the view that is not on a crack.
    glm::vec3 normal_at(std::size_t corner) const;

private:
    struct Source {
        glm::vec3 flat{};
        std::array<glm::vec3, 3> rounded{}; ///< At its corners.
    };

    const scoria_surface_view& view_;
    std::vector<Source> sources_;
};

} // namespace scoria::render
