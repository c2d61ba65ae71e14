#pragma once

#include "render/frame.h"

#include <span>
#include <vector>

namespace scoria::render {

/// The room that a flame has to dance in: an ellipsoid about its axis. It mirrors flames.comp.
struct Tongue {
    glm::vec3 center;
    float radius;
    glm::vec3 axis;
    float half_length;
    glm::vec3 tint; ///< Linear; zero for a black body's colours.
    float celsius;
    glm::vec3 draught; ///< The way that eddies drift, which is the same for all of a fire.
    float eddy_level;  ///< The binary logarithm of their width.
    float unrest;      ///< From 0 for a candle's calm to 1.
    float opacity;
    float hunger; ///< Around 0: the more, the fewer of its eddies have fuel to burn.
    float padding = 0;

    /// What it sheds on its surroundings, as GlowField::add takes it.
    glm::vec3 light() const;
};

/// Nearest first. Flames that would be drawn on top of each other are joined into one.
std::vector<Tongue> tongues_of(std::span<const scoria_flame> flames, const Frame& frame,
                               glm::vec3 gravity);

} // namespace scoria::render
