// The surface of a model, for collisions. Its materials and textures are not looked at.

#include "scene/formats/model_import.h"
#include "scene/limits.h"
#include "scene/text.h"

#include <assimp/scene.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace scoria::scene {
namespace {

void add_triangles(const aiMesh& source, const aiMatrix4x4& transform, Mesh& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size() / 3);
    for (const aiVector3D& vertex : std::span(source.mVertices, source.mNumVertices)) {
        const aiVector3D placed = transform * vertex;
        mesh.vertices.insert(mesh.vertices.end(), {placed.x, placed.y, placed.z});
    }
    // A mirror would turn the surface inside out.
    const bool mirrors = transform.Determinant() < 0;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.indices.insert(mesh.indices.end(),
                                {first + face.mIndices[0], first + face.mIndices[mirrors ? 2 : 1],
                                 first + face.mIndices[mirrors ? 1 : 2]});
        }
    }
}

// Nodes may show one mesh many times.
void count_triangles(const AssetFile& file, const aiScene& model, const aiNode& node,
                     std::size_t depth, std::uint64_t& count) {
    file.check_limit(depth, deepest_nesting + 1, "levels of nodes");
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        count += std::max(model.mMeshes[index]->mNumFaces, model.mMeshes[index]->mNumVertices / 3);
    }
    file.check_limit(count, most_triangles, "triangles");
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        count_triangles(file, model, *child, depth + 1, count);
    }
}

void add_node(const aiScene& model, const aiNode& node, const aiMatrix4x4& parent, Mesh& mesh) {
    const aiMatrix4x4 transform = parent * node.mTransformation;
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        add_triangles(*model.mMeshes[index], transform, mesh);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        add_node(model, *child, transform, mesh);
    }
}

} // namespace

Mesh read_mesh_file(const std::filesystem::path& path) {
    AssetFile file(path);
    const std::vector<std::string> extensions(mesh_extensions.begin(), mesh_extensions.end());
    if (std::ranges::find(extensions, file.extension) == extensions.end()) {
        file.fail(concat("this is not a known kind of mesh; use ", alternatives(extensions),
                         ", or the key tets for a tetrahedral mesh"));
    }
    Mesh mesh;
    mesh.file = path;
    mesh.warning = check_mesh_is_whole(file);

    const ModelImport reading(file, false);
    const aiScene* model = reading.model();
    if (model == nullptr) {
        file.fail(concat("it is damaged, cut off or not a mesh (", reading.error(),
                         "); export it again"));
    }
    std::uint64_t triangles = 0;
    count_triangles(file, *model, *model->mRootNode, 0, triangles);
    add_node(*model, *model->mRootNode, {}, mesh);
    if (mesh.indices.empty()) {
        file.fail("it has no faces, or is cut off before them; export a surface, not only points "
                  "or lines");
    }
    if (!std::ranges::all_of(mesh.vertices, [](float value) { return std::isfinite(value); })) {
        file.fail("a vertex is not a finite number; repair the model and export it again");
    }
    return mesh;
}

} // namespace scoria::scene
