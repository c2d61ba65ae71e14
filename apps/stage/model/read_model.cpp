// A second reading of a mesh file, for its looks. Only the commands that draw pay for it.

#include "stage/model/finish.h"
#include "stage/model/model.h"

#include "scene/error.h"
#include "scene/formats/model_import.h"
#include "scene/text.h"

#include <assimp/scene.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace scoria::stage {
namespace {

using render::Model;
using scene::concat;

class ModelReader {
public:
    ModelReader(const aiScene& source, bool is_gltf, Textures textures)
        : source_(source), is_gltf_(is_gltf), textures_(std::move(textures)),
          finishes_(source.mNumMaterials) {}

    std::shared_ptr<const Model> read() {
        if (is_gltf_ && !finishes_.empty()) {
            finishes_.back().emplace(); // assimp adds it, for the meshes that name no material.
        }
        add_node(*source_.mRootNode, {});
        return has_appearance_ ? std::make_shared<const Model>(std::move(model_)) : nullptr;
    }

private:
    void add_node(const aiNode& node, const aiMatrix4x4& parent) {
        const aiMatrix4x4 transform = parent * node.mTransformation;
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            append(model_, read_mesh(*source_.mMeshes[index]), [&](scoria_vec3 point) {
                const auto row = [&](unsigned which) {
                    const ai_real* cells = transform[which];
                    return cells[0] * point.x + cells[1] * point.y + cells[2] * point.z + cells[3];
                };
                return scoria_vec3{row(0), row(1), row(2)};
            });
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            add_node(*child, transform);
        }
    }

    Model read_mesh(const aiMesh& mesh) {
        Model part;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                part.indices.insert(part.indices.end(), face.mIndices, face.mIndices + 3);
            }
        }
        if (part.indices.empty()) {
            return part;
        }
        std::optional<Finish>& finish = finishes_.at(mesh.mMaterialIndex);
        if (!finish) {
            finish = read_finish(*source_.mMaterials[mesh.mMaterialIndex], is_gltf_, textures_);
        }
        bool is_painted = false, has_normals = mesh.HasNormals();
        for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
            const Model::Vertex& vertex =
                part.vertices.emplace_back(read_vertex(mesh, index, finish->mapping));
            is_painted = is_painted || vertex.color != Model::Vertex{}.color;
            has_normals = has_normals && mesh.mNormals[index].SquareLength() > 0;
        }
        if (!has_normals) {
            make_normals(part);
        }
        Model::Patch& patch = part.patches.emplace_back(finish->patch);
        patch.index_count = static_cast<std::uint32_t>(part.indices.size());
        if (is_painted && !finish->is_chosen) {
            patch.color = Model::Patch{}.color;
        }
        has_appearance_ = has_appearance_ || is_painted || finish->is_chosen;
        return part;
    }

    Model::Vertex read_vertex(const aiMesh& mesh, unsigned index,
                              const Finish::Mapping& mapping) const {
        Model::Vertex vertex;
        const aiVector3D position = mesh.mVertices[index];
        vertex.position = {position.x, position.y, position.z};
        if (mesh.HasNormals()) {
            vertex.normal = {mesh.mNormals[index].x, mesh.mNormals[index].y,
                             mesh.mNormals[index].z};
        }
        if (mesh.HasTextureCoords(mapping.set)) {
            const aiVector3D uv = mesh.mTextureCoords[mapping.set][index];
            for (std::size_t axis = 0; axis < 2; ++axis) {
                const std::array<float, 3>& row = mapping.rows[axis];
                const float value = row[0] * uv.x + row[1] * uv.y + row[2];
                vertex.uv[axis] = std::isfinite(value) ? value : 0;
            }
        }
        for (unsigned channel = 0; channel < 4 && mesh.HasVertexColors(0); ++channel) {
            const float given = mesh.mColors[0][index][channel];
            const float level = is_gltf_ || channel == 3 ? given : from_srgb(given);
            vertex.color[channel] = static_cast<std::uint8_t>(
                std::lround(255 * std::fmin(std::fmax(level, 0.0F), 1.0F)));
        }
        return vertex;
    }

    const aiScene& source_;
    bool is_gltf_, has_appearance_ = false;
    Textures textures_;
    std::vector<std::optional<Finish>> finishes_; ///< Read when first used.
    Model model_;
};

} // namespace

std::shared_ptr<const Model> read_model(const std::filesystem::path& path,
                                        std::vector<std::string>& warnings) {
    if (scene::lower_case(path.extension().string()) == ".stl") {
        return nullptr;
    }
    try {
        scene::AssetFile file(path);
        scene::check_mesh_is_whole(file);
        const scene::ModelImport reading(file, true);
        const aiScene* source = reading.model();
        if (source == nullptr) {
            file.fail(concat("its materials cannot be read (", reading.error(), ")"));
        }
        if (const std::string missing = reading.missing_materials(); !missing.empty()) {
            warnings.push_back(concat(file.name, ": its materials are left out: there is no file ",
                                      scene::in_quotes(missing)));
        }
        const bool is_gltf = file.extension.starts_with(".gl");
        return ModelReader(*source, is_gltf, Textures(*source, path, warnings)).read();
    } catch (const scene::InputError& error) {
        warnings.push_back(concat(error.what(), "; it is drawn plain"));
        return nullptr;
    }
}

} // namespace scoria::stage
