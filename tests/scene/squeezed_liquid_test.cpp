// Liquid that bodies leave too little room for.

#include "scene/helpers.h"

#include <algorithm>

namespace scoria::scene {
namespace {

double fastest_to(Simulation& simulation, double time) {
    double fastest = 0;
    while (simulation.steps() < simulation.specs().step_at(time)) {
        simulation.step();
        fastest = std::max(fastest, ledger_of(simulation).max_speed);
    }
    return fastest;
}

double mass_in_sensor(const Simulation& simulation) {
    return sensor_values(simulation, 0).front();
}

TEST(SqueezedLiquid, GivesWayToAPistonThatLeavesItNoWayOut) {
    Simulation simulation = start(R"(
        world.walls = { min = [-0.08, 0, -0.08], max = [0.08, 1, 0.08] }
        liquid = [{ box = [0.16, 0.12, 0.16], position = [0, 0.06, 0] }]
        [[body]]
        box = [0.3, 0.2, 0.3]
        path = [{ time = 0, position = [0, 0.22, 0] }, { time = 0.4, position = [0, 0.19, 0] }]
    )");
    // A quarter of its room is gone. With no ceiling on pressure it reaches hundreds of m/s.
    EXPECT_LT(fastest_to(simulation, 0.6), 15);
}

TEST(SqueezedLiquid, IsNotSwallowedByABoxThatIsSetDownOnIt) {
    Simulation simulation = start(R"(
        liquid = [{ material = "honey", box = [0.1, 0.04, 0.1], position = [0, 0.02, 0] }]
        sensor = [{ name = "inside", box = [0.19, 0.2, 0.19], position = [0, 0.1, 0] }]
        [[body]]
        box = [0.2, 0.2, 0.2]
        path = [{ time = 0, position = [0, 0.15, 0] }, { time = 0.4, position = [0, 0.1, 0] }]
    )");
    const double mass = ledger_of(simulation).mass.now;
    run_until(simulation, 0.6);
    EXPECT_EQ(mass_in_sensor(simulation), 0);
    EXPECT_EQ(ledger_of(simulation).mass.now, mass);
}

TEST(SqueezedLiquid, StaysInAThinCupThatIsTeleportedALittle) {
    Simulation simulation = start(R"(
        liquid = [{ box = [0.12, 0.06, 0.12], position = [0, 0.13, 0] }]
        sensor = [{ name = "held", on = "cup", box = [0.12, 0.2, 0.12] }]
        action = [{ time = 0.1, do = "move", body = "cup", position = [0.004, 0.204, 0] }]
        [[body]]
        name = "cup"
        position = [0, 0.2, 0]
        parts = [{ box = [0.124, 0.204, 0.124] },
                 { box = [0.12, 0.3, 0.12], position = [0, 0.05, 0], cut = true }]
    )");
    const double mass = mass_in_sensor(simulation);
    ASSERT_GT(mass, 0.8);
    run_until(simulation, 0.4);
    EXPECT_NEAR(mass_in_sensor(simulation), mass, 1e-9);
}

TEST(SqueezedLiquid, RunsIntoADrainThatIsFlushWithTheFloor) {
    Simulation simulation = start(R"(
        liquid = [{ box = [0.08, 0.04, 0.08], position = [0, 0.02, 0] }]
        drain = [{ box = [0.3, 0.1, 0.3], position = [0, -0.05, 0] }]
    )");
    run_until(simulation, 0.3);
    EXPECT_EQ(ledger_of(simulation).mass.now, 0);
}

} // namespace
} // namespace scoria::scene
