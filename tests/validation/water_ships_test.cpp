// Bodies in grid water.

#include "validation/tides.h"

namespace scoria::scene {
namespace {

constexpr std::string_view sea = R"(
    world.floor = -20
    liquid = [{ solver = "grid", box = [200000, 20, 200000], position = [0, -10, 0] }]
)";

double height_of(const Simulation& simulation, const std::string& body) {
    return state_of(simulation, body).position.y;
}

double water_in(const Simulation& simulation) {
    return sensor_values(simulation, 0).at(0);
}

TEST(Ships, RaftRightsItselfAtArchimedesDraughtWhereverTheViewerIs) {
    Simulation pond = start(R"(
        world.walls = { min = [0, 0, 0], max = [6, 4, 6] }
        water.viewer = [3, 3, 5]
        body = [{ name = "raft", material = "pine", box = [2, 0.4, 2], position = [3, 1.9, 3], rotation = [8, 0, 5] }]
        liquid = [{ solver = "grid", box = [6, 1.5, 6], position = [3, 0.75, 3] }])");
    EXPECT_LT(rests_at(pond, 60), 60);
    const double archimedes = 0.4 * 510 / water_density;
    const double level = level_at(pond, 0.5, 0.5);
    const double near = level - (height_of(pond, "raft") - 0.2);
    report("raft_draught", near, concat("m, against ", archimedes));
    Plot{"water", "A raft", "Archimedes", "", "Draught, m"}.add("Pine", near, archimedes);
    EXPECT_NEAR(level, 1.5 + 4 * archimedes / 36, 0.003);
    EXPECT_NEAR(near, archimedes, 0.02 * cell);
    pond.set(parse_setting("water.viewer=[2000,3,0]"));
    run_until(pond, pond.time() + 5);
    EXPECT_NEAR(level - (height_of(pond, "raft") - 0.2), near, 0.01 * near);
    expect_mass_is_exact(pond);
}

TEST(Ships, RaftInATightBerthRisesWithTheWaterThatPilesUpThere) {
    Simulation dock = start(R"(
        world.walls = { min = [0, 0, -0.75], max = [6.5, 5, 0.75] }
        particles.spacing = 0.1
        body = [{ name = "raft", material = "pine", can = [], box = [2, 0.3, 1.2], position = [1.1, 0.15, 0] }]
        emitter = [{ solver = "grid", position = [3.5, 2.4, -0.2], velocity = [0, -4, 0], flow = 2.5 }])");
    run_until(dock, 2.8);
    EXPECT_GT(level_at(dock, 1.1, 0.68), 0.6);
    EXPECT_GT(height_of(dock, "raft"), 0.35);
}

TEST(Ships, AHundredKilometresApartEachDriftsAtItsSpeed) {
    Simulation ocean = start(concat(sea, R"(
        body = [{ name = "west", material = "pine", box = [4, 1, 2], position = [-50000, -0.011, 0], velocity = [0.01, 0, 0] },
                { name = "east", material = "pine", box = [4, 1, 2], position = [50000, -0.011, 0], velocity = [0, 0, 0.01] }])"));
    run_until(ocean, 15);
    EXPECT_NEAR(state_of(ocean, "west").position.x + 50000, 0.15, 0.003);
    EXPECT_NEAR(state_of(ocean, "east").position.z, 0.15, 0.003);
    EXPECT_EQ(ocean.stats().awake_cells, 0U);
}

TEST(Ships, HoledAndTurningIsKeptUpByItsPumpSinksWithoutAndIsSavedByAPatch) {
    const auto sail = [](const std::string& more) {
        Simulation ship = start(concat(sea, R"(
            water.viewer = [3000, 0, 0]
            body = [{ name = "ship", material = "steel", position = [0, 0.15, 0], spin = [0, 0.4, 0], parts = [
                { box = [4, 1.2, 2] }, { cut = true, box = [3.976, 2, 1.976], position = [0, 0.412, 0] },
                { cut = true, box = [0.3, 0.3, 0.3], position = [0.5, -0.6, 0] }] }]
            sensor = [{ on = "ship", box = [3.6, 1.1, 1.6] }]
            pipe = [{ name = "pump", on = "ship", from = [0, -0.55, 0], to = [0, 0.8, 1.5], flow = 0.25 }]
            action = [{ time = 15, do = "set", key = "pipe.pump.flow", value = 0 })",
                                       more, "]"));
        run_until(ship, 15);
        EXPECT_GT(height_of(ship, "ship"), 0.1);
        EXPECT_GT(state_of(ship, "ship").spin.y, 0.02);
        run_until(ship, 100);
        expect_mass_is_exact(ship);
        return height_of(ship, "ship");
    };
    EXPECT_LT(sail(""), -5);
    EXPECT_GT(
        sail(
            R"(, { time = 20, do = "add", body = "ship", on = "ship", box = [0.5, 0.03, 0.5], position = [0.5, -0.59, 0] })"),
        -0.1);
}

TEST(Ships, FloodsOneCompartmentAndTrimsTowardIt) {
    Simulation ship = start(concat(sea, R"(
        water.viewer = [3000, 0, 0]
        body = [{ name = "ship", material = "oak", position = [0, 0.4, 0], parts = [{ box = [6, 1.5, 2.5] },
            { cut = true, box = [1.8, 2, 2.2], position = [-1.95, 0.4, 0] }, { cut = true, box = [3.8, 2, 2.2], position = [0.95, 0.4, 0] },
            { cut = true, box = [0.4, 0.5, 0.4], position = [-2, -0.7, 0] }] }]
        sensor = [{ on = "ship", box = [1.4, 1.2, 1.8], position = [-1.95, 0.1, 0] }, { on = "ship", box = [3.4, 1.2, 1.8], position = [0.95, 0.1, 0] }])"));
    run_until(ship, 40);
    EXPECT_GT(water_in(ship), 500);
    EXPECT_EQ(sensor_values(ship, 1).at(0), 0);
    EXPECT_LT(spot_of(ship, "ship", {-3, 0, 0}).y, spot_of(ship, "ship", {3, 0, 0}).y - 0.15);
}

TEST(Ships, IsDryInsideWhereverItsFloorEnds) {
    for (const double floor : {0.04, 0.065, 0.09, 0.115, 0.14, 0.165}) {
        Simulation boat = start(concat(sea, R"(
            water.viewer = [3000, 0, 0]
            sensor = [{ on = "boat", box = [3.4, 0.7, 1.4], position = [0, 0.1, 0] }]
            body = [{ name = "boat", material = "oak", position = [0, 0.1, 0], parts = [{ box = [4, 1, 2] },
                { cut = true, box = [3.7, 1, 1.7], position = [0, )",
                                       floor, ", 0] }] }]"));
        run_until(boat, 1);
        EXPECT_EQ(water_in(boat), 0) << floor;
    }
}

TEST(Ships, HoleOverAHollowFootLetsInNoMoreThanItsOwnAreaDoes) {
    for (const double hollow : {0.1, 0.25, 0.5}) {
        Simulation boat = start(concat(sea, R"(
            water.viewer = [3000, 0, 0]
            sensor = [{ on = "boat", box = [3.6, 1.3, 3.6], position = [0, 0.35, 0] }]
            body = [{ name = "boat", motion = "driven", velocity = [0.001, 0, 0], parts = [{ box = [4, 2, 4] },
                { cut = true, box = [3.6, 2, 3.6], position = [0, 0.7, 0] }, { cut = true, box = [0.3, 3, 0.3] },
                { cut = true, box = [2, 1, 2], position = [0, )",
                                       hollow - 1.5, ", 0] }] }]"));
        run_until(boat, 3);
        const double before = water_in(boat);
        run_until(boat, 4);
        const double head = 0.3 - before / water_density / (3.6 * 3.6);
        EXPECT_NEAR((water_in(boat) - before) / water_density / std::sqrt(2 * g * head),
                    0.61 * 0.09, 0.014)
            << hollow;
    }
}

TEST(Ships, CatchesWhatFallsIntoIt) {
    Simulation boat = start(concat(sea, R"(
        body = [{ name = "boat", material = "pine", position = [0, 0.3, 0], parts = [{ box = [4, 1, 3] },
            { cut = true, box = [3.7, 1, 2.7], position = [0, 0.15, 0] }] }]
        emitter = [{ solver = "grid", position = [0, 2.2, 0], velocity = [0, -2, 0], flow = 0.5, start = 0.5, stop = 2.5 }]
        sensor = [{ on = "boat", box = [3.7, 0.85, 2.7], position = [0, 0.075, 0] }])"));
    run_until(boat, 4);
    EXPECT_NEAR(water_in(boat) / water_density, 1, 0.15);
    expect_mass_is_exact(boat);
}

using ShipsFromModels = WithModels;

TEST_F(ShipsFromModels, BowlFloatsDryFarOutAndSinksAsTorricelliSays) {
    Simulation bowl = start(concat(sea, R"(
        water.viewer = [50000, 3, 5]
        materials.hull = { base = "steel", density = 1500 }
        body = [{ name = "bowl", material = "hull", mesh = "evo_bowl_col.obj", scale = 27.25, up = "z", position = [50000, 0.27, 0] }]
        sensor = [{ on = "bowl", cylinder = [0.5, 1], position = [0, -0.2, 0] }, { on = "bowl", cylinder = [1, 0.4], position = [0, -0.5, 0] }]
        action = [{ time = 15, do = "cut", body = "bowl", on = "bowl", cylinder = [0.15, 3] },
                  { time = 16.5, do = "cut", body = "bowl", on = "bowl", cylinder = [0.6, 3] }])"),
                            folder);
    run_until(bowl, 15);
    const scoria_body_state calm = state_of(bowl, "bowl");
    EXPECT_EQ(water_in(bowl), 0);
    EXPECT_LT(length(calm.velocity), 0.01);
    run_until(bowl, 15.25);
    const double depth = -spot_of(bowl, "bowl", {0.3, -0.8, 0}).y;
    const double torricelli = 0.61 * pi * 0.15 * 0.15 * std::sqrt(2 * g * depth);
    bowl.set(parse_setting("water.viewer=[0,0,0]"));

    const auto carried = [&] { return sensor_values(bowl, 1).at(0); };
    const double before = carried();
    run_until(bowl, 16.25);
    const double rate = (carried() - before) / water_density;
    report("bowl_leaks", rate, concat("m³/s, against ", torricelli));
    Plot{"water", "A holed hull", "Torricelli", "", "Leak, m³/s"}.add("A 4 m bowl", rate,
                                                                      torricelli);
    EXPECT_NEAR(rate / torricelli, 1, 0.25);
    run_until(bowl, 32); // The hole is widened to save time.
    EXPECT_LT(height_of(bowl, "bowl"), -5);
    expect_mass_is_exact(bowl);
}

} // namespace
} // namespace scoria::scene
