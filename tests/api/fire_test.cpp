// What the API promises of a world that burns. The physics is tested in validation/.

#include "api/ordeals.h"

namespace scoria::test {
namespace {

scoria_world_def yard(double heat_time_scale) {
    scoria_world_def def = defaults<scoria_world_def>();
    def.heat_time_scale = heat_time_scale;
    return def;
}

scoria_body_def board(TestWorld& world, scoria_vec3 size, double x) {
    scoria_body_def def = world.block(size, {x, size.y / 2, 0});
    def.material = world.material("pine");
    def.cell = 0.03;
    return def;
}

void light(TestWorld& world, double side, scoria_vec3 center) {
    const scoria_region region = world.cube(side, center);
    check(scoria_world_ignite(world, &region));
}

/// A thin board burns through at its waist, beside a loose block and a puddle of diesel.
void light_bonfire(TestWorld& world) {
    scoria_body_def thin = board(world, {0.002, 0.3, 0.09}, 0);
    thin.fire.spread_speed = 0.1;
    world.add(thin);
    scoria_body_def block = board(world, {0.06, 0.06, 0.06}, 0.05);
    block.motion = SCORIA_MOTION_DYNAMIC;
    world.add(block);
    auto diesel = defaults<scoria_liquid_def>();
    diesel.material = world.material("diesel");
    world.fill(world.cube(0.06, {0.12, 0.03, 0}), diesel);
    light(world, 0.1, {0, 0.15, 0});
    light(world, 0.1, {0.1, 0.05, 0});
}

TEST(BurningWorld, GivesTheSameBitsOverThreadsTargetsSavesAndRollbacks) {
    TestWorld world(yard(300));
    light_bonfire(world);
    const std::set<scoria_event_type> seen = expect_same_bits_from_any_step(world, 90, 11);
    EXPECT_TRUE(seen.contains(SCORIA_EVENT_IGNITE));
    EXPECT_TRUE(seen.contains(SCORIA_EVENT_BREAK));
}

TEST(BurningWorld, LosesNothingWhenMemoryRunsOut) {
    expect_nothing_lost_when_memory_runs_out(yard(300), light_bonfire, 40, 40);
}

TEST(BurningWorld, FromAnUnsoundSaveIsRefusedOrSteps) {
    TestWorld world(yard(300));
    light_bonfire(world);
    world.run(25);
    expect_unsound_saves_are_refused_or_step(world.save());
}

TEST(BurningWorld, ShowsFlamesAndBurnsWhereItWasLit) {
    TestWorld world(yard(10));
    const scoria_body wall = world.add(board(world, {1, 0.1, 0.004}, 0));
    light(world, 0.05, {-0.4, 0.05, 0});
    light(world, 0.05, {0.4, 0.05, 0});
    EXPECT_EQ(world.run(60, SCORIA_EVENT_IGNITE).size(), 1U);
    const uint64_t hash = world.hash();

    auto fire = sized<scoria_fire_view>();
    check(scoria_fire_map(world, {10, 0, 0}, &fire));
    std::set<bool> ends;
    for (const scoria_flame& flame : std::span(fire.flames, fire.flame_count)) {
        EXPECT_NEAR(std::abs(flame.position[0] + 10), 0.4, 0.15);
        EXPECT_GT(flame.temperature, 800);
        EXPECT_GT(flame.height, 0.01);
        EXPECT_GT(flame.fuel, 0.5);
        EXPECT_EQ(flame.body.id, wall.id);
        ends.insert(flame.position[0] > -10);
    }
    EXPECT_EQ(ends.size(), 2U);

    const std::array points{0.4F, 0.0F, 0.002F, 0.0F, 0.0F, 0.002F};
    std::array<scoria_burn, 2> burns{};
    check(scoria_body_sample_burn(world, wall, points.data(), 2, burns.data()));
    EXPECT_GT(burns[0].temperature, 400);
    EXPECT_GT(burns[0].charred, 0.3);
    EXPECT_GT(burns[0].glow, 0);
    EXPECT_LT(burns[1].temperature, 60);
    EXPECT_EQ(burns[1].charred + burns[1].glow, 0);

    auto smoke = sized<scoria_steam_view>();
    check(scoria_smoke_map(world, {}, &smoke));
    EXPECT_GT(smoke.count, 0U);
    EXPECT_EQ(world.hash(), hash);
}

TEST(BurningWorld, TellsOnceOfABodyThatBurnsAway) {
    TestWorld world(yard(500));
    const scoria_body sheet = world.add(board(world, {0.2, 0.2, 0.001}, 0));
    light(world, 1, {});
    EXPECT_EQ(world.run(120, SCORIA_EVENT_BURN_OUT).size(), 1U);
    auto state = sized<scoria_body_state>();
    EXPECT_NE(scoria_body_get_state(world, sheet, &state), SCORIA_OK);
    EXPECT_NEAR(world.ledger().mass_burnt, 510 * 0.04 * 0.001, 1e-6);
}

TEST(BurningWorld, TakesNewDialsAndRefusesWhatMakesNoSense) {
    TestWorld world(yard(1));
    const scoria_body wall = world.add(board(world, {0.2, 0.2, 0.01}, 0));
    light(world, 1, {});
    world.run(10);
    ASSERT_GT(world.state(wall).burning, 0);
    const uint64_t before = world.hash();

    scoria_fire_dials dials{};
    check(scoria_body_get_fire(world, wall, &dials));
    EXPECT_EQ(dials.fuel, SCORIA_AS_MATERIAL);
    dials.fuel_variation = 2;
    EXPECT_TRUE(
        refused(scoria_body_set_fire(world, wall, &dials), SCORIA_BAD_ARGUMENT, "fuel_variation"));
    EXPECT_TRUE(refused(scoria_world_ignite(world, nullptr), SCORIA_BAD_ARGUMENT, "region"));
    const std::array point{0.0F, std::numeric_limits<float>::quiet_NaN(), 0.0F};
    scoria_burn burn{};
    EXPECT_TRUE(refused(scoria_body_sample_burn(world, wall, point.data(), 1, &burn),
                        SCORIA_BAD_ARGUMENT, "points"));
    EXPECT_EQ(world.hash(), before);

    dials.fuel_variation = SCORIA_AS_MATERIAL;
    dials.fuel = 0;
    check(scoria_body_set_fire(world, wall, &dials));
    world.run(10);
    EXPECT_EQ(world.state(wall).burning, 0);
}

} // namespace
} // namespace scoria::test
