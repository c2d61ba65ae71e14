#pragma once

#include "render/cell_grid.h"
#include "render/deformed.h"
#include "render/skin.h"
#include "render/vulkan/gpu.h"

#include <tuple>

namespace scoria::render {

/// Four for each patch of a model, in the order of textured.frag.
using Maps = std::vector<std::array<Texture, 4>>;

/// A body's surface on the device.
struct Mesh {
    Buffer vertices, indices;
    IndexRange outside, cracks;
    glm::vec3 least{}, extent{};
    float area = 0;
    float thickness = 0; ///< Its volume over half its area, which is right for a sheet.

    /// Only for a model that the host gave: its maps, and the outside's share of each patch.
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Maps> maps;
    std::vector<IndexRange> patches;
};

/// Keeps each mesh on the device for as long as every picture uses it.
class Meshes {
public:
    /// Call it before a picture's first find(), once the picture before is finished.
    void forget_unused();

    /// `model` stands in for the body's own triangles, bent and cut as they are, unless it is null
    /// or the body has been reshaped; they then take its colours. So do `cubes`, which stand in for
    /// both. See with_edges() for `marks_edges`.
    const Mesh& find(Gpu& gpu, scoria_world world, scoria_body body, const scoria_body_state& state,
                     const std::shared_ptr<const Model>& model, const CellGrid* cubes,
                     bool marks_edges);

private:
    std::shared_ptr<const Maps> maps_of(Gpu& gpu, const std::shared_ptr<const Model>& model);

    /// The body's mesh key unless its model is drawn whole, the model, the cubes' width or 0, and
    /// whether edges are marked.
    using Key = std::tuple<std::uint64_t, std::shared_ptr<const Model>, float, bool>;
    using Skins = std::map<std::shared_ptr<const Model>, Skin>;

    std::map<Key, Mesh> used_, unused_;
    Skins used_skins_, unused_skins_;
    std::map<const Model*, std::weak_ptr<const Maps>> maps_; ///< A model's pieces share them.
};

} // namespace scoria::render
