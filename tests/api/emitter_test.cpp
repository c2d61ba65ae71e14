#include "api/test_world.h"

#include <cmath>

namespace scoria::test {
namespace {

constexpr double spacing = 0.02;
constexpr double particle_volume = spacing * spacing * spacing;

scoria_emitter_def jet(double flow, scoria_vec3 velocity = {0, -2, 0}) {
    auto def = defaults<scoria_emitter_def>();
    def.flow = flow;
    def.velocity = velocity;
    return def;
}

scoria_world_def space_at(double rate, uint32_t budget = 0) {
    scoria_world_def def = empty_space();
    def.rate = rate;
    def.particle_budget = budget;
    return def;
}

TEST(Emitter, OneNoneAndTwoLitresASecondForTwoSecondsEachMakeSixLitres) {
    for (const int rate : {7, 60, 240}) {
        TestWorld world(space_at(rate));
        scoria_emitter_def def = jet(0);
        const scoria_emitter emitter = world.add(def);
        for (const double flow : {0.001, 0.0, 0.002}) {
            def.flow = flow;
            check(scoria_emitter_set(world, emitter, &def));
            world.run(2 * rate);
        }
        EXPECT_NEAR(world.count(), 0.006 / particle_volume, 1) << rate;
        EXPECT_NEAR(world.ledger().mass_emitted, 0.006 * 998, particle_mass);
    }
}

TEST(Emitter, StartsAndStopsInsideAStep) {
    TestWorld world(space_at(10));
    scoria_emitter_def def = jet(0.008);
    def.start = 0.125;
    def.stop = 0.262;
    world.add(def);
    world.step();
    EXPECT_EQ(world.count(), 0U);
    world.step();
    EXPECT_EQ(world.count(), 75U);
    world.run(2);
    EXPECT_EQ(world.count(), 137U);
}

TEST(Emitter, PoursAStreamThatDoesNotBurst) {
    for (const int rate : {30, 500}) {
        TestWorld world(space_at(rate));
        scoria_emitter_def def = jet(0.0168);
        const scoria_emitter emitter = world.add(def);
        world.run(rate / 10);
        def.flow = 0.005;
        check(scoria_emitter_set(world, emitter, &def));
        world.run(rate / 10);
        EXPECT_LT(world.ledger().max_speed, 1.1 * 2)
            << rate; // Overlap would throw some far faster.
    }
}

TEST(Emitter, SpreadsOverTheRadiusThatItIsGiven) {
    TestWorld world;
    scoria_emitter_def def = jet(0.01);
    def.radius = 0.5;
    world.add(def);
    world.run(12);
    double mean_square = 0;
    for (const scoria_vec3 position : world.positions()) {
        mean_square += (position.x * position.x + position.z * position.z) / world.count();
    }
    EXPECT_NEAR(mean_square, 0.5 * 0.5 / 2, 0.01); // That of an even disc.
}

TEST(Emitter, WithoutVelocityWellsOutAlongGravity) {
    scoria_world_def def = empty_space();
    def.gravity = {1e-3, 0, 0};
    TestWorld world(def);
    world.add(jet(0.001, {}));
    world.run(30);
    const scoria_ledger ledger = world.ledger();
    EXPECT_NEAR(ledger.liquid_momentum.x / ledger.mass.now, std::sqrt(9.81 * spacing), 0.02);
    EXPECT_NEAR(ledger.liquid_momentum.y / ledger.mass.now, 0, 0.02);
}

TEST(Emitter, RidesOnABodyAndStopsWithIt) {
    TestWorld world;
    scoria_body_def carrier = world.block({0.1, 0.1, 0.1}, {5, 0, 0});
    carrier.motion = SCORIA_MOTION_DRIVEN;
    carrier.velocity = {0, 3, 0};
    carrier.spin = {0, 0, 0.1};
    carrier.rotation = {0, 0, 1, 0}; // Half a turn, so its x is the world's -x.
    scoria_emitter_def def = jet(0.001, {2, 0, 0});
    def.position = {10, 0, 0};
    def.on = world.add(carrier);
    world.add(def);
    world.step();
    const scoria_ledger ledger = world.ledger();
    EXPECT_NEAR(ledger.liquid_momentum.x / ledger.mass.now, -2, 0.01);
    EXPECT_NEAR(ledger.liquid_momentum.y / ledger.mass.now, 3 - 0.1 * 10, 0.01);
    EXPECT_NEAR(world.positions().at(0).x, -5, 0.05);

    check(scoria_body_destroy(world, def.on));
    world.run(5);
    EXPECT_EQ(world.ledger().mass.now, ledger.mass.now);
}

TEST(Budget, EmittersPauseWithOneEventAndOweNothingAfterwards) {
    TestWorld world(space_at(60, 50));
    scoria_emitter_def def = jet(0.0048); // Ten a step.
    def.user_data = 9;
    const scoria_emitter emitter = world.add(def);
    const std::vector<scoria_event> events = world.run(150);
    EXPECT_EQ(world.count(), 50U);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].budget, SCORIA_BUDGET_PARTICLES);
    EXPECT_EQ(events[0].subject, emitter.id);
    EXPECT_EQ(events[0].user_data, 9U);
    EXPECT_EQ(events[0].count, 50U);
    EXPECT_DOUBLE_EQ(events[0].time, 6.0 / 60);

    const auto empty = [&] {
        check(scoria_liquid_remove(world, nullptr, SCORIA_ALL_LAYERS, nullptr));
    };
    empty();
    world.step();
    EXPECT_EQ(world.count(), 10U);
    EXPECT_TRUE(world.run(10).empty()) << "so short a break is none";
    for (int step = 0; step < 70; ++step) {
        empty();
        world.step();
    }
    EXPECT_EQ(world.run(10).size(), 1U);
}

TEST(Budget, EmittersShareScarceRoomByTheirFlows) {
    TestWorld world(space_at(60, 1));
    scoria_emitter_def def = jet(0.0048);
    world.add(def);
    def.position.x = 1;
    def.flow *= 3;
    world.add(def);
    int from_second = 0;
    for (int step = 0; step < 400; ++step) {
        world.step();
        ASSERT_EQ(world.count(), 1U);
        from_second += world.positions()[0].x > 0.5 ? 1 : 0;
        check(scoria_liquid_remove(world, nullptr, SCORIA_ALL_LAYERS, nullptr));
    }
    EXPECT_NEAR(from_second, 300, 35); // Four standard deviations.
}

TEST(Budget, AnAbsurdFlowFillsItAndNoMore) {
    TestWorld world(space_at(60, 2000));
    world.add(jet(1000, {0, -1e-3, 0}));
    world.run(2);
    EXPECT_EQ(world.count(), 2000U);
}

} // namespace
} // namespace scoria::test
