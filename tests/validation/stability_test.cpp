// What makes particle liquids explode.

#include "validation/measure.h"

namespace scoria::scene {
namespace {

TEST(Stability, DrivenBallFlingsNothingAtThreeTimesItsSpeed) {
    Simulation simulation = start(R"(
        world.walls = { min = [-0.6, 0, -0.2], max = [0.6, 2, 0.2] }
        liquid = [{ box = [1.2, 0.24, 0.4], position = [0, 0.12, 0] }]
        [[body]]
        sphere = 0.08
        path = [
            { time = 0.5, position = [-0.4, 0.16, 0] },
            { time = 0.9, position = [0.4, 0.16, 0] },
        ]
    )");
    const double fastest = fastest_until(simulation, 2);
    report("driven_ball_speed", fastest, "m/s, from a ball at 2");
    EXPECT_LT(fastest, 6);
    EXPECT_GT(fastest, 2); // It did push the water.
}

} // namespace
} // namespace scoria::scene
