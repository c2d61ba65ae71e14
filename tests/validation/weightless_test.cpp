// With no uniform gravity: surface tension, point gravity and forces in a region.

#include "validation/measure.h"

namespace scoria::scene {
namespace {

double radius_of_ball(double volume) {
    return std::cbrt(3 * volume / (4 * pi));
}

// How far the surface lies from a sphere, at worst, toward a cube's faces, edges and corners.
double distance_from_sphere(const Simulation& simulation, scoria_vec3 center, double radius) {
    const double spacing = simulation.specs().world.particle_spacing;
    const std::span<const scoria_vec3> positions = positions_of(simulation);
    double worst = 0;
    for (const double x : {-1, 0, 1}) {
        for (const double y : {-1, 0, 1}) {
            for (const double z : {-1, 0, 1}) {
                const scoria_vec3 toward{x, y, z};
                if (length(toward) == 0) {
                    continue;
                }
                double extent = 0;
                for (const scoria_vec3 position : positions) {
                    extent = std::max(extent, dot(position - center, toward) / length(toward));
                }
                worst = std::max(worst, std::abs(extent + spacing / 2 - radius));
            }
        }
    }
    return worst;
}

TEST(Weightless, CubeOfWaterBecomesABallAndKeepsItsMomentum) {
    Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], floor = false }
        particles.spacing = 0.005
        liquid = [{ box = [0.05, 0.05, 0.05], velocity = [0.04, 0.02, -0.01] }]
    )");
    constexpr double volume = 0.05 * 0.05 * 0.05;
    const double radius = radius_of_ball(volume);
    const double as_cube = distance_from_sphere(simulation, {}, radius);
    run_until(simulation, 20);

    const double as_ball =
        distance_from_sphere(simulation, center_of(drops_of(simulation)), radius);
    report("ball_out_of_round", 1000 * as_ball,
           concat("mm in a radius of ", 1000 * radius, "; the cube was ", 1000 * as_cube));
    EXPECT_LT(as_ball, 0.0025); // Particles cannot place a surface closer than half a spacing.

    const scoria_vec3 expected = scoria_vec3{0.04, 0.02, -0.01} * (water_density * volume);
    const double drift =
        length(ledger_of(simulation).liquid_momentum - expected) / length(expected);
    report("ball_momentum_drift", 100 * drift, "%");
    EXPECT_LT(drift, 0.01);
}

TEST(Weightless, PointGravityGathersAShellOfWaterOnABall) {
    Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], floor = false }
        gravity = [{ position = [0, 0, 0], radius = 0.15, strength = 3 }]
        body = [{ sphere = 0.15 }]
        liquid = [{ box = [0.28, 0.28, 0.28], position = [0, 0.3, 0] }]
    )");
    run_until(simulation, 15);

    const double radius = radius_of_ball(4 * pi / 3 * std::pow(0.15, 3) + std::pow(0.28, 3));
    const double error = distance_from_sphere(simulation, {}, radius);
    report("shell_out_of_round", 1000 * error, concat("mm in a radius of ", 1000 * radius));
    EXPECT_LT(error, default_spacing);
    EXPECT_GT(length(std::ranges::min(positions_of(simulation), {}, length)), 0.15);
}

TEST(Weightless, ForcesAttractAndRepelOnlyInTheirRegion) {
    for (const double attract : {2.0, -2.0}) {
        Simulation simulation = start(concat(R"(
            world = { gravity = [0, 0, 0], floor = false }
            liquid = [
                { box = [0.08, 0.08, 0.08], position = [1, 0, 0] },
                { box = [0.08, 0.08, 0.08], position = [3, 0, 0] },
            ]
            [[action]]
            do = "force"
            sphere = 2
            attract = )",
                                             attract));
        run_until(simulation, 0.5);
        std::vector<Drop> inside = drops_of(simulation), outside = inside;
        std::erase_if(inside, [](const Drop& drop) { return drop.position.x > 2; });
        std::erase_if(outside, [](const Drop& drop) { return drop.position.x <= 2; });

        const auto inward = [](const Drop& drop) { return -drop.velocity.x; };
        const double speed = mean_of(inside, inward);
        report(attract > 0 ? "attracted_speed" : "repelled_speed", speed,
               concat("m/s inward; theory ", attract * 0.5));
        EXPECT_NEAR(speed, attract * 0.5, 0.01); // One step more or less would make 0.033.
        EXPECT_NEAR(mean_of(outside, inward), 0, 0.001);
    }
}

} // namespace
} // namespace scoria::scene
