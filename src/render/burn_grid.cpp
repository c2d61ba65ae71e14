#include "render/burn_grid.h"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/packing.hpp>
#include <glm/vector_relational.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>
#include <bit>
#include <span>

namespace scoria::render {
namespace {

constexpr double most_nodes = 1 << 17;
constexpr float last_shred = 0.05F; // Of a sheet's matter. With less it falls into holes.
constexpr float in_a_hole = 0.2F;   // Above 0, so that a strip one patch wide is still drawn.

bool is_marked(const scoria_burn& burn) {
    return burn.charred > 0 || burn.wet > 0 || burn.left < 1;
}

} // namespace

std::optional<BurnGrid> BurnGrid::of(scoria_world world, scoria_body body) {
    auto patches = cpp::sized<scoria_patch_view>();
    cpp::check(scoria_body_map_patches(world, body, &patches));
    if (std::ranges::none_of(std::span(patches.burn, patches.count), is_marked)) {
        return std::nullopt;
    }
    return BurnGrid(patches);
}

BurnGrid::BurnGrid(const scoria_patch_view& patches)
    : is_sheet(patches.is_sheet), width_(static_cast<float>(patches.size)) {
    const auto point_of = [&](std::size_t index) {
        return glm::make_vec3(patches.point + 3 * index);
    };
    glm::vec3 least = point_of(0), most = least;
    for (std::size_t index = 1; index < patches.count; ++index) {
        least = glm::min(least, point_of(index));
        most = glm::max(most, point_of(index));
    }
    const glm::dvec3 span = (most - least) / width_ + 1.0F;
    width_ *= static_cast<float>(std::ceil(std::cbrt(span.x * span.y * span.z / most_nodes)));
    // On whole multiples of the width, so that the marks stay put when parts of it fall away.
    corner_ = glm::floor(least / width_) * width_;
    size_ = glm::ivec3((most - corner_) / width_) + 2;
    nodes_.resize(static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y * size_.z));

    for (std::size_t index = 0; index < patches.count; ++index) {
        const scoria_burn& burn = patches.burn[index];
        const glm::vec3 point = point_of(index);
        const float whole = is_sheet ? std::clamp(burn.left / last_shred, in_a_hole, 1.0F) : 1;
        add(point, {{burn.charred, burn.glow, burn.ash, whole}, burn.wet});
        if (burn.glow > 0) {
            const glm::uvec3 side = glm::greaterThan(2.0F * point, least + most);
            Coals& eighth = coals.at(side.x + 2 * side.y + 4 * side.z);
            const float area = burn.glow * static_cast<float>(patches.size * patches.size);
            eighth.area += area;
            eighth.center += (point - eighth.center) * (area / std::max(eighth.area, 1e-20F));
        }
    }
    fill_gaps();
}

void BurnGrid::add(glm::vec3 point, const Node& node) {
    const glm::vec3 place = (point - corner_) / width_;
    const glm::ivec3 first = glm::clamp(glm::ivec3(place), glm::ivec3(0), size_ - 2);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 at = first + glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
        const glm::vec3 shares = glm::max(1.0F - glm::abs(place - glm::vec3(at)), 0.01F);
        const float weight = shares.x * shares.y * shares.z;
        const int index = (at.z * size_.y + at.y) * size_.x + at.x;
        Node& sum = nodes_[static_cast<std::size_t>(index)];
        sum.weight += weight;
        sum.marks += (node.marks - sum.marks) * (weight / sum.weight);
        sum.wet += (node.wet - sum.wet) * (weight / sum.weight);
    }
}

// Outward from the nodes that have patches, a layer at a time.
void BurnGrid::fill_gaps() {
    std::vector<int> queue;
    queue.reserve(nodes_.size());
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (nodes_[index].weight > 0) {
            queue.push_back(static_cast<int>(index));
        }
    }
    const glm::ivec3 strides(1, size_.x, size_.x * size_.y);
    for (std::size_t done = 0; done < queue.size() && queue.size() < nodes_.size(); ++done) {
        const int from = queue[done];
        const glm::ivec3 at = from / strides % size_;
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2, step = side % 2 == 0 ? -1 : 1;
            const int to = from + step * strides[axis];
            if (at[axis] + step >= 0 && at[axis] + step < size_[axis] &&
                nodes_[static_cast<std::size_t>(to)].weight == 0) {
                nodes_[static_cast<std::size_t>(to)] = nodes_[static_cast<std::size_t>(from)];
                queue.push_back(to);
            }
        }
    }
}

void BurnGrid::append_to(std::vector<std::uint32_t>& words) const {
    const glm::uvec3 corner = glm::floatBitsToUint(corner_), size = size_;
    words.insert(words.end(), {corner.x, corner.y, corner.z, size.x, size.y, size.z,
                               std::bit_cast<std::uint32_t>(width_)});
    for (const Node& node : nodes_) {
        words.push_back(glm::packUnorm4x8(node.marks));
        words.push_back(std::bit_cast<std::uint32_t>(node.wet));
    }
}

} // namespace scoria::render
