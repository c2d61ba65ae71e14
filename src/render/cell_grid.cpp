#include "render/cell_grid.h"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/vector_relational.hpp>
#include <scoria/scoria.hpp>

namespace scoria::render {

std::optional<CellGrid> CellGrid::of(scoria_world world, scoria_body body) {
    auto cells = cpp::sized<scoria_cell_view>();
    cpp::check(scoria_body_map_cells(world, body, &cells));
    if (cells.count == 0) {
        return std::nullopt;
    }
    CellGrid grid;
    grid.filled.reserve(cells.count);
    glm::ivec3 least = glm::make_vec3(cells.place), most = least;
    for (std::size_t index = 0; index < cells.count; ++index) {
        grid.filled.push_back(glm::make_vec3(cells.place + 3 * index));
        least = glm::min(least, grid.filled.back());
        most = glm::max(most, grid.filled.back());
    }
    // A long, thin body may have few cells and yet a box too large to hold.
    constexpr double most_places = 1 << 23;
    const glm::dvec3 span = glm::dvec3(most - least) + 1.0;
    const auto merged = static_cast<int>(std::cbrt(span.x * span.y * span.z / most_places)) + 1;
    grid.corner = to_glm(cells.origin) + glm::dvec3(least) * cells.size;
    grid.width = static_cast<float>(cells.size * merged);
    grid.size = (most - least) / merged + 1;
    grid.celsius.assign(grid.index_of(grid.size - 1) + 1, vacant);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < cells.count; ++index) {
        const glm::ivec3 cell = (grid.filled[index] - least) / merged;
        if (!grid.has(cell)) {
            grid.filled[kept++] = cell;
            grid.celsius[grid.index_of(cell)] = cells.temperature[index];
            grid.hottest = std::max(grid.hottest, cells.temperature[index]);
        }
    }
    grid.filled.resize(kept);
    return grid;
}

bool CellGrid::has(glm::ivec3 cell) const {
    return glm::all(glm::lessThan(glm::uvec3(cell), glm::uvec3(size))) &&
           celsius[index_of(cell)] != vacant;
}

float CellGrid::celsius_at(glm::vec3 point, float fallback) const {
    const glm::vec3 place = (point - corner) / width - 0.5F;
    const glm::ivec3 first = glm::floor(place);
    glm::vec2 sum = glm::vec2(fallback, 1) * 1e-5F;
    for (int index = 0; index < 8; ++index) {
        const glm::ivec3 cell = first + glm::ivec3(index & 1, index >> 1 & 1, index >> 2);
        if (has(cell)) {
            const glm::vec3 shares = 1.0F - glm::abs(place - glm::vec3(cell));
            sum += glm::vec2(celsius[index_of(cell)], 1) * (shares.x * shares.y * shares.z);
        }
    }
    return sum.x / sum.y;
}

Model CellGrid::cubes() const {
    Model model;
    for_each_open_face([&](glm::ivec3 cell, glm::vec3 outward) {
        const glm::vec3 right(outward.z, outward.x, outward.y), up = glm::cross(outward, right);
        const auto first = static_cast<std::uint32_t>(model.vertices.size());
        for (const float y : {-1.0F, 1.0F}) {
            for (const float x : {-1.0F, 1.0F}) {
                // From whole numbers, so that neighbours' corners meet exactly.
                const glm::vec3 place =
                    corner +
                    (glm::vec3(cell) + 0.5F * (1.0F + outward + right * x + up * y)) * width;
                model.vertices.push_back(
                    {{place.x, place.y, place.z}, {outward.x, outward.y, outward.z}});
            }
        }
        for (const std::uint32_t index : {0U, 1U, 2U, 2U, 1U, 3U}) {
            model.indices.push_back(first + index);
        }
    });
    return model;
}

} // namespace scoria::render
