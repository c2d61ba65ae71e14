#include "render/water_meshes.h"

#include <glm/gtc/type_ptr.hpp>

#include <utility>

namespace scoria::render {
namespace {

std::vector<Source> glows_of(const scoria_water_part& part, const LiquidFinish& finish) {
    constexpr std::size_t most = 12;
    constexpr float shown_share = 0.125F; // Half is buried, and the rest shows a quarter of itself.
    std::vector<Source> glows;
    for (std::size_t triangle = 0; triangle < part.triangle_count; ++triangle) {
        const std::uint32_t* corners = part.indices + 3 * triangle;
        const auto at = [&](int corner) {
            return glm::make_vec3(part.vertices[corners[corner]].position);
        };
        const float area = glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2;
        const glm::vec3 light =
            finish.glow(part.vertices[corners[0]].temperature, 0) * (area * shown_share);
        if (light.r > 0) {
            glows.push_back({(at(0) + at(1) + at(2)) / 3.0F, light, std::sqrt(area)});
        }
    }
    if (!glows.empty()) {
        join_sources(glows, most, std::max(glows.front().radius, 0.01F), {});
    }
    return glows;
}

} // namespace

void WaterMeshes::forget_unused() {
    unused_ = std::exchange(used_, {});
}

const WaterMesh& WaterMeshes::find(Gpu& gpu, const scoria_water_part& part,
                                   const LiquidFinish& finish) {
    used_.insert(unused_.extract(part.key));
    const auto [entry, is_new] = used_.try_emplace(part.key);
    WaterMesh& mesh = entry->second;
    if (is_new) {
        mesh.index_count = 3 * part.triangle_count;
        gpu.upload(mesh.vertices, std::as_bytes(std::span(part.vertices, part.vertex_count)));
        gpu.upload(mesh.indices, std::as_bytes(std::span(part.indices, mesh.index_count)));
        if (finish.is_opaque != 0) {
            mesh.glows = glows_of(part, finish);
        }
    }
    return mesh;
}

} // namespace scoria::render
