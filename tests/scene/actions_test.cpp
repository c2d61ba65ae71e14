#include "scene/helpers.h"
#include "scene/output/report.h"

namespace scoria::scene {
namespace {

scoria_world_def laws_of(const Simulation& simulation) {
    scoria_world_def def;
    scoria_world_def_init(&def);
    check(scoria_world_get(simulation.world(), &def));
    return def;
}

TEST(Actions, AnEmitterAtOneNoneAndTwoLitresASecondGivesSixLitres) {
    Simulation simulation = start(R"(
        world.floor = false
        world.gravity = [0, 0, 0]
        emitter = [{ name = "tap", velocity = [1, 0, 0], flow = 0.001 }]
        action = [{ time = 4, do = "set", key = "emitter.tap.flow", value = 0.002 },
                  { time = 2, do = "set", key = "emitter.tap.flow", value = 0 }])");
    run_until(simulation, 6);
    EXPECT_NEAR(simulation.stats().particles, 0.006 / 8e-6, 1);
}

// 0.29 x 100 is just under 29 in floating point, and 0.07 x 100 just over 7.
TEST(Actions, FireAtTheNearestStepAndOverlappingSetsUnwindInAnyOrder) {
    Simulation simulation = start(R"(
        world.rate = 100
        action = [{ time = 0.07, until = 0.29, do = "set", key = "world.air_temperature", value = 1 },
                  { time = 0.2, until = 0.4, do = "set", key = "world.air_temperature", value = 2 },
                  { time = 0.1, until = 0.15, do = "set", key = "world.air_temperature", value = 3 },
                  { time = 0.29, do = "set", key = "world.floor", value = false }])");
    std::vector<double> during;
    for (int step = 0; step < 45; ++step) {
        simulation.step();
        during.push_back(laws_of(simulation).air_temperature);
        EXPECT_EQ(laws_of(simulation).has_floor, step < 29);
    }
    std::vector<double> expected;
    for (const auto& [until, value] : std::vector<std::pair<std::size_t, double>>{
             {7, 20}, {10, 1}, {15, 3}, {20, 1}, {40, 2}, {45, 20}}) {
        expected.resize(until, value);
    }
    EXPECT_EQ(during, expected);
}

TEST(Actions, AForceActsForItsTimeOnly) {
    Simulation simulation = start(R"(
        world = { floor = false, gravity = [0, 0, 0] }
        liquid = [{ box = [0.02, 0.02, 0.02] }]
        action = [{ time = 0.5, until = 1, do = "force", sphere = 10, acceleration = [2, 0, 0] }])");
    run_until(simulation, 0.5);
    EXPECT_EQ(ledger_of(simulation).max_speed, 0);
    run_until(simulation, 1.5);
    EXPECT_NEAR(ledger_of(simulation).max_speed, 1, 0.01);
}

TEST(Actions, AttractionIsTowardTheShapesCentreAndNotItsOrigin) {
    Simulation simulation = start(R"(
        world = { floor = false, gravity = [0, 0, 0] }
        liquid = [{ box = [0.02, 0.02, 0.02], position = [1, 0, 0] }]
        action = [{ do = "force", attract = 1, parts = [{ sphere = 2, position = [2, 0, 0] }] }])");
    run_until(simulation, 0.5);
    EXPECT_NEAR(positions_of(simulation)[0].x, 1.125, 0.01);
}

TEST(Actions, BodiesAppearMoveAndGoWithWhatRidesOnThem) {
    Simulation simulation = start(R"(
        world = { floor = false, gravity = [0, 0, 0] }
        body = [{ name = "can", sphere = 0.1, position = [3, 0, 0], rotation = [0, 0, 90], start = 1 }]
        emitter = [{ on = "can", position = [1, 0, 0], velocity = [1, 0, 0], flow = 0.0008 }]
        sensor = [{ body = "can" }, { on = "can", sphere = 10 }]
        action = [{ time = 1.5, do = "move", body = "can", position = [3, 0, 5] },
                  { time = 2, do = "remove", body = "can" },
                  { time = 2.5, do = "set", key = "emitter.0.flow", value = 0.001 }])");
    run_until(simulation, 1);
    EXPECT_EQ(simulation.stats().particles, 0U);
    EXPECT_FALSE(body_state(simulation.world(), "can"));

    run_until(simulation, 1.5);
    ASSERT_NEAR(simulation.stats().particles, 50, 1);
    for (const scoria_vec3 position : positions_of(simulation)) {
        EXPECT_TRUE(near(position, {3, 1.25, 0}, 0.3));
    }
    run_until(simulation, 2);
    EXPECT_TRUE(near(state_of(simulation, "can").position, {3, 0, 5}));
    EXPECT_GT(sensor_values(simulation, 1)[0], 0);

    run_until(simulation, 3);
    EXPECT_NEAR(simulation.stats().particles, 100, 1);
    EXPECT_EQ(sensor_values(simulation, 0), std::vector<double>(7));
    EXPECT_EQ(sensor_values(simulation, 1), std::vector<double>(4));
}

TEST(Actions, SetsStackHoweverTheyNameTheirEntry) {
    Simulation simulation = start(R"(
        world = { floor = false, rate = 10 }
        materials.honey.viscosity = 5
        body = [{ name = "Door", sphere = 0.1, motion = "driven" }]
        action = [{ time = 0, until = 0.2, do = "set", key = "body.Door.velocity", value = [1, 0, 0] },
                  { time = 0.1, until = 0.4, do = "set", key = "body.door.velocity", value = [2, 0, 0] },
                  { time = 0.3, until = 0.5, do = "set", key = "body.0.velocity", value = [3, 0, 0] },
                  { time = 0, until = 0.2, do = "set", key = "materials.honey.viscosity", value = 6 },
                  { time = 0.1, until = 0.3, do = "set", key = "materials.Honey.viscosity", value = 7 }])");
    std::vector<double> speeds, viscosities;
    for (int step = 0; step < 6; ++step) {
        simulation.step();
        speeds.push_back(simulation.specs().body("Door").velocity.x);
        viscosities.push_back(simulation.specs().material_rows.at(0).def.viscosity);
    }
    EXPECT_EQ(speeds, (std::vector<double>{1, 2, 2, 3, 3, 0}));
    EXPECT_EQ(viscosities, (std::vector<double>{6, 7, 7, 5, 5, 5}));
}

TEST(Actions, SetsOfAVectorAndOfItsComponentsStack) {
    Simulation simulation = start(R"(
        world.rate = 10
        action = [{ time = 0, until = 0.2, do = "set", key = "world.gravity.1", value = -1 },
                  { time = 0.1, until = 0.4, do = "set", key = "world.gravity", value = [2, -2, 0] },
                  { time = 0.3, until = 0.5, do = "set", key = "world.gravity.0", value = 3 }])");
    for (const scoria_vec3 expected : std::vector<scoria_vec3>{
             {0, -1, 0}, {2, -2, 0}, {2, -2, 0}, {3, -2, 0}, {3, -9.81, 0}, {0, -9.81, 0}}) {
        simulation.step();
        EXPECT_TRUE(near(laws_of(simulation).gravity, expected)) << simulation.time();
    }
}

TEST(Actions, TheEndOfAComponentsSetLeavesThePlayersChangeToAnother) {
    Simulation simulation =
        start(R"(action = [{ until = 0.1, do = "set", key = "world.wind.1", value = 1 }])");
    simulation.step();
    simulation.set(parse_setting("world.wind.0=4"));
    run_until(simulation, 0.2);
    EXPECT_TRUE(near(laws_of(simulation).wind, {4, 0, 0}));
}

TEST(Settings, OfAComponentStartFromTheDefaultVector) {
    const Scene scene("", "test", std::vector{parse_setting("world.gravity.0=2")});
    EXPECT_TRUE(near(scene.specs().world.gravity, {2, -9.81, 0}));
    EXPECT_TRUE(
        contains(error_from([&] { scene.with(std::vector{parse_setting("world.rate.0=2")}); }),
                 "no vector world.rate"));
}

TEST(Settings, ReachAMaterialByAnyOfItsNamesButAFileMayNotGiveAKeyTwice) {
    Simulation simulation = start("materials.wood.friction = 0.1");
    simulation.set(parse_setting("materials.pine.friction=0.9"));
    EXPECT_EQ(simulation.specs().material_rows.back().def.friction, 0.9);
    EXPECT_TRUE(contains(error_of("materials = { lava.density = 1000, stone.density = 3000 }"),
                         "is the same material, and has density too"));
}

TEST(Actions, SetDrivesBodiesAndMovesDrainsAndGravity) {
    Simulation simulation = start(R"(
        world = { floor = false, gravity = [0, 0, 0] }
        body = [{ sphere = 0.1, position = [0, 9, 0] }]
        liquid = [{ box = [0.02, 0.02, 0.02] }]
        gravity = [{ position = [10, 0, 0], radius = 10, strength = 0 }]
        drain = [{ sphere = 1, position = [0, -9, 0] }]
        action = [{ time = 0, until = 0.5, do = "set", key = "body.body1.velocity", value = [2, 0, 0] },
                  { time = 0.5, do = "set", key = "gravity.gravity1.strength", value = 1 },
                  { time = 1, do = "set", key = "drain.drain1.position", value = [0, 0, 0] }])");
    run_until(simulation, 1);
    EXPECT_TRUE(near(state_of(simulation, "body1").position, {1, 9, 0}));
    EXPECT_NEAR(ledger_of(simulation).max_speed, 0.5, 0.01);
    simulation.step();
    EXPECT_EQ(simulation.stats().particles, 0U);
}

TEST(Actions, SetChangesAMaterialAndPutsItBack) {
    Simulation simulation = start(R"(action = [
        { time = 0, until = 0.1, do = "set", key = "materials.honey.viscosity", value = 77 }])");
    const auto viscosity = [&] {
        scoria_material_def def;
        scoria_material_def_init(&def);
        check(scoria_material_get(simulation.world(), find_substance(simulation.world(), "honey"),
                                  &def));
        return def.viscosity;
    };
    const double usual = viscosity();
    simulation.step();
    EXPECT_EQ(viscosity(), 77);
    run_until(simulation, 0.2);
    EXPECT_EQ(viscosity(), usual);
}

TEST(Actions, CanTurnSprayOnAndTheReportCountsIt) {
    Simulation simulation = start(R"(particles = { spray_budget = 10 }
        liquid = [{ sphere = 0.08, position = [0, 0.2, 0], velocity = [0, -4, 0] }]
        action = [{ do = "set", key = "particles.spray", value = true }])");
    run_until(simulation, 0.15);
    std::string report = report_text(simulation, StepLog(simulation));
    std::erase_if(report, [](char letter) { return letter <= ' '; });
    const std::uint32_t count = simulation.stats().spray_particles;
    EXPECT_GT(count, 0U);
    EXPECT_TRUE(contains(report, concat(R"("spray":{"count":)", count, R"(,"budget":10})")));
}

TEST(Actions, WhatTheEngineWouldRefuseLaterIsRefusedAtLoad) {
    EXPECT_TRUE(contains(error_of(R"(emitter = [{}]
        action = [{ time = 100, do = "set", key = "emitter.0.material", value = "oak" }])"),
                         "test.toml:2:"));
    for (const char* late :
         {R"(emitter = [{ on = "late", material = "oak" }]
             action = [{ time = 101, do = "set", key = "emitter.0.material", value = "water" }])",
          R"(action = [{ time = 101, do = "set", key = "world.wind", value = [1e9, 0, 0] }])",
          R"(joint = [{ bodies = ["late"], kind = "ball", point = [1e30, 0, 0] }])",
          R"(action = [{ time = 101, do = "move", body = "late", position = [1e30, 0, 0] }])"}) {
        const char* body =
            R"(body = [{ name = "late", sphere = 1, material = "oak", start = 100 }])";
        EXPECT_TRUE(contains(error_of(concat(body, "\n", late)), "test.toml:2:"));
    }
}

} // namespace
} // namespace scoria::scene
