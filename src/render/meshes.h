#pragma once

#include "render/cell_grid.h"
#include "render/skin.h"
#include "render/vulkan/gpu.h"

#include <tuple>

namespace scoria::render {

/// A body's surface on the device.
struct Mesh {
    Buffer vertices, indices;
    std::uint32_t index_count = 0;
    glm::vec3 least{}, extent{};
    float area = 0;
    float thickness = 0; ///< Its volume over half its area, which is right for a sheet.

    /// Only for a model that the host gave: four maps for each of its patches, in the order of
    /// textured.frag.
    std::shared_ptr<const Model> model;
    std::vector<std::array<Texture, 4>> maps;
};

/// Keeps each mesh on the device for as long as every picture uses it.
class Meshes {
public:
    /// Call it before a picture's first find(), once the picture before is finished.
    void forget_unused();

    /// `model` stands in for the body's own triangles, unless it is null or the body has been
    /// reshaped; they then take its colours. So do `cubes`, which stand in for both.
    const Mesh& find(Gpu& gpu, scoria_world world, scoria_body body, const scoria_body_state& state,
                     const std::shared_ptr<const Model>& model, const CellGrid* cubes);

private:
    /// The body's mesh key unless its model is drawn, the model, and the cubes' width or 0.
    using Key = std::tuple<std::uint64_t, std::shared_ptr<const Model>, float>;
    using Skins = std::map<std::shared_ptr<const Model>, Skin>;

    std::map<Key, Mesh> used_, unused_;
    Skins used_skins_, unused_skins_;
};

} // namespace scoria::render
