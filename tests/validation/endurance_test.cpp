// Each built-in scene for ten times its duration. It is long, so only scripts/endure runs it.

#include "validation/saving.h"
#include "validation/warmth.h"

namespace scoria::scene {
namespace {

std::vector<std::string> affordable_scenes() {
    std::vector<std::string> names;
    for (const BuiltInScene& scene : built_in_scenes()) {
        if (scene.name != "flood" && scene.name != "dam-46") {
            names.emplace_back(scene.name);
        }
    }
    return names;
}

/// The most that a run has held so far.
struct Peaks {
    double bytes = 0, particles = 0, bodies = 0, cells = 0;

    void note(const scoria_stats& stats) {
        bytes = std::max(bytes, static_cast<double>(stats.bytes));
        particles = std::max<double>(particles, stats.particles + stats.spray_particles);
        bodies = std::max<double>(bodies, stats.bodies);
        cells = std::max<double>(cells, stats.awake_cells);
    }

    double matter_over(const Peaks& earlier) const {
        const auto ratio = [](double now, double then) { return (now + 1) / (then + 1); };
        return std::max({ratio(particles, earlier.particles), ratio(bodies, earlier.bodies),
                         ratio(cells, earlier.cells)});
    }
};

class Endurance : public ::testing::TestWithParam<std::string> {};

TEST_P(Endurance, KeepsItsLedgerAndItsMemory) {
    if (std::getenv("SCORIA_ENDURE") == nullptr) {
        GTEST_SKIP() << "scripts/endure runs this";
    }
    Simulation simulation(Scene::load(GetParam()), {.threads = 1});
    Peaks peaks, halfway;
    for (std::uint64_t lap = 1; lap <= 10; ++lap) {
        while (simulation.steps() < lap * simulation.last_step()) {
            simulation.step();
            peaks.note(simulation.stats());
        }
        expect_ledger_closes(simulation);
        halfway = lap <= 5 ? peaks : halfway;
    }
    report(
        "megabytes", peaks.bytes / 1e6,
        concat("; ", halfway.bytes / 1e6, " halfway, when it held 1/", peaks.matter_over(halfway)));
    // Arrays grow by a quarter or more at a time.
    EXPECT_LE(peaks.bytes, 1.3 * halfway.bytes * peaks.matter_over(halfway));

    // Loading checks every number of the state.
    std::string save = save_of(simulation);
    EXPECT_EQ(Simulation(Scene::load(GetParam()), {.threads = 1}, save, "save").hash(),
              simulation.hash());
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Endurance, ::testing::ValuesIn(affordable_scenes()));

} // namespace
} // namespace scoria::scene
