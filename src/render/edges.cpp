#include "render/edges.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <numeric>
#include <optional>

// A face that has been cut is in triangles whose corners do not match its neighbours', so edges are
// found by planes and not by shared corners.

namespace scoria::render {
namespace {

struct Facet {
    glm::vec3 normal, point, least, most;

    bool is_level_with(glm::vec3 place, float tolerance) const {
        return std::abs(glm::dot(place - point, normal)) < tolerance;
    }

    bool holds(glm::vec3 from, glm::vec3 to, float tolerance) const {
        const glm::vec3 middle = (from + to) / 2.0F;
        return is_level_with(from, tolerance) && is_level_with(to, tolerance) &&
               glm::distance(glm::clamp(middle, least, most), middle) < tolerance;
    }
};

struct Triangle {
    std::array<glm::vec3, 3> corners;
    glm::vec3 span;
};

// As it was before any bending, when its faces were flat.
Triangle triangle_at(const Model& model, std::size_t first) {
    std::array<glm::vec3, 3> corners{};
    for (std::size_t index = 0; index < 3; ++index) {
        const Model::Vertex& vertex = model.vertices[model.indices[first + index]];
        corners[index] =
            glm::make_vec3(vertex.position.data()) - glm::make_vec3(vertex.shift.data());
    }
    return {corners, glm::cross(corners[1] - corners[0], corners[2] - corners[0])};
}

// The largest triangles come first, as they give the truest planes.
std::optional<std::vector<Facet>> facets_of(std::vector<Triangle> triangles, float tolerance) {
    constexpr std::size_t most_facets = 48;
    std::ranges::stable_sort(triangles, std::greater(),
                             [](const Triangle& one) { return glm::dot(one.span, one.span); });
    std::vector<Facet> facets;
    for (const Triangle& triangle : triangles) {
        const auto has_it = [&](const Facet& facet) {
            return std::ranges::all_of(triangle.corners, [&](glm::vec3 corner) {
                return facet.is_level_with(corner, tolerance);
            });
        };
        if (glm::length(triangle.span) <= tolerance * tolerance) {
            break;
        }
        auto found = std::ranges::find_if(facets, has_it);
        if (found == facets.end()) {
            if (facets.size() == most_facets) {
                return std::nullopt;
            }
            const glm::vec3 point = triangle.corners[0];
            found = facets.insert(found, {glm::normalize(triangle.span), point, point, point});
        }
        for (const glm::vec3 corner : triangle.corners) {
            found->least = glm::min(found->least, corner);
            found->most = glm::max(found->most, corner);
        }
    }
    return facets;
}

bool is_sharp(const Triangle& triangle, std::size_t opposite, const std::vector<Facet>& facets,
              float tolerance) {
    const glm::vec3 from = triangle.corners[(opposite + 1) % 3];
    const glm::vec3 to = triangle.corners[(opposite + 2) % 3];
    const float most_aligned = 0.94F * glm::length(triangle.span); // 20 degrees.
    return std::ranges::any_of(facets, [&](const Facet& facet) {
        return std::abs(glm::dot(facet.normal, triangle.span)) < most_aligned &&
               facet.holds(from, to, tolerance);
    });
}

} // namespace

Model with_edges(Model model) {
    std::vector<Triangle> triangles;
    float reach = 0;
    for (std::size_t first = 0; first + 2 < model.indices.size(); first += 3) {
        triangles.push_back(triangle_at(model, first));
        reach = std::max(reach, glm::length(triangles.back().corners[0]));
    }
    const float tolerance = 1e-4F * reach;
    const std::optional<std::vector<Facet>> facets = facets_of(triangles, tolerance);
    if (!facets) {
        return model;
    }
    std::vector<Model::Vertex> corners;
    corners.reserve(model.indices.size());
    for (const std::uint32_t index : model.indices) {
        corners.push_back(model.vertices[index]);
    }
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        for (std::size_t opposite = 0; opposite < 3; ++opposite) {
            if (is_sharp(triangles[index], opposite, *facets, tolerance)) {
                corners[3 * index + (opposite + 1) % 3].inset[opposite] = 0;
                corners[3 * index + (opposite + 2) % 3].inset[opposite] = 0;
            }
        }
    }
    model.vertices = std::move(corners);
    std::iota(model.indices.begin(), model.indices.end(), 0U);
    return model;
}

} // namespace scoria::render
