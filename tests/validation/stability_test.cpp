// What makes particle liquids explode: overlap, fast bodies and sudden weight.

#include "validation/measure.h"

namespace scoria::scene {
namespace {

// In m/s. Surface tension is left on, and rounds the corners more slowly than this.
constexpr double calm = 0.05;

TEST(Stability, FillingTwiceSkipsTheTakenSpace) {
    // The third fill overlaps the first by about half, and is out of step with its particles.
    Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], floor = false }
        liquid = [
            { box = [0.2, 0.2, 0.2] },
            { box = [0.2, 0.2, 0.2] },
            { box = [0.2, 0.2, 0.2], position = [0.107, 0.013, 0.005] },
        ]
    )");
    const std::vector<std::uint32_t>& made = simulation.fill_counts();
    EXPECT_EQ(made[0], 1000U);
    EXPECT_EQ(made[1], 0U);
    // To within one layer of particles.
    EXPECT_NEAR(made[2], 1000 - 0.093 * 0.187 * 0.195 / std::pow(default_spacing, 3), 100);

    const double fastest = fastest_until(simulation, 2);
    report("double_fill_speed", fastest, "m/s");
    EXPECT_LT(fastest, calm);
}

TEST(Stability, FillingOverASolidSkipsIt) {
    Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], floor = false }
        body = [{ sphere = 0.1 }]
        liquid = [{ box = [0.3, 0.3, 0.3] }]
    )");
    EXPECT_GT(length(std::ranges::min(positions_of(simulation), {}, length)), 0.1);
    // No more is left dry than a ball one spacing larger.
    EXPECT_GT(ledger_of(simulation).mass.now / water_density,
              std::pow(0.3, 3) - 4 * pi / 3 * std::pow(0.1 + default_spacing, 3));

    const double fastest = fastest_until(simulation, 2);
    report("fill_over_solid_speed", fastest, "m/s");
    EXPECT_LT(fastest, calm);
}

TEST(Stability, DrivenBallFlingsNothingAtThreeTimesItsSpeed) {
    Simulation simulation = start(R"(
        world.walls = { min = [-0.6, 0, -0.2], max = [0.6, 2, 0.2] }
        liquid = [{ box = [1.2, 0.24, 0.4], position = [0, 0.12, 0] }]
        [[body]]
        sphere = 0.08
        path = [
            { time = 0.5, position = [-0.4, 0.16, 0] },
            { time = 0.9, position = [0.4, 0.16, 0] },
        ]
    )");
    const double fastest = fastest_until(simulation, 2);
    report("driven_ball_speed", fastest, "m/s, from a ball at 2");
    EXPECT_LT(fastest, 6);
    EXPECT_GT(fastest, 2); // It did push the water.
}

TEST(Stability, TeleportedBallPassesOnNoVelocity) {
    // With gravity, the water that makes way would fall back, and hide what the ball gave it.
    Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], walls = { min = [-0.2, 0, -0.2], max = [0.2, 1, 0.2] } }
        liquid = [{ box = [0.4, 0.24, 0.4], position = [0, 0.12, 0] }]
        body = [{ name = "ball", sphere = 0.08, motion = "driven", position = [0, 0.8, 0] }]
        action = [{ time = 0.5, do = "move", body = "ball", position = [0, 0.12, 0] }]
    )");
    const double fastest = fastest_until(simulation, 2.5);
    report("teleported_ball_speed", fastest, "m/s");
    EXPECT_LT(fastest, calm);

    EXPECT_EQ(simulation.stats().particles, simulation.fill_counts()[0]);
    const auto from_ball = [](scoria_vec3 at) { return length(at - scoria_vec3{0, 0.12, 0}); };
    EXPECT_GT(from_ball(std::ranges::min(positions_of(simulation), {}, from_ball)), 0.08);
}

Simulation deep_tank() {
    return start(R"(
        world.walls = { min = [-0.1, 0, -0.1], max = [0.1, 3, 0.1] }
        liquid = [{ box = [0.2, 1.2, 0.2], position = [0, 0.6, 0] }]
    )");
}

// Water at rest should stay so. It may settle by 3% of its depth, which as a free fall would end at
// 0.84 m/s, and may rebound by as much.
void expect_no_eruption(Simulation& simulation, const std::string& name) {
    constexpr double depth = 60 * default_spacing, slack = 0.03 * depth;
    double fastest = 0, highest = 0;
    for (const double end = simulation.time() + 2; simulation.time() < end;) {
        simulation.step();
        fastest = std::max(fastest, ledger_of(simulation).max_speed);
        highest = std::max(highest, level_around(simulation, {0, 0, 0}, 0.06));
    }
    report(name, fastest, concat("m/s; its level rose to ", highest, " m from ", depth));
    EXPECT_LT(fastest, std::sqrt(2 * g * slack));
    EXPECT_LT(highest, depth + slack);
}

TEST(Stability, DeepTankDoesNotEruptWhenGravityIsSwitchedOn) {
    Simulation simulation = deep_tank();
    simulation.set(parse_setting("world.gravity=[0, 0, 0]"));
    run_until(simulation, 1);
    simulation.set(parse_setting("world.gravity=[0, -9.81, 0]"));
    expect_no_eruption(simulation, "deep_tank_loaded_speed");
}

TEST(Stability, WaterPouredIntoACupNeitherSwirlsNorRingsForEver) {
    for (const char* hollow : {"cylinder = [0.056, 0.2]", "box = [0.1, 0.2, 0.1]"}) {
        Simulation simulation = start(concat(R"(
            particles.spacing = 0.01
            emitter = [{ position = [0.025, 0.19, 0], velocity = [0, -0.5, 0.2], flow = 0.0005, stop = 2 }]
            [[body]]
            parts = [{ box = [0.16, 0.2, 0.16], position = [0, 0.1, 0] }, { position = [0, 0.12, 0], cut = true, )",
                                             hollow, " }]"));
        EXPECT_TRUE(sleeps_by(simulation, 15)) << hollow;
    }
}

TEST(Stability, DeepTankDoesNotEruptWhenItWakes) {
    Simulation simulation = deep_tank();
    ASSERT_TRUE(sleeps_by(simulation, 30));
    report("deep_tank_asleep_after", simulation.time(), "s");
    run_until(simulation, simulation.time() + 5); // Time for the solver to forget the load.

    simulation.set(parse_setting("world.gravity=[0, -9.8, 0]"));
    simulation.step();
    ASSERT_EQ(simulation.stats().awake_particles, simulation.stats().particles);
    expect_no_eruption(simulation, "deep_tank_woken_speed");
}

} // namespace
} // namespace scoria::scene
