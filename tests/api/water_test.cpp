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

scoria_body add_raft(TestWorld& world) {
    world.fill({world.box({3.5, 1, 1.5}), {1.75, 0.5, 0.75}, upright, {}}, on_grid());
    scoria_body_def raft = world.block({0.6, 0.2, 0.6}, {0.7, 1, 0.7});
    raft.material = world.material("pine");
    raft.motion = SCORIA_MOTION_DYNAMIC;
    return world.add(raft);
}

TEST(GridWaterApi, LetsThroughABodyWhoseMaskHasNoLayer) {
    TestWorld world(basin());
    const scoria_body raft = add_raft(world);
    world.run(30);
    EXPECT_GT(world.state(raft).position.y, 0.8);
    check(scoria_body_set_mask(world, raft, 0));
    world.run(90);
    EXPECT_NEAR(world.state(raft).position.y, 0.1, 0.01);
}

TEST(GridWaterApi, SharesAHeaterWithBodiesKilogramForKilogram) {
    scoria_world_def laws = basin();
    laws.air_cooling = false;
    TestWorld world(laws);
    world.fill({world.box({3.5, 0.25, 1.5}), {1.75, 0.125, 0.75}, upright, {}}, on_grid());
    scoria_body_def ingot = world.block({0.4, 0.4, 0.4}, {1, 2, 0.7});
    ingot.material = world.material("iron");
    ingot.mask = 0;
    const scoria_body body = world.add(ingot);
    auto heater = world.over<scoria_heater_def>(world.cube(10));
    heater.power = 1e6;
    cpp::Heater(world, heater).release();
    world.run(30);
    const double gain = 0.5e6 / world.ledger().mass.now;
    EXPECT_NEAR(world.state(body).temperature, 20 + gain / 450, 0.01 * gain / 450);
    EXPECT_NEAR(world.ledger().heat_from_heaters, 0.5e6, 1);
}

TEST(GridWaterApi, GivesNoCellsToASheetWithoutMass) {
    TestWorld world(basin());
    auto def = defaults<scoria_body_def>();
    def.shape = world.add(sheet());
    def.material = world.material("iron");
    def.temperature = 80;
    def.position = {1.5, 0.6, 0.7};
    world.add(def);
    add_raft(world);
    world.run(12);
    EXPECT_EQ(TestWorld(world.save()).hash(), world.hash());
}

TEST(GridWaterApi, WakesForNewBounds) {
    TestWorld world(basin());
    world.fill({world.box({3.5, 1, 1.5}), {1.75, 0.5, 0.75}, upright, {}}, on_grid());
    world.run(120);
    ASSERT_EQ(world.stats().awake_cells, 0U);
    scoria_world_def laws = world.laws();
    laws.has_bounds = true;
    laws.bounds = {{0, 0, 0}, {1.75, 4, 1.5}};
    check(scoria_world_set(world, &laws));
    world.run(2);
    EXPECT_LT(world.ledger().mass.now, 0.51 * world.ledger().mass.initial);
}

TEST(GridWaterApi, KeepsAFlatSeaFlatUnderAPointOfGravity) {
    auto laws = empty_space();
    laws.gravity = {0, -9.81, 0};
    TestWorld world(laws);
    auto point = defaults<scoria_gravity_def>();
    point.strength = 0.01;
    world.add(point);
    world.fill({world.box({1e4, 20, 1e4}), {0, -10, 0}, upright, {}}, on_grid());
    world.run(2);
    EXPECT_EQ(TestWorld(world.save()).hash(), world.hash());
}

TEST(Snapshots, ShareWhatIsAtRestAndStillSeeItChange) {
    scoria_world_def laws = basin();
    laws.heat_time_scale = 1e5;
    TestWorld world(laws);
    world.fill({world.box({1.5, 1, 1.5}), {0.75, 0.5, 0.75}, upright, {}}, on_grid());
    world.add(world.block({0.5, 4, 1.5}, {1.75, 2, 0.75}));
    world.fill({world.box({1.5, 0.5, 1.5}), {2.75, 0.25, 0.75}, upright, {}});
    for (const char* material : {"iron", "oak"}) {
        scoria_body_def block =
            world.block({0.2, 0.2, 0.2}, {*material == 'i' ? 1.0 : 3.0, 3, 0.7});
        block.material = world.material(material);
        block.temperature = 21;
        world.add(block);
    }
    do {
        world.run(60);
    } while (world.stats().awake_particles > 0 && world.stats().time < 60);
    ASSERT_EQ(world.stats().awake_cells + world.stats().awake_particles, 0U);

    std::vector<cpp::Snapshot> snapshots;
    uint64_t bytes = 0;
    for (int step = 0; step < 4; ++step) {
        world.step();
        bytes = world.stats().bytes;
        snapshots.emplace_back(world);
        bytes = world.stats().bytes - bytes;
        check(scoria_snapshot_restore(world, snapshots.back()));
    }
    EXPECT_LT(bytes, world.save().size() / 8) << "Only the table and the poses are its own.";

    const uint64_t at_rest = world.hash();
    auto heater = world.over<scoria_heater_def>(world.cube(10));
    heater.power = 100;
    cpp::Heater(world, heater).release();
    world.run(3);
    const uint64_t warmed = world.hash();
    const cpp::Snapshot later(world);
    for (int round = 0; round < 3; ++round) {
        check(scoria_snapshot_restore(world, snapshots.back()));
        EXPECT_EQ(world.hash(), at_rest);
        check(scoria_snapshot_restore(world, later));
        EXPECT_EQ(world.hash(), warmed);
    }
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
