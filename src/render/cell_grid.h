#pragma once

#include "render/looks.h"
#include "render/vectors.h"

#include <optional>

namespace scoria::render {

/// A body's cells as a full box of them, in the body's frame.
class CellGrid {
public:
    /// The temperature of a place that has no matter.
    static constexpr float vacant = -1000;

    /// Nothing if heat has not yet given the body cells.
    static std::optional<CellGrid> of(scoria_world world, scoria_body body);

    glm::vec3 center_of(glm::ivec3 cell) const { return corner + (glm::vec3(cell) + 0.5F) * width; }
    bool has(glm::ivec3 cell) const;
    std::size_t index_of(glm::ivec3 cell) const {
        const int index = (cell.z * size.y + cell.y) * size.x + cell.x;
        return static_cast<std::size_t>(index);
    }

    /// Of the matter nearest to a point on the surface, or `fallback` if none is near.
    float celsius_at(glm::vec3 point, float fallback) const;

    /// Calls `visit(cell, outward)` for each face of a cell that no other covers.
    template <class Visit>
    void for_each_open_face(const Visit& visit) const {
        for (const glm::ivec3 cell : filled) {
            for (int side = 0; side < 6; ++side) {
                glm::ivec3 outward{};
                outward[side / 2] = side % 2 == 0 ? -1 : 1;
                if (!has(cell + outward)) {
                    visit(cell, outward);
                }
            }
        }
    }

    /// Each cell as a cube.
    Model cubes() const;

    glm::vec3 corner{};
    float width = 0;
    glm::ivec3 size{};
    std::vector<float> celsius; ///< By index_of.
    std::vector<glm::ivec3> filled;
    float hottest = vacant;
};

} // namespace scoria::render
