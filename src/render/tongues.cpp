#include "render/tongues.h"

#include "render/lattice.h"
#include "render/sources.h"
#include "render/srgb.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

// A flame's height is a mean, and its licks reach this much further.
constexpr float furthest_lick = 1.9F;

// The flames as a few balls, each as strong as its power.
std::vector<Source> hearths_of(std::span<const scoria_flame> flames, const Frame& frame) {
    constexpr std::size_t most = 96;
    std::vector<Source> hearths;
    for (const scoria_flame& flame : flames) {
        if (flame.power > 0) {
            hearths.push_back({glm::make_vec3(flame.position), glm::vec3(flame.power)});
        }
    }
    join_sources(hearths, most, 2 * frame.spacing, frame.anchor);
    return hearths;
}

// However strong the wind, a flame's tip curls upward, so it is never drawn lying flat.
glm::vec3 draught_of(const scoria_flame& flame, glm::vec3 gravity) {
    const glm::vec3 lean = glm::make_vec3(flame.lean);
    const glm::vec3 up = -gravity / std::max(glm::length(gravity), 1.0F);
    return glm::normalize(lean + up * (1.3F * std::clamp(1 - glm::dot(lean, up), 0.0F, 1.0F)));
}

// How a flame stands among its neighbours.
struct Stance {
    glm::vec3 draught, axis;
    float height;
    float solitude; // From 0 deep in a fire to 1 alone.
};

// A fire draws air in from all sides, so its outer flames bend toward its middle and stay low.
Stance stance_of(const scoria_flame& flame, glm::vec3 draught, std::span<const Source> hearths) {
    const glm::vec3 foot = glm::make_vec3(flame.position);
    const float reach = 1.5F * flame.height + flame.width;
    glm::vec3 pull{};
    float total = 0;
    for (const Source& hearth : hearths) {
        const glm::vec3 offset = (hearth.position - foot) / reach;
        const float nearness = std::max(1 - glm::dot(offset, offset) / 2, 0.0F);
        pull += offset * (hearth.light.r * nearness * nearness);
        total += hearth.light.r * nearness * nearness;
    }
    total = std::max({total, flame.power, 1e-9F});
    pull = (pull - draught * glm::dot(pull, draught)) / total;
    // It cannot bend far into the surface that it stands on. A sheet may face any way.
    const glm::vec3 facing = glm::make_vec3(flame.facing);
    const glm::vec3 bend = (pull - facing * (0.6F * std::min(glm::dot(pull, facing), 0.0F))) *
                           (facing == glm::vec3(0) ? 0.35F : 1.0F);
    const float share = flame.power / total;
    return {.draught = draught,
            .axis = glm::normalize(draught + 0.85F * bend),
            .height = flame.height *
                      glm::mix(std::max(1.25F - 1.7F * glm::length(pull), 0.6F), 1.0F, share),
            .solitude = std::sqrt(share)};
}

// The taller a flame, the more eddies it has; but far off, fine ones would be only a glitter.
float eddy_width(float height, float distance) {
    return std::min(0.45F * height, std::max(0.19F * std::pow(height, 0.55F), 0.02F * distance));
}

// From about -1 to 1, and alike for places that are near each other. The rates share no measure, so
// that it does not repeat.
float gust_at(glm::vec3 place, float time) {
    const glm::vec3 phase = 1.6F * place;
    return 0.45F * std::sin(10.7F * time + phase.x + phase.z - phase.y) +
           0.35F * std::sin(17.9F * time - 2 * phase.y - phase.x) +
           0.2F * std::sin(31.3F * time + 3 * phase.z);
}

Tongue tongue_of(const scoria_flame& flame, const Stance& stance, const Frame& frame) {
    const glm::vec3 foot = glm::make_vec3(flame.position), place = foot + frame.anchor;
    const float height = stance.height, unrest = height / (height + 0.03F);
    // A whole fire puffs and sways, which makes its light flicker too. A huge one is too slow to.
    const glm::vec3 gust =
        glm::vec3(gust_at(place + 7.0F, 0.47F * frame.time), gust_at(place, frame.time),
                  gust_at(place - 5.0F, 0.41F * frame.time)) *
        (unrest / (1 + 0.4F * height));
    const glm::vec3 axis = glm::normalize(stance.axis + 0.2F * gust);
    // A thin fire on a wide surface is a low one, and not a wide ball of flame.
    const float radius = std::clamp(0.8F * flame.width, 0.24F * height, 1.1F * height);
    const float half_length = (furthest_lick * height * (1 + 0.42F * gust.y) + 0.8F * radius) / 2;
    const float lowness = 1 - glm::smoothstep(0.5F, 3.5F, height / (flame.width + 1e-6F));
    // A sheet burns on both sides, of which the one toward the eye is drawn.
    const glm::vec3 facing = glm::make_vec3(flame.facing);
    const glm::vec3 outward =
        facing == glm::vec3(0) ? -1.5F * foot / (glm::length(foot) + 1e-6F) : facing;
    return {
        .center = foot + outward * (0.15F * radius) + axis * (half_length - 0.8F * radius),
        .radius = radius,
        .axis = axis,
        .half_length = half_length,
        .tint = {from_srgb(flame.color[0]), from_srgb(flame.color[1]), from_srgb(flame.color[2])},
        .celsius = flame.temperature,
        .draught = stance.draught,
        .eddy_level = std::log2(eddy_width(height, glm::length(foot))),
        .unrest = unrest,
        // One that is alone has none behind it to make it bright.
        .opacity = std::min(0.45F + 0.5F * flame.width / radius + stance.solitude,
                            1 + 0.25F * stance.solitude),
        .hunger = 0.36F * lowness - 0.4F * stance.solitude};
}

// The cubes stay with the world, so that the same flames stay joined as the camera moves.
std::pair<int, std::uint64_t> cube_of(const Tongue& tongue, const Frame& frame) {
    constexpr float fewest_pixels = 6;
    const float pixel = glm::length(tongue.center) / frame.lenses[eye_lens].focal_length;
    const int level = std::ilogb(std::max(tongue.radius, fewest_pixels * pixel));
    return {level, cube_key(tongue.center + frame.anchor, std::ldexp(1.0F, level))};
}

void join(Tongue& tongue, const Tongue& other) {
    const float own = tongue.radius * tongue.half_length, added = other.radius * other.half_length;
    const float share = added / (own + added);
    const float gap = glm::distance(tongue.center, other.center);
    tongue.center = glm::mix(tongue.center, other.center, share);
    tongue.radius = glm::mix(tongue.radius, other.radius, share) + 0.3F * share * gap;
    tongue.half_length = std::max({tongue.half_length, other.half_length, tongue.radius});
    tongue.eddy_level = glm::mix(tongue.eddy_level, other.eddy_level, share);
    tongue.hunger = glm::mix(tongue.hunger, other.hunger, share);
    tongue.opacity += 0.4F * other.opacity * (1.3F - tongue.opacity);
}

} // namespace

glm::vec3 Tongue::light() const {
    const glm::vec3 color = tint == glm::vec3(0) ? glm::vec3(1, 0.25F, 0.035F) : tint;
    return color * (1.2F * radius * half_length * opacity);
}

std::vector<Tongue> tongues_of(std::span<const scoria_flame> flames, const Frame& frame,
                               glm::vec3 gravity) {
    using Placed = std::pair<std::pair<int, std::uint64_t>, Tongue>;
    const std::vector<Source> hearths = hearths_of(flames, frame);
    std::vector<Placed> placed;
    placed.reserve(flames.size());
    for (const scoria_flame& flame : flames) {
        if (flame.height > 1e-4F) {
            const Stance stance = stance_of(flame, draught_of(flame, gravity), hearths);
            const Tongue tongue = tongue_of(flame, stance, frame);
            placed.emplace_back(cube_of(tongue, frame), tongue);
        }
    }
    std::ranges::stable_sort(placed, {}, &Placed::first);
    std::vector<Tongue> tongues;
    for (std::size_t index = 0; index < placed.size(); ++index) {
        const auto& [cube, tongue] = placed[index];
        if (index > 0 && cube == placed[index - 1].first && tongue.tint == tongues.back().tint) {
            join(tongues.back(), tongue);
        } else {
            tongues.push_back(tongue);
        }
    }
    std::ranges::stable_sort(
        tongues, {}, [](const Tongue& tongue) { return glm::dot(tongue.center, tongue.center); });
    return tongues;
}

} // namespace scoria::render
