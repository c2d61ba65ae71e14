// Keeping count over long times and long distances.

#include "validation/measure.h"

namespace scoria::scene {
namespace {

TEST(Accounts, FountainAtItsBudgetBalancesAndAllocatesNothingForTenMinutes) {
    // The jet gives more than the drain takes, so the budget keeps pausing it. To make the test
    // cheap, most of the budget lies asleep in a pond behind a wall.
    Simulation simulation = start(R"(
        world.walls = { min = [0, 0, -0.4], max = [4, 2, 0.4] }
        particles = { spacing = 0.05, budget = 5000 }
        body = [{ box = [0.6, 3, 1], position = [0.8, 1, 0] }]
        liquid = [{ box = [2.9, 0.25, 0.8], position = [2.55, 0.125, 0] }]
        emitter = [{ position = [0.25, 0.3, 0.1], velocity = [0, 2, 0], flow = 0.02 }]
        drain = [{ box = [0.1, 0.05, 0.1], position = [0.05, 0.025, -0.35] }]
    )");
    run_until(simulation, 30);
    ledger_of(simulation); // Its first reading allocates, and so belongs to the warm-up.
    const std::uint64_t warm_allocations = simulation.stats().allocations;

    constexpr double particle_mass = water_density * 0.05 * 0.05 * 0.05;
    std::uint32_t most = 0;
    double imbalance = 0;
    for (int second = 31; second <= 600; ++second) {
        while (simulation.steps() < simulation.specs().step_at(second)) {
            simulation.step();
            most = std::max(most, simulation.stats().particles);
        }
        const scoria_ledger ledger = ledger_of(simulation);
        const double in = ledger.mass.initial + ledger.mass_emitted;
        const double held = simulation.stats().particles * particle_mass;
        imbalance = std::max({imbalance, std::abs(in - ledger.mass_drained - held),
                              std::abs(in - ledger.mass_drained - ledger.mass.now)});
    }
    const scoria_ledger ledger = ledger_of(simulation);
    const std::uint64_t allocations = simulation.stats().allocations - warm_allocations;
    report(
        "fountain_imbalance", imbalance,
        concat("kg, with ", ledger.mass_emitted, " emitted and ", ledger.mass_drained, " drained"));
    report("fountain_allocations", static_cast<double>(allocations), "after 30 s");
    EXPECT_LT(imbalance, 0.01 * particle_mass);
    EXPECT_EQ(allocations, 0U);

    // The budget held the jet back, and yet the fountain ran.
    EXPECT_EQ(most, 5000U);
    EXPECT_LT(ledger.mass_emitted, 0.9 * 0.02 * 600 * water_density);
    EXPECT_GT(ledger.mass_drained, 5000 * particle_mass);
}

struct PoolRun {
    std::vector<scoria_vec3> centers; ///< Of each pool after each step, from its own basin.
    double work = 0;                  ///< Particle iterations: a cost that needs no clock.
    double bytes = 0;
};

// A column of water collapses in each of two basins.
PoolRun run_pools(double apart) {
    std::string text;
    for (const double x : {0.0, apart}) {
        text += concat("[[body]]\nposition = [", x, ", 0.3, 0]\n",
                       "parts = [{ box = [0.6, 0.8, 0.4] }, { box = [0.4, 1, 0.2], cut = true }]\n",
                       "[[liquid]]\nbox = [0.2, 0.3, 0.2]\nposition = [", to_text(x - 0.1, 12),
                       ", 0.15, 0]\n");
    }
    Simulation simulation = start(text);
    EXPECT_EQ(simulation.fill_counts(), (std::vector<std::uint32_t>{1500, 1500}));

    PoolRun run;
    while (simulation.time() < 3) {
        simulation.step();
        const std::vector<Drop> drops = drops_of(simulation);
        const auto second = drops.begin() + simulation.fill_counts()[0];
        run.centers.push_back(center_of({drops.begin(), second}));
        run.centers.push_back(center_of({second, drops.end()}) - scoria_vec3{apart, 0, 0});
        const scoria_stats stats = simulation.stats();
        run.work += static_cast<double>(stats.awake_particles) * stats.substeps * stats.iterations;
    }
    run.bytes = static_cast<double>(simulation.stats().bytes);
    return run;
}

TEST(Accounts, PoolsFiftyKilometresApartBehaveAndCostAsSideBySide) {
    const PoolRun close = run_pools(1), distant = run_pools(50000);
    double worst = 0;
    for (std::size_t i = 0; i < close.centers.size(); ++i) {
        worst = std::max(worst, length(distant.centers[i] - close.centers[i]));
    }
    report("distant_pools_differ", 1000 * worst,
           concat("mm; work x ", distant.work / close.work, "; memory x ",
                  distant.bytes / close.bytes));
    // Splashes are chaotic, so single particles part ways. The centres of mass swing by 0.15 m.
    EXPECT_LT(worst, default_spacing / 4);
    EXPECT_NEAR(distant.work / close.work, 1, 0.1);
    EXPECT_NEAR(distant.bytes / close.bytes, 1, 0.1);
}

} // namespace
} // namespace scoria::scene
