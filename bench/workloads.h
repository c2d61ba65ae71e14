#pragma once

// The scenes that the benchmarks time. `settings` are the user's, applied last.

#include "scene/scene.h"

namespace scoria::bench {

using Settings = std::span<const scene::Setting>;

/// A cube of `side` particles a side in the corner of a tank, as pbf_baseline.cpp sets it up.
/// @param rate  It runs for 240 steps.
scene::Scene dam(int side, Settings settings, double rate = 240);

/// Still water, 25 particles deep.
scene::Scene deep_tank(Settings settings);

/// Two equal dam breaks in open basins, this many metres apart.
scene::Scene two_pools(double distance, Settings settings);

/// A stream that fills and overflows a thin bowl of 8,000 triangles.
scene::Scene bowl_pour(Settings settings);

/// A block of ice, 20 cells a side, in which a heater melts a pit. A drain takes the water at once.
scene::Scene heated_block(Settings settings);

/// Crates at the air's temperature, side by side on the floor.
scene::Scene crates(int count, Settings settings);

/// Pine shells of 0.5 m and 5 mm, on a grid of 1 m. After a second every tenth is lit at the foot,
/// until `alight` are.
scene::Scene burning_crates(int count, int alight, double heat_time_scale, Settings settings);

/// A dam break of 107,520 cells of grid water, too far from the viewer to splash.
scene::Scene grid_dam(Settings settings);

/// A ball of rock under 10 m of resting ocean.
scene::Scene ocean_planet(double radius, Settings settings);

/// FEMFX's pile: 100 tilted cubes of 0.3 m that fall in four layers, soft as there, or of stone.
scene::Scene cube_pile(bool is_soft, Settings settings);

/// FEMFX's cantilever, "beam": 1 x 0.1 x 0.1 m at 1e8 Pa. It is undamped, so it never rests.
scene::Scene held_beam(Settings settings);

/// An empty floor, on which each spawned body is a pane that breaks into about 200 pieces.
scene::Scene thrown_pane(Settings settings);

/// Enough stone slabs, all breaking at once, to fill a debris budget of `pieces`.
scene::Scene thrown_slabs(int pieces, Settings settings);

/// `melt`, in a pond of a million particles.
scene::Scene melt_in_a_pond(Settings settings);

} // namespace scoria::bench
