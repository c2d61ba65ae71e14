// Thick liquids on a floor that they stick to.

#include "validation/measure.h"

namespace scoria::scene {
namespace {

constexpr double honey_diffusivity = 10.0 / 1420; // Viscosity over density, in m²/s.

double downhill_speed(const Drop& drop) {
    return drop.velocity.x;
}

double puddle_radius(const Simulation& simulation, double spacing) {
    constexpr int rays = 16;
    const scoria_vec3 from{0, spacing / 2, 0};
    double sum = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const double angle = 2 * pi * ray / rays;
        sum += reach_along(simulation, from, {std::cos(angle), from.y, std::sin(angle)});
    }
    return sum / rays;
}

// Huppert 1982, "The propagation of two-dimensional and axisymmetric viscous gravity currents over
// a rigid horizontal surface".
TEST(Viscosity, LitreSpreadsToHuppertsRadius) {
    Simulation simulation = start(R"(
        particles.spacing = 0.005
        materials.syrup = { base = "water", viscosity = 100, density = 1000 }
        liquid = [{ material = "syrup", cylinder = [0.07, 0.065], position = [0, 0.0325, 0] }]
    )");
    const double volume = ledger_of(simulation).mass.now / 1000;
    ASSERT_NEAR(volume, 0.001, 0.00002); // Filling rounds to whole particles.

    for (const double time : {3.0, 6.0, 10.0, 15.0, 22.0, 30.0}) {
        run_until(simulation, time);
        const double expected = 0.894 * std::pow(g * std::pow(volume, 3) * time / (3 * 0.1), 0.125);
        const double radius = puddle_radius(simulation, 0.005);
        report(concat("huppert_radius_", time, "s"), radius, concat("m; theory ", expected));
        Plot{"liquid", "A litre of syrup spreads", "Huppert (1982)", "s", "Radius, m"}.add(
            time, radius, expected);
        EXPECT_NEAR(radius, expected, 0.12 * expected) << "at " << time << " s";
    }
}

TEST(Viscosity, FilmRunsDownASlopeAtNusseltsSpeed) {
    // Gravity leans by 10 degrees, in place of the floor.
    Simulation simulation = start(R"(
        world.gravity = [1.7035, -9.661, 0]
        particles.spacing = 0.005
        liquid = [{ material = "honey", box = [0.5, 0.03, 0.5], position = [0, 0.015, 0] }]
    )");
    // The flow settles with a time constant of 0.05 s, long before the middle feels the edges.
    run_until(simulation, 0.3);
    std::vector<Drop> middle = drops_of(simulation);
    std::erase_if(middle, [](const Drop& drop) {
        return std::hypot(drop.position.x, drop.position.z) > 0.05;
    });

    const double expected = g * std::sin(pi / 18) * 0.03 * 0.03 / (3 * honey_diffusivity);
    const double speed = mean_of(middle, downhill_speed);
    report("film_speed", speed, concat("m/s; theory ", expected));
    Plot{"liquid", "A film runs down a slope", "Nusselt", "", "Mean speed, m/s"}.add(
        "Honey, at 10°", speed, expected);
    // The film is six particles deep. Misplacing the floor by half of one would make 17%.
    EXPECT_NEAR(speed, expected, 0.15 * expected);
}

TEST(Viscosity, HoneySlumpsAndDoesNotSlideAsALump) {
    // A 10 cm cube on a slope of 20 degrees.
    Simulation simulation = start(R"(
        world.gravity = [3.355, -9.218, 0]
        particles.spacing = 0.01
        liquid = [{ material = "honey", box = [0.1, 0.1, 0.1], position = [0, 0.05, 0] }]
    )");
    run_until(simulation, 0.5);
    std::vector<Drop> lowest = drops_of(simulation), rest = lowest;
    std::erase_if(lowest, [](const Drop& drop) { return drop.position.y >= 0.01; });
    std::erase_if(rest, [](const Drop& drop) { return drop.position.y < 0.01; });

    // A lump would keep its height and give a ratio of 1. Huppert's puddle is 0.024 m high by now,
    // and in a film of that depth the ratio is 0.4.
    const double height = top_of(simulation) + 0.005;
    const double ratio = mean_of(lowest, downhill_speed) / mean_of(rest, downhill_speed);
    report("honey_height", height, "m; it was 0.1");
    report("honey_floor_speed", ratio, "of the speed of the layers above");
    EXPECT_LT(height, 0.05);
    EXPECT_GT(mean_of(rest, downhill_speed), 0);
    EXPECT_LT(ratio, 0.6);
}

} // namespace
} // namespace scoria::scene
