// Where liquid comes to rest, and what it reads there.

#include "validation/measure.h"

namespace scoria::scene {
namespace {

TEST(Hydrostatics, TankKeepsItsLevelReadsItsHeadAndSleeps) {
    Simulation simulation = start(R"(
        world.walls = { min = [-0.15, 0, -0.15], max = [0.15, 1, 0.15] }
        liquid = [{ box = [0.3, 0.5, 0.3], position = [0, 0.25, 0] }]
    )");
    constexpr double depth = 25 * default_spacing;
    constexpr double head = water_density * g * depth;

    EXPECT_TRUE(sleeps_by(simulation, 30));
    report("tank_asleep_after", simulation.time(), "s");

    run_until(simulation, 30);
    const double level = level_around(simulation, {}, 0.09);
    const double pressure = sample_at(simulation, {}).pressure;
    report("tank_level", level, concat("m; filled to ", depth));
    report("tank_bottom_pressure", pressure, concat("Pa; theory ", head));
    Plot{"liquid", "A tank at rest", "ρ g h", "", "Pressure on the floor, Pa"}.add(
        "25 particles deep", pressure, head);
    EXPECT_NEAR(level, depth, 0.03 * depth);
    EXPECT_NEAR(pressure, head, 0.1 * head);
    EXPECT_EQ(simulation.stats().awake_particles, 0U);
}

TEST(Hydrostatics, CommunicatingVesselsReachOneLevel) {
    // The vessels are 0.2 and 0.6 m long, and the gap under their wall is three particles high.
    Simulation simulation = start(R"(
        world.walls = { min = [0, 0, -0.06], max = [0.84, 1, 0.06] }
        body = [{ box = [0.04, 1, 0.2], position = [0.22, 0.56, 0] }]
        liquid = [
            { box = [0.84, 0.2, 0.12], position = [0.42, 0.1, 0] },
            { box = [0.2, 0.4, 0.12], position = [0.1, 0.4, 0] },
        ]
    )");
    run_until(simulation, 15);

    constexpr double expected = (0.2 * 0.6 + 0.6 * 0.2) / (0.2 + 0.6);
    const double narrow = level_around(simulation, {0.1, 0, 0}, 0.04);
    const double wide = level_around(simulation, {0.54, 0, 0}, 0.04);
    report("vessels_level", narrow, concat("m and ", wide, "; theory ", expected));
    const Plot plot{"liquid", "Communicating vessels", "Their mean", "", "Level, m"};
    plot.add("Narrow", narrow, expected);
    plot.add("Wide", wide, expected);
    EXPECT_NEAR(narrow, wide, default_spacing);
    EXPECT_NEAR(narrow, expected, default_spacing);
    EXPECT_NEAR(wide, expected, default_spacing);
}

TEST(Hydrostatics, OilReleasedUnderWaterEndsOnTop) {
    // The oil covers the whole floor, so nothing but the instability itself can start it rising.
    Simulation simulation = start(R"(
        world.walls = { min = [-0.2, 0, -0.1], max = [0.2, 0.6, 0.1] }
        liquid = [
            { material = "oil", box = [0.4, 0.1, 0.2], position = [0, 0.05, 0] },
            { material = "water", box = [0.4, 0.2, 0.2], position = [0, 0.2, 0] },
        ]
    )");
    run_until(simulation, 20);

    std::vector<Drop> oil = drops_of(simulation);
    oil.resize(simulation.fill_counts()[0]);
    const double on_top = mean_of(oil, [](const Drop& drop) { return drop.position.y > 0.2; });
    report("oil_on_top", 100 * on_top,
           concat("%; its centre is at ", center_of(oil).y, " m; theory 0.25"));
    // The boundary may be ragged by half of one of the oil's five layers.
    EXPECT_GT(on_top, 0.9);
}

TEST(Hydrostatics, DensityQueryReadsTheLiquidInsideAndZeroOutside) {
    for (const auto& [material, density] : {std::pair{"water", water_density}, {"honey", 1420.0}}) {
        Simulation simulation = start(concat(R"(
            world.walls = { min = [-0.15, 0, -0.15], max = [0.15, 0.6, 0.15] }
            [[liquid]]
            box = [0.3, 0.24, 0.3]
            position = [0, 0.12, 0]
            material = )",
                                             in_quotes(material)));
        run_until(simulation, 2);

        // The points are out of step with the particles, and keep two spacings under the surface.
        double worst = 0;
        for (const double x : {-0.107, -0.031, 0.0, 0.073}) {
            for (const double z : {-0.089, 0.01, 0.113}) {
                for (const double y : {0.023, 0.08, 0.137, 0.19}) {
                    const double found = sample_at(simulation, {x, y, z}).density;
                    worst = std::max(worst, std::abs(found / density - 1));
                }
                EXPECT_EQ(sample_at(simulation, {x, 0.3, z}).density, 0);
            }
        }
        report(concat(material, "_density_error"), 100 * worst, "%, the worst of 48");
        EXPECT_LT(worst, 0.05) << material;
    }
}

} // namespace
} // namespace scoria::scene
