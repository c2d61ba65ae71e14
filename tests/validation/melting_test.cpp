// What melting and freezing do to bodies.

#include "validation/warmth.h"

namespace scoria::scene {
namespace {

int count_events(Simulation& simulation, double time, scoria_event_type type) {
    int count = 0;
    while (simulation.steps() < simulation.specs().step_at(time)) {
        simulation.step();
        count +=
            static_cast<int>(std::ranges::count(simulation.events(), type, &scoria_event::type));
    }
    return count;
}

TEST(Melting, IceMeltedFromUnderASleepingCrateLetsItDown) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 100 }
        particles.spacing = 0.03
        body = [
            { material = "ice", temperature = 0, motion = "fixed", box = [0.2, 0.1, 0.2], position = [0, 0.05, 0] },
            { name = "crate", material = "pine", temperature = 0, box = [0.1, 0.1, 0.1], position = [0, 0.15, 0] },
        ]
        action = [{ time = 1.5, until = 2.5, do = "heat", box = [0.3, 0.2, 0.3], position = [0, -0.001, 0], power = 20000 }]
    )");
    run_until(simulation, 1.5);
    ASSERT_TRUE(state_of(simulation, "crate").asleep);
    EXPECT_GT(count_events(simulation, 4, SCORIA_EVENT_WAKE), 0);
    EXPECT_LT(state_of(simulation, "crate").center_of_mass.y, 0.085);
    expect_ledger_closes(simulation);
}

TEST(Melting, WhatIsCutOffFallsAsItsOwnBody) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 10 }
        body = [{ name = "bar", material = "ice", motion = "fixed", cell = 0.02, box = [0.4, 0.06, 0.06], position = [0, 0.5, 0] }]
        action = [{ time = 0, until = 0.5, do = "heat", box = [0.04, 0.2, 0.2], position = [0.1, 0.5, 0], power = 25000 }]
    )");
    EXPECT_EQ(count_events(simulation, 1.5, SCORIA_EVENT_BREAK), 1);
    const std::vector<scoria_body_state> bodies = all_bodies(simulation);
    ASSERT_EQ(bodies.size(), 2U);
    EXPECT_NEAR(bodies[0].center_of_mass.y, 0.5, 0.005);
    EXPECT_EQ(bodies[1].origin.id, bodies[0].origin.id);
    EXPECT_LT(bodies[1].center_of_mass.y, 0.06);
    EXPECT_NEAR(bodies[1].mass, 917 * 0.08 * 0.06 * 0.06, 0.05);
    expect_ledger_closes(simulation);
}

TEST(Melting, FixedPillarCutLowKeepsItsStumpAndDropsTheRest) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 10 }
        body = [{ name = "pillar", material = "ice", motion = "fixed", cell = 0.02, box = [0.08, 0.4, 0.08], position = [0, 0.2, 0] }]
        drain = [{ box = [1, 1, 1] }]
        action = [{ time = 0, until = 0.5, do = "heat", box = [0.2, 0.04, 0.2], position = [0, 0.08, 0], power = 20000 }]
    )");
    run_until(simulation, 1.5);
    const std::vector<scoria_body_state> bodies = all_bodies(simulation);
    ASSERT_EQ(bodies.size(), 2U);
    EXPECT_EQ(bodies[0].motion, SCORIA_MOTION_DYNAMIC);
    EXPECT_LT(bodies[0].center_of_mass.y, 0.22); // It was at 0.25.
    EXPECT_EQ(bodies[1].motion, SCORIA_MOTION_FIXED);
    EXPECT_NEAR(bodies[1].center_of_mass.y, 0.03, 0.006);
}

TEST(Melting, MeltWaitsInItsBodyWhileTheBudgetIsFull) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 2000, walls = { min = [-0.1, 0, -0.1], max = [0.1, 1, 0.1] } }
        particles.budget = 40
        body = [{ name = "block", material = "ice", box = [0.1, 0.1, 0.1], position = [0, 0.05, 0] }]
        action = [
            { time = 0, until = 1, do = "heat", box = [1, 1, 1], power = 225 },
            { time = 1.5, do = "set", key = "particles.budget", value = 1000 },
        ]
    )");
    EXPECT_GT(count_events(simulation, 1.5, SCORIA_EVENT_BUDGET), 0);
    EXPECT_EQ(simulation.stats().particles, 40U);
    EXPECT_NEAR(state_of(simulation, "block").mass, 0.917 - 40 * 0.007984, 1e-4);
    run_until(simulation, 3);
    EXPECT_EQ(simulation.stats().bodies, 0U);
    EXPECT_EQ(simulation.stats().particles, 115U);
    expect_ledger_closes(simulation);
}

TEST(Melting, BodyThatMayNotMeltOnlyGrowsHot) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 100 }
        body = [{ name = "block", material = "ice", can = [], box = [0.1, 0.1, 0.1], position = [0, 0.05, 0] }]
        action = [{ time = 0, until = 0.5, do = "heat", box = [1, 1, 1], power = 2000 }]
    )");
    run_until(simulation, 1);
    EXPECT_FALSE(state_of(simulation, "block").reshaped);
    EXPECT_NEAR(state_of(simulation, "block").temperature, -10 + 1e5 / (0.917 * ice_specific_heat),
                0.01);
}

TEST(Melting, MatterGivenATemperatureOfItsOtherPhaseStartsAtItsMeltingPointWithAWarning) {
    const Simulation simulation = start(R"(
        body = [{ name = "block", material = "ice", temperature = 20, box = [0.1, 0.1, 0.1] }]
        liquid = [{ temperature = -5, box = [0.1, 0.1, 0.1], position = [1, 1, 1] }]
    )");
    ASSERT_EQ(simulation.warnings().size(), 2U);
    const std::string warnings = simulation.warnings()[0] + simulation.warnings()[1];
    EXPECT_TRUE(contains(warnings, "partly molten"));
    EXPECT_TRUE(contains(warnings, "partly frozen"));
    EXPECT_NEAR(stock_of(simulation, "water").temperature, 0, 1e-3);
}

TEST(Melting, WarmChocolateSagsAndCoolChocolateDoesNot) {
    const auto sag_at = [](int celsius) {
        Simulation simulation = start(concat(R"(
            [[body]]
            name = "arch"
            material = "chocolate"
            cell = 0.01
            parts = [{ box = [0.12, 0.08, 0.06] }, { box = [0.08, 0.1, 0.1], position = [0, -0.03, 0], cut = true }]
            position = [0, 0.04, 0]
            [world]
            air_temperature = )",
                                             celsius));
        const double before = state_of(simulation, "arch").center_of_mass.y;
        run_until(simulation, 1.5);
        expect_ledger_closes(simulation);
        double moment = 0;
        double mass = 0;
        for (const scoria_body_state& piece : all_bodies(simulation)) {
            moment += piece.mass * piece.center_of_mass.y;
            mass += piece.mass;
        }
        return before - moment / mass;
    };
    EXPECT_LT(sag_at(24), 0.0015);
    EXPECT_GT(sag_at(32), 0.01);
}

TEST(Freezing, PourGoesOnPastItsBudgetAndCarriesWeight) {
    Simulation simulation = start(R"(
        world = { heat_time_scale = 3000, walls = { min = [-0.15, 0, -0.15], max = [0.15, 1, 0.15] } }
        particles = { spacing = 0.025, budget = 150 }
        emitter = [{ material = "lava", position = [0, 0.2, 0], velocity = [0, -0.5, 0], flow = 0.002, stop = 4 }]
        body = [{ name = "weight", material = "brick", box = [0.15, 0.05, 0.15], position = [0, 0.4, 0], start = 5 }]
    )");
    run_until(simulation, 6.5);
    const scoria_ledger ledger = ledger_of(simulation);
    report("endless_pour", ledger.mass_emitted,
           concat("kg, in ", simulation.stats().debris, " castings"));
    EXPECT_NEAR(ledger.mass_emitted, 2700 * 0.002 * 4, 0.1);
    EXPECT_LT(simulation.stats().particles, 5U);
    EXPECT_GT(state_of(simulation, "weight").center_of_mass.y, 0.08);
    expect_ledger_closes(simulation);
}

TEST(Freezing, PondGrowsOneSheetOfIceThatFloats) {
    Simulation simulation = start(R"(
        world = { air_temperature = -30, heat_time_scale = 10000, walls = { min = [-0.12, 0, -0.12], max = [0.12, 1, 0.12] } }
        liquid = [{ box = [0.24, 0.12, 0.24], position = [0, 0.06, 0], temperature = 1 }]
    )");
    run_until(simulation, 4);
    const std::vector<scoria_body_state> bodies = all_bodies(simulation);
    ASSERT_FALSE(bodies.empty());
    const scoria_body_state sheet = std::ranges::max(bodies, {}, &scoria_body_state::mass);
    EXPECT_GT(sheet.mass, 917 * 0.24 * 0.24 * 0.015);
    EXPECT_GT(sheet.center_of_mass.y, 0.085);
    EXPECT_GT(stock_of(simulation, "water").liquid, 2);
    expect_ledger_closes(simulation);
}

TEST(Freezing, CoolerLavaSpreadsLess) {
    const auto reach_at = [](int celsius) {
        Simulation simulation = start(concat(R"(
            world.air_cooling = false
            materials.basalt.setting_point = 700
            liquid = [{ material = "lava", box = [0.1, 0.16, 0.1], position = [0, 0.08, 0], temperature = )",
                                             celsius, " }]"));
        run_until(simulation, 0.5);
        return mean_of(drops_of(simulation), [](const Drop& drop) {
            return std::hypot(drop.position.x, drop.position.z);
        });
    };
    EXPECT_GT(reach_at(1300), 1.2 * reach_at(750));
}

} // namespace
} // namespace scoria::scene
