#pragma once

#include "render/vectors.h"

#include <array>
#include <optional>
#include <vector>

namespace scoria::render {

/// What fire has done to a body, at the nodes of a lattice in the frame that it was made in. Nodes
/// inside it are like the nearest surface, which is what shows as it burns back.
class BurnGrid {
public:
    /// Nothing unless fire, or water after it, has left a mark on the body.
    static std::optional<BurnGrid> of(scoria_world world, scoria_body body);

    /// In the form that burn.glsl reads.
    void append_to(std::vector<std::uint32_t>& words) const;

    /// Where an eighth of the body glows, in that same frame.
    struct Coals {
        glm::vec3 center{};
        float area = 0; ///< m², weighted by how brightly.
    };

    std::array<Coals, 8> coals{};
    bool is_sheet = false;

private:
    struct Node {
        glm::vec4 marks{}; ///< Char, glow, ash, and how whole a sheet is.
        float wet = 0, weight = 0;
    };

    explicit BurnGrid(const scoria_patch_view& patches);
    void add(glm::vec3 point, const Node& node);
    void fill_gaps();

    glm::vec3 corner_{};
    float width_ = 0;
    glm::ivec3 size_{};
    std::vector<Node> nodes_;
};

} // namespace scoria::render
