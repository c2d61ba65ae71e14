#include "stage/model/model.h"

#include "stage/box.h"

#include <numeric>
#include <span>

namespace scoria::stage {
namespace {

using render::Model;
using scene::cross;
using scene::dot;
using scene::length;

scoria_vec3 widened(const std::array<float, 3>& vector) {
    return {vector[0], vector[1], vector[2]};
}

std::array<float, 3> narrowed(scoria_vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z)};
}

scoria_vec3 direction_of(scoria_vec3 vector) {
    const double size = length(vector);
    return size > 0 && std::isfinite(size) ? vector * (1 / size) : scoria_vec3{0, 1, 0};
}

} // namespace

void make_normals(Model& model) {
    const auto position_of = [&](std::size_t corner) {
        return model.vertices[model.indices[corner]].position;
    };
    std::vector<scoria_vec3> areas(model.indices.size() / 3);
    for (std::size_t face = 0; face < areas.size(); ++face) {
        const scoria_vec3 first = widened(position_of(3 * face));
        areas[face] = cross(widened(position_of(3 * face + 1)) - first,
                            widened(position_of(3 * face + 2)) - first);
    }

    // Corners meet by position, since a file repeats a vertex wherever a texture has a seam.
    std::vector<std::uint32_t> corners(model.indices.size());
    std::iota(corners.begin(), corners.end(), 0);
    std::ranges::stable_sort(corners, {}, position_of);
    std::vector<Model::Vertex> vertices;
    std::vector<std::uint32_t> indices(corners.size());
    for (std::size_t begin = 0, end = 0; begin < corners.size(); begin = end) {
        constexpr std::size_t most_together = 256; // The cost is its square.
        do {
            ++end;
        } while (end < corners.size() && end - begin < most_together &&
                 position_of(corners[end]) == position_of(corners[begin]));
        const std::span<const std::uint32_t> meeting(&corners[begin], end - begin);
        const std::size_t first_made = vertices.size();
        for (const std::uint32_t corner : meeting) {
            constexpr double crease_cosine = 0.77; // 40 degrees.
            const scoria_vec3 own = direction_of(areas[corner / 3]);
            scoria_vec3 sum{};
            for (const std::uint32_t other : meeting) {
                const scoria_vec3 area = areas[other / 3];
                sum = dot(own, area) > crease_cosine * length(area) ? sum + area : sum;
            }
            Model::Vertex vertex = model.vertices[model.indices[corner]];
            vertex.normal = narrowed(direction_of(sum));
            std::size_t index = first_made;
            while (index < vertices.size() &&
                   std::tie(vertices[index].normal, vertices[index].uv, vertices[index].color) !=
                       std::tie(vertex.normal, vertex.uv, vertex.color)) {
                ++index;
            }
            if (index == vertices.size()) {
                vertices.push_back(vertex);
            }
            indices[corner] = static_cast<std::uint32_t>(index);
        }
    }
    model.vertices = std::move(vertices);
    model.indices = std::move(indices);
}

void append(Model& model, const Model& part, const std::function<scoria_vec3(scoria_vec3)>& place) {
    const scoria_vec3 origin = place({});
    const scoria_vec3 x = place({1, 0, 0}) - origin, y = place({0, 1, 0}) - origin,
                      z = place({0, 0, 1}) - origin;
    const bool mirrors = dot(cross(x, y), z) < 0;
    const auto first_vertex = static_cast<std::uint32_t>(model.vertices.size());
    for (Model::Vertex vertex : part.vertices) {
        const scoria_vec3 normal = widened(vertex.normal);
        const scoria_vec3 turned =
            cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z;
        vertex.position = narrowed(place(widened(vertex.position)));
        vertex.normal = narrowed(direction_of(turned * (mirrors ? -1 : 1)));
        model.vertices.push_back(vertex);
    }
    for (Model::Patch patch : part.patches) {
        patch.first_index += static_cast<std::uint32_t>(model.indices.size());
        model.patches.push_back(std::move(patch));
    }
    for (std::size_t corner = 0; corner < part.indices.size(); corner += 3) {
        model.indices.insert(model.indices.end(),
                             {first_vertex + part.indices[corner],
                              first_vertex + part.indices[corner + (mirrors ? 2 : 1)],
                              first_vertex + part.indices[corner + (mirrors ? 1 : 2)]});
    }
}

} // namespace scoria::stage
