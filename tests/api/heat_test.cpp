// What the API promises of a world in which things melt, freeze and boil. The physics is tested in
// validation/.

#include "api/ordeals.h"

namespace scoria::test {
namespace {

scoria_world_def hot_tank() {
    scoria_world_def def = defaults<scoria_world_def>();
    def.has_walls = true;
    def.walls = {{-0.16, 0, -0.08}, {0.16, 1, 0.08}};
    def.heat_time_scale = 3000;
    return def;
}

/// Lava pours on a block of ice, beside a bar of wax that a heater cuts in two.
scoria_body light_forge(TestWorld& world) {
    scoria_body_def ice = world.block({0.12, 0.08, 0.12}, {-0.08, 0.04, 0});
    ice.material = world.material("water");
    ice.motion = SCORIA_MOTION_DYNAMIC;
    ice.cell = 0.02;
    scoria_body_def wax = world.block({0.02, 0.16, 0.04}, {0.12, 0.08, 0});
    wax.material = world.material("wax");
    wax.cell = 0.02;
    world.add(wax);

    auto heater = world.over<scoria_heater_def>(world.cube(0.04, {0.12, 0.06, 0}));
    heater.power = 20;
    cpp::Heater(world, heater).release();

    auto kettle = world.over<scoria_heater_def>(world.cube(0.04, {0.01, 0.01, 0}));
    kettle.power = 400;
    cpp::Heater(world, kettle).release();

    auto pour = defaults<scoria_emitter_def>();
    pour.material = world.material("lava");
    pour.temperature = 1500;
    pour.position = {-0.08, 0.13, 0};
    pour.velocity = {0, -0.8, 0};
    pour.flow = 0.001;
    world.add(pour);
    return world.add(ice);
}

void expect_ledger_closes(const TestWorld& world) {
    const scoria_ledger ledger = world.ledger();
    const scoria_account &mass = ledger.mass, &heat = ledger.heat;
    ASSERT_NEAR(mass.initial + mass.added - mass.removed, mass.now, 1e-12);
    ASSERT_NEAR(heat.initial + heat.added - heat.removed, heat.now, 1e-5 * heat.added + 1);
}

TEST(HeatedWorld, GivesTheSameBitsOverThreadsTargetsSavesAndRollbacks) {
    TestWorld world(hot_tank());
    light_forge(world);
    const std::set<scoria_event_type> seen = expect_same_bits_from_any_step(world, 45, 4);
    for (const scoria_event_type type :
         {SCORIA_EVENT_MELT, SCORIA_EVENT_FREEZE, SCORIA_EVENT_BREAK}) {
        EXPECT_TRUE(seen.contains(type)) << type;
    }
    EXPECT_GT(world.ledger().heat_in_steam, 0);
    expect_ledger_closes(world);
}

TEST(HeatedWorld, LosesNothingWhenMemoryRunsOut) {
    expect_nothing_lost_when_memory_runs_out(hot_tank(), light_forge, 30, 150);
}

TEST(HeatedWorld, FromAnUnsoundSaveIsRefusedOrSteps) {
    TestWorld world(hot_tank());
    light_forge(world);
    world.run(20);
    expect_unsound_saves_are_refused_or_step(world.save());
}

TEST(HeatedWorld, ShowsCellsThatAddUpToTheBodyAndFollowsItsMaterial) {
    TestWorld world(hot_tank());
    const scoria_body ice = light_forge(world);
    const double whole = world.state(ice).mass;
    world.run(20);
    const scoria_body_state state = world.state(ice);
    ASSERT_LT(state.mass, 0.95 * whole);
    auto cells = sized<scoria_cell_view>();
    check(scoria_body_map_cells(world, ice, &cells));
    double fill = 0;
    for (const float share : std::span(cells.fill, cells.count)) {
        fill += share;
    }
    EXPECT_NEAR(fill * 917 * 8e-6, state.mass - state.melt, 1e-5);

    auto point = sized<scoria_material_point>();
    check(scoria_body_locate(world, ice, {0, 0.039, 0}, &point));
    EXPECT_FALSE(point.inside);
    check(scoria_body_locate(world, ice, {0, -0.03, 0}, &point));
    EXPECT_TRUE(point.inside);
}

TEST(HeatedWorld, RefusesWhatMakesNoSense) {
    TestWorld world;
    const uint64_t before = [&] {
        world.cube(1);
        return world.hash();
    }();
    auto heater = defaults<scoria_heater_def>();
    scoria_heater made{};
    EXPECT_NE(scoria_heater_create(world, &heater, &made), SCORIA_OK) << "it has no shape";
    scoria_world_def laws = world.laws();
    laws.heat_time_scale = -1;
    EXPECT_TRUE(refused(scoria_world_set(world, &laws), SCORIA_BAD_ARGUMENT, "heat_time_scale"));
    laws = world.laws();
    laws.particle_stride = 9;
    EXPECT_TRUE(refused(scoria_world_set(world, &laws), SCORIA_BAD_ARGUMENT, "particle_stride"));
    EXPECT_EQ(world.hash(), before);

    heater.region = world.cube(1);
    heater.power = not_a_number;
    EXPECT_TRUE(refused(scoria_heater_create(world, &heater, &made), SCORIA_BAD_ARGUMENT, "power"));
}

} // namespace
} // namespace scoria::test
