#include "render/deformed.h"

#include "render/rounding.h"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>
#include <numeric>

namespace scoria::render {
namespace {

scoria_surface_view view_of(scoria_world world, scoria_body body, const Model* model) {
    std::vector<float> positions, normals;
    scoria_model_def def;
    scoria_model_def_init(&def);
    if (model != nullptr) {
        for (const Model::Vertex& vertex : model->vertices) {
            positions.insert(positions.end(), vertex.position.begin(), vertex.position.end());
            normals.insert(normals.end(), vertex.normal.begin(), vertex.normal.end());
        }
        def.vertices = positions.data();
        def.normals = normals.data();
        def.indices = model->indices.data();
        def.vertex_count = static_cast<std::uint32_t>(model->vertices.size());
        def.triangle_count = static_cast<std::uint32_t>(model->indices.size() / 3);
    }
    auto view = cpp::sized<scoria_surface_view>();
    cpp::check(scoria_body_get_surface(world, body, model != nullptr ? &def : nullptr, &view));
    return view;
}

Model::Vertex vertex_at(const scoria_surface_view& view, std::size_t corner, const Model* model) {
    Model::Vertex vertex;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        vertex.position[axis] = view.position[3 * corner + axis];
        vertex.normal[axis] = view.normal[3 * corner + axis];
        vertex.shift[axis] = vertex.position[axis] - view.rest_position[3 * corner + axis];
    }
    const std::size_t source = view.source[corner / 3];
    if (model == nullptr || source == SCORIA_CRACK) {
        return vertex;
    }
    glm::vec2 uv{};
    glm::vec4 color{};
    for (std::size_t index = 0; index < 3; ++index) {
        const Model::Vertex& from = model->vertices[model->indices[3 * source + index]];
        const float weight = view.weights[3 * corner + index];
        uv += weight * glm::make_vec2(from.uv.data());
        color += weight * glm::vec4(glm::make_vec4(from.color.data()));
    }
    const glm::u8vec4 bytes = glm::clamp(glm::round(color), 0.0F, 255.0F);
    vertex.uv = {uv.x, uv.y};
    vertex.color = {bytes.r, bytes.g, bytes.b, bytes.a};
    return vertex;
}

} // namespace

DeformedSurface deformed_surface(scoria_world world, scoria_body body, const Model* model) {
    const scoria_surface_view view = view_of(world, body, model);

    // In the order of their sources, each patch's triangles lie together and the cracks come last.
    const auto source_of = [&](std::uint32_t triangle) { return view.source[triangle]; };
    std::vector<std::uint32_t> order(view.triangle_count);
    std::iota(order.begin(), order.end(), 0U);
    if (!std::ranges::is_sorted(order, {}, source_of)) {
        std::ranges::stable_sort(order, {}, source_of);
    }
    const auto first_from = [&](std::uint32_t source) {
        return 3 * static_cast<std::uint32_t>(
                       std::ranges::lower_bound(order, source, {}, source_of) - order.begin());
    };

    DeformedSurface surface;
    std::vector<Model::Vertex>& vertices = surface.triangles.vertices;
    vertices.reserve(3 * order.size());
    for (const std::size_t triangle : order) {
        for (std::size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
            vertices.push_back(vertex_at(view, corner, model));
        }
    }
    surface.triangles.indices.resize(vertices.size());
    std::iota(surface.triangles.indices.begin(), surface.triangles.indices.end(), 0U);
    surface.cracks.first = first_from(SCORIA_CRACK);
    surface.cracks.count = 3 * view.triangle_count - surface.cracks.first;
    if (model == nullptr) {
        const Rounding rounding(view);
        for (std::size_t index = 0; index < surface.cracks.first; ++index) {
            const glm::vec3 normal =
                rounding.normal_at(std::size_t{3} * order[index / 3] + index % 3);
            vertices[index].normal = {normal.x, normal.y, normal.z};
        }
        return surface;
    }
    for (const Model::Patch& patch : model->patches) {
        const std::uint32_t first = first_from(patch.first_index / 3);
        surface.patches.push_back(
            {first, first_from((patch.first_index + patch.index_count) / 3) - first});
    }
    return surface;
}

} // namespace scoria::render
