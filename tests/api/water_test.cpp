// What the API promises of grid water. The physics is tested in validation/.

#include "api/ordeals.h"

namespace scoria::test {
namespace {

scoria_liquid_def on_grid() {
    auto def = defaults<scoria_liquid_def>();
    def.solver = SCORIA_SOLVER_GRID;
    return def;
}

scoria_world_def basin() {
    auto def = defaults<scoria_world_def>();
    def.has_walls = true;
    def.walls = {{0, 0, 0}, {3.5, 4, 1.5}};
    def.particle_spacing = 0.125;
    return def;
}

/// A dam breaks round a post and under a raft, while a warm tap and a pump run.
void flood(TestWorld& world) {
    world.add(world.block({0.3, 3, 0.3}, {2.2, 1.5, 0.7}));
    scoria_body_def raft = world.block({0.6, 0.2, 0.6}, {0.7, 1.55, 0.7});
    raft.material = world.material("pine");
    raft.motion = SCORIA_MOTION_DYNAMIC;
    world.add(raft);
    world.fill(world.cube(1.5, {0.75, 0.75, 0.75}), on_grid());
    auto tap = defaults<scoria_emitter_def>();
    tap.solver = SCORIA_SOLVER_GRID;
    tap.position = {1, 3, 0.4};
    tap.flow = 0.1;
    tap.temperature = 60;
    world.add(tap);
    auto pump = defaults<scoria_pipe_def>();
    pump.from = {0.3, 0.2, 0.3};
    pump.to = {3, 1, 1};
    pump.is_pump = true;
    pump.flow = 0.05;
    cpp::Pipe(world, pump).release();
}

TEST(FloodedWorld, GivesTheSameBitsOverThreadsTargetsSavesAndRollbacks) {
    TestWorld world(basin());
    flood(world);
    expect_same_bits_from_any_step(world, 40, 7);
    EXPECT_GT(world.stats().awake_cells, 200U);
}

TEST(FloodedWorld, GivesTheSameBitsInTheLongStridesOfWhatIsFarOff) {
    TestWorld near(basin());
    TestWorld far(basin());
    auto water = defaults<scoria_water_def>();
    const scoria_vec3 viewer{2000, 0, 0};
    water.viewers = &viewer;
    water.viewer_count = 1;
    check(scoria_water_set(far, &water));
    const auto resting_steps = [](TestWorld& world) {
        world.fill({world.box({3.5, 0.5, 1.5}), {1.75, 0.25, 0.75}, upright, {}}, on_grid());
        world.fill(world.cube(0.5, {0.25, 0.75, 0.25}), on_grid());
        int count = 0;
        for (int step = 0; step < 21; ++step) {
            world.run(1);
            count += world.stats().water_substeps == 0 ? 1 : 0;
        }
        return count;
    };
    EXPECT_EQ(resting_steps(near), 0);
    EXPECT_GT(resting_steps(far), 10);
    expect_same_bits_from_any_step(far, 15, 3);
}

TEST(FloodedWorld, GivesTheSameBitsOnASea) {
    auto def = defaults<scoria_world_def>();
    def.floor_height = -1;
    TestWorld world(def);
    scoria_body_def raft = world.block({0.8, 0.3, 0.8}, {1, 0.2, 1});
    raft.material = world.material("pine");
    raft.motion = SCORIA_MOTION_DYNAMIC;
    world.add(raft);
    world.fill({world.box({5000, 2, 5000}), {0, -1, 0}, upright, {}}, on_grid());
    expect_same_bits_from_any_step(world, 20, 8);
    EXPECT_GT(world.stats().awake_cells, 200U);
    EXPECT_EQ(world.ledger().mass_on_grid, 0);
}

TEST(FloodedWorld, LosesNothingWhenMemoryRunsOut) {
    Heap heap;
    for (uint64_t attempt = 1; attempt < 40; attempt += 3) {
        TestWorld world(basin(), heap.host());
        flood(world);
        heap.fails_at = heap.requests + attempt;
        for (int step = 0; step < 6; ++step) {
            const scoria_status status = scoria_world_step(world);
            ASSERT_TRUE(status == SCORIA_OK || status == SCORIA_OUT_OF_MEMORY) << attempt;
        }
        heap.fails_at = 0;
        const scoria_account mass = world.ledger().mass;
        ASSERT_NEAR(mass.initial + mass.added - mass.removed, mass.now, 1e-11) << attempt;
    }
}

TEST(FloodedWorld, SlowsPastItsBudgetAndRefusesWhatMakesNoSense) {
    TestWorld world(basin());
    flood(world);
    auto water = defaults<scoria_water_def>();
    water.cell = 0.5;
    EXPECT_TRUE(
        refused(scoria_water_set(world, &water), SCORIA_BAD_ARGUMENT, "cell cannot change"));
    water = defaults<scoria_water_def>();
    water.viewer_count = 1;
    EXPECT_TRUE(refused(scoria_water_set(world, &water), SCORIA_BAD_ARGUMENT, "viewers"));
    auto pipe = defaults<scoria_pipe_def>();
    pipe.area = -1;
    scoria_pipe made{};
    EXPECT_TRUE(refused(scoria_pipe_create(world, &pipe, &made), SCORIA_BAD_ARGUMENT, "area"));

    water.viewer_count = 0;
    water.budget = 50;
    check(scoria_water_set(world, &water));
    const std::vector<scoria_event> events = world.run(5);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].budget, SCORIA_BUDGET_WATER);
}

TEST(EditedBody, LosesAndGainsTheMassOfTheRegion) {
    TestWorld world;
    scoria_body_def def = world.block({1, 1, 1});
    def.material = world.material("pine");
    const scoria_body block = world.add(def);
    const scoria_region corner = world.cube(1, {0.5, 0.5, 0.5});
    check(scoria_body_cut(world, block, &corner));
    EXPECT_NEAR(world.state(block).mass, 510 * 0.875, 0.5);
    check(scoria_body_add(world, block, &corner));
    EXPECT_NEAR(world.state(block).mass, 510 * 1.875, 1);
    const scoria_account mass = world.ledger().mass;
    EXPECT_NEAR(mass.initial + mass.added - mass.removed, mass.now, 1e-12);
}

} // namespace
} // namespace scoria::test
