#include "render/meshes.h"

#include "render/creases.h"

#include <glm/common.hpp>
#include <scoria/scoria.hpp>

#include <limits>

namespace scoria::render {
namespace {

glm::vec3 position_of(const Model::Vertex& vertex) {
    return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

float thickness_of(const Model& model) {
    double volume = 0, area = 0;
    for (std::size_t first = 0; first + 2 < model.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) -> glm::dvec3 {
            return position_of(model.vertices.at(model.indices[first + index]));
        };
        const glm::dvec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        volume += glm::dot(across, corner(0)) / 6;
        area += glm::length(across) / 2;
    }
    return area > 0 ? static_cast<float>(2 * std::abs(volume) / area) : 0;
}

Mesh upload_triangles(Gpu& gpu, const Model& model) {
    Mesh mesh;
    gpu.upload(mesh.vertices, std::as_bytes(std::span(model.vertices)));
    gpu.upload(mesh.indices, std::as_bytes(std::span(model.indices)));
    mesh.index_count = static_cast<std::uint32_t>(model.indices.size());
    glm::vec3 least(std::numeric_limits<float>::max()), most = -least;
    for (const Model::Vertex& vertex : model.vertices) {
        least = glm::min(least, position_of(vertex));
        most = glm::max(most, position_of(vertex));
    }
    mesh.least = least;
    mesh.extent = glm::max(most, least) - least;
    mesh.thickness = thickness_of(model);
    return mesh;
}

Mesh upload_model(Gpu& gpu, const std::shared_ptr<const Model>& model) {
    Mesh mesh = upload_triangles(gpu, *model);
    mesh.model = model;
    const Image white{{1, 1}, {255, 255, 255, 255}};
    std::map<std::pair<const Image*, VkFormat>, Texture> textures;
    const auto texture = [&](const std::shared_ptr<const Image>& image, VkFormat format) {
        const auto [entry, is_new] = textures.try_emplace({image.get(), format});
        if (is_new) {
            entry->second = gpu.picture(image ? *image : white, format);
        }
        return entry->second;
    };
    for (const Model::Patch& patch : model->patches) {
        mesh.maps.push_back({texture(patch.color_map, VK_FORMAT_R8G8B8A8_SRGB),
                             texture(patch.metallic_roughness_map, VK_FORMAT_R8G8B8A8_UNORM),
                             texture(patch.normal_map, VK_FORMAT_R8G8B8A8_UNORM),
                             texture(patch.emission_map, VK_FORMAT_R8G8B8A8_SRGB)});
    }
    return mesh;
}

Mesh upload_body(Gpu& gpu, scoria_world world, scoria_body body) {
    auto triangles = cpp::sized<scoria_mesh_view>();
    cpp::check(scoria_body_get_mesh(world, body, &triangles));
    return upload_triangles(gpu, with_normals(triangles));
}

} // namespace

void Meshes::forget_unused() {
    unused_ = std::exchange(used_, {});
}

const Mesh& Meshes::find(Gpu& gpu, scoria_world world, scoria_body body, std::uint64_t mesh_key,
                         const std::shared_ptr<const Model>& model) {
    const Key key = model ? Key(model.get()) : Key(mesh_key);
    used_.insert(unused_.extract(key));
    if (!used_.contains(key)) {
        used_.emplace(key, model ? upload_model(gpu, model) : upload_body(gpu, world, body));
    }
    return used_.at(key);
}

} // namespace scoria::render
