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

} // namespace scoria::bench
