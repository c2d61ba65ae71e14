#include "render/passes/steam.h"

#include <glm/gtc/type_ptr.hpp>
#include <glm/packing.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

constexpr std::uint32_t usual_rows = 300;
constexpr Size group_size{16, 8}; // As in pixels.glsl.

// It mirrors steam.glsl.
struct Puff {
    glm::vec3 position;
    float radius;
    glm::vec2 turn, pattern;
    glm::vec4 glow;
    float opacity;
    float sunlit, open, padding;
};

// Those before the eye, nearest first.
std::vector<Puff> puffs_of(scoria_world world, const View& view, const Lens& eye) {
    auto steam = cpp::sized<scoria_steam_view>();
    cpp::check(scoria_steam_map(world, view.camera.eye(), &steam));
    std::vector<Puff> puffs;
    for (std::size_t index = 0; index < steam.count; ++index) {
        const glm::vec3 position = glm::make_vec3(steam.position + 3 * index);
        if (glm::dot(position, eye.forward) <= steam.radius[index]) {
            continue;
        }
        // Each rolls and churns in its own way as it ages.
        const glm::vec4 luck = glm::unpackUnorm4x8(steam.seed[index] * 0x9E3779B1U) - 0.5F;
        const float age = steam.age[index], angle = 7 * luck.x + 2.4F * luck.y * age;
        puffs.push_back({.position = position,
                         .radius = steam.radius[index],
                         .turn = {std::cos(angle), std::sin(angle)},
                         .pattern = 90.0F * glm::vec2(luck.z, luck.w) + 0.7F * age,
                         .opacity = steam.density[index]});
    }
    std::ranges::stable_sort(puffs, {},
                             [](const Puff& puff) { return glm::length(puff.position); });
    return puffs;
}

// For each group of the shader's threads, the puffs that it may show.
std::vector<std::uint32_t> lists_of(const std::vector<Puff>& puffs, Lens eye, std::uint32_t shrink,
                                    Size size) {
    const Size groups{(size.width + group_size.width - 1) / group_size.width,
                      (size.height + group_size.height - 1) / group_size.height};
    eye.center /= static_cast<float>(shrink);
    eye.focal_length /= static_cast<float>(shrink);
    std::vector<std::vector<std::uint32_t>> by_group(std::size_t{groups.width} * groups.height);
    for (std::uint32_t index = 0; index < puffs.size(); ++index) {
        Footprint footprint;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 side =
                2.0F * glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0F;
            footprint.add(eye, puffs[index].position + glm::mat3(eye.right, eye.up, eye.forward) *
                                                           side * puffs[index].radius);
        }
        const auto [offset, extent] = footprint.area(size);
        const glm::uvec2 first(offset.x, offset.y),
            end = first + glm::uvec2(extent.width, extent.height);
        for (std::uint32_t y = first.y / group_size.height; y * group_size.height < end.y; ++y) {
            for (std::uint32_t x = first.x / group_size.width; x * group_size.width < end.x; ++x) {
                by_group[std::size_t{y} * groups.width + x].push_back(index);
            }
        }
    }
    std::vector<std::uint32_t> lists(by_group.size() + 1);
    for (std::size_t group = 0; group < by_group.size(); ++group) {
        lists[group] = static_cast<std::uint32_t>(lists.size());
        lists.insert(lists.end(), by_group[group].begin(), by_group[group].end());
    }
    lists[by_group.size()] = static_cast<std::uint32_t>(lists.size());
    return lists;
}

} // namespace

void Steam::load(Gpu& gpu, scoria_world world, const Frame& frame, const View& view) {
    shrink_ = std::max((view.size.height + usual_rows / 2) / usual_rows, 1U);
    const Size size{(view.size.width + shrink_ - 1) / shrink_,
                    (view.size.height + shrink_ - 1) / shrink_};
    if (picture_.size != size) {
        picture_ = gpu.target(hdr_format, size);
    }
    const Lens& eye = frame.lenses[eye_lens];
    const std::vector<Puff> puffs =
        view.is_raw() ? std::vector<Puff>() : puffs_of(world, view, eye);
    count_ = static_cast<std::uint32_t>(puffs.size());
    if (count_ > 0) {
        const std::vector<std::uint32_t> lists = lists_of(puffs, eye, shrink_, size);
        gpu.upload(puffs_, std::as_bytes(std::span(puffs)));
        gpu.upload(lists_, std::as_bytes(std::span(lists)));
    }
}

void Steam::draw(Gpu& gpu, const Targets& targets, const Sky& sky, const GlowField& glow,
                 const Buffer& liquid_nearness, bool has_ice) const {
    if (count_ == 0) {
        return;
    }
    gpu.for_groups("steam_light.comp", (count_ + 63) / 64,
                   {gpu.exact(targets.shadow_map), glow.field(gpu), puffs_}, bytes_of(count_));
    gpu.for_pixels("steam.comp", picture_.size,
                   {sky.sharp(gpu), sky.blurred(gpu), puffs_, lists_, targets.depths,
                    liquid_nearness, gpu.exact(targets.ice_nearness), picture_},
                   bytes_of(std::array{shrink_, has_ice ? 1U : 0U}));
    gpu.lap("steam");
}

} // namespace scoria::render
