#pragma once

#include "render/looks.h"
#include "render/vectors.h"

namespace scoria::render {

/// The colours of a model's surface, by place, for a body that has lost that model's shape.
class Skin {
public:
    explicit Skin(const Model& model);

    /// Gives each vertex the colour of the model near it. Alpha falls to 0 where none is near.
    void paint(Model& surface) const;

private:
    static constexpr int side = 40;

    /// Calls `visit(index, weight)` for the nodes around a point.
    template <class Visit>
    void for_each_node(glm::vec3 point, const Visit& visit) const;

    glm::vec3 corner_{};
    float width_ = 1;
    std::vector<glm::vec4> nodes_; // Sums of colours, and of their weights.
};

} // namespace scoria::render
