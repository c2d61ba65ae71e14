#include "render/passes/steam.h"

#include "render/tile_lists.h"

#include <glm/gtc/type_ptr.hpp>
#include <glm/packing.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

constexpr std::uint32_t usual_rows = 300;
constexpr float faintest_smoke = 0.006F;

// It mirrors steam.glsl.
struct Puff {
    glm::vec3 position;
    float radius;
    glm::vec2 turn, pattern;
    glm::vec4 glow;
    float opacity;
    float sunlit, open, soot;
};

// Fuels that are rich in carbon give the most heat, and the blackest smoke.
float soot_of(scoria_world world, std::uint32_t row) {
    scoria_material material{};
    auto def = cpp::defaults<scoria_material_def>();
    cpp::check(scoria_material_at(world, row, &material));
    cpp::check(scoria_material_get(world, material, &def));
    return glm::mix(0.6F, 1.0F,
                    glm::smoothstep(20e6F, 32e6F, static_cast<float>(def.heat_of_combustion)));
}

// Only those that can be seen.
template <class Soot>
void add_puffs(const scoria_steam_view& cloud, const Lens& eye, const Soot& soot_in,
               std::vector<Puff>& puffs) {
    for (std::size_t index = 0; index < cloud.count; ++index) {
        const glm::vec3 position = glm::make_vec3(cloud.position + 3 * index);
        // Smoke is spread wider and thinner than it is, so that few puffs still make one plume.
        const float soot = soot_in(cloud.material[index]), spread = soot > 0 ? 1.35F : 1;
        const float radius = cloud.radius[index] * spread;
        if (glm::dot(position, eye.forward) <= radius ||
            (soot > 0 && cloud.density[index] < faintest_smoke)) {
            continue;
        }
        // Each rolls and churns in its own way as it ages.
        const glm::vec4 luck = glm::unpackUnorm4x8(cloud.seed[index] * 0x9E3779B1U) - 0.5F;
        const float age = cloud.age[index], angle = 7 * luck.x + 2.4F * luck.y * age;
        puffs.push_back({.position = position,
                         .radius = radius,
                         .turn = {std::cos(angle), std::sin(angle)},
                         .pattern = 90.0F * glm::vec2(luck.z, luck.w) + 0.7F * age,
                         .opacity = cloud.density[index] / spread,
                         .soot = soot});
    }
}

// Nearest first.
std::vector<Puff> puffs_of(scoria_world world, const View& view, const Lens& eye) {
    std::vector<Puff> puffs;
    auto cloud = cpp::sized<scoria_steam_view>();
    cpp::check(scoria_steam_map(world, view.camera.eye(), &cloud));
    add_puffs(cloud, eye, [](std::uint8_t) { return 0.0F; }, puffs);

    std::array<float, 256> soots{};
    const auto soot_in = [&](std::uint8_t row) {
        return soots.at(row) = soots.at(row) > 0 ? soots.at(row) : soot_of(world, row);
    };
    cpp::check(scoria_smoke_map(world, view.camera.eye(), &cloud));
    add_puffs(cloud, eye, soot_in, puffs);
    std::ranges::stable_sort(puffs, {},
                             [](const Puff& puff) { return glm::length(puff.position); });
    return puffs;
}

std::vector<std::uint32_t> lists_of(const std::vector<Puff>& puffs, Lens eye, std::uint32_t shrink,
                                    Size size) {
    eye.center /= static_cast<float>(shrink);
    eye.focal_length /= static_cast<float>(shrink);
    std::vector<VkRect2D> areas;
    areas.reserve(puffs.size());
    for (const Puff& puff : puffs) {
        Footprint footprint;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 side =
                2.0F * glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0F;
            footprint.add(eye, puff.position +
                                   glm::mat3(eye.right, eye.up, eye.forward) * side * puff.radius);
        }
        areas.push_back(footprint.area(size));
    }
    return tile_lists(areas, size);
}

} // namespace

void Steam::load(Gpu& gpu, scoria_world world, const Frame& frame, const View& view) {
    shrink_ = std::max((view.size.height + usual_rows / 2) / usual_rows, 1U);
    const Size size{(view.size.width + shrink_ - 1) / shrink_,
                    (view.size.height + shrink_ - 1) / shrink_};
    if (picture_.size != size) {
        picture_ = gpu.target(hdr_format, size);
        veil_ = gpu.target(hdr_format, size);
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
                    liquid_nearness, gpu.exact(targets.ice_nearness), picture_, veil_},
                   bytes_of(std::array{shrink_, has_ice ? 1U : 0U}));
    gpu.lap("steam");
}

} // namespace scoria::render
