#pragma once

#include "render/looks.h"
#include "render/vectors.h"
#include "render/vulkan/gpu.h"

#include <variant>

namespace scoria::render {

/// A body's surface on the device.
struct Mesh {
    Buffer vertices, indices;
    std::uint32_t index_count = 0;
    glm::vec3 least{}, extent{};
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

    /// `model` stands in for the body's own triangles, unless it is null.
    const Mesh& find(Gpu& gpu, scoria_world world, scoria_body body, std::uint64_t mesh_key,
                     const std::shared_ptr<const Model>& model);

private:
    using Key = std::variant<std::uint64_t, const Model*>;

    std::map<Key, Mesh> used_, unused_;
};

} // namespace scoria::render
