// Water in motion: surges, waves and swirl.

#include "validation/measure.h"

#include <fstream>
#include <sstream>

namespace scoria::scene {
namespace {

/// Martin and Moyce's units: t sqrt(2g / a), and the front's distance from the back wall over a.
struct Front {
    double time, distance;
};

// The columns are series, a_m, height_over_width, T and Z.
std::vector<Front> read_fronts(std::istream& file) {
    std::vector<Front> fronts;
    std::string line;
    std::getline(file, line);
    while (std::getline(file, line)) {
        std::istringstream row(line);
        std::vector<std::string> cells;
        for (std::string cell; std::getline(row, cell, ',');) {
            cells.push_back(cell);
        }
        fronts.push_back({std::stod(cells.at(3)), std::stod(cells.at(4))});
    }
    return fronts;
}

TEST(DamBreak, FrontFollowsMartinAndMoyce) {
    const char* path = SCORIA_SOURCE_DIR "/../shared/reference/martin_moyce_1952.csv";
    std::ifstream file(path);
    if (!file) {
        GTEST_SKIP() << "there is no " << path;
    }
    std::vector<Front> published = read_fronts(file);
    std::erase_if(published, [](Front front) { return front.time < 1 || front.time > 4; });
    ASSERT_FALSE(published.empty());

    Simulation simulation = start(R"(
        world.walls = { min = [0, 0, -0.1], max = [4, 1.5, 0.1] }
        liquid = [{ box = [0.5, 1, 0.2], position = [0.25, 0.5, 0] }]
    )");
    constexpr double width = 0.5;
    constexpr double gate_delay = 0.175; // The experiment's gate took time to lift.
    std::vector<Front> simulated{{gate_delay, 1}};
    while (simulated.back().time <= 4) {
        simulation.step();
        simulated.push_back({simulation.time() * std::sqrt(2 * g / width) + gate_delay,
                             reach_along(simulation, {0, 0.01, 0}, {4, 0.01, 0}) / width});
    }

    double worst = 0;
    for (const Front& front : published) {
        const auto after = std::ranges::upper_bound(simulated, front.time, {}, &Front::time);
        const Front& before = *(after - 1);
        const double share = (front.time - before.time) / (after->time - before.time);
        const double error =
            std::lerp(before.distance, after->distance, share) / front.distance - 1;
        Plot{"liquid", "A dam break's front", "Martin and Moyce (1952)", "T = t √(2g / a)",
             "Z = z / a"}
            .add(front.time, (1 + error) * front.distance, front.distance);
        EXPECT_NEAR(error, 0, 0.15) << "at T = " << front.time;
        worst = std::abs(error) > std::abs(worst) ? error : worst;
    }
    report("dam_break_front_error", 100 * worst, concat("%, the worst of ", published.size()));
}

TEST(Sloshing, FirstPeriodFollowsLinearWaveTheory) {
    // A brief sideways push starts a wave about a spacing high.
    Simulation simulation = start(R"(
        world.walls = { min = [-0.5, 0, -0.1], max = [0.5, 0.6, 0.1] }
        liquid = [{ box = [1, 0.3, 0.2], position = [0, 0.15, 0] }]
        action = [{ do = "set", key = "world.gravity", value = [0.3, -9.81, 0], until = 0.6 }]
    )");
    run_until(simulation, 0.6);

    // The centre of mass hardly feels the higher modes. It passes the middle twice a period.
    std::vector<double> passes;
    double before = center_of(drops_of(simulation)).x;
    while (passes.size() < 5 && simulation.time() < 6) {
        simulation.step();
        const double now = center_of(drops_of(simulation)).x;
        if (before * now < 0) {
            passes.push_back(simulation.time() - now / (now - before) / 60);
        }
        before = now;
    }
    ASSERT_EQ(passes.size(), 5U) << "the wave died";

    const double period = (passes.back() - passes.front()) / 2;
    const double wavenumber = pi / 1.0;
    const double expected = 2 * pi / std::sqrt(g * wavenumber * std::tanh(wavenumber * 0.3));
    report("sloshing_period", period, concat("s; theory ", expected));
    Plot{"liquid", "Sloshing", "Linear waves", "", "First period, s"}.add("1 m by 0.3 m", period,
                                                                          expected);
    EXPECT_NEAR(period, expected, 0.05 * expected);
}

// The share of its angular momentum that a stirred tank still has after a second.
double swirl_kept(double vorticity) {
    Simulation simulation = start(concat("particles.vorticity = ", vorticity, R"(
        world.walls = { min = [-0.2, 0, -0.2], max = [0.2, 0.5, 0.2] }
        liquid = [
            { box = [0.2, 0.12, 0.2], position = [0.1, 0.06, 0.1], velocity = [0.2, 0, -0.2] },
            { box = [0.2, 0.12, 0.2], position = [0.1, 0.06, -0.1], velocity = [-0.2, 0, -0.2] },
            { box = [0.2, 0.12, 0.2], position = [-0.1, 0.06, -0.1], velocity = [-0.2, 0, 0.2] },
            { box = [0.2, 0.12, 0.2], position = [-0.1, 0.06, 0.1], velocity = [0.2, 0, 0.2] },
        ]
    )"));
    const auto swirl = [](const Drop& drop) { return cross(drop.position, drop.velocity).y; };
    const double first = mean_of(drops_of(simulation), swirl);
    run_until(simulation, 1);
    return mean_of(drops_of(simulation), swirl) / first;
}

TEST(Vorticity, ConfinementKeepsMoreSwirl) {
    const double off = swirl_kept(0), half = swirl_kept(0.5), full = swirl_kept(1);
    report("swirl_kept", full, concat("at vorticity 1; ", half, " at 0.5; ", off, " at 0"));
    EXPECT_GT(half, off);
    EXPECT_GT(full, half);
}

} // namespace
} // namespace scoria::scene
