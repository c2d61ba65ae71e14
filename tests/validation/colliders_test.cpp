// Surfaces that liquid must not pass: a bare sheet, a height field and the host's own function.

#include "validation/measure.h"

#include <scoria/scoria.hpp>

namespace scoria::scene {
namespace {

TEST(Colliders, FastJetDoesNotPassASheetWithNoThickness) {
    const ScratchFolder folder;
    folder.write("sheet.obj", "v -5 0 -5\nv 5 0 -5\nv 5 0 5\nv -5 0 5\nf 1 3 2\nf 1 4 3\n");
    // The jet goes 17 spacings a step, and hits the seam between the triangles. The bounds lie
    // inside the sheet's edge, so nothing can get under it by going around.
    Simulation simulation = start(R"(
        world = { floor = false, bounds = { min = [-4, -50, -4], max = [4, 50, 4] } }
        body = [{ mesh = "sheet.obj" }]
        emitter = [{ position = [0, 1, 0], velocity = [0, -20, 0], flow = 0.05, stop = 0.5 }]
    )",
                                  folder.path());
    std::ptrdiff_t passed = 0;
    double fastest = 0;
    while (simulation.time() < 1) {
        simulation.step();
        passed = std::max(passed, std::ranges::count_if(positions_of(simulation),
                                                        [](scoria_vec3 at) { return at.y < 0; }));
        fastest = std::max(fastest, ledger_of(simulation).max_speed);
    }
    const double emitted =
        ledger_of(simulation).mass_emitted / (water_density * std::pow(default_spacing, 3));
    report("jet_passed", static_cast<double>(passed), concat("particles of ", emitted));
    EXPECT_EQ(passed, 0);
    EXPECT_GE(fastest, 20); // No speed limit did the sheet's work.
}

// The dish is the lower half of a hollow sphere, with its lowest point at the origin.
constexpr double dish_radius = 0.3;

double distance_to_dish(void* /*context*/, scoria_vec3 point) {
    return dish_radius - length(point - scoria_vec3{0, dish_radius, 0});
}

void expect_dish_holds_water(const std::string& name, const scoria_shape_def& dish) {
    Simulation simulation = start(R"(
        world.floor = false
        liquid = [{ box = [0.2, 0.2, 0.2], position = [0, 0.15, 0] }]
    )");
    const cpp::Shape shape(simulation.world(), dish);
    auto def = cpp::defaults<scoria_body_def>();
    def.shape = shape;
    const cpp::Body body(simulation.world(), def);

    double clearance = dish_radius;
    while (simulation.time() < 6) {
        simulation.step();
        for (const scoria_vec3 position : positions_of(simulation)) {
            clearance = std::min(clearance, distance_to_dish(nullptr, position));
        }
    }
    // A cap of depth h holds pi h² (R - h / 3), which for these 8 litres gives:
    constexpr double expected = 0.0976;
    const double level = level_around(simulation, {}, 0.04);
    report(name + "_level", level,
           concat("m; theory ", expected, "; least clearance ", 1000 * clearance, " mm"));
    EXPECT_GT(clearance, 0);
    EXPECT_NEAR(level, expected, default_spacing / 2);
}

TEST(Colliders, HeightFieldHoldsLiquid) {
    constexpr std::uint32_t samples = 81;
    std::vector<float> heights;
    for (std::uint32_t row = 0; row < samples; ++row) {
        for (std::uint32_t column = 0; column < samples; ++column) {
            const double out = std::hypot(0.01 * column - 0.4, 0.01 * row - 0.4) / dish_radius;
            heights.push_back(static_cast<float>(1 - std::sqrt(std::max(1 - out * out, 0.0))));
        }
    }
    auto dish = cpp::defaults<scoria_shape_def>();
    dish.kind = SCORIA_SHAPE_HEIGHTS;
    dish.size = {0.8, dish_radius, 0.8};
    dish.heights = heights.data();
    dish.columns = samples;
    dish.rows = samples;
    expect_dish_holds_water("height_field", dish);
}

TEST(Colliders, CallbackShapeHoldsLiquid) {
    if (scoria::testing::chosen_device() != nullptr) {
        GTEST_SKIP() << "a GPU refuses callback shapes";
    }
    auto dish = cpp::defaults<scoria_shape_def>();
    dish.kind = SCORIA_SHAPE_CALLBACK;
    dish.distance = distance_to_dish;
    dish.callback_bounds = {{-0.4, -0.1, -0.4}, {0.4, dish_radius, 0.4}};
    expect_dish_holds_water("callback", dish);
}

} // namespace
} // namespace scoria::scene
