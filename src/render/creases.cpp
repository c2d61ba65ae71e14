#include "render/creases.h"

#include "render/vectors.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

namespace scoria::render {
namespace {

constexpr float least_smooth_cosine = 0.82F; // Of 35 degrees.

// The hub of a fan with more faces than this is left flat, as its cost grows with their square.
constexpr std::size_t most_smoothed_faces = 256;

struct Face {
    glm::vec3 normal;
    float weight;
};

glm::vec3 position_of(const scoria_mesh_view& mesh, std::uint32_t vertex) {
    const float* xyz = mesh.vertices + std::size_t{3} * vertex;
    return {xyz[0], xyz[1], xyz[2]};
}

std::vector<Face> faces_of(const scoria_mesh_view& mesh) {
    std::vector<Face> faces;
    faces.reserve(mesh.triangle_count);
    for (std::size_t first = 0; first < std::size_t{3} * mesh.triangle_count; first += 3) {
        const glm::dvec3 corner = position_of(mesh, mesh.indices[first]);
        const glm::dvec3 area =
            glm::cross(glm::dvec3(position_of(mesh, mesh.indices[first + 1])) - corner,
                       glm::dvec3(position_of(mesh, mesh.indices[first + 2])) - corner);
        const double size = glm::length(area);
        faces.push_back({size > 0 ? area / size : glm::dvec3(0, 1, 0), static_cast<float>(size)});
    }
    return faces;
}

glm::vec3 smooth_normal(const std::vector<Face>& faces, std::span<const std::uint32_t> corners,
                        glm::vec3 own) {
    if (corners.size() > most_smoothed_faces) {
        return own;
    }
    glm::dvec3 sum{};
    for (const std::uint32_t corner : corners) {
        const Face& face = faces[corner / 3];
        if (glm::dot(face.normal, own) > least_smooth_cosine) {
            sum += face.normal * face.weight;
        }
    }
    return glm::length(sum) > 0 ? glm::vec3(glm::normalize(sum)) : own;
}

} // namespace

Model with_normals(const scoria_mesh_view& mesh) {
    const std::vector<Face> faces = faces_of(mesh);
    const auto vertex_at = [&](std::uint32_t corner) { return mesh.indices[corner]; };
    std::vector<std::uint32_t> corners(3 * faces.size());
    std::iota(corners.begin(), corners.end(), 0U);
    std::ranges::stable_sort(corners, {}, vertex_at);

    Model model;
    model.indices.resize(corners.size());
    for (std::span<const std::uint32_t> rest = corners; !rest.empty();) {
        const std::uint32_t vertex = vertex_at(rest.front());
        const auto end = std::ranges::upper_bound(rest, vertex, {}, vertex_at);
        const std::span<const std::uint32_t> around(rest.begin(), end);
        const glm::vec3 place = position_of(mesh, vertex);
        for (const std::uint32_t corner : around) {
            const glm::vec3 smooth = smooth_normal(faces, around, faces[corner / 3].normal);
            const std::array normal{smooth.x, smooth.y, smooth.z};
            if (corner == around.front() || model.vertices.back().normal != normal) {
                model.vertices.push_back({{place.x, place.y, place.z}, normal});
            }
            model.indices[corner] = static_cast<std::uint32_t>(model.vertices.size() - 1);
        }
        rest = rest.subspan(around.size());
    }
    return model;
}

Model with_smooth_normals(const scoria_mesh_view& mesh) {
    Model model;
    model.indices.assign(mesh.indices, mesh.indices + std::size_t{3} * mesh.triangle_count);
    const std::vector<Face> faces = faces_of(mesh);
    std::vector<glm::vec3> sums(mesh.vertex_count);
    // A surface that has been bent comes as loose triangles.
    std::map<std::array<float, 3>, std::uint32_t> first_at;
    for (std::uint32_t& vertex : mesh.vertex_count == model.indices.size()
                                     ? std::span(model.indices)
                                     : std::span<std::uint32_t>()) {
        const glm::vec3 place = position_of(mesh, vertex);
        vertex = first_at.try_emplace({place.x, place.y, place.z}, vertex).first->second;
    }
    for (std::size_t corner = 0; corner < model.indices.size(); ++corner) {
        sums[model.indices[corner]] += faces[corner / 3].normal * faces[corner / 3].weight;
    }
    model.vertices.reserve(mesh.vertex_count);
    for (std::uint32_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
        const glm::vec3 place = position_of(mesh, vertex);
        const glm::dvec3 sum = sums[vertex];
        const glm::vec3 normal = glm::length(sum) > 0 ? glm::normalize(sum) : glm::dvec3(0, 1, 0);
        model.vertices.push_back({{place.x, place.y, place.z}, {normal.x, normal.y, normal.z}});
    }
    return model;
}

} // namespace scoria::render
