#include "render/rounding.h"

#include "render/creases.h"

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

glm::dmat3 three_at(const float* field, std::size_t triangle) {
    return glm::make_mat3(field + 9 * triangle);
}

// The largest part of each source triangle gives its corners back most truly. Those of which there
// is next to nothing left stay at zero.
std::vector<float> source_corners(const scoria_surface_view& view) {
    constexpr double least_share = 1e-4;
    std::vector<float> corners;
    std::vector<double> shares;
    for (std::size_t triangle = 0; triangle < view.triangle_count; ++triangle) {
        const std::size_t source = view.source[triangle];
        if (source == SCORIA_CRACK) {
            continue;
        }
        shares.resize(std::max(shares.size(), source + 1), least_share);
        corners.resize(9 * shares.size());
        const glm::dmat3 weights = three_at(view.weights, triangle);
        if (const double share = glm::determinant(weights); share > shares[source]) {
            shares[source] = share;
            const glm::mat3 found = three_at(view.rest_position, triangle) * glm::inverse(weights);
            std::copy_n(glm::value_ptr(found), 9, &corners[9 * source]);
        }
    }
    return corners;
}

// For each corner, the first that is at its place. They may differ in their last bits.
std::vector<std::uint32_t> join(const std::vector<float>& corners) {
    float reach = 1e-9F;
    for (const float coordinate : corners) {
        reach = std::max(reach, std::abs(coordinate));
    }
    // An odd scale, so that round numbers do not fall between two places.
    const float scale = 4093.3F / reach;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> places(corners.size() / 3);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        auto& [place, corner] = places[index / 3];
        place = place << 16U | static_cast<std::uint64_t>(corners[index] * scale + 8192.4F);
        corner = static_cast<std::uint32_t>(index / 3);
    }
    std::ranges::sort(places);
    std::vector<std::uint32_t> joined(places.size());
    for (std::size_t index = 0, first = 0; index < places.size(); ++index) {
        first = places[index].first == places[first].first ? first : index;
        joined[places[index].second] = places[first].second;
    }
    return joined;
}

} // namespace

Rounding::Rounding(const scoria_surface_view& view) : view_(view) {
    const std::vector<float> corners = source_corners(view);
    const std::vector<std::uint32_t> joined = join(corners);
    const auto count = static_cast<std::uint32_t>(joined.size());
    const Model whole =
        with_normals({sizeof(scoria_mesh_view), corners.data(), joined.data(), count, count / 3});
    sources_.resize(count / 3);
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        const glm::dmat3 at = three_at(corners.data(), index);
        const glm::dvec3 span = glm::cross(at[1] - at[0], at[2] - at[0]);
        if (glm::length(span) == 0) {
            continue;
        }
        sources_[index].flat = glm::normalize(span);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            sources_[index].rounded[corner] =
                glm::make_vec3(whole.vertices[whole.indices[3 * index + corner]].normal.data());
        }
    }
}

// Rounding tilts a normal only a little, so the tilt need not be turned as the triangle has been.
glm::vec3 Rounding::normal_at(std::size_t corner) const {
    const auto& [flat, rounded] = sources_[view_.source[corner / 3]];
    const float* weights = view_.weights + 3 * corner;
    return glm::make_vec3(view_.normal + 3 * corner) - flat + weights[0] * rounded[0] +
           weights[1] * rounded[1] + weights[2] * rounded[2];
}

} // namespace scoria::render
