#include "render/glow.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace scoria::render {
namespace {

float crust_cover(float celsius, float solid_share) {
    return std::max(1 - glm::smoothstep(760.0F, 1260.0F, celsius), std::sqrt(solid_share));
}

} // namespace

glm::vec3 glow_at(float celsius) {
    // Wien's law, and straight lines through the Planckian locus in linear sRGB.
    const float kelvin = std::clamp(celsius + 273.15F, 600.0F, 2400.0F);
    const float red =
        0.5F * std::exp(7.2F - 7200 / kelvin) * glm::smoothstep(700.0F, 860.0F, kelvin);
    return red * glm::vec3(1, std::max(0.009F + 0.000248F * (kelvin - 1000), 0.004F),
                           std::max(0.008F + 0.0001F * (kelvin - 2000), 0.0F));
}

glm::vec3 crust_glow_at(float celsius, float solid_share) {
    const float cover = crust_cover(celsius, solid_share);
    return glow_at(celsius + 110 * cover - 30) * glm::mix(0.8F, 0.1F, std::sqrt(cover));
}

} // namespace scoria::render
