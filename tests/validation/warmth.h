#pragma once

// What the tests of heat read from a running scene.

#include "validation/measure.h"

namespace scoria::scene {

inline constexpr double ice_specific_heat = 2100, water_specific_heat = 4182;
inline constexpr double latent_fusion = 334000, latent_vaporisation = 2.256e6;

inline scoria_material_stock stock_of(const Simulation& simulation, const char* name) {
    scoria_material material{};
    check(scoria_material_find(simulation.world(), name, &material, nullptr));
    SCORIA_SIZED(scoria_material_stock, stock);
    check(scoria_material_get_stock(simulation.world(), material, &stock));
    return stock;
}

inline std::vector<scoria_body_state> all_bodies(const Simulation& simulation) {
    std::vector<std::uint64_t> ids(simulation.stats().bodies);
    std::uint32_t count = 0;
    check(scoria_world_list(simulation.world(), SCORIA_KIND_BODY, ids.data(),
                            static_cast<std::uint32_t>(ids.size()), &count));
    std::vector<scoria_body_state> states;
    for (const std::uint64_t id : ids) {
        SCORIA_SIZED(scoria_body_state, state);
        check(scoria_body_get_state(simulation.world(), {id}, &state));
        states.push_back(state);
    }
    return states;
}

/// Mass to a millionth, and heat to a thousandth of what crossed the world's edge plus 1 J/kg.
inline void expect_ledger_closes(const Simulation& simulation) {
    const auto [size, mass, heat] = [&] {
        const scoria_ledger ledger = ledger_of(simulation);
        return std::tuple(ledger.mass.initial + ledger.mass.added, ledger.mass, ledger.heat);
    }();
    EXPECT_NEAR(mass.now, mass.initial + mass.added - mass.removed, 1e-6 * size);
    EXPECT_NEAR(heat.now, heat.initial + heat.added - heat.removed,
                1e-3 * (std::abs(heat.added) + std::abs(heat.removed)) + size);
}

} // namespace scoria::scene
