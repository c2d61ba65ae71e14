#include "api/test_world.h"

#include <array>
#include <cmath>

namespace scoria::test {
namespace {

constexpr double spacing = 0.02;

scoria_world_def spraying_tank() {
    scoria_world_def def = small_tank();
    def.spray = true;
    return def;
}

std::array<uint32_t, 3> count_kinds(const scoria_spray_view& spray) {
    std::array<uint32_t, 3> counts{};
    for (uint32_t index = 0; index < spray.count; ++index) {
        ++counts.at(spray.kind[index]);
    }
    return counts;
}

TEST(Spray, OfEveryKindComesFromASplashAndLeavesTheLiquidAsItWas) {
    TestWorld world(spraying_tank());
    TestWorld plain(small_tank());
    splash(world);
    splash(plain);
    world.run(15);
    plain.run(15);
    const scoria_spray_view spray = world.spray();
    for (const uint32_t count : count_kinds(spray)) {
        EXPECT_GT(count, 10U);
    }
    for (uint32_t index = 0; index < spray.count; ++index) {
        ASSERT_LT(spray.age[index], spray.lifetime[index]);
        ASSERT_LE(spray.lifetime[index], world.laws().spray_lifetime);
    }
    EXPECT_EQ(world.stats().spray_particles, spray.count);
    EXPECT_EQ(plain.stats().spray_particles + plain.stats().spray_budget, 0U);
    EXPECT_NE(world.hash(), plain.hash());

    const scoria_world_def without = plain.laws();
    check(scoria_world_set(world, &without));
    EXPECT_EQ(world.spray().count, 0U);
    EXPECT_EQ(world.hash(), plain.hash());
}

TEST(Spray, IsTheSameOnAnyThreadsAndSimdTargetAndAfterASaveOrARollback) {
    TestWorld world(spraying_tank());
    splash(world);
    world.run(8);
    ASSERT_GT(world.spray().count, 100U);
    const std::vector<std::byte> saved = world.save();
    const cpp::Snapshot snapshot(world);
    world.run(8);
    const uint64_t expected = world.hash();

    scoria_host_def host = one_thread();
    for (uint32_t index = 0; scoria_simd_target(index) != nullptr; ++index) {
        host.simd = scoria_simd_target(index);
        for (const uint32_t threads : {1U, 3U}) {
            host.threads = threads;
            TestWorld loaded(saved, host);
            loaded.run(8);
            EXPECT_EQ(loaded.hash(), expected) << host.simd << " on " << threads;
        }
    }
    check(scoria_snapshot_restore(world, snapshot));
    world.run(8);
    EXPECT_EQ(world.hash(), expected);
}

TEST(Spray, IsNotMadeByThickLiquidCalmWaterOrFreeFall) {
    TestWorld honey(spraying_tank());
    splash(honey, "honey");
    TestWorld calm(spraying_tank());
    calm.fill(calm.cube(0.3, {0, -0.05, 0}));
    scoria_world_def bottomless = empty_space();
    bottomless.gravity = {0, -9.81, 0};
    bottomless.spray = true;
    TestWorld falling(bottomless);
    falling.fill(falling.cube(0.12));
    for (TestWorld* world : {&honey, &calm, &falling}) {
        ASSERT_GT(world->count(), 200U);
        world->run(30);
        EXPECT_EQ(world->spray().count, 0U);
    }
}

TEST(Spray, LingersAsFoamOnTheSurfaceAndThenGoes) {
    TestWorld world(spraying_tank());
    splash(world);
    world.run(150);
    const double level = world.count() * std::pow(spacing, 3) / (0.3 * 0.3);
    const scoria_spray_view spray = world.spray();
    ASSERT_GT(spray.count, 50U);
    EXPECT_EQ(count_kinds(spray)[SCORIA_FOAM], spray.count);
    double mean = 0;
    for (size_t index = 0; index < spray.count; ++index) {
        mean += spray.position[3 * index + 1] / static_cast<double>(spray.count);
        EXPECT_NEAR(spray.position[3 * index + 1], level, spacing);
    }
    EXPECT_NEAR(mean, level, 0.25 * spacing);
    world.run(180);
    EXPECT_EQ(world.spray().count, 0U);
}

TEST(Spray, DoesNotPassThroughASheetOrTheWalls) {
    constexpr float height = 0.3F;
    TestWorld world(spraying_tank());
    auto lid = defaults<scoria_body_def>();
    lid.shape = world.add(sheet());
    lid.position = {0, height, 0};
    world.add(lid);
    splash(world);
    float highest = 0;
    for (int step = 0; step < 30; ++step) {
        world.step();
        const scoria_spray_view spray = world.spray();
        for (size_t index = 0; index < spray.count; ++index) {
            const float* position = spray.position + 3 * index;
            highest = std::max(highest, position[1]);
            ASSERT_GT(position[1], 0);
            ASSERT_LT(std::max(std::abs(position[0]), std::abs(position[2])), 0.15);
        }
    }
    EXPECT_LT(highest, height);
    EXPECT_GT(highest, height - 0.2 * spacing) << "none came near the sheet";
}

TEST(Spray, KeepsToItsBudgetAndGoesWithItsLiquid) {
    scoria_world_def def = spraying_tank();
    def.spray_budget = 100;
    TestWorld world(def);
    splash(world);
    uint32_t most = 0;
    for (int step = 0; step < 10; ++step) {
        world.step();
        most = std::max(most, world.spray().count);
    }
    EXPECT_EQ(most, 100U);
    EXPECT_EQ(world.stats().spray_budget, 100U);
    def.spray_budget = 30;
    check(scoria_world_set(world, &def));
    EXPECT_EQ(world.spray().count, 30U);
    check(scoria_liquid_remove(world, nullptr, SCORIA_ALL_LAYERS, nullptr));
    EXPECT_EQ(world.spray().count, 0U);
}

} // namespace
} // namespace scoria::test
