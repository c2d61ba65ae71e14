#pragma once

// What the tests of grid water read from a running scene.

#include "validation/solids.h"

namespace scoria::scene {

inline constexpr double cell = 0.25;

inline double level_at(const Simulation& simulation, double x, double z, double from = 0,
                       double to = 30) {
    return from + reach_along(simulation, {x, from, z}, {x, to, z});
}

/// Runs until no cell is awake, and returns the time; or infinity, if `limit` comes first.
inline double rests_at(Simulation& simulation, double limit) {
    do {
        simulation.step();
    } while (simulation.time() < limit && simulation.stats().awake_cells > 0);
    return simulation.stats().awake_cells == 0 ? simulation.time() : INFINITY;
}

/// To the last bit of a double, as whole quanta must.
inline void expect_mass_is_exact(const Simulation& simulation) {
    const auto [initial, added, removed, now] = ledger_of(simulation).mass;
    EXPECT_NEAR(now, initial + added - removed, 4e-16 * (initial + added + removed));
    expect_ledger_closes(simulation);
}

} // namespace scoria::scene
