#pragma once

// What brine's parameters come to in Scoria's terms; docs/brine.md has the same as a table.

#include <scoria/brine.h>
#include <scoria/scoria.hpp>

#include <array>

namespace scoria::brine {

using Triple = std::array<float, 3>;
static_assert(sizeof(Triple) == 3 * sizeof(float));

/// Steps of nearly one length keep the liquid calm, so any dt is cut into short ones.
inline constexpr double steps_a_second = 240;

inline constexpr float spray_lifetime = 1.2F;
inline constexpr float foam_lifetime = 3;

/// Well inside what Scoria allows.
inline constexpr float farthest = 1e7F; // m
inline constexpr float fastest = 500;   // m/s, on each axis.

/// `params` with every number finite, and in the range where it has a meaning.
BrineParams made_sound(BrineParams params);

/// The spacing at which particles of `params.mass` are at rest.
double rest_spacing(const BrineParams& params);

/// A world without liquid, whose water has the properties that `params` ask for.
cpp::World make_world(const BrineParams& params);

} // namespace scoria::brine
