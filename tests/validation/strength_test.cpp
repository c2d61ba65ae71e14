// What it takes to dent and to break, against handbook strengths.

#include "validation/solids.h"

namespace scoria::scene {
namespace {

// On a span of 0.5 m, 45 MPa is reached at 600 N.
Simulation loaded_bar(double force, const std::vector<std::string>& changes = {}) {
    return start_with(concat(R"(
        body = [{ name = "bar", material = "glass", box = [0.56, 0.01, 0.1], position = [0, 0.205, 0] },
                { box = [0.05, 0.2, 0.2], position = [-0.275, 0.1, 0] }, { box = [0.05, 0.2, 0.2], position = [0.275, 0.1, 0] }]
        action = [{ until = 1, do = "force", body = "bar", point = [0, 0.21, 0], force = [0, )",
                             -force, ", 0] }]"),
                      changes);
}

TEST(Strength, GlassBarHolds450NewtonsAndBreaksUnder750) {
    for (const int rate : {30, 60, 240}) {
        SCOPED_TRACE(rate);
        Simulation holding = loaded_bar(450, {concat("world.rate=", rate)});
        EXPECT_FALSE(breaks_by(holding, "bar", 0.9));
        EXPECT_NEAR(0.205 - spot_of(holding, "bar", {}).y, 0.00268 * 450 / 600, 0.0002);
        Simulation breaking = loaded_bar(750, {concat("world.rate=", rate)});
        ASSERT_TRUE(breaks_by(breaking, "bar", 0.2));
        EXPECT_LT(state_of(breaking, "bar").mass, 0.6 * 1.4) << "It breaks in the middle.";
    }
    double force = 450;
    for (Simulation bar = loaded_bar(force); !breaks_by(bar, "bar", 0.3); bar = loaded_bar(force)) {
        force += 10;
    }
    report("glass_bar_breaks", force, "N, against 600");
    Plot{"solids", "A glass bar breaks", "Three-point bend", "", "N"}.add("45 MPa", force, 600);
}

TEST(Strength, ToughnessScalesWhatABarHolds) {
    Simulation tough = loaded_bar(750, {"materials.glass.toughness_scale=2"});
    Simulation weak = loaded_bar(450, {"materials.glass.toughness_scale=0.5"});
    Simulation whole = loaded_bar(1500, {R"(body.bar.can=["bend"])"});
    Simulation stiff = loaded_bar(750, {R"(body.bar.can=["break"])"});
    EXPECT_FALSE(breaks_by(tough, "bar", 0.5));
    EXPECT_TRUE(breaks_by(weak, "bar", 0.5));
    EXPECT_FALSE(breaks_by(whole, "bar", 0.5));
    EXPECT_TRUE(breaks_by(stiff, "bar", 0.5));
}

TEST(Strength, SteelBarPulledTenMillimetresKeepsWhatIsPastItsYield) {
    Simulation simulation = start(R"(
        world.floor = false
        body = [{ name = "bar", material = "steel", box = [1.05, 0.01, 0.01], position = [0.475, 0, 0], pin = [{ box = [0.05, 0.1, 0.1], position = [-0.025, 0, 0] }] },
                { name = "jaw", box = [0.05, 0.05, 0.05], motion = "driven", path = [{ time = 0, position = [1.025, 0, 0] }, { time = 1, position = [1.035, 0, 0] }] }]
        joint = [{ kind = "weld", bodies = ["bar", "jaw"], point = [1, 0, 0] }]
        action = [{ time = 1.2, do = "remove", body = "jaw" }]
    )");
    run_until(simulation, 3);
    const double set = spot_of(simulation, "bar", {0.525, 0, 0}).x - 1;
    report("steel_set", 1000 * set, "mm, against 8.75");
    Plot{"solids", "A steel bar stays stretched", "Perfect plasticity", "", "mm"}.add(
        "Pulled by 10 mm", 1000 * set, 8.75);
    EXPECT_NEAR(set, 0.00875, 0.000875);
}

constexpr std::string_view steel_cantilever = R"(
    world = { floor = false, gravity = [0, 0, 0], air_cooling = false }
    body = [{ name = "beam", material = "steel", box = [1.1, 0.05, 0.05], position = [0.45, 0, 0], pin = [{ box = [0.1, 0.2, 0.2], position = [-0.05, 0, 0] }] }]
    action = [{ until = 1, do = "force", body = "beam", point = [1, 0, 0], force = [0, )";

double set_after(double force, double celsius) {
    Simulation simulation = start_with(concat(steel_cantilever, -force, ", 0] }]"),
                                       {concat("body.beam.temperature=", celsius)});
    run_until(simulation, 2);
    return -spot_of(simulation, "beam", {0.55, 0, 0}).y;
}

// It begins to yield at 5.21 kN and hinges at 7.81; at 600 °C it is half as strong.
TEST(Strength, SteelCantileverSpringsBackUntilItHingesAndSoonerWhenHot) {
    EXPECT_NEAR(set_after(5000, 20), 0, 1e-4);
    EXPECT_GT(set_after(10500, 20), 0.02);
    EXPECT_GT(set_after(5000, 620), 0.02);
}

TEST(Strength, HeatBringsDownALoadedBeamThatSlept) {
    Simulation simulation = start(R"(
        world = { heat_time_scale = 300, air_cooling = false }
        body = [{ name = "beam", material = "steel", box = [1.2, 0.02, 0.1], position = [0, 0.51, 0] },
                { box = [0.1, 0.5, 0.3], position = [-0.55, 0.25, 0] }, { box = [0.1, 0.5, 0.3], position = [0.55, 0.25, 0] },
                { name = "load", material = "concrete", can = [], box = [0.2, 0.7, 0.6], position = [0, 0.87, 0] }]
        action = [{ time = 2, until = 4, do = "heat", box = [2, 0.018, 0.1], position = [0, 0.505, 0], power = 20000 }]
    )");
    run_until(simulation, 2);
    EXPECT_TRUE(state_of(simulation, "beam").asleep);
    EXPECT_GT(spot_of(simulation, "beam", {}).y, 0.5);
    run_until(simulation, 6);
    EXPECT_LT(spot_of(simulation, "beam", {}).y, 0.47);
    expect_ledger_closes(simulation);
}

// Concrete of 3 MPa carries itself as a cantilever 10 cm deep for 2.08 m.
TEST(Strength, SoundCantileverStandsAndOverloadedOneFalls) {
    const auto breaks = [](double span) {
        Simulation simulation = start(concat(
            R"(body = [{ name = "ledge", material = "concrete", pin = [{ box = [0.2, 1, 1], position = [-0.1, 2, 0] }], box = [)",
            span + 0.2, ", 0.1, 0.3], position = [", span / 2 - 0.1, ", 2, 0] }]"));
        const bool broke = breaks_by(simulation, "ledge", 2);
        run_until(simulation, 3);
        const scoria_body_state whole = whole_of(simulation.pieces("ledge"));
        EXPECT_EQ(whole.center_of_mass.y < 1, broke);
        EXPECT_NEAR(spot_of(simulation, "ledge", {-span / 2 - 0.05, 0, 0}).y, 2, 0.002)
            << "The pin keeps its part.";
        return broke;
    };
    EXPECT_FALSE(breaks(1.4));
    EXPECT_TRUE(breaks(2.6));
}

// Brick of 2 MPa is crushed at about 20.
TEST(Strength, PillarIsCrushedOnlyByTooGreatAWeight) {
    const auto breaks = [](double density) {
        Simulation simulation = start(
            concat("materials.heavy = { base = \"steel\", can = [], density = ", density, R"( }
            body = [{ name = "pillar", material = "brick", box = [0.05, 0.08, 0.05], position = [0, 0.04, 0] },
                    { material = "heavy", box = [1, 0.6, 1], position = [0, 0.38, 0] }])"));
        return breaks_by(simulation, "pillar", 0.6);
    };
    EXPECT_FALSE(breaks(1500));
    EXPECT_TRUE(breaks(20000));
}

TEST(Strength, PlankBreaksFromTheSameHeightAtAnyRate) {
    std::vector<double> heights;
    for (const int rate : {30, 60, 240}) {
        double low = 0.2, high = 4;
        while (high - low > 0.02) {
            const double height = (low + high) / 2;
            Simulation simulation = start(concat("world.rate = ", rate, R"(
                body = [{ name = "plank", material = "wood", box = [1.6, 0.03, 0.2], position = [0, 0.515, 0] },
                        { box = [0.1, 0.5, 0.4], position = [-0.75, 0.25, 0] }, { box = [0.1, 0.5, 0.4], position = [0.75, 0.25, 0] },
                        { material = "iron", sphere = 0.08, position = [0, )",
                                                 0.61 + height, ", 0] }]"));
            (breaks_by(simulation, "plank", 1.1) ? high : low) = height;
        }
        heights.push_back(high);
        report("plank_breaks", high, concat("m, at ", rate, " steps a second"));
    }
    EXPECT_LT(std::ranges::max(heights), 1.15 * std::ranges::min(heights));
    // The span holds σ²V / 18E when it breaks, which is 1.6 m of the ball's fall.
    EXPECT_NEAR(heights[1], 1.6, 0.4);
}

TEST_F(WithModels, CarBodyIsDentedAlikeAtAnyRate) {
    std::vector<double> dents;
    for (const int rate : {30, 60, 240}) {
        Simulation simulation = start(concat("world.rate = ", rate, R"(
            materials.m = { base = "steel", density = 400, youngs_modulus = 1e8, yield_strength = 3e5 }
            body = [{ name = "car", material = "m", tets = "car-body-tets.node", position = [0, 2.8, 0] }])"),
                                      folder);
        run_until(simulation, 4);
        dents.push_back(dent_in(simulation, "car"));
        report("car_dent", 100 * dents.back(), concat("cm, at ", rate, " steps a second"));
        EXPECT_TRUE(state_of(simulation, "car").asleep);
    }
    EXPECT_GT(std::ranges::min(dents), 0.01);
    EXPECT_LT(std::ranges::max(dents), std::min(0.2, 1.15 * std::ranges::min(dents)));
}

} // namespace
} // namespace scoria::scene
