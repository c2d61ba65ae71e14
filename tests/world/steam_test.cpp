#include "core/archives.h"
#include "core/error.h"
#include "core/host_memory.h"
#include "core/random.h"
#include "fire/steam.h"
#include "world/laws.h"

#include <gtest/gtest.h>

namespace scoria {
namespace {

constexpr double step = 1.0 / 60, drop_size = 0.03, drop_mass = 0.027;

class SteamTest : public testing::Test {
protected:
    void boil(int drops, Vec3 position = {}) {
        for (int drop = 0; drop < drops; ++drop) {
            steam.release(position, drop_mass, 0, drop_size, random_bits(1, ++released));
        }
    }

    void run(double seconds, int drops_a_step = 0) {
        for (const double end = air.time + seconds; air.time < end; air.time += step) {
            boil(drops_a_step);
            steam.step(air, step);
        }
    }

    template <class Read>
    double mean(const Read& read) const {
        double sum = 0;
        for (const Puff& puff : steam.puffs()) {
            sum += std::invoke(read, puff);
        }
        return sum / static_cast<double>(steam.puffs().size());
    }

    double mean_along(int axis) const {
        return mean([&](const Puff& puff) { return puff.position[axis]; });
    }

    HostMemory memory;
    Steam steam{memory};
    Air air{.gravity = {0, -9.81, 0}, .wind = {}, .tank = everywhere, .bodies = {}};
    std::uint64_t released = 0;
};

TEST_F(SteamTest, RisesAgainstGravityDriftsWithTheWindSwellsAndFades) {
    air.gravity = {0, 0, 9.81};
    air.wind = {2, 0, 0};
    boil(50);
    run(0.3);
    const double radius = mean(&Puff::radius), density = mean(&Puff::density);
    run(0.7);
    EXPECT_LT(mean_along(2), -0.3);
    EXPECT_NEAR(mean_along(0), 1.7, 0.35);
    EXPECT_GT(mean(&Puff::radius), 1.5 * radius);
    EXPECT_LT(mean(&Puff::density), density / 2);
    run(2);
    EXPECT_TRUE(steam.puffs().empty());
}

TEST_F(SteamTest, StaysInTheTank) {
    air.tank = {{-0.1, 0, -0.1}, {0.1, 0.3, 0.1}};
    run(1.5, 1);
    for (const Puff& puff : steam.puffs()) {
        ASSERT_TRUE(air.tank.contains(puff.position));
    }
    EXPECT_GT(mean_along(1), 0.15);
}

TEST_F(SteamTest, FlowsRoundABody) {
    ShapeSource box;
    box.size = {0.4, 0.1, 0.4};
    const ShapeRef lid = make_shape(box, memory, simd_targets()[0]);
    Proxy body;
    body.shape = lid.get();
    body.pose.position = {0, 0.25, 0};
    air.bodies = {&body, 1};
    run(2, 5);
    EXPECT_LT(mean([&](const Puff& puff) { return body.contains(puff.position); }), 0.01);
    EXPECT_GT(mean([&](const Puff& puff) { return puff.position.y > 0.3; }), 0.2);
}

TEST_F(SteamTest, IsThinnedEvenlyWithinItsBudgetAndAllocatesOnce) {
    boil(1);
    const std::uint64_t allocations = memory.allocations();
    for (int round = 0; round < 300; ++round) {
        boil(20, {-50, 0, 0});
        boil(20, {50, 0, 0});
        run(step / 2);
        ASSERT_LE(steam.puffs().size(), Steam::budget);
    }
    EXPECT_GT(steam.puffs().size(), Steam::budget * 3 / 4);
    EXPECT_NEAR(mean([](const Puff& puff) { return puff.position.x > 0; }), 0.5, 0.08);
    EXPECT_EQ(memory.allocations(), allocations);
}

TEST_F(SteamTest, GoesOnAlikeAfterASaveAndRefusesADamagedOne) {
    run(0.5, 2);
    SizeArchive measure;
    steam.visit(measure, 1);
    std::vector<std::byte> bytes(measure.size());
    BufferArchive output(bytes);
    steam.visit(output, 1);

    Steam loaded(memory);
    InputArchive input(bytes);
    loaded.visit(input, 1);
    const auto hash_after_a_step = [&](Steam& which) {
        which.step(air, step);
        HashArchive archive;
        which.visit(archive, 1);
        return archive.hash();
    };
    EXPECT_EQ(hash_after_a_step(loaded), hash_after_a_step(steam));

    std::fill(bytes.end() - sizeof(Puff), bytes.end(), std::byte{0xFF});
    InputArchive damaged(bytes);
    EXPECT_THROW(loaded.visit(damaged, 1), Error);
}

} // namespace
} // namespace scoria
