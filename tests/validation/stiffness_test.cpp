// Bending and ringing, against the theory of beams and plates.

#include "validation/solids.h"

namespace scoria::scene {
namespace {

// 1 m by 10 cm by 10 cm beyond its pin.
constexpr std::string_view cantilever = R"(
    world.floor = false
    materials.m = { base = "steel", density = 1000, youngs_modulus = 1e8, poisson = 0.3, damping = 0.1 }
    body = [{ name = "beam", material = "m", box = [1.1, 0.1, 0.1], position = [0.45, 0, 0], pin = [{ box = [0.1, 0.2, 0.2], position = [-0.05, 0, 0] }] }]
)";

double sag_of(const Simulation& simulation) {
    return -spot_of(simulation, "beam", {0.55, 0, 0}).y;
}

double beam_sag(double modulus) {
    return 1.5 * 1000 * g / (modulus * 0.1 * 0.1);
}

TEST(Stiffness, CantileverSagsAsBeamTheorySaysAndComesToRest) {
    for (const double modulus : {1e8, 1e10, 2e11}) {
        Simulation simulation =
            start_with(cantilever, {concat("materials.m.youngs_modulus=", modulus)});
        run_until(simulation, 2);
        const double sag = sag_of(simulation);
        report("cantilever_sag", sag / beam_sag(modulus), concat("of theory, at ", modulus, " Pa"));
        Plot{"solids", "A cantilever under its weight", "Beam theory", "",
             "Sag, as a share of theory"}
            .add(concat(modulus / 1e9, " GPa"), sag / beam_sag(modulus), 1);
        EXPECT_NEAR(sag / beam_sag(modulus), 1, 0.05);
        while (simulation.time() < 2.5) {
            simulation.step();
            EXPECT_NEAR(sag_of(simulation), sag, 0.005 * sag);
        }
    }
}

TEST(Stiffness, UndampedCantileverRingsAtItsFirstFrequency) {
    Simulation simulation = start_with(cantilever, {"materials.m.damping=0"});
    std::vector<double> crossings;
    for (double before = 0; simulation.time() < 2;) {
        simulation.step();
        if (std::exchange(before, sag_of(simulation)) < beam_sag(1e8) && before >= beam_sag(1e8)) {
            crossings.push_back(simulation.time());
        }
    }
    ASSERT_GE(crossings.size(), 8U);
    const double frequency =
        static_cast<double>(crossings.size() - 1) / (crossings.back() - crossings[0]);
    const double theory = 3.516 / (2 * pi) * std::sqrt(1e8 * 0.1 * 0.1 / 12 / 1000);
    report("cantilever_frequency", frequency, concat("Hz, against ", theory));
    Plot{"solids", "A cantilever rings", "Beam theory", "", "Hz"}.add("0.1 GPa", frequency, theory);
    EXPECT_NEAR(frequency, theory, 0.1 * theory);
}

TEST(Stiffness, TipLoadBendsAWeldedBeamAsItDoesAPinnedOne) {
    Simulation simulation = start(R"(
        world = { floor = false, gravity = [0, 0, 0] }
        body = [{ name = "beam", material = "steel", box = [1, 0.05, 0.05], position = [0.5, 0, 0] }]
        joint = [{ kind = "weld", bodies = ["beam"], point = [0, 0, 0] }]
        action = [{ until = 2, do = "force", body = "beam", point = [1, 0, 0], force = [0, -1000, 0] }]
    )");
    run_until(simulation, 1);
    for (int tenth = 1; tenth <= 10; ++tenth) {
        const double x = tenth / 10.0;
        Plot{"solids", "A steel beam, with 1 kN at its tip", "Beam theory", "m from the weld",
             "Height, mm"}
            .add(x, 1000 * spot_of(simulation, "beam", {x - 0.5, 0, 0}).y, -1.6 * x * x * (3 - x));
    }
    EXPECT_NEAR(-spot_of(simulation, "beam", {0.5, 0, 0}).y, 0.0032, 0.00025);
}

// Timoshenko and Woinowsky-Krieger, "Theory of plates and shells": w = α q a⁴ / D.
double plate_sag(double alpha) {
    return alpha * 2500 * g * 12 * (1 - 0.22 * 0.22) / (7e10 * 0.006 * 0.006);
}

TEST(Stiffness, GlassPaneSagsAsPlateTheorySays) {
    const auto sag_on = [](std::string_view supports, double size) {
        Simulation simulation =
            start(concat(R"(body = [{ name = "pane", material = "glass", box = [1.02, 0.006, )",
                         size, "], position = [0, 0.503, 0] },", supports, "]"));
        run_until(simulation, 2);
        EXPECT_TRUE(state_of(simulation, "pane").asleep);
        return 0.503 - spot_of(simulation, "pane", {}).y;
    };
    constexpr std::string_view sides = "{ box = [0.1, 0.5, 1.2], position = [-0.55, 0.25, 0] }, { "
                                       "box = [0.1, 0.5, 1.2], position = [0.55, 0.25, 0] },";
    constexpr std::string_view ends = "{ box = [1, 0.5, 0.1], position = [0, 0.25, -0.55] }, { box "
                                      "= [1, 0.5, 0.1], position = [0, 0.25, 0.55] }";
    const double on_two = sag_on(sides, 1) / plate_sag(0.01295);
    // Its corners are free to lift, which adds about a twelfth to the 0.00406 of one that is held
    // down.
    const double on_four = sag_on(concat(sides, ends), 1.02) / plate_sag(0.0044);
    report("pane_sag", on_two, concat("of theory on two edges, and ", on_four, " on four"));
    const Plot plot{"solids", "A glass pane under its weight", "Plate theory", "",
                    "Sag, as a share of theory"};
    plot.add("On two edges", on_two, 1);
    plot.add("On four", on_four, 1);
    EXPECT_NEAR(on_two, 1, 0.1);
    EXPECT_NEAR(on_four, 1, 0.1);
}

TEST(Stiffness, SmallSteelCubeAndHollowBallFallAtGAndTheBallBounces) {
    Simulation simulation = start(R"(
        body = [{ name = "ball", material = "rubber", sphere = 0.0315, thickness = 0.00415, position = [0, 2, 0] },
                { name = "cube", material = "steel", box = [0.05, 0.05, 0.05], position = [1, 2, 0] }]
    )");
    EXPECT_NEAR(state_of(simulation, "ball").mass, 0.057, 0.001);
    run_until(simulation, 0.5);
    for (const char* name : {"ball", "cube"}) {
        EXPECT_NEAR(2 - state_of(simulation, name).center_of_mass.y, g / 8, 0.01 * g / 8) << name;
    }
    run_until(simulation, 0.7);
    double highest = 0;
    while (simulation.time() < 1.5) {
        simulation.step();
        highest = std::max(highest, state_of(simulation, "ball").center_of_mass.y);
    }
    report("ball_bounce", highest, "m, from 2");
    EXPECT_GT(highest, 0.8);
    EXPECT_LT(highest, 1.6);
}

TEST(Stiffness, StackOfSoftCubesIsPressedByItsWeightAndSleeps) {
    Simulation simulation = start(R"(
        materials.soft = { base = "rubber", density = 1000, youngs_modulus = 5e5, poisson = 0.1, damping = 0.2, friction = 0.3 }
        body = [{ material = "soft", box = [0.3, 0.3, 0.3], position = [0, 0.15, 0] },
                { material = "soft", box = [0.3, 0.3, 0.3], position = [0, 0.45, 0] },
                { name = "top", material = "steel", box = [0.3, 0.1, 0.3], position = [0, 0.65, 0] }]
    )");
    run_until(simulation, 4);
    const double theory = (7850 * 0.1 * 0.6 + 1000 * 0.6 * 0.6 / 2) * g / 5e5;
    EXPECT_NEAR(0.65 - state_of(simulation, "top").center_of_mass.y, theory, 0.2 * theory);
    EXPECT_TRUE(state_of(simulation, "top").asleep);
}

TEST(Stiffness, WaterLiftsASoftTongueThatSaggedAndStaysOutOfIt) {
    Simulation simulation = start(R"(
        world.walls = { min = [-0.3, 0, -0.15], max = [0.3, 1, 0.15] }
        materials.foam = { base = "rubber", density = 400, youngs_modulus = 1e5, damping = 0.2 }
        body = [{ name = "tongue", material = "foam", box = [0.4, 0.08, 0.12], position = [-0.1, 0.2, 0], pin = [{ box = [0.1, 1, 1], position = [-0.3, 0.2, 0] }] }]
        emitter = [{ position = [0.22, 0.5, 0], velocity = [0, -1, 0], flow = 0.02, start = 1, stop = 4.5 }]
    )");
    run_until(simulation, 1);
    EXPECT_LT(spot_of(simulation, "tongue", {0.2, 0, 0}).y, 0.13);
    run_until(simulation, 7);
    EXPECT_GT(spot_of(simulation, "tongue", {0.2, 0, 0}).y, 0.25);
    const scoria_vec3 within = spot_of(simulation, "tongue", {0.15, 0, 0});
    EXPECT_EQ(std::ranges::count_if(positions_of(simulation),
                                    [&](scoria_vec3 drop) { return length(drop - within) < 0.03; }),
              0);
}

TEST_F(WithModels, RubberLinkIsAsleepOnTheFloorWithinFiveSeconds) {
    for (const char* turn : {"[0, 0, 0]", "[20, 0, 30]", "[80, 10, 0]"}) {
        Simulation simulation = start(
            concat(
                R"(body = [{ name = "link", material = "rubber", tets = "link.msh", position = [0, 1.5, 0], rotation = )",
                turn, "}]"),
            folder);
        while (simulation.time() < 5 &&
               (simulation.steps() == 0 || !state_of(simulation, "link").asleep)) {
            simulation.step();
        }
        report("link_asleep", simulation.time(), concat("s, turned by ", turn));
        EXPECT_TRUE(state_of(simulation, "link").asleep);
        EXPECT_LT(state_of(simulation, "link").center_of_mass.y, 0.76);
    }
}

} // namespace
} // namespace scoria::scene
