#include "render/footprint.h"

#include <glm/common.hpp>

namespace scoria::render {

Footprint Footprint::everywhere() {
    Footprint all;
    std::swap(all.least_, all.most_);
    return all;
}

void Footprint::add(const Lens& lens, glm::vec3 corner) {
    const glm::vec3 offset = corner - lens.position;
    const float depth = glm::dot(offset, lens.forward);
    if (depth < lens.near) {
        *this = everywhere();
        return;
    }
    const glm::vec2 across(glm::dot(offset, lens.right), -glm::dot(offset, lens.up));
    const glm::vec2 place = lens.center + across * (lens.focal_length / depth);
    least_ = glm::min(least_, place - 1.0F);
    most_ = glm::max(most_, place + 2.0F);
}

void Footprint::add(const Footprint& other) {
    least_ = glm::min(least_, other.least_);
    most_ = glm::max(most_, other.most_);
}

VkRect2D Footprint::area(Size size) const {
    const glm::vec2 whole(size.width, size.height);
    const glm::ivec2 first = glm::clamp(least_, {}, whole), end = glm::clamp(most_, {}, whole);
    if (end.x <= first.x || end.y <= first.y) {
        return {};
    }
    const glm::uvec2 extent = end - first;
    return {{first.x, first.y}, {extent.x, extent.y}};
}

} // namespace scoria::render
