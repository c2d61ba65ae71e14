// Properties of worlds that are built and used at random. SCORIA_SEEDS=FIRST,COUNT runs other
// seeds, or more.

#include "api/heap.h"
#include "api/meddler.h"

#include <cmath>
#include <thread>

namespace scoria::test {
namespace {

template <class Trial>
void for_each_seed(uint64_t usual_first, uint64_t usual_count, const Trial& trial) {
    char* rest = std::getenv("SCORIA_SEEDS");
    const uint64_t first = rest != nullptr ? std::strtoull(rest, &rest, 10) : usual_first;
    const uint64_t count =
        rest != nullptr && *rest == ',' ? std::strtoull(rest + 1, nullptr, 10) : usual_count;
    for (uint64_t seed = first; seed < first + count; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        trial(seed);
    }
}

/// A save is checked as it loads, so that finds any number that has gone astray.
void expect_sound(const TestWorld& world) {
    const scoria_ledger ledger = world.ledger();
    const scoria_account &mass = ledger.mass, &heat = ledger.heat;
    EXPECT_NEAR(mass.initial + mass.added - mass.removed, mass.now, 1e-9);
    const double turnover = std::abs(heat.initial) + std::abs(heat.added) + std::abs(heat.removed) +
                            1e5 * (mass.initial + mass.added);
    EXPECT_NEAR(heat.initial + heat.added - heat.removed, heat.now, 1e-4 * turnover);
    const std::vector<std::byte> saved = world.save();
    const scoria_host_def host = one_thread();
    scoria_world loaded{};
    ASSERT_EQ(scoria_world_load(saved.data(), saved.size(), &host, &loaded), SCORIA_OK)
        << scoria_last_error();
    check(scoria_world_destroy(loaded));
}

void expect_no_fault(scoria_status status) {
    EXPECT_NE(status, SCORIA_INTERNAL_ERROR) << scoria_last_error();
}

void meddle(TestWorld& world, Meddler& meddler, int steps) {
    for (int step = 0; step < steps; ++step) {
        expect_no_fault(meddler.call());
        ASSERT_EQ(scoria_world_step(world), SCORIA_OK) << scoria_last_error();
    }
}

TEST(RandomWorlds, StaySoundAndLeakNothingWhileTheAllocatorFails) {
    for_each_seed(1, 4, [](uint64_t seed) {
        Heap heap;
        {
            TestWorld world(Meddler::any_laws(seed), heap.host());
            Meddler meddler(world, seed);
            std::mt19937_64 random(seed);
            scoria_snapshot snapshot{};
            for (int step = 0; step < 60; ++step) {
                heap.fails_at =
                    random() % 3 == 0 ? heap.requests + 1 + (random() % 200 >> random() % 6) : 0;
                expect_no_fault(meddler.call());
                const scoria_status stepped = scoria_world_step(world);
                ASSERT_TRUE(stepped == SCORIA_OK || stepped == SCORIA_OUT_OF_MEMORY)
                    << scoria_last_error();
                expect_no_fault(step % 4 == 0 ? meddler.query() : SCORIA_OK);
                expect_no_fault(step % 16 == 3 ? scoria_snapshot_take(world, &snapshot)
                                               : SCORIA_OK);
                expect_no_fault(step % 16 == 6 ? scoria_snapshot_restore(world, snapshot)
                                               : SCORIA_OK);
            }
            heap.fails_at = 0;
            expect_sound(world);
        }
        EXPECT_EQ(heap.bytes, 0U);
    });
}

// One is asked questions and has two threads. The other is rolled back, and takes its inputs twice.
TEST(RandomWorlds, TwoStepAtOnceAndEndAlike) {
    for_each_seed(11, 3, [](uint64_t seed) {
        scoria_host_def host = one_thread();
        host.threads = 2;
        TestWorld world(Meddler::any_laws(seed), host);
        TestWorld twin(Meddler::any_laws(seed));
        Meddler meddler(world, seed);
        check(scoria_inputs_record(world, true));
        std::vector<std::byte> inputs;
        for (int round = 0; round <= 6; ++round) {
            const uint64_t hash = world.hash();
            std::jthread follower([&] {
                const cpp::Snapshot before(twin);
                EXPECT_EQ(scoria_inputs_replay(twin, inputs.data(), inputs.size()), SCORIA_OK);
                EXPECT_EQ(twin.hash(), hash) << "in round " << round;
                check(scoria_snapshot_restore(twin, before));
                EXPECT_EQ(scoria_inputs_replay(twin, inputs.data(), inputs.size()), SCORIA_OK);
                EXPECT_EQ(twin.hash(), hash) << "rolled back in round " << round;
            });
            meddle(world, meddler, round < 6 ? 8 : 0);
            expect_no_fault(meddler.query());
            follower.join();
            const void* bytes = nullptr;
            size_t size = 0;
            check(scoria_inputs_take(world, &bytes, &size));
            inputs.assign(static_cast<const std::byte*>(bytes),
                          static_cast<const std::byte*>(bytes) + size);
        }
        expect_sound(world);
    });
}

/// Of height, motion and strain. The API tells no inertia, so of spin it gives bounds: none, and as
/// if all the mass lay at a corner.
std::pair<double, double> energy_of(const TestWorld& world) {
    constexpr double g = 9.81;
    double energy = 0, of_spin = 0;
    for (const uint64_t id : world.list(SCORIA_KIND_BODY)) {
        const scoria_body_state body = world.state({id});
        energy +=
            body.mass * (g * body.center_of_mass.y + std::pow(distance(body.velocity, {}), 2) / 2) +
            body.strain_energy;
        of_spin +=
            body.mass *
            std::pow(distance(body.spin, {}) * distance(body.bounds.min, body.bounds.max) / 2, 2) /
            2;
    }
    const scoria_particle_view view =
        world.particles(SCORIA_PARTICLE_POSITION | SCORIA_PARTICLE_VELOCITY | SCORIA_PARTICLE_MASS);
    for (size_t index = 0; index < view.count; ++index) {
        const float* velocity = &view.velocity[3 * index];
        energy += view.mass[index] *
                  (g * view.position[3 * index + 1] +
                   std::pow(distance({velocity[0], velocity[1], velocity[2]}, {}), 2) / 2);
    }
    return {energy, energy + of_spin};
}

void expect_no_gain(uint64_t seed) {
    scoria_world_def laws = Meddler::any_laws(seed);
    laws.walls.max.y = 4;
    TestWorld world(laws);
    Meddler meddler(world, seed);
    for (int thing = 0; thing < 12; ++thing) {
        expect_no_fault(meddler.add_passive_matter());
    }
    const double first = energy_of(world).second;
    double most = first;
    while (world.stats().time < 1.5) {
        world.step();
        const auto [low, high] = energy_of(world);
        // Liquid stores a little as it is compressed, and gives that back.
        ASSERT_LE(low, most + 0.02 * first) << "at " << world.stats().time << " s";
        most = std::min(most, high);
    }
    expect_sound(world);
}

TEST(RandomWorlds, GainNoEnergyWithNoSourceOrDrive) {
    for_each_seed(1, 4, expect_no_gain);
}

// A wet body leaves rubber; rubber slaps the floor, twice; a crumb is wet; a plank enters rubber;
// rubber rings.
TEST(HardWorlds, GainNoEnergy) {
    for (const uint64_t seed : {141U, 224U, 246U, 518U, 977U, 5011U}) {
        SCOPED_TRACE(seed);
        expect_no_gain(seed);
    }
}

} // namespace
} // namespace scoria::test
