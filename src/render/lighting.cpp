#include "render/lighting.h"

namespace scoria::render {
namespace {

constexpr std::array<Lighting, mood_names.size()> moods{{
    // studio
    {.key_direction = {-0.62F, 0.85F, 0.3F},
     .key_softness = 0.075F,
     .key_color = {1.35F, 1.26F, 1.14F},
     .fill_direction = {0.9F, 0.35F, -0.1F},
     .softboxes = 5.5F,
     .fill_color = {0.05F, 0.08F, 0.14F},
     .haze_distance = 1.15F,
     .zenith = {0.2F, 0.22F, 0.26F},
     .horizon = {0.03F, 0.038F, 0.055F},
     .bloom = 0.22F,
     .floor_roughness = 0.62F,
     .floor_color = {0.15F, 0.158F, 0.175F}},
    // day
    {.key_direction = {-0.66F, 0.8F, 0.12F},
     .key_softness = 0.02F,
     .key_color = {2.3F, 2.05F, 1.7F},
     .clouds = 1,
     .fill_direction = {0.6F, 0.3F, 0.75F},
     .fill_color = {0.06F, 0.08F, 0.12F},
     .haze_distance = 3.2F,
     .zenith = {0.16F, 0.35F, 0.8F},
     .horizon = {0.7F, 0.85F, 1.05F},
     .bloom = 0.22F,
     .glow = {0.16F, 0.14F, 0.1F},
     .floor_roughness = 0.8F,
     .floor_color = {0.22F, 0.185F, 0.14F}},
    // dusk
    {.key_direction = {-0.85F, 0.24F, -0.5F},
     .key_softness = 0.03F,
     .key_color = {2.7F, 1.25F, 0.5F},
     .clouds = 0.85F,
     .fill_direction = {0.6F, 0.5F, 0.65F},
     .fill_color = {0.08F, 0.12F, 0.24F},
     .haze_distance = 3.2F,
     .zenith = {0.025F, 0.05F, 0.16F},
     .stars = 1.5F,
     .horizon = {0.17F, 0.13F, 0.24F},
     .bloom = 0.4F,
     .glow = {0.62F, 0.22F, 0.05F},
     .floor_roughness = 0.55F,
     .floor_color = {0.19F, 0.18F, 0.18F}},
}};

} // namespace

Lighting lighting_of(Mood mood) {
    Lighting lighting = moods.at(static_cast<std::size_t>(mood));
    lighting.key_direction = glm::normalize(lighting.key_direction);
    lighting.fill_direction = glm::normalize(lighting.fill_direction);
    return lighting;
}

} // namespace scoria::render
