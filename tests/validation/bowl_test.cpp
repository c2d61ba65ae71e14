// A real bowl with a 3.3 mm wall, thinner than the particles that it holds.

#include "scene/output/ply.h"
#include "validation/measure.h"

#include <set>

namespace scoria::scene {
namespace {

// A line straight down from what is in the bowl meets the wall's two faces. From within the wall it
// meets one, and from outside none. This rests on nothing in the engine's geometry.
bool is_over_both_faces(const Mesh& bowl, scoria_vec3 point) {
    int faces = 0;
    for (std::size_t i = 0; i < bowl.indices.size(); i += 3) {
        const scoria_vec3 a = vertex_of(bowl, i) - point, b = vertex_of(bowl, i + 1) - point,
                          c = vertex_of(bowl, i + 2) - point;
        const double u = cross(b, c).y, v = cross(c, a).y, w = cross(a, b).y;
        if (u * v > 0 && v * w > 0 && (u * a.y + v * b.y + w * c.y) / (u + v + w) < 0) {
            ++faces;
        }
    }
    return faces >= 2;
}

std::set<std::uint64_t> held_in_bowl(const Simulation& simulation) {
    const Mesh bowl = bodies_mesh(simulation);
    std::set<std::uint64_t> held;
    for (const Drop& drop : drops_of(simulation)) {
        if (is_over_both_faces(bowl, drop.position)) {
            held.insert(drop.id);
        }
    }
    return held;
}

class Bowl : public ::testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder / "evo_bowl_col.obj")) {
            GTEST_SKIP() << "there is no " << folder / "evo_bowl_col.obj";
        }
    }

    const std::filesystem::path folder = SCORIA_SOURCE_DIR "/../shared/meshes";
};

TEST_F(Bowl, CarriedAMetreLetsNothingThroughItsWall) {
    // It starts and stops with a jerk. With no floor, what gets out never comes back.
    Simulation simulation = start(R"(
        world.floor = false
        particles.spacing = 0.008
        emitter = [{ position = [0, 0.02, 0], velocity = [0, -0.3, 0], flow = 0.0001, stop = 3 }]
        [[body]]
        name = "bowl"
        mesh = "evo_bowl_col.obj"
        up = "z"
        path = [{ time = 4, position = [0, 0, 0] }, { time = 7, position = [1, 0, 0] }]
    )",
                                  folder);
    const double rim = state_of(simulation, "bowl").bounds.max.y;
    run_until(simulation, 4);
    const std::set<std::uint64_t> poured = held_in_bowl(simulation);
    ASSERT_NEAR(static_cast<double>(poured.size()), 0.0003 / std::pow(0.008, 3), 1);

    // To slop over the rim is not to cross the wall.
    std::set<std::uint64_t> above_rim;
    while (simulation.time() < 12) {
        simulation.step();
        for (const Drop& drop : drops_of(simulation)) {
            if (drop.position.y > rim) {
                above_rim.insert(drop.id);
            }
        }
    }
    const std::set<std::uint64_t> held = held_in_bowl(simulation);
    const auto crossed = std::ranges::count_if(
        poured, [&](std::uint64_t id) { return !held.contains(id) && !above_rim.contains(id); });
    report("bowl_crossed", static_cast<double>(crossed),
           concat("particles; it still holds ", held.size(), " of ", poured.size()));
    EXPECT_EQ(crossed, 0);
    EXPECT_GT(held.size(), poured.size() * 9 / 10); // Or too few would have put it to the test.
}

TEST_F(Bowl, OverfilledHoldsItsCapacity) {
    Simulation simulation = start(R"(
        world = { floor = false, bounds = { min = [-0.3, -0.1, -0.3], max = [0.3, 0.3, 0.3] } }
        particles.spacing = 0.005
        body = [{ mesh = "evo_bowl_col.obj", up = "z" }]
        emitter = [{ position = [0, 0.05, 0], velocity = [0, -0.3, 0], flow = 0.0001, stop = 10 }]
    )",
                                  folder);
    run_until(simulation, 13);
    ASSERT_NEAR(ledger_of(simulation).mass_emitted / water_density, 0.001, 1e-6);

    constexpr double capacity = 0.61; // Litres to the brim, as published with the model.
    const double litres =
        static_cast<double>(held_in_bowl(simulation).size()) * std::pow(0.005, 3) * 1000;
    report("bowl_holds", litres, concat("L; to the brim is ", capacity));
    EXPECT_NEAR(litres, capacity, 0.15 * capacity);
}

} // namespace
} // namespace scoria::scene
