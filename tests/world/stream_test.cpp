#include "core/host_memory.h"
#include "core/random.h"
#include "world/stream.h"

#include <gtest/gtest.h>

namespace scoria {
namespace {

constexpr double spacing = 0.02;

/// Lets a stream's particles fly straight, with no solver to push them apart.
class StreamTest : public testing::Test {
protected:
    /// @return The least distance, in spacings, from a particle at its birth to any other.
    double emit(const Nozzle& nozzle, double duration) {
        const double owed = carry + nozzle.rate * duration;
        const auto births = static_cast<std::uint32_t>(owed);
        stream.open(nozzle, spacing, now, births, sites);
        double least = infinity;
        for (std::uint32_t index = 0; index < births; ++index) {
            const double time = now + (index + 1 - carry) / nozzle.rate;
            const Vec3 position = stream.next_position(time, 1, sites);
            for (const Flight& other : flights) {
                least = std::min(least, length(other.position +
                                               other.velocity * (time - other.time) - position));
            }
            flights.push_back({position, nozzle.velocity, time});
        }
        carry = owed - births;
        now += duration;
        return least / spacing;
    }

    struct Flight {
        Vec3 position, velocity;
        double time = 0;
    };

    HostMemory memory;
    SiteTable sites{memory};
    Stream stream{memory};
    std::vector<Flight> flights;
    double now = 0, carry = 0;
};

// A site counts as clear at 99% of a spacing, and jitter takes up to 1.4% more.
constexpr double least_gap = 0.975;

TEST_F(StreamTest, IsAsDenseAsLiquidAtRestWhereverAStepEnds) {
    const Nozzle nozzle{.position = {}, .velocity = {0, -2, 0}, .rate = 21 * 2 / spacing};
    for (std::uint64_t step = 0; step < 50; ++step) {
        ASSERT_GT(emit(nozzle, 0.02 * random_share(1, step)), least_gap);
    }
    for (const Flight& flight : flights) {
        ASSERT_LT(length(flight.position), std::sqrt(21 / pi) * spacing);
    }
}

TEST_F(StreamTest, KeepsItsParticlesApartThroughAnyChangeOfFlowSpeedAimOrPlace) {
    Nozzle nozzle{.position = {}, .velocity = {0, -1, 0}, .rate = 500};
    for (std::uint64_t step = 0; step < 300; ++step) {
        const auto draw = [&](std::uint64_t id) { return random_share(step, id); };
        switch (random_bits(step, 0) % 6) {
        case 0:
            nozzle.rate = 20 + 2000 * draw(1);
            break;
        case 1:
            nozzle.velocity = normalized(nozzle.velocity) * (0.3 + 3 * draw(1));
            break;
        case 2:
            nozzle.velocity = Vec3{2 * draw(1) - 1, -0.3 - draw(2), 2 * draw(3) - 1};
            break;
        case 3:
            nozzle.position.x += spacing * (draw(1) - 0.5);
            break;
        default:
            break;
        }
        ASSERT_GT(emit(nozzle, 0.03 * draw(4)), least_gap) << step;
    }
}

} // namespace
} // namespace scoria
