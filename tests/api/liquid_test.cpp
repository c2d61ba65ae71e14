// The liquid as the API shows it: views, sensors, events and accounts.

#include "api/test_world.h"

#include <array>
#include <functional>

namespace scoria::test {
namespace {

TEST(Particles, ReadBackWhatTheyWereGivenFarFromTheOrigin) {
    TestWorld world;
    auto def = defaults<scoria_liquid_def>();
    def.material = world.material("lava");
    def.temperature = 1300;
    def.velocity = {1, 2, 3};
    const std::array<scoria_vec3, 2> points{{{50'000.001, 0, 0}, {50'000.002, 0, 0}}};
    uint32_t added = 0;
    check(scoria_liquid_spawn(world, &def, points.data(), 2, &added));
    EXPECT_EQ(added, 1U) << "the second point is taken by the first";

    const scoria_particle_view view =
        world.particles(SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_VELOCITY |
                            SCORIA_PARTICLE_TEMPERATURE | SCORIA_PARTICLE_MASS,
                        {50'000, 0, 0});
    ASSERT_EQ(view.count, 1U);
    EXPECT_NEAR(view.position[0], 0.001, 1e-6);
    EXPECT_FLOAT_EQ(view.velocity[2], 3);
    EXPECT_NEAR(view.temperature[0], 1300, 1e-3);
    EXPECT_NEAR(view.mass[0], 2700 * 8e-6, 1e-8);
    EXPECT_EQ(view.material, nullptr);

    scoria_material material{};
    check(
        scoria_material_at(world, *world.particles(SCORIA_PARTICLE_MATERIAL).material, &material));
    EXPECT_EQ(material.id, def.material.id);
}

TEST(Particles, ThatAreInsertedAllFindRoomAndCanBeEditedById) {
    TestWorld world(small_tank());
    const std::array<scoria_vec3, 3> points{{{0, 0.01, 0}, {0, 0.01, 0}, {9, 0.01, 0}}};
    uint64_t first = 0;
    check(scoria_liquid_insert(world, nullptr, points.data(), 3, &first));
    const std::vector<scoria_vec3> placed = world.positions();
    ASSERT_EQ(placed.size(), 3U);
    EXPECT_NEAR(distance(placed[0], placed[1]), 0.025, 0.006);
    EXPECT_NEAR(placed[2].x, 0.14, 1e-4);
    world.run(300);
    ASSERT_EQ(world.stats().awake_particles, 0U);

    const std::array<uint64_t, 2> ids{first + 9, first + 2};
    std::array<scoria_vec3, 2> velocities{{{}, {0, not_a_number, 0}}};
    EXPECT_TRUE(refused(scoria_liquid_edit(world, ids.data(), nullptr, velocities.data(), 2),
                        SCORIA_BAD_ARGUMENT, "velocities[1]"));
    velocities[1] = {0, 3, 0};
    const std::array<scoria_vec3, 2> positions{{{}, {0, 0.2, 0}}};
    check(scoria_liquid_edit(world, ids.data(), positions.data(), velocities.data(), 2));
    world.run(6);
    const scoria_particle_view view =
        world.particles(SCORIA_PARTICLE_ID | SCORIA_PARTICLE_WORLD_POSITION);
    for (uint32_t index = 0; index < view.count; ++index) {
        EXPECT_NEAR(view.world_position[index].y, view.id[index] == ids[1] ? 0.45 : 0.01, 0.01);
    }
}

TEST(Mapping, IntoTheHostsArrayGivesTheSamePositionsOrNone) {
    TestWorld world;
    auto view = sized<scoria_particle_view>();
    check(scoria_particles_map_into(world, 0, {}, nullptr, 0, &view));
    const uint32_t count = world.fill(world.cube(0.1, {5, 0, 0}));
    const scoria_vec3 origin{4, 1, 0};
    const float* mapped = world.particles(SCORIA_PARTICLE_POSITION, origin).position;
    std::vector<float> expected(mapped, mapped + 3 * count);
    expected.push_back(-7);

    std::vector<float> own(expected.size(), -7);
    EXPECT_EQ(scoria_particles_map_into(world, 0, origin, own.data(), count - 1, &view),
              SCORIA_BAD_ARGUMENT);
    EXPECT_EQ(scoria_particles_map_into(world, 0, origin, nullptr, count, &view),
              SCORIA_BAD_ARGUMENT);
    EXPECT_EQ(own.front(), -7);
    check(scoria_particles_map_into(world, SCORIA_PARTICLE_ID, origin, own.data(), count, &view));
    EXPECT_EQ(own, expected);
    EXPECT_EQ(view.position, own.data());
    EXPECT_NE(view.id, nullptr);
}

TEST(ShortSteps, MoveTheClockBodiesAndEmittersByTheirOwnLength) {
    TestWorld world;
    scoria_body_def def = world.block({0.1, 0.1, 0.1}, {0, -1, 0});
    def.motion = SCORIA_MOTION_DRIVEN;
    def.velocity = {2, 0, 0};
    const scoria_body body = world.add(def);
    auto spout = defaults<scoria_emitter_def>();
    spout.velocity = {0, 1, 0};
    spout.flow = 1000 * 0.02 * 0.02 * 0.02;
    world.add(spout);
    for (int round = 0; round < 6; ++round) {
        world.step();
        check(scoria_world_step_for(world, 0.01));
        check(scoria_world_step_for(world, 0.005));
    }
    EXPECT_NEAR(world.stats().time, 0.19, 1e-12);
    EXPECT_NEAR(world.state(body).position.x, 0.38, 1e-12);
    EXPECT_NEAR(world.count(), 190, 1);
    EXPECT_TRUE(refused(scoria_world_step_for(world, 0.02), SCORIA_BAD_ARGUMENT, "seconds"));

    TestWorld loaded(world.save());
    loaded.step();
    check(scoria_world_step_for(world, 1.0 / 60));
    EXPECT_EQ(loaded.hash(), world.hash());
}

TEST(Particles, AreLeftOutOfDryRegionsAndRemovedByRegionOrId) {
    TestWorld world;
    const scoria_region wet = world.cube(0.2);
    const scoria_region dry = world.cube(0.08);
    uint32_t count = 0;
    check(scoria_liquid_fill(world, nullptr, &wet, &dry, 1, &count));
    EXPECT_EQ(count, 1000U - 64);
    EXPECT_EQ(world.stats().particle_budget, count + 200'000);

    const scoria_region core = world.cube(0.12);
    check(scoria_liquid_remove(world, &core, 2, &count));
    EXPECT_EQ(count, 0U) << "no liquid is on that layer";
    check(scoria_liquid_remove(world, &core, 1, &count));
    EXPECT_EQ(count, 216U - 64);
    const std::array<uint64_t, 2> ids{*world.particles(SCORIA_PARTICLE_ID).id, 123'456};
    check(scoria_liquid_remove_ids(world, ids.data(), 2, &count));
    EXPECT_EQ(count, 1U);
    EXPECT_NEAR(world.ledger().mass.removed, 153 * particle_mass, 1e-6);
}

TEST(Ledger, WhatCameInWentOutOrIsHeld) {
    scoria_world_def def = empty_space();
    def.has_bounds = true;
    def.bounds = {{-1, -1, -1}, {1, 1, 1}};
    TestWorld world(def);
    world.fill(world.cube(0.1, {0, 0.5, 0}));
    auto emitter = defaults<scoria_emitter_def>();
    emitter.material = world.material("wax");
    for (const double way : {-1.0, 1.0}) {
        emitter.position.x = 0.1 * way;
        emitter.velocity.x = 2 * way;
        world.add(emitter);
    }
    world.add(world.over<scoria_drain_def>(world.cube(0.3, {0.65, 0, 0})));
    world.run(60);

    const scoria_ledger ledger = world.ledger();
    EXPECT_NEAR(ledger.mass.initial, 125 * particle_mass, 1e-6);
    // The streams take 0.2 s to reach the drain, and 0.45 s to leave.
    EXPECT_NEAR(ledger.mass_drained, 0.8 * 0.78, 0.03);
    EXPECT_NEAR(ledger.mass_out_of_bounds, 0.55 * 0.78, 0.03);
    EXPECT_EQ(ledger.mass.initial + ledger.mass.added, ledger.mass.removed + ledger.mass.now);
    EXPECT_NEAR(ledger.heat.initial + ledger.heat.added, ledger.heat.removed + ledger.heat.now,
                0.01);
}

TEST(Sensor, RaisesEnterAndLeaveAsADropPasses) {
    TestWorld world;
    auto liquid = defaults<scoria_liquid_def>();
    liquid.velocity = {1, 0, 0};
    liquid.temperature = 35;
    const scoria_vec3 start{};
    check(scoria_liquid_spawn(world, &liquid, &start, 1, nullptr));
    auto def = world.over<scoria_sensor_def>(world.cube(0.2, {0.305, 0, 0}));
    def.user_data = 5;
    const scoria_sensor sensor = world.add(def);
    def.material = world.material("oil");
    world.add(def);

    const std::vector<scoria_event> entered = world.run(15, SCORIA_EVENT_ENTER);
    ASSERT_EQ(entered.size(), 1U);
    EXPECT_EQ(entered[0].subject, sensor.id);
    EXPECT_EQ(entered[0].user_data, 5U);
    EXPECT_DOUBLE_EQ(entered[0].time, 13.0 / 60);
    const scoria_reading reading = world.read(sensor);
    EXPECT_NEAR(reading.mass, particle_mass, 1e-9);
    EXPECT_NEAR(reading.temperature, 35, 0.01);
    EXPECT_NEAR(reading.velocity.x, 1, 1e-4);

    const std::vector<scoria_event> left = world.run(15, SCORIA_EVENT_LEAVE);
    ASSERT_EQ(left.size(), 1U);
    EXPECT_DOUBLE_EQ(left[0].time, 25.0 / 60);
}

TEST(Sensor, CanBeSetAgainAfterItsShapeAndBodyHaveGone) {
    TestWorld world;
    world.fill(world.cube(0.1));
    auto def = world.over<scoria_sensor_def>(world.cube(0.2, {-1, 0, 0}));
    def.name = "probe";
    def.region.on = world.add(world.block({0.1, 0.1, 0.1}, {1, 0, 0}));
    const scoria_sensor sensor = world.add(def);
    EXPECT_EQ(world.run(1, SCORIA_EVENT_ENTER).size(), 1U);

    check(scoria_shape_destroy(world, def.region.shape));
    check(scoria_body_destroy(world, def.region.on));
    EXPECT_EQ(world.run(1, SCORIA_EVENT_LEAVE).size(), 1U);
    const uint64_t before = world.hash();
    check(scoria_sensor_get(world, sensor, &def));
    check(scoria_sensor_set(world, sensor, &def));
    EXPECT_EQ(world.hash(), before);

    def.region.on = {};
    def.region.position = {};
    check(scoria_sensor_set(world, sensor, &def));
    EXPECT_EQ(world.read(sensor).particles, 125U);
}

TEST(Sensor, WeighsTheSolidInsideItAsThatMoves) {
    TestWorld world;
    scoria_body_def def = world.block({0.2, 0.2, 0.2});
    def.material = world.material("oak");
    const scoria_body body = world.add(def);
    auto ball = defaults<scoria_shape_def>();
    ball.kind = SCORIA_SHAPE_SPHERE;
    ball.radius = 0.05;
    const scoria_sensor inner =
        world.add(world.over<scoria_sensor_def>({world.add(ball), {}, upright, {}}));
    const scoria_sensor outer = world.add(world.over<scoria_sensor_def>(world.cube(1)));
    EXPECT_NEAR(world.read(inner).solid_mass, 720 * 5.236e-4, 0.005);
    EXPECT_NEAR(world.read(outer).solid_mass, 5.76, 1e-8);

    check(scoria_body_drive_to(world, body, {0.55, 0, 0}, upright));
    world.step();
    EXPECT_NEAR(world.read(outer).solid_mass, 5.76 / 4, 0.01);
}

TEST(PointQuery, GivesTheTemperatureOfLiquidOrBodyOrAir) {
    TestWorld world;
    auto liquid = defaults<scoria_liquid_def>();
    liquid.temperature = 60;
    world.fill(world.cube(0.2), liquid);
    scoria_body_def def = world.block({0.2, 0.2, 0.2}, {1, 0, 0});
    def.material = world.material("brick");
    def.temperature = 300;
    world.add(def);
    auto sample = sized<scoria_point_sample>();
    for (const auto& [x, celsius] : {std::pair{0.0, 60.0}, {1.0, 300.0}, {2.0, 20.0}}) {
        check(scoria_query_point(world, {x, 0, 0}, &sample));
        EXPECT_NEAR(sample.temperature, celsius, 1e-3);
        EXPECT_NEAR(sample.density, x == 0 ? 998 : 0, 30);
    }
}

TEST(Sleep, EndsWithAnyChangeThatTheLiquidWouldFeelAndNoOther) {
    TestWorld world;
    const scoria_body neighbour = world.add(world.block({0.1, 0.1, 0.1}, {0.065, 0, 0}));
    const scoria_vec3 drop{};
    check(scoria_liquid_spawn(world, nullptr, &drop, 1, nullptr));
    ASSERT_EQ(world.run(600, SCORIA_EVENT_SLEEP).size(), 1U);
    const cpp::Snapshot asleep(world);
    const auto wakes = [&](const std::function<void(scoria_world_def&)>& change) {
        check(scoria_snapshot_restore(world, asleep));
        scoria_world_def laws = world.laws();
        change(laws);
        check(scoria_world_set(world, &laws));
        return world.run(1, SCORIA_EVENT_WAKE).size() == 1;
    };
    EXPECT_FALSE(wakes([](scoria_world_def& laws) { laws.air_temperature = 0; }));
    EXPECT_FALSE(wakes([&](auto&) { world.add(world.block({1, 1, 1}, {9, 0, 0})); }));
    EXPECT_TRUE(wakes([](scoria_world_def& laws) { laws.gravity.y = -1; }));
    EXPECT_TRUE(wakes([](scoria_world_def& laws) { laws.can_sleep = false; }));
    EXPECT_TRUE(wakes([](scoria_world_def& laws) { laws.has_floor = true; }));
    EXPECT_TRUE(wakes([&](auto&) { world.add(defaults<scoria_gravity_def>()); }));
    EXPECT_TRUE(wakes([&](auto&) { check(scoria_body_destroy(world, neighbour)); }));
    EXPECT_TRUE(
        wakes([&](auto&) { check(scoria_body_teleport(world, neighbour, {9, 0, 0}, upright)); }));
    EXPECT_TRUE(wakes([&](auto&) {
        auto def = defaults<scoria_material_def>();
        def.name = "water";
        def.viscosity = 1;
        check(scoria_material_set(world, world.material("water"), &def));
    }));
}

} // namespace
} // namespace scoria::test
