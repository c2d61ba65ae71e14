// Grid water against hydrostatics, closed forms and experiment.

#include "validation/tides.h"

namespace scoria::scene {
namespace {

TEST(GridWater, DeepTankKeepsItsHeightAndReadsItsWeight) {
    Simulation tank = start(R"(
        world.walls = { min = [0, 0, 0], max = [1, 30, 1] }
        particles.sleep = false
        liquid = [{ solver = "grid", box = [1, 25.08, 1], position = [0.5, 12.54, 0.5] }])");
    run_until(tank, 5);
    EXPECT_NEAR(level_at(tank, 0.5, 0.5), 25.08, 0.005);
    for (int metres = 0; metres < 25; metres += 2) {
        const double depth = 24.98 - metres;
        Plot{"water", "A tank 100 cells deep", "ρ g h", "Depth, m", "kPa"}.add(
            depth, sample_at(tank, {0.5, 0.1 + metres, 0.5}).pressure / 1000,
            water_density * g * depth / 1000);
    }
    EXPECT_NEAR(sample_at(tank, {0.5, 0.1, 0.5}).pressure / (water_density * g * 24.98), 1, 0.001);
    EXPECT_NEAR(ledger_of(tank).mass_on_grid, water_density * 25.08, 5);
    expect_mass_is_exact(tank);
}

TEST(GridWater, ArmsOfAUBendLevel) {
    Simulation bend = start(R"(
        world.walls = { min = [0, 0, 0], max = [4, 12, 1] }
        body = [{ box = [2, 11, 1], position = [2, 6.5, 0.5] }]
        liquid = [{ solver = "grid", box = [4, 2.5, 1], position = [2, 1.25, 0.5] },
                  { solver = "grid", box = [1, 10, 1], position = [0.5, 5, 0.5] }])");
    EXPECT_LT(rests_at(bend, 60), 60);
    EXPECT_NEAR(level_at(bend, 0.5, 0.5), 6.25, 0.05 * cell);
    EXPECT_NEAR(level_at(bend, 3.5, 0.5), 6.25, 0.05 * cell);
    expect_mass_is_exact(bend);
}

TEST(GridWater, RestsLevelUnderSlantedGravity) {
    Simulation tank = start(R"(
        world.walls = { min = [0, 0, 0], max = [4, 5, 3] }
        liquid = [{ solver = "grid", box = [4, 2, 3], position = [2, 1, 1.5] }]
        action = [{ time = 1.5, do = "set", key = "world.gravity", value = [2.5, -9.3, 1.7] }])");
    run_until(tank, 2);
    const double time = rests_at(tank, 60);
    report("slanted_rests", time, "s");
    EXPECT_LT(time, 60);
    for (const auto& [x, z] : {std::pair(0.6, 0.7), {2, 1.5}, {3.4, 2.3}, {0.4, 2.6}}) {
        EXPECT_NEAR(level_at(tank, x, z), 2 + (2.5 * (x - 2) + 1.7 * (z - 1.5)) / 9.3, 0.05 * cell);
    }
    expect_mass_is_exact(tank);
}

TEST(GridWater, RestsRoundAPointOfGravity) {
    Simulation planet = start(R"(
        world = { gravity = [0, 0, 0], floor = false }
        gravity = [{ radius = 2, strength = 9.81 }]
        body = [{ sphere = 1.2 }]
        liquid = [{ solver = "grid", box = [3.4, 3, 3], position = [0.3, 0, 0] }])");
    const double time = rests_at(planet, 60);
    report("planet_rests", time, "s");
    EXPECT_LT(time, 60);
    const double radius = reach_along(planet, {}, {5, 0, 0});
    EXPECT_NEAR(radius, std::cbrt(30.6 * 3 / (4 * pi)), 0.1 * cell);
    for (const scoria_vec3 way : {scoria_vec3{-3, 3, 2.6}, {1, -5, 0}, {0, 2, -4}}) {
        EXPECT_NEAR(reach_along(planet, {}, way), radius, 0.05 * cell);
    }
    expect_mass_is_exact(planet);
}

TEST(GridWater, WeightlessBarBecomesABall) {
    Simulation bar = start(R"(
        world = { gravity = [0, 0, 0], floor = false }
        materials.water.surface_tension = 500
        liquid = [{ solver = "grid", box = [5, 2, 2] }]
        sensor = [{ sphere = 1.93 }])"); // A cell more than the ball's radius.
    run_until(bar, 60);
    const double share = sensor_values(bar, 0).at(0) / (water_density * 20);
    report("ball_holds", share,
           concat("of the bar, moving at ", sensor_values(bar, 0).at(2), " m/s"));
    EXPECT_GT(share, 0.98);
    expect_mass_is_exact(bar);
}

TEST(GridWater, HolesPassWhatSharpEdgedOnesDo) {
    for (const auto& [side, wall] :
         {std::pair(0.0625, 0.25), {0.125, 0.02}, {0.25, 0.25}, {0.5, 0.25}, {1, 0.25}}) {
        Simulation tank =
            start(concat(R"(
            world.walls = { min = [0, 0, 0], max = [8, 6, 5] }
            liquid = [{ solver = "grid", box = [5, 4.5, 5], position = [2.5, 2.25, 2.5] }]
            drain = [{ box = [2, 6, 5], position = [7, 3, 2.5] }]
            sensor = [{ box = [5, 6, 5], position = [2.5, 3, 2.5] }]
            body = [{ parts = [{ box = [)",
                         wall, ", 6, 5], position = [", 5 + wall / 2,
                         ", 3, 2.5] }, { cut = true, box = [2, ", side, ", ", side,
                         "], position = [5, ", 1.25 + side / 2, ", ", 2 + side / 2, "] }] }]"));
        const auto root_of_head = [&, middle = 1.25 + side / 2](double time) {
            run_until(tank, time);
            return std::sqrt(sensor_values(tank, 0).at(0) / (water_density * 25) - middle);
        };
        const double early = root_of_head(1);
        const double coefficient =
            50 * (early - root_of_head(2.5)) / (side * side * std::sqrt(2 * g) * 1.5);
        report("discharge", coefficient, concat("through ", side / cell, " cells"));
        Plot{"water", "Holes, by their width in cells", "A sharp edge", "", "Discharge coefficient"}
            .add(to_text(side / cell), coefficient, 0.61);
        EXPECT_NEAR(coefficient, 0.65, 0.1);
        expect_mass_is_exact(tank);
    }
}

TEST(GridWater, WallFarThinnerThanACellHoldsAtAnyAngle) {
    for (const int degrees : {0, 17, 45}) {
        Simulation tank = start(concat(R"(
            liquid = [{ solver = "grid", box = [1.98, 1, 1.98], position = [0.07, 0.5, 0], rotation = [0, )",
                                       degrees, R"(, 0] }]
            sensor = [{ box = [3.4, 2, 3.4], position = [0, 1, 0] }]
            body = [{ box = [2, 4, 2], thickness = 0.004, position = [0.07, 0, 0], rotation = [0, )",
                                       degrees, ", 0] }]"));
        EXPECT_LT(rests_at(tank, 40), 40);
        EXPECT_NEAR(level_at(tank, 0, 0), 1, 0.02) << degrees;
    }
}

TEST(GridWater, SloshesWithTheRightPeriod) {
    Simulation tank = start(R"(
        world.walls = { min = [0, 0, 0], max = [8, 4, 0.5] }
        liquid = [{ solver = "grid", box = [10, 4, 1], position = [4, 0, 0.25], rotation = [0, 0, 1.5] }]
        sensor = [{ box = [4, 4, 1], position = [2, 2, 0.25] }])");
    std::vector<double> rises;
    const double half = ledger_of(tank).mass_on_grid / 2;
    for (double before = -1; tank.time() < 14; tank.step()) {
        const double now = sensor_values(tank, 0).at(0) - half;
        if (std::exchange(before, now) < 0 && now >= 0) {
            rises.push_back(tank.time());
        }
    }
    ASSERT_EQ(rises.size(), 4U);
    const double theory = 2 * pi / std::sqrt(g * pi / 8 * std::tanh(pi / 4));
    report("grid_slosh", (rises[3] - rises[0]) / 3, concat("s, against ", theory));
    Plot{"water", "Sloshing", "Linear waves", "", "First period, s"}.add(
        "8 m by 2 m", (rises[3] - rises[0]) / 3, theory);
    EXPECT_NEAR((rises[3] - rises[0]) / 3 / theory, 1, 0.03);
}

TEST(GridWater, DamBreaksAsMartinAndMoyceFound) {
    Simulation dam = start(R"(
        world.walls = { min = [0, 0, 0], max = [40, 12, 1] }
        liquid = [{ solver = "grid", box = [4, 8, 1], position = [2, 4, 0.5] }])");
    for (const auto& [time, front] : {std::pair(2.0, 2.29), {3.35, 4.13}, {5.09, 6.98}}) {
        run_until(dam, time / std::sqrt(2 * g / 4));
        const double found = reach_along(dam, {0, 0.1, 0.5}, {40, 0.1, 0.5}) / 4;
        report("grid_front", found, concat("widths, against ", front));
        Plot{"water", "A dam break's front", "Martin and Moyce (1952)", "T = t √(2g / a)",
             "Z = z / a"}
            .add(time, found, front);
        EXPECT_NEAR(found / front, 1, 0.15);
    }
    expect_mass_is_exact(dam);
}

TEST(GridWater, SiphonRunsUntilItsInletIsBared) {
    Simulation siphon = start_built_in("siphon");
    run_until(siphon, 40);
    const double level = level_at(siphon, 0.5, 0.75, 2);
    EXPECT_NEAR(level, 2.5, cell) << "Its inlet is at 2.5 m, and the basin's floor at 2.";
    run_until(siphon, 50);
    EXPECT_NEAR(level_at(siphon, 0.5, 0.75, 2), level, 0.02);
    expect_mass_is_exact(siphon);
}

TEST(GridWater, DivingBellFollowsBoyle) {
    Simulation bell = start(R"(
        world.walls = { min = [0, 0, 0], max = [4, 14, 4] }
        body = [{ parts = [{ box = [2.5, 2.25, 2.5], position = [2, 2.125, 2] }, { box = [2, 3, 2], position = [2, 1.5, 2], cut = true }] }]
        liquid = [{ solver = "grid", box = [4, 12, 4], position = [2, 6, 2], dry = [{ box = [2, 2, 2], position = [2, 2, 2] }] }])");
    EXPECT_LT(rests_at(bell, 60), 60);
    const double inside = level_at(bell, 2, 2, 0, 3);
    const double boyle =
        101325 / (101325 + water_density * g * (level_at(bell, 0.3, 0.3) - inside));
    report("bell_air", (3 - inside) / 2, concat("of its volume, against ", boyle));
    Plot{"water", "A diving bell", "Boyle", "", "Share that is air"}.add("10 m down",
                                                                         (3 - inside) / 2, boyle);
    EXPECT_NEAR((3 - inside) / 2 / boyle, 1, 0.03);
}

TEST(GridWater, HoneySpreadsSlowerThanWater) {
    const auto front = [](const char* material) {
        Simulation dam = start(concat(R"(
            water.cell = 0.02
            world.walls = { min = [0, 0, 0], max = [2, 0.4, 0.16] }
            liquid = [{ solver = "grid", box = [0.16, 0.16, 0.16], position = [0.08, 0.08, 0.08], material = ")",
                                      material, "\" }]"));
        run_until(dam, 0.6);
        expect_mass_is_exact(dam);
        return reach_along(dam, {0, 0.005, 0.08}, {2, 0.005, 0.08});
    };
    const double honey = front("honey");
    EXPECT_GT(honey, 0.2);
    EXPECT_LT(honey, 0.65 * front("water"));
}

TEST(GridWater, PipeLevelsTwoTanksAndAPumpKeepsItsFlowFarFromTheViewer) {
    constexpr std::string_view tanks = R"(
        world.walls = { min = [0, 0, 0], max = [6, 4, 2] }
        water.viewer = [3, 2, 3]
        body = [{ box = [2, 4, 2], position = [3, 2, 1] }]
        liquid = [{ solver = "grid", box = [2, 2, 2], position = [1, 1, 1] }]
        pipe = [{ name = "pipe", from = [1, 0.2, 1], to = [5, 0.2, 1], area = 0.1 }]
        sensor = [{ box = [2, 4, 2], position = [5, 2, 1] }])";
    Simulation joined = start(tanks);
    EXPECT_LT(rests_at(joined, 90), 90);
    EXPECT_NEAR(level_at(joined, 1, 1), 1, 0.1 * cell);
    EXPECT_NEAR(level_at(joined, 5, 1), 1, 0.1 * cell);

    Simulation pumped = start_with(tanks, {"pipe.pipe.flow=0.3"});
    run_until(pumped, 5);
    const double near = sensor_values(pumped, 0).at(0);
    pumped.set(parse_setting("water.viewer=[2000,0,0]"));
    run_until(pumped, 10);
    EXPECT_NEAR(near / (water_density * 1.5), 1, 0.01);
    EXPECT_NEAR(sensor_values(pumped, 0).at(0) / near, 2, 0.01);
    expect_mass_is_exact(pumped);
}

TEST(GridWater, TakesInParticlesChillsLavaMeltsIceAndPutsOutFire) {
    Simulation pond = start(R"(
        world = { walls = { min = [-1, 0, -1], max = [1, 3, 1] }, heat_time_scale = 100 }
        particles.spacing = 0.05
        liquid = [{ solver = "grid", box = [2, 0.75, 2], position = [0, 0.375, 0], temperature = 40 },
                  { box = [0.3, 0.3, 0.3], position = [-0.5, 1.2, -0.5] },
                  { material = "lava", box = [0.2, 0.2, 0.2], position = [0.5, 1.2, -0.5] }]
        body = [{ name = "ice", material = "ice", box = [0.3, 0.3, 0.3], position = [-0.5, 0.7, 0.5], cell = 0.04 },
                { name = "log", material = "oak", box = [0.2, 0.1, 0.2], motion = "driven", path = [{ time = 0.5, position = [0.5, 1.2, 0.5] }, { time = 1.5, position = [0.5, 0.3, 0.5] }] }]
        action = [{ do = "ignite", sphere = 0.3, position = [0.5, 1.2, 0.5] }])");
    const double filled = ledger_of(pond).mass_on_grid;
    run_until(pond, 0.5);
    EXPECT_GT(state_of(pond, "log").burning, 0);
    run_until(pond, 4);
    EXPECT_EQ(state_of(pond, "log").burning, 0);
    EXPECT_GT(ledger_of(pond).mass_on_grid, filled + 20);
    EXPECT_GT(stock_of(pond, "water").boiled, 0.1);
    EXPECT_GT(stock_of(pond, "basalt").solid, 15);
    EXPECT_LT(stock_of(pond, "water").solid, 0.8 * 917 * 0.027);
    expect_mass_is_exact(pond);
}

TEST(GridWater, TwoLiquidsOnTheGridShareTheirHeat) {
    Simulation tank = start(R"(
        world = { walls = { min = [0, 0, 0], max = [1, 2, 1] }, heat_time_scale = 2000, air_cooling = false }
        liquid = [{ solver = "grid", box = [1, 0.5, 1], position = [0.5, 0.25, 0.5] },
                  { solver = "grid", material = "oil", temperature = 80, box = [1, 0.5, 1], position = [0.5, 0.9, 0.5] }])");
    run_until(tank, 8);
    EXPECT_GT(stock_of(tank, "water").temperature, 30);
    EXPECT_NEAR(stock_of(tank, "oil").temperature, stock_of(tank, "water").temperature, 3);
    const scoria_account heat = ledger_of(tank).heat;
    EXPECT_NEAR(heat.now / heat.initial, 1, 1e-4);
}

TEST(GridWater, LakeTooLargeForCellsRunsOutWhenItsDamGoes) {
    Simulation valley = start(R"(
        world.walls = { min = [-20000, 0, 0], max = [12, 4, 2] }
        body = [{ name = "dam", box = [1, 3, 2], position = [0, 1.5, 1] }]
        liquid = [{ solver = "grid", box = [20000, 1.5, 2], position = [-10000, 0.75, 1] }]
        sensor = [{ box = [12, 4, 2], position = [6, 2, 1] }]
        action = [{ time = 0.5, do = "remove", body = "dam" }])");
    run_until(valley, 0.45);
    EXPECT_EQ(valley.stats().awake_cells, 0U);
    EXPECT_EQ(sensor_values(valley, 0).at(0), 0);
    run_until(valley, 1.2);
    const double before = sensor_values(valley, 0).at(0);
    run_until(valley, 2.2);
    // Ritter's solution passes 8/27 of h √(g h) for each metre of width.
    const double ritter = 8.0 / 27 * 1.5 * std::sqrt(g * 1.5) * 2;
    EXPECT_NEAR((sensor_values(valley, 0).at(0) - before) / water_density / ritter, 1, 0.15);
    expect_mass_is_exact(valley);
}

TEST(GridWater, MineFloodsWhenItIsDugIntoASeaAndSplashesLeaveAFall) {
    Simulation mine = start_built_in("flooded-mine");
    run_until(mine, 0.9);
    EXPECT_EQ(sensor_values(mine, 0).at(0), 0);
    run_until(mine, 5);
    EXPECT_GT(sensor_values(mine, 0).at(0), 5000);
    expect_mass_is_exact(mine);

    Simulation river = start_built_in("river");
    run_until(river, 6);
    EXPECT_GT(river.stats().particles, 50U);
    expect_mass_is_exact(river);
}

} // namespace
} // namespace scoria::scene
