#include "render/skin.h"

#include "render/srgb.h"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <limits>

namespace scoria::render {
namespace {

glm::vec3 texel_of(const Image& image, glm::vec2 uv, Model::Wrap wrap) {
    if (wrap == Model::Wrap::mirror) {
        uv = 1.0F - glm::abs(2.0F * glm::fract(uv / 2.0F) - 1.0F);
    } else if (wrap == Model::Wrap::repeat) {
        uv = glm::fract(uv);
    }
    const auto along = [](float share, std::uint32_t count) -> std::size_t {
        const float held = share > 0 ? std::min(share, 1.0F) : 0;
        return std::min(static_cast<std::uint32_t>(held * static_cast<float>(count)), count - 1);
    };
    const std::uint8_t* rgb = &image.rgba[4 * (along(uv.y, image.size.height) * image.size.width +
                                               along(uv.x, image.size.width))];
    const glm::vec3 color = glm::vec3(rgb[0], rgb[1], rgb[2]) / 255.0F;
    return {from_srgb(color.r), from_srgb(color.g), from_srgb(color.b)};
}

// Calls `visit(point, color)` for points all over a triangle, no more than `gap` apart.
template <class Visit>
void sample_triangle(const Model& model, const Model::Patch& patch, std::size_t first, float gap,
                     const Visit& visit) {
    glm::mat3 points{}, colors{};
    glm::mat3x2 uvs{};
    for (int corner = 0; corner < 3; ++corner) {
        const Model::Vertex& vertex =
            model.vertices.at(model.indices.at(first + static_cast<std::size_t>(corner)));
        points[corner] = glm::make_vec3(vertex.position.data());
        colors[corner] = glm::vec3(glm::make_vec3(vertex.color.data())) / 255.0F;
        uvs[corner] = glm::make_vec2(vertex.uv.data());
    }
    const float longest =
        std::max(glm::distance(points[0], points[1]), glm::distance(points[0], points[2]));
    const int steps = static_cast<int>(longest / gap) + 1;
    for (int row = 0; row < steps; ++row) {
        for (int column = 0; row + column < steps; ++column) {
            const glm::vec2 place = (glm::vec2(row, column) + 0.33F) / static_cast<float>(steps);
            const glm::vec3 shares(1 - place.x - place.y, place);
            const glm::vec3 mapped = patch.color_map
                                         ? texel_of(*patch.color_map, uvs * shares, patch.wrap)
                                         : glm::vec3(1);
            visit(points * shares, glm::make_vec3(patch.color.data()) * (colors * shares) * mapped);
        }
    }
}

} // namespace

template <class Visit>
void Skin::for_each_node(glm::vec3 point, const Visit& visit) const {
    const glm::vec3 place = glm::clamp((point - corner_) / width_, 0.0F, side - 1.001F);
    for (int index = 0; index < 8; ++index) {
        const glm::ivec3 node =
            glm::ivec3(place) + glm::ivec3(index & 1, index >> 1 & 1, index >> 2);
        const glm::vec3 shares = 1.0F - glm::abs(place - glm::vec3(node));
        const int number = (node.z * side + node.y) * side + node.x;
        visit(static_cast<std::size_t>(number), shares.x * shares.y * shares.z);
    }
}

Skin::Skin(const Model& model) : nodes_(std::size_t{side} * side * side) {
    glm::vec3 least(std::numeric_limits<float>::max()), most = -least;
    for (const Model::Vertex& vertex : model.vertices) {
        least = glm::min(least, glm::make_vec3(vertex.position.data()));
        most = glm::max(most, glm::make_vec3(vertex.position.data()));
    }
    corner_ = least;
    width_ = std::max({most.x - least.x, most.y - least.y, most.z - least.z, 1e-6F}) / (side - 1);
    const auto add = [&](glm::vec3 point, glm::vec3 color) {
        for_each_node(point, [&](std::size_t node, float weight) {
            nodes_[node] += glm::vec4(color, 1) * weight;
        });
    };
    for (const Model::Patch& patch : model.patches) {
        for (std::size_t first = 0; first + 2 < patch.index_count; first += 3) {
            sample_triangle(model, patch, patch.first_index + first, width_ / 2, add);
        }
    }
}

void Skin::paint(Model& surface) const {
    for (Model::Vertex& vertex : surface.vertices) {
        glm::vec4 sum{};
        for_each_node(glm::make_vec3(vertex.position.data()),
                      [&](std::size_t node, float weight) { sum += nodes_[node] * weight; });
        const glm::vec4 color(glm::vec3(sum) / std::max(sum.a, 1e-6F), 2 * sum.a);
        const glm::u8vec4 bytes = glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F);
        vertex.color = {bytes.r, bytes.g, bytes.b, bytes.a};
    }
}

} // namespace scoria::render
