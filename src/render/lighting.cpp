#include "render/lighting.h"

namespace scoria::render {
namespace {

constexpr std::array<Lighting, mood_names.size()> moods{{
    // studio
    {.key_direction = {-0.62F, 0.85F, 0.3F},
     .key_softness = 0.075F,
     .key_color = {1.6F, 1.5F, 1.35F},
     .fill_direction = {0.9F, 0.35F, -0.1F},
     .softboxes = 7,
     .fill_color = {0.05F, 0.08F, 0.14F},
     .haze_distance = 1.15F,
     .zenith = {0.36F, 0.39F, 0.45F},
     .horizon = {0.025F, 0.036F, 0.058F},
     .bloom = 0.22F,
     .floor_roughness = 0.62F,
     .floor_color = {0.16F, 0.175F, 0.2F},
     .horizon_height = 0.9F},
    // day
    {.key_direction = {0.66F, 0.76F, -0.36F},
     .key_softness = 0.02F,
     .key_color = {2.2F, 1.95F, 1.6F},
     .clouds = 1,
     .fill_direction = {-0.2F, 0.3F, 0.9F},
     .fill_color = {0.13F, 0.16F, 0.22F},
     .haze_distance = 6,
     .zenith = {0.12F, 0.27F, 0.62F},
     .horizon = {0.58F, 0.72F, 0.9F},
     .bloom = 0.22F,
     .glow = {0.16F, 0.14F, 0.1F},
     .floor_roughness = 0.8F,
     .floor_color = {0.15F, 0.13F, 0.1F},
     .horizon_height = 0.16F},
    // dusk
    {.key_direction = {-0.85F, 0.24F, -0.5F},
     .key_softness = 0.05F,
     .key_color = {1.05F, 0.66F, 0.38F},
     .clouds = 0.85F,
     .fill_direction = {0.6F, 0.5F, 0.65F},
     .fill_color = {0.07F, 0.13F, 0.24F},
     .haze_distance = 6,
     .zenith = {0.025F, 0.07F, 0.17F},
     .stars = 1.5F,
     .horizon = {0.035F, 0.075F, 0.135F},
     .bloom = 0.5F,
     .glow = {0.42F, 0.135F, 0.0F},
     .floor_roughness = 0.76F,
     .floor_color = {0.075F, 0.088F, 0.1F},
     .horizon_height = 0.16F,
     .has_flagstones = 1},
    // night
    {.key_direction = {-0.6F, 0.7F, -0.35F},
     .key_softness = 0.03F,
     .key_color = {0.1F, 0.14F, 0.23F},
     .clouds = 0.5F,
     .fill_direction = {0.6F, 0.5F, 0.65F},
     .fill_color = {0.02F, 0.032F, 0.06F},
     .haze_distance = 5,
     .zenith = {0.008F, 0.016F, 0.04F},
     .stars = 2,
     .horizon = {0.014F, 0.025F, 0.048F},
     .bloom = 0.35F,
     .floor_roughness = 0.85F,
     .floor_color = {0.13F, 0.12F, 0.11F},
     .horizon_height = 0.16F,
     .has_flagstones = 1},
}};

} // namespace

Lighting lighting_of(Mood mood) {
    Lighting lighting = moods.at(static_cast<std::size_t>(mood));
    lighting.key_direction = glm::normalize(lighting.key_direction);
    lighting.fill_direction = glm::normalize(lighting.fill_direction);
    return lighting;
}

} // namespace scoria::render
