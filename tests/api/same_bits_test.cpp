#include "api/test_world.h"

#include <cfenv>
#include <cstring>

namespace scoria::test {
namespace {

uint64_t hash_after_a_run(const scoria_host_def& host, uint64_t seed = 1) {
    scoria_world_def def = small_tank();
    def.seed = seed;
    TestWorld world(def, host);
    furnish(world);
    world.run(30);
    return world.hash();
}

TEST(SameBits, OnAnyNumberOfThreadsAndEverySimdTarget) {
    const uint64_t expected = hash_after_a_run(one_thread());
    EXPECT_NE(hash_after_a_run(one_thread(), 2), expected);
    ASSERT_NE(scoria_simd_target(0), nullptr);
    scoria_host_def host = one_thread();
    for (uint32_t index = 0; scoria_simd_target(index) != nullptr; ++index) {
        host.simd = scoria_simd_target(index);
        for (const uint32_t threads : {1U, 2U, 5U}) {
            host.threads = threads;
            EXPECT_EQ(hash_after_a_run(host), expected) << host.simd << " on " << threads;
        }
    }
}

TEST(SameBits, WhateverRoundingTheHostHasSet) {
    scoria_host_def host = one_thread();
    host.threads = 2;
    const uint64_t expected = hash_after_a_run(host);
    std::fesetround(FE_UPWARD);
    const uint64_t found = hash_after_a_run(host);
    const volatile double tiny = 1e-30;
    const volatile double sum = 1 + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(found, expected);
    EXPECT_GT(sum, 1) << "the host's rounding was not put back";
}

TEST(SameBits, WhetherOrNotTheHostLooks) {
    TestWorld world(small_tank());
    furnish(world);
    for (int step = 0; step < 30; ++step) {
        world.step();
        auto point = sized<scoria_point_sample>();
        check(scoria_query_point(world, {0.05, 0.03, 0.05}, &point));
        auto line = sized<scoria_line_sample>();
        check(scoria_query_line(world, {}, {0, 0.5, 0}, &line));
        world.ledger();
        world.positions();
        world.save();
    }
    EXPECT_EQ(world.hash(), hash_after_a_run(one_thread()));
}

TEST(SameBits, AcrossASaveWithAPaddleTurningAndAnEmitterRunning) {
    TestWorld world(small_tank());
    furnish(world);
    world.run(13);
    scoria_host_def host = one_thread();
    host.threads = 3;
    TestWorld loaded(world.save(), host);
    EXPECT_EQ(loaded.save(), world.save());
    loaded.run(17);
    EXPECT_EQ(loaded.hash(), hash_after_a_run(one_thread()));
}

// Eight steps in which one body goes and another comes: every handle, event and hash of them.
std::vector<uint64_t> play_eight_steps(TestWorld& world, scoria_body doomed) {
    std::vector<uint64_t> record;
    for (int step = 0; step < 8; ++step) {
        if (step == 2) {
            check(scoria_body_destroy(world, doomed));
        }
        if (step == 4) {
            record.push_back(world.add(world.block({0.05, 0.05, 0.05}, {-0.08, 0.03, 0.08})).id);
            record.push_back(world.add(world.over<scoria_sensor_def>(world.cube(1))).id);
        }
        world.step();
        for (const scoria_event& event : world.events()) {
            record.insert(record.end(),
                          {static_cast<uint64_t>(event.type), event.subject, event.count});
        }
        record.push_back(world.hash());
    }
    return record;
}

TEST(SameBits, AfterRollingBackAcrossABodysCreationAndRemoval) {
    TestWorld world(small_tank());
    furnish(world);
    scoria_body_def def = world.block({0.05, 0.05, 0.05}, {0.08, 0.03, -0.08});
    def.material = world.material("steel");
    const scoria_body doomed = world.add(def);
    check(scoria_shape_destroy(world, def.shape));
    world.run(4);
    const scoria_sensor sensor = world.add(world.over<scoria_sensor_def>(world.cube(1)));
    world.step();
    const uint64_t hash = world.hash();
    const scoria_reading reading = world.read(sensor);
    const cpp::Snapshot snapshot(world);

    const std::vector<uint64_t> first = play_eight_steps(world, doomed);
    for (int replay = 0; replay < 2; ++replay) {
        world.read(sensor);
        check(scoria_snapshot_restore(world, snapshot));
        EXPECT_EQ(world.hash(), hash);
        ASSERT_FALSE(world.events().empty());
        EXPECT_EQ(world.events().back().subject, sensor.id);
        EXPECT_EQ(world.read(sensor).mass, reading.mass);
        EXPECT_EQ(world.read(sensor).solid_mass, reading.solid_mass);
        EXPECT_EQ(play_eight_steps(world, doomed), first);
    }
}

class Saves : public testing::Test {
protected:
    Saves() {
        TestWorld world(small_tank());
        furnish(world);
        add_tube(world);
        const scoria_region most = world.cube(0.3, {0.06, 0, 0});
        check(scoria_liquid_remove(world, &most, SCORIA_ALL_LAYERS, nullptr));
        world.run(2);
        saved = world.save();
    }

    static scoria_status load(std::span<const std::byte> bytes) {
        const scoria_host_def host = one_thread();
        scoria_world world{};
        const scoria_status status = scoria_world_load(bytes.data(), bytes.size(), &host, &world);
        if (status == SCORIA_OK) {
            EXPECT_EQ(scoria_world_step(world), SCORIA_OK) << scoria_last_error();
            check(scoria_world_destroy(world));
        }
        return status;
    }

    std::vector<std::byte> saved;
};

TEST_F(Saves, ThatAreCutOffOrDamagedAreRefusedWithTheCause) {
    ASSERT_EQ(load(saved), SCORIA_OK);
    EXPECT_TRUE(refused(load({}), SCORIA_BAD_SAVE, "empty"));
    EXPECT_TRUE(refused(load(std::span(saved).subspan(1)), SCORIA_BAD_SAVE, "not a Scoria save"));
    for (const size_t size : {size_t{3}, size_t{31}, saved.size() / 2, saved.size() - 1}) {
        EXPECT_TRUE(refused(load(std::span(saved).first(size)), SCORIA_BAD_SAVE, "cut off"));
    }
    for (std::byte& byte : saved) {
        byte ^= std::byte{0x10};
        ASSERT_EQ(load(saved), SCORIA_BAD_SAVE);
        byte ^= std::byte{0x10};
    }
}

TEST_F(Saves, FromANewerVersionSaySo) {
    constexpr size_t format_version = 8;
    constexpr size_t first_chunk_version = 28;
    for (const size_t place : {format_version, first_chunk_version}) {
        std::vector<std::byte> newer = saved;
        newer[place] = std::byte{9};
        mend_checksum(newer);
        EXPECT_TRUE(refused(load(newer), SCORIA_BAD_SAVE, "version 9, from a newer Scoria"));
    }
}

TEST_F(Saves, WithNonsenseUnderAValidChecksumAreRefusedOrRun) {
    int refusals = 0;
    // The stride is odd, so it meets fields at every alignment; all ones make NaNs and huge counts.
    for (size_t place = 24; place + 12 < saved.size(); place += 11) {
        std::vector<std::byte> nonsense = saved;
        std::memset(&nonsense[place], 0xFF, 4);
        mend_checksum(nonsense);
        const scoria_status status = load(nonsense);
        ASSERT_TRUE(status == SCORIA_OK || status == SCORIA_BAD_SAVE)
            << place << scoria_last_error();
        refusals += status == SCORIA_BAD_SAVE ? 1 : 0;
    }
    EXPECT_GT(refusals, 100);
}

TEST(Saving, WritesASharedShapeOnceAndStopsWhenToldTo) {
    TestWorld world;
    const std::vector<float> heights(size_t{100} * 100, 0.5F);
    auto terrain = defaults<scoria_shape_def>();
    terrain.kind = SCORIA_SHAPE_HEIGHTS;
    terrain.size = {1, 1, 1};
    terrain.heights = heights.data();
    terrain.columns = terrain.rows = 100;
    auto body = defaults<scoria_body_def>();
    body.shape = world.add(terrain);
    for (int copy = 0; copy < 5; ++copy) {
        world.add(body);
    }
    add_tube(world);
    EXPECT_LT(world.save().size(), 2 * heights.size() * sizeof(float));
    EXPECT_EQ(TestWorld(world.save()).hash(), world.hash());

    const auto full_disk = [](void*, const void*, size_t) { return false; };
    EXPECT_TRUE(
        refused(scoria_world_save(world, full_disk, nullptr), SCORIA_BAD_ARGUMENT, "write"));
}

TEST(StateHash, SeesTheShapesThemselves) {
    TestWorld one;
    TestWorld other;
    one.box({1, 1, 1});
    other.box({1, 1, 2});
    EXPECT_NE(one.hash(), other.hash());
}

} // namespace
} // namespace scoria::test
