#include "render/meshes.h"

#include "render/creases.h"
#include "render/edges.h"

#include <glm/common.hpp>
#include <scoria/scoria.hpp>

#include <limits>

namespace scoria::render {
namespace {

glm::vec3 position_of(const Model::Vertex& vertex) {
    return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

void measure(const Model& model, Mesh& mesh) {
    double volume = 0, area = 0;
    for (std::size_t first = 0; first + 2 < model.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) -> glm::dvec3 {
            return position_of(model.vertices.at(model.indices[first + index]));
        };
        const glm::dvec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        volume += glm::dot(across, corner(0)) / 6;
        area += glm::length(across) / 2;
    }
    mesh.area = static_cast<float>(area);
    mesh.thickness = area > 0 ? static_cast<float>(2 * std::abs(volume) / area) : 0;
}

Mesh upload_triangles(Gpu& gpu, const Model& model) {
    Mesh mesh;
    gpu.upload(mesh.vertices, std::as_bytes(std::span(model.vertices)));
    gpu.upload(mesh.indices, std::as_bytes(std::span(model.indices)));
    mesh.outside.count = static_cast<std::uint32_t>(model.indices.size());
    glm::vec3 least(std::numeric_limits<float>::max()), most = -least;
    for (const Model::Vertex& vertex : model.vertices) {
        least = glm::min(least, position_of(vertex));
        most = glm::max(most, position_of(vertex));
    }
    mesh.least = least;
    mesh.extent = glm::max(most, least) - least;
    measure(model, mesh);
    return mesh;
}

Mesh upload_whole(Gpu& gpu, const Model& model) {
    Mesh mesh = upload_triangles(gpu, model);
    for (const Model::Patch& patch : model.patches) {
        mesh.patches.push_back({patch.first_index, patch.index_count});
    }
    return mesh;
}

Mesh upload_deformed(Gpu& gpu, DeformedSurface surface) {
    Mesh mesh = upload_triangles(gpu, surface.triangles);
    mesh.outside.count = surface.cracks.first;
    mesh.cracks = surface.cracks;
    mesh.patches = std::move(surface.patches);
    return mesh;
}

Maps upload_maps(Gpu& gpu, const Model& model) {
    Maps maps;
    const Image white{{1, 1}, {255, 255, 255, 255}};
    std::map<std::pair<const Image*, VkFormat>, Texture> textures;
    const auto texture = [&](const std::shared_ptr<const Image>& image, VkFormat format) {
        const auto [entry, is_new] = textures.try_emplace({image.get(), format});
        if (is_new) {
            entry->second = gpu.picture(image ? *image : white, format);
        }
        return entry->second;
    };
    for (const Model::Patch& patch : model.patches) {
        maps.push_back({texture(patch.color_map, VK_FORMAT_R8G8B8A8_SRGB),
                        texture(patch.metallic_roughness_map, VK_FORMAT_R8G8B8A8_UNORM),
                        texture(patch.normal_map, VK_FORMAT_R8G8B8A8_UNORM),
                        texture(patch.emission_map, VK_FORMAT_R8G8B8A8_SRGB)});
    }
    return maps;
}

Model surface_of(scoria_world world, scoria_body body, bool is_reshaped) {
    auto triangles = cpp::sized<scoria_mesh_view>();
    cpp::check(scoria_body_get_mesh(world, body, &triangles));
    return is_reshaped ? with_smooth_normals(triangles) : with_normals(triangles);
}

} // namespace

void Meshes::forget_unused() {
    unused_ = std::exchange(used_, {});
    unused_skins_ = std::exchange(used_skins_, {});
    std::erase_if(maps_, [](const auto& entry) { return entry.second.expired(); });
}

std::shared_ptr<const Maps> Meshes::maps_of(Gpu& gpu, const std::shared_ptr<const Model>& model) {
    std::shared_ptr<const Maps> maps = maps_[model.get()].lock();
    if (!maps) {
        maps_[model.get()] = maps = std::make_shared<const Maps>(upload_maps(gpu, *model));
    }
    return maps;
}

const Mesh& Meshes::find(Gpu& gpu, scoria_world world, scoria_body body,
                         const scoria_body_state& state, const std::shared_ptr<const Model>& model,
                         const CellGrid* cubes, bool marks_edges) {
    const bool shows_model = model && !state.reshaped && cubes == nullptr;
    const Key key{shows_model && !state.deformed ? 0 : state.mesh_key, model,
                  cubes != nullptr ? cubes->width : 0, marks_edges};
    used_.insert(unused_.extract(key));
    used_skins_.insert(unused_skins_.extract(model));
    if (const auto found = used_.find(key); found != used_.end()) {
        return found->second;
    }
    if (shows_model) {
        Mesh mesh = state.deformed
                        ? upload_deformed(gpu, deformed_surface(world, body, model.get()))
                        : upload_whole(gpu, *model);
        mesh.model = model;
        mesh.maps = maps_of(gpu, model);
        return used_[key] = std::move(mesh);
    }
    if (state.deformed && cubes == nullptr) {
        DeformedSurface surface = deformed_surface(world, body, nullptr);
        if (marks_edges) {
            surface.triangles = with_edges(std::move(surface.triangles));
        }
        return used_[key] = upload_deformed(gpu, std::move(surface));
    }
    Model surface = cubes != nullptr ? cubes->cubes() : surface_of(world, body, state.reshaped);
    if (model) {
        used_skins_.try_emplace(model, *model).first->second.paint(surface);
    } else if (marks_edges && cubes == nullptr && !state.reshaped) {
        surface = with_edges(std::move(surface));
    }
    return used_[key] = upload_triangles(gpu, surface);
}

} // namespace scoria::render
