#include "api/test_world.h"

#include <array>
#include <cmath>

namespace scoria::test {
namespace {

TEST(Body, TakesItsMassAndHeatFromItsMaterialAndIsInTheLedger) {
    TestWorld world;
    scoria_body_def def = world.block({0.1, 0.2, 0.5});
    EXPECT_EQ(world.state(world.add(def)).mass, 0);
    def.material = world.material("water");
    const scoria_body ice = world.add(def);
    EXPECT_NEAR(world.state(ice).mass, 9.17, 1e-9);
    EXPECT_DOUBLE_EQ(world.state(ice).temperature, -10);
    EXPECT_NEAR(world.ledger().heat.initial, -9.17 * 2100 * 10, 1e-3);

    world.step();
    def.temperature = -30;
    EXPECT_DOUBLE_EQ(world.state(world.add(def)).temperature, -30);
    auto stock = sized<scoria_material_stock>();
    check(scoria_material_get_stock(world, def.material, &stock));
    EXPECT_NEAR(stock.solid, 2 * 9.17, 1e-8);
    EXPECT_NEAR(stock.temperature, -20, 1e-3);

    check(scoria_body_destroy(world, ice));
    const scoria_account mass = world.ledger().mass;
    for (const double figure : {mass.initial, mass.added, mass.removed, mass.now}) {
        EXPECT_NEAR(figure, 9.17, 1e-9);
    }
}

TEST(Body, IsListedUntilItIsDestroyed) {
    TestWorld world;
    EXPECT_TRUE(world.list(SCORIA_KIND_BODY).empty());
    const scoria_body_def def = world.block({1, 1, 1});
    const std::array<scoria_body, 3> bodies{world.add(def), world.add(def), world.add(def)};
    check(scoria_body_destroy(world, bodies[1]));
    EXPECT_EQ(world.list(SCORIA_KIND_BODY), (std::vector{bodies[0].id, bodies[2].id}));
    EXPECT_EQ(world.list(SCORIA_KIND_SHAPE), std::vector{def.shape.id});

    std::array<uint64_t, 2> ids{};
    uint32_t count = 0;
    check(scoria_world_list(world, SCORIA_KIND_BODY, ids.data(), 1, &count));
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(ids, (std::array<uint64_t, 2>{bodies[0].id, 0}));
    EXPECT_TRUE(refused(scoria_world_list(world, SCORIA_KIND_BODY, nullptr, 1, &count),
                        SCORIA_BAD_ARGUMENT, "ids is NULL"));
    EXPECT_TRUE(refused(scoria_world_list(world, static_cast<scoria_kind>(0), nullptr, 0, &count),
                        SCORIA_BAD_ARGUMENT, "kind"));
}

TEST(Body, TellsItsMaterialAndAKeyThatFollowsItsShapeAlone) {
    TestWorld world;
    const scoria_body_state inert = world.state(world.add(world.block({1, 2, 3})));
    EXPECT_EQ(inert.material.id, 0U);
    EXPECT_NE(world.state(world.add(world.block({1, 2, 4}))).mesh_key, inert.mesh_key);

    TestWorld other;
    scoria_body_def def = other.block({1, 2, 3}, {5, 0, 0});
    def.material = other.material("oak");
    const scoria_body_state oak = other.state(other.add(def));
    EXPECT_EQ(oak.material.id, def.material.id);
    EXPECT_EQ(oak.mesh_key, inert.mesh_key);
}

TEST(Body, MayBeAMountain) {
    TestWorld world;
    scoria_body_def def = world.block({1e4, 1e3, 1e4});
    def.material = world.material("stone");
    world.add(def);
    EXPECT_DOUBLE_EQ(world.ledger().mass.now, 2900 * 1e11);
}

TEST(Body, DrivenSteadilyDoesNotDrift) {
    TestWorld world;
    scoria_body_def def = world.block({1, 1, 1}, {50'000, 0, 0});
    def.motion = SCORIA_MOTION_DRIVEN;
    def.velocity = {0.1, 0, 0};
    def.spin = {0, 7, 0};
    const scoria_body body = world.add(def);
    world.run(36'000);
    const scoria_body_state state = world.state(body);
    EXPECT_DOUBLE_EQ(state.position.x, 50'060);
    EXPECT_NEAR(state.rotation.y, std::sin(7 * 600 / 2.0), 1e-14);
    EXPECT_NEAR(state.rotation.w, std::cos(7 * 600 / 2.0), 1e-14);
    EXPECT_FALSE(state.asleep);
}

TEST(Body, FollowsItsPathOnTheWorldsClockUntilItIsTeleported) {
    TestWorld world;
    const std::array<scoria_path_key, 3> path{
        {{1, {1, 0, 0}, upright}, {2, {3, 0, 0}, {0, 1, 0, 1}}, {3, {3, 5, 0}, upright}}};
    scoria_body_def def = world.block({1, 1, 1});
    def.motion = SCORIA_MOTION_DRIVEN;
    def.path = path.data();
    def.path_count = 3;
    const scoria_body early = world.add(def);
    world.run(30);
    EXPECT_EQ(world.state(early).position.x, 1);
    EXPECT_TRUE(world.state(early).asleep);

    world.run(60);
    EXPECT_NEAR(world.state(early).velocity.x, 2, 1e-9);
    EXPECT_NEAR(world.state(early).spin.y, std::acos(0.0), 1e-9);
    const scoria_body late = world.add(def);
    EXPECT_DOUBLE_EQ(world.state(late).position.x, 2);
    check(scoria_body_teleport(world, late, {9, 0, 0}, upright));

    world.run(100);
    EXPECT_EQ(distance(world.state(early).position, {3, 5, 0}), 0);
    EXPECT_TRUE(world.state(early).asleep);
    EXPECT_EQ(distance(world.state(late).position, {9, 0, 0}), 0);
}

TEST(Body, DrivenToAPoseArrivesInOneStepAndStays) {
    TestWorld world;
    const scoria_body body = world.add(world.block({1, 1, 1}));
    check(scoria_body_drive_to(world, body, {0.1, 0, 0}, upright));
    EXPECT_EQ(world.state(body).position.x, 0);
    world.step();
    EXPECT_EQ(world.state(body).position.x, 0.1);
    EXPECT_DOUBLE_EQ(world.state(body).velocity.x, 6);
    world.step();
    EXPECT_EQ(world.state(body).position.x, 0.1);
    EXPECT_TRUE(world.state(body).asleep);
}

TEST(Body, MakesTheLiquidGiveWayWhenItAppears) {
    TestWorld world;
    const uint32_t count = world.fill(world.cube(0.2));
    world.add(world.block({0.1, 0.1, 0.1}));
    EXPECT_EQ(world.count(), count);
    EXPECT_EQ(world.ledger().max_speed, 0);
    for (const scoria_vec3 position : world.positions()) {
        EXPECT_GT(std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}),
                  0.05);
    }
}

} // namespace
} // namespace scoria::test
