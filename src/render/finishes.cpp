#include "render/finishes.h"

#include "render/glow.h"
#include "render/srgb.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

// Depths count in spacings, not metres: a glass and a lake of water should both look like water.
struct Clarity {
    float color_depth = 0; ///< Through which it shows its colour. 0 for an opaque liquid.
    float haze_depth = 0;  ///< Through which a third of what is behind it still shows.
    float ripple = 0;
};

struct Row {
    std::string_view name;
    SolidFinish solid{};
    float liquid_roughness = 0.3F;
    Clarity clarity{};
};

using enum Pattern;

const std::array rows{
    Row{"water", {ice, 0.2F, 0, 0.17F}, 0.1F, {42, 40, 1}},
    Row{"basalt", {rock, 0.72F}, 0.55F},
    Row{"wax", {waxy, 0.4F}, 0.15F, {5, 3, 0}},
    Row{"chocolate", {plain, 0.38F}, 0.2F},
    Row{"aluminium", {brushed, 0.34F, 1}, 0.14F},
    Row{"iron", {stone, 0.5F, 1}, 0.25F},
    Row{"steel", {brushed, 0.3F, 1}, 0.2F},
    Row{"glass", {glass, 0.12F, 0, 0.004F}, 0.1F, {6, 60, 0}},
    Row{"pine", {wood, 0.55F}},
    Row{"oak", {wood, 0.45F}},
    Row{"paper", {plain, 0.85F}},
    Row{"cotton", {plain, 1}},
    Row{"rubber", {plain, 0.65F}},
    Row{"brick", {brick, 0.85F}},
    Row{"concrete", {stone, 0.85F}},
    Row{"oil", {}, 0.1F, {4, 7, 0.25F}},
    Row{"diesel", {}, 0.1F, {14, 40, 0.8F}},
    Row{"honey", {}, 0.1F, {5.6F, 9, 0}},
    Row{"mud", {stone, 0.9F}, 0.36F},
    Row{"slime", {}, 0.1F, {5, 3, 0}},
};

// What is like no built-in material looks like plain paint, or like dyed water.
Row row_of(const scoria_material_def& def, const Looks& looks) {
    const auto like = looks.like.find(def.name);
    const std::string_view name = like == looks.like.end() ? def.name : like->second.c_str();
    const auto found = std::ranges::find(rows, name, &Row::name);
    if (found != rows.end()) {
        return *found;
    }
    return {name, {}, 0.1F, {15, 15, def.viscosity < 0.01 ? 1.0F : 0.0F}};
}

glm::vec3 linear_color(const scoria_material_def& def) {
    return {from_srgb(def.color[0]), from_srgb(def.color[1]), from_srgb(def.color[2])};
}

// Pressed into a picture's range as the glow itself is.
float radiance_of(const scoria_material_def& def) {
    return def.emissivity > 0 ? static_cast<float>(std::pow(def.emissivity, 0.15)) : 1;
}

scoria_material_def def_of(scoria_world world, scoria_material material) {
    auto def = cpp::defaults<scoria_material_def>();
    cpp::check(scoria_material_get(world, material, &def));
    return def;
}

} // namespace

SolidFinish solid_finish(scoria_world world, scoria_material material, const Looks& looks) {
    if (material.id == 0) {
        return {};
    }
    const scoria_material_def def = def_of(world, material);
    SolidFinish finish = row_of(def, looks).solid;
    finish.color = linear_color(def);
    finish.radiance = radiance_of(def);
    if (def.melts) {
        finish.melting_point = static_cast<float>(def.melting_point);
    }
    if (finish.metallic > 0) {
        finish.color = glm::sqrt(finish.color); // A metal's swatch includes its dark reflections.
    }
    return finish;
}

std::vector<LiquidFinish> liquid_finishes(scoria_world world, const Looks& looks) {
    std::vector<LiquidFinish> finishes;
    scoria_material material{};
    for (std::uint32_t index = 0; scoria_material_at(world, index, &material) == SCORIA_OK;
         ++index) {
        const scoria_material_def def = def_of(world, material);
        const Row row = row_of(def, looks);
        const bool is_opaque = row.clarity.color_depth == 0;
        const glm::vec3 color = linear_color(def);
        // Spread apart, so that the hue shifts with depth: water from green to blue, honey to red.
        glm::vec3 dimming = -glm::log(glm::max(color, 0.005F));
        dimming *= dimming / (1.0F + 0.3F * dimming);
        finishes.push_back(
            {.color = color,
             .roughness = row.liquid_roughness,
             .absorption = is_opaque ? glm::vec3(0) : dimming / row.clarity.color_depth,
             .haze = is_opaque ? 0 : 1 / row.clarity.haze_depth,
             .ripple = row.clarity.ripple,
             .metallic = row.solid.metallic,
             .is_opaque = is_opaque ? 1U : 0U,
             .radiance = radiance_of(def),
             .crusts = row.solid.pattern == rock ? 1U : 0U});
    }
    return finishes;
}

// The inside has not been weathered, handled or polished.
SolidFinish SolidFinish::interior() const {
    SolidFinish inside = *this;
    if (pattern == glass) {
        // Light that has come the length of the pane leaves by its edge, in the glass's colour.
        inside.murk = 0.16F;
    } else if (metallic > 0) {
        inside.pattern = stone;
        inside.color = glm::mix(color, glm::vec3(0.9F), 0.6F);
        inside.roughness = 0.42F;
    } else if (pattern == wood) {
        inside.color = glm::mix(color, glm::vec3(0.92F, 0.8F, 0.58F), 0.6F);
        inside.roughness = 0.9F;
    } else if (pattern != ice) {
        inside.pattern = pattern == brick ? stone : pattern;
        inside.color = glm::pow(color, glm::vec3(pattern == plain ? 0.85F : 0.6F));
        inside.roughness = 0.92F;
    }
    return inside;
}

glm::vec3 SolidFinish::glow(float celsius) const {
    return radiance * (pattern == rock ? crust_glow_at(celsius, 1) : glow_at(celsius));
}

glm::vec3 LiquidFinish::glow(float celsius, float solid_share) const {
    if (is_opaque == 0) {
        return {};
    }
    return radiance * (crusts != 0 ? crust_glow_at(celsius, solid_share) : glow_at(celsius));
}

} // namespace scoria::render
