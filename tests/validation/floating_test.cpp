// Dynamic bodies in liquid, against Archimedes and Newton.

#include "validation/measure.h"

namespace scoria::scene {
namespace {

/// A tank 0.4 m square with water `depth` deep, and a body named "it" of that density.
Simulation tank(double depth, double density, std::string_view body, std::string_view more = {}) {
    return start(concat("world.walls = { min = [-0.2, 0, -0.2], max = [0.2, 2, 0.2] }\n",
                        "materials.stuff = { base = 'pine', density = ", density, " }\n",
                        "liquid = [{ box = [0.4, ", depth, ", 0.4], position = [0, ", depth / 2,
                        ", 0] }]\n", more, "\n[[body]]\nname = 'it'\nmaterial = 'stuff'\n", body));
}

/// The mean over the four corners of a square tank.
double level_in_corners(const Simulation& simulation, double from_center, double apart) {
    double sum = 0;
    for (const double x : {-from_center, from_center}) {
        for (const double z : {-from_center, from_center}) {
            sum += level_around(simulation, {x, 0, z}, apart);
        }
    }
    return sum / 4;
}

/// Of a slab 0.1 m thick.
double share_under(const Simulation& simulation) {
    return (level_in_corners(simulation, 0.16, 0.02) - state_of(simulation, "it").position.y) /
               0.1 +
           0.5;
}

void plot_share(const char* slab, double found, double density) {
    Plot{"liquid", "Floating slabs", "Archimedes", "", "Share under water"}.add(
        slab, found, density / water_density);
}

constexpr std::string_view slab_above = "box = [0.18, 0.1, 0.18]\nposition = [0, 0.22, 0]";
constexpr std::string_view slab_on_floor = "box = [0.18, 0.1, 0.18]\nposition = [0, 0.05, 0]";

TEST(Floating, IceSitsAsDeepAsItsDensitySays) {
    Simulation simulation = tank(0.16, 917, slab_above);
    run_until(simulation, 4);
    report("ice_under", share_under(simulation), "of its height; Archimedes gives 0.919");
    plot_share("Ice", share_under(simulation), 917);
    EXPECT_NEAR(share_under(simulation), 917 / water_density, 0.05);
}

TEST(Floating, WoodRisesFromTheBottomAndSleepsWithItsPool) {
    Simulation simulation = tank(0.14, 500, slab_on_floor);
    ASSERT_TRUE(sleeps_by(simulation, 15));
    report("wood_under", share_under(simulation), "of its height; Archimedes gives 0.501");
    plot_share("Wood", share_under(simulation), 500);
    EXPECT_NEAR(share_under(simulation), 500 / water_density, 0.05);

    const double height = state_of(simulation, "it").position.y;
    run_until(simulation, simulation.time() + 1);
    EXPECT_EQ(state_of(simulation, "it").position.y, height);
    EXPECT_EQ(simulation.stats().awake_particles, 0U);

    check(scoria_liquid_remove(simulation.world(), nullptr, ~0U, nullptr));
    run_until(simulation, simulation.time() + 1);
    EXPECT_NEAR(state_of(simulation, "it").position.y, 0.05, 0.003);
}

TEST(Floating, WhatIsALittleDenserSinksToTheBottom) {
    Simulation simulation = tank(0.16, 1100, slab_above);
    run_until(simulation, 3);
    EXPECT_NEAR(state_of(simulation, "it").position.y, 0.05, default_spacing / 2);
}

TEST(Floating, ALightBallComesUpGentlyAndLiesStill) {
    Simulation simulation = tank(0.2, 50, "sphere = 0.06\nposition = [0, 0.09, 0]");
    double highest = 0;
    double jitter = 0;
    while (simulation.time() < 3) {
        simulation.step();
        const scoria_body_state ball = state_of(simulation, "it");
        highest = std::max(highest, ball.position.y);
        jitter = simulation.time() > 2.5 ? std::max(jitter, std::abs(ball.velocity.y)) : 0;
    }
    const double level = level_in_corners(simulation, 0.16, 0.02);
    const double draft = level - state_of(simulation, "it").position.y + 0.06;
    report("ball_draft", draft, "m; Archimedes gives 0.0163");
    EXPECT_NEAR(draft, 0.0163, 0.006);
    EXPECT_LT(highest, level + 0.15); // Half of what it would gain if nothing were lost.
    EXPECT_LT(jitter, 0.05);
}

void expect_bowl_draws(const std::string& material, double expected) {
    const std::filesystem::path folder = SCORIA_SOURCE_DIR "/../shared/meshes";
    if (!std::filesystem::exists(folder / "evo_bowl_col.obj")) {
        GTEST_SKIP() << "there is no " << folder / "evo_bowl_col.obj";
    }
    Simulation simulation = start(concat(R"(
        world.walls = { min = [-0.1, 0, -0.1], max = [0.1, 1, 0.1] }
        particles.spacing = 0.005
        liquid = [{ box = [0.2, 0.045, 0.2], position = [0, 0.0225, 0] }]
        [[body]]
        name = "bowl"
        mesh = "evo_bowl_col.obj"
        up = "z"
        position = [0, 0.077, 0]
        material = ')",
                                         material, "'"),
                                  folder);
    run_until(simulation, 1.5);
    const scoria_body_state bowl = state_of(simulation, "bowl");
    const double draft = level_in_corners(simulation, 0.08, 0.01) - bowl.bounds.min.y;
    report(material + "_bowl_draft", draft, concat("m; Archimedes gives ", expected));
    EXPECT_NEAR(draft, expected, 0.004);
    EXPECT_LT(bowl.bounds.max.y - bowl.bounds.min.y, 0.07);
    EXPECT_EQ(sample_at(simulation, bowl.center_of_mass).density, 0);
}

TEST(Floating, AnAluminiumBowlStaysUprightAndDry) {
    expect_bowl_draws("aluminium", 0.031);
}

TEST(Floating, APineBowlStaysUprightAndDry) {
    expect_bowl_draws("pine", 0.010);
}

TEST(Coupling, AWeightlessCollisionKeepsMomentum) {
    for (const auto& [liquid, density, speed] :
         {std::tuple{"water", 2000, 1}, {"water", 50, 30}, {"honey", 500, 2}}) {
        Simulation simulation =
            start(concat("world = { gravity = [0, 0, 0], floor = false }\n",
                         "materials.stuff = { base = 'pine', density = ", density, " }\n",
                         "liquid = [{ box = [0.16, 0.16, 0.16], material = '", liquid, "' }]\n",
                         "body = [{ name = 'it', material = 'stuff', box = [0.08, 0.08, 0.08], ",
                         "position = [-0.2, 0.03, 0], velocity = [", speed, ", 0, 0] }]"));
        run_until(simulation, 1);
        const scoria_body_state body = state_of(simulation, "it");
        const scoria_vec3 momentum =
            body.velocity * body.mass + ledger_of(simulation).liquid_momentum;
        EXPECT_TRUE(near(momentum * (1 / (body.mass * speed)), {1, 0, 0}, 0.01)) << liquid;
        EXPECT_LT(body.velocity.x, 0.6 * speed) << liquid;
        EXPECT_GT(body.velocity.x, -0.05 * speed) << liquid << " does not throw it back";
    }
}

TEST(Coupling, AStreamTurnsAWheelThatWasAsleep) {
    Simulation simulation = start(R"(
        world = { floor = false, bounds = { min = [-1, -0.5, -1], max = [1, 1, 1] } }
        joint = [{ kind = "hinge", bodies = ["wheel"], point = [0, 0, 0], axis = [0, 0, 1] }]
        emitter = [{ position = [0.17, 0.4, 0], velocity = [0, -1, 0], flow = 0.002, start = 1 }]
        [[body]]
        name = "wheel"
        material = "pine"
        parts = [{ box = [0.5, 0.02, 0.16] }, { box = [0.02, 0.5, 0.16] }]
    )");
    run_until(simulation, 1);
    ASSERT_TRUE(state_of(simulation, "wheel").asleep);
    run_until(simulation, 3);
    const scoria_body_state wheel = state_of(simulation, "wheel");
    const double stream_speed = std::sqrt(1 + 2 * g * 0.4);
    EXPECT_GT(-wheel.spin.z * 0.17, 0.3 * stream_speed);
    EXPECT_LT(-wheel.spin.z * 0.17, stream_speed);
    EXPECT_TRUE(near(wheel.position, {0, 0, 0}, 0.003));
}

TEST(Coupling, AHeavyBlockLandsThroughAFilmAndSleepsUnderAPour) {
    Simulation simulation = tank(0.02, 7800, "box = [0.2, 0.2, 0.2]\nposition = [0, 0.3, 0]",
                                 "emitter = [{ position = [0, 0.6, 0], velocity = [0, -1, 0], "
                                 "flow = 0.001, start = 1.2 }]");
    EXPECT_LT(fastest_until(simulation, 1.2), 3); // It lands at 2 m/s.
    const scoria_body_state landed = state_of(simulation, "it");
    EXPECT_NEAR(landed.position.y, 0.1, 0.002);
    for (const scoria_vec3 drop : positions_of(simulation)) {
        ASSERT_GT(std::max(std::abs(drop.x), std::abs(drop.z)), 0.1);
    }
    while (simulation.time() < 2.2) {
        simulation.step();
        ASSERT_TRUE(state_of(simulation, "it").asleep);
    }
}

TEST(Coupling, PebblesRiseOrSinkByDensityWithTheSameBitsOnAnyThreads) {
    std::string scene = R"(
        world.walls = { min = [-0.15, 0, -0.15], max = [0.15, 2, 0.15] }
        liquid = [{ box = [0.3, 0.16, 0.3], position = [0, 0.08, 0] }]
    )";
    constexpr int count = 9;
    for (int index = 0; index < count; ++index) {
        const int row = index / 3;
        const double side = 0.02 + 0.002 * index;
        scene +=
            concat("[[body]]\nname = 'p", index, "'\nmaterial = '",
                   index % 2 == 0 ? "pine" : "stone", "'\nbox = [", side, ", ", side, ", ", side,
                   "]\nposition = [", 0.09 * (index % 3 - 1), ", 0.08, ", 0.09 * (row - 1), "]\n");
    }
    Simulation simulation = start(scene);
    Simulation threaded(Scene(scene, "test.toml"),
                        {.threads = 3, .device = scoria::testing::chosen_device()});
    run_until(simulation, 1);
    run_until(threaded, 1);
    EXPECT_EQ(simulation.hash(), threaded.hash());
    EXPECT_LT(fastest_until(simulation, 3), 1);
    for (int index = 0; index < count; ++index) {
        EXPECT_NEAR(state_of(simulation, concat("p", index)).position.y,
                    index % 2 == 0 ? 0.15 : 0.015, 0.025)
            << index;
    }
}

} // namespace
} // namespace scoria::scene
