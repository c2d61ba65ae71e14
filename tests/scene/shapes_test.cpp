#include "scene/helpers.h"

#include <numbers>

namespace scoria::scene {
namespace {

using std::numbers::pi;

// The state of a fixed body of 1 kg/m³, whose mass is therefore its volume.
scoria_body_state body_with(std::string_view keys) {
    return state_of(start(concat("materials.unit = { base = 'oak', density = 1 }\n[[body]]\n",
                                 "material = 'unit'\nmotion = 'fixed'\n", keys)),
                    "body1");
}

TEST(Shapes, PrimitivesHaveTheirVolumes) {
    EXPECT_NEAR(body_with("box = [1, 2, 3]").mass, 6, 1e-6);
    EXPECT_NEAR(body_with("sphere = 2").mass, 32 * pi / 3, 1e-5);
    EXPECT_NEAR(body_with("cylinder = [2, 3]").mass, 12 * pi, 1e-5);
    EXPECT_TRUE(near(body_with("cylinder = [2, 3]").bounds.max, {2, 1.5, 2}));
    EXPECT_NEAR(body_with("box = [1, 2, 3]\nscale = 2").mass, 48, 1e-5);
}

// These volumes are sampled, which the API gives as good to 2%.
TEST(Shapes, CutsAndShellsTakeAway) {
    EXPECT_NEAR(body_with("parts = [{box = [1, 1, 1], position = [1, 0, 0], cut = true},"
                          "{box = [2, 1, 1]}]")
                    .mass,
                1.5, 0.03);
    const double shell = 4 * pi / 3 * (std::pow(1.1, 3) - std::pow(0.9, 3));
    EXPECT_NEAR(body_with("sphere = 1\nthickness = 0.2").mass, shell, 0.02 * shell);
}

// A speck at (1, 2, 3) is scaled to (2, 6, 12), stood up to (2, 12, -6), turned about x to
// (2, 6, 12), about y to (12, 6, -2), about z to (-6, 12, -2), and then moved.
TEST(Shapes, AreScaledStoodUpRotatedAndMovedInThatOrder) {
    const std::string keys = "parts = [{box = [0.1, 0.1, 0.1], position = [1, 2, 3]}], "
                             "scale = [2, 3, 4], up = 'z', rotation = [90, 90, 90], "
                             "position = [10, 20, 30]";
    const Simulation simulation = start(
        concat("body = [{", keys, "}, {parts = [{", keys, "}]}]\n", "sensor = [{", keys, "}]"));
    for (const char* name : {"body1", "body2"}) {
        const scoria_bounds bounds = state_of(simulation, name).bounds;
        EXPECT_TRUE(near((bounds.min + bounds.max) * 0.5, {4, 32, 28}, 1e-4)) << name;
    }
    const Simulation filled = start(concat("liquid = [{", keys, "}]"));
    ASSERT_GT(filled.stats().particles, 0U);
    EXPECT_TRUE(near(positions_of(filled)[0], {4, 32, 28}, 0.3));
}

TEST(Shapes, DegreesGiveTheRightTurnInEveryQuarter) {
    for (int degrees = -720; degrees <= 720; degrees += 15) {
        const double radians = degrees * pi / 180;
        EXPECT_TRUE(near(rotate(rotation_from_degrees({0, 0, 1.0 * degrees}), {1, 0, 0}),
                         {std::cos(radians), std::sin(radians), 0}, 1e-14));
    }
}

TEST(Fills, SkipDryRegionsAndBodiesThatComeLaterInTheFile) {
    const Simulation simulation = start(R"(
        [[liquid]]
        box = [0.2, 0.2, 0.2]
        position = [0, 0.1, 0]
        dry = [{ box = [0.2, 1, 1], position = [0.1, 0, 0] }]
        [[body]]
        box = [1, 0.2, 1])");
    EXPECT_EQ(simulation.stats().particles, 250U);
}

TEST(Layers, AMaskChoosesWhichLiquidADrainTakes) {
    Simulation simulation = start(R"(
        liquid = [{ box = [0.1, 0.1, 0.1], position = [0, 1, 0], layer = 2 },
                  { box = [0.04, 0.04, 0.04], position = [1, 1, 0] }]
        drain = [{ sphere = 5, mask = [1, 2] }])");
    simulation.step();
    EXPECT_EQ(simulation.stats().particles, 8U);
}

TEST(Sensors, OfEachKindReadTheirColumns) {
    Simulation simulation = start(R"(
        liquid = [{ box = [0.2, 0.2, 0.2], position = [1, 1, 0], temperature = 40, velocity = [0, 0, 2] }]
        [[body]]
        name = "arm"
        box = [0.1, 0.1, 0.1]
        position = [5, 1, 0]
        rotation = [0, 0, 20]
        material = "ice"
        path = [{ time = 0 }, { time = 0.1, rotation = [0, 0, 110] }, { time = 0.2, position = [6, 1, 0] }]
        [[sensor]]
        name = "a,b"
        sphere = 2
        [[sensor]]
        from = [0, 1, 0]
        to = [2, 1, 0]
        [[sensor]]
        point = [1, 1, 0]
        [[sensor]]
        body = "arm"
        point = [5.05, 1, 0])");
    EXPECT_EQ(sensor_header(simulation.specs()),
              "time,\"a,b.mass\",\"a,b.temperature\",\"a,b.speed\",\"a,b.solid_mass\","
              "sensor2.wet,sensor2.reach,sensor3.pressure,sensor3.temperature,sensor4.x,sensor4.y,"
              "sensor4.z,sensor4.mass,sensor4.temperature,sensor4.tilt,sensor4.burning\n");
    const std::vector<double> region = sensor_values(simulation, 0);
    EXPECT_TRUE(near({region[0], region[1], region[2]}, {8 * 0.998, 40, 2}, 0.01));
    EXPECT_NEAR(sensor_values(simulation, 1)[0], 0.2, 0.02); // Within a spacing.
    EXPECT_NEAR(sensor_values(simulation, 1)[1], 1.1, 0.02);
    EXPECT_NEAR(sensor_values(simulation, 2)[1], 40, 0.01);

    run_until(simulation, 0.2);
    const std::vector<double> body = sensor_values(simulation, 3);
    EXPECT_TRUE(near({body[0], body[1], body[2]}, {6, 1.05, 0}));
    EXPECT_TRUE(near({body[3], body[4], body[5]}, {0.917, -10, 90}, 0.01));
}

} // namespace
} // namespace scoria::scene
