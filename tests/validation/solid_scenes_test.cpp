// What the built-in scenes of solids promise, whatever the seed.

#include "validation/saving.h"
#include "validation/solids.h"

namespace scoria::scene {
namespace {

class SolidScenes : public ::testing::TestWithParam<int> {
protected:
    static Simulation begin(const std::string& name, std::vector<std::string> changes = {}) {
        changes.push_back(concat("world.seed=", GetParam()));
        return start_built_in(name, changes);
    }

    /// Runs until the step before a body lands, and checks its speed then.
    static void expect_lands_at(Simulation& simulation, const std::string& body, double speed) {
        while (state_of(simulation, body).bounds.min.y > speed / 60 && simulation.time() < 1) {
            simulation.step();
        }
        EXPECT_NEAR(-state_of(simulation, body).velocity.y, speed, 0.03 * speed);
    }
};

INSTANTIATE_TEST_SUITE_P(Seeds, SolidScenes, ::testing::Range(1, 6));

TEST_P(SolidScenes, BreakTestBreaksAllThreeAndTheBallsGoOn) {
    Simulation simulation = begin("break-test");
    run_until(simulation, 1);
    EXPECT_GT(count_of(simulation, "pane"), 30U);
    EXPECT_GT(count_of(simulation, "plank"), 3U);
    EXPECT_GT(count_of(simulation, "wall"), 8U);
    EXPECT_LT(state_of(simulation, "pane-ball").center_of_mass.y, 0.45);
    EXPECT_LT(state_of(simulation, "plank-ball").center_of_mass.y, 0.45);
    EXPECT_LT(state_of(simulation, "wall-ball").center_of_mass.z, -0.5);
}

TEST_P(SolidScenes, GlassSheetShattersInAStar) {
    Simulation simulation = begin("glass-sheet");
    expect_lands_at(simulation, "pane", 20);
    ASSERT_TRUE(breaks_by(simulation, "pane", 0.2));
    std::array<double, 2> masses{}, counts{};
    double along = 0, across = 0;
    for (const auto& [body, state] : simulation.pieces("pane")) {
        const scoria_vec3 offset{state.center_of_mass.x, 0, state.center_of_mass.z};
        const std::size_t ring = length(offset) < 0.4 ? 0 : 1;
        masses[ring] += state.mass;
        ++counts[ring];
        const scoria_vec3 out = offset * (1 / length(offset)), side{out.z, 0, -out.x};
        double radial = 0, sideways = 0;
        for (const Corner& corner : surface_of(simulation, body)) {
            radial = std::max(radial, std::abs(dot(corner.rest - offset, out)));
            sideways = std::max(sideways, std::abs(dot(corner.rest - offset, side)));
        }
        along += radial;
        across += sideways;
    }
    EXPECT_GT(counts[0] + counts[1], 60);
    EXPECT_GT(masses[1] / counts[1], 4 * masses[0] / counts[0]);
    EXPECT_GT(along, 2 * across);
}

TEST_P(SolidScenes, BrickBreaksIntoChunks) {
    Simulation simulation = begin("brick");
    expect_lands_at(simulation, "brick", 20);
    ASSERT_TRUE(breaks_by(simulation, "brick", 0.2));
    EXPECT_GT(count_of(simulation, "brick"), 10U);
    for (const Piece& piece : simulation.pieces("brick")) {
        const double side = std::cbrt(piece.state.mass / 2900);
        EXPECT_LT(length(piece.state.bounds.max - piece.state.bounds.min), 5 * side);
        EXPECT_LT(piece.state.mass, 725 / 4.0);
    }
}

TEST_P(SolidScenes, RubberBallSquashesAndBounces) {
    Simulation simulation = begin("rubber-ball");
    expect_lands_at(simulation, "ball", 18);
    double lowest = 1;
    while (simulation.time() < 0.5) {
        simulation.step();
        lowest = std::min(lowest, state_of(simulation, "ball").center_of_mass.y);
    }
    EXPECT_LT(lowest, 0.28);
    EXPECT_GT(state_of(simulation, "ball").center_of_mass.y, 2.5);
    EXPECT_LT(dent_in(simulation, "ball"), 0.005);
}

TEST_P(SolidScenes, CarCrumplesAndTheWallCracks) {
    Simulation simulation = begin("car-crash");
    while (state_of(simulation, "car").center_of_mass.x < -2.5) {
        simulation.step();
    }
    EXPECT_NEAR(state_of(simulation, "car").velocity.x, 22, 0.5);
    run_until(simulation, 0.6);
    EXPECT_EQ(count_of(simulation, "car"), 1U);
    EXPECT_GT(dent_in(simulation, "car"), 0.25);
    EXPECT_GT(count_of(simulation, "wall"), 3U);
}

TEST_P(SolidScenes, CubeShattersSurvivesOrDentsByItsMaterial) {
    Simulation glass = begin("fracture-cube");
    expect_lands_at(glass, "cube", 25);
    run_until(glass, 0.15);
    EXPECT_GT(count_of(glass, "cube"), 50U);

    Simulation rubber = begin("fracture-cube", {R"(body.cube.material="rubber")"});
    EXPECT_FALSE(breaks_by(rubber, "cube", 0.8));
    EXPECT_EQ(state_of(rubber, "cube").plastic_strain, 0);
    EXPECT_LT(dent_in(rubber, "cube"), 0.03);

    Simulation iron = begin("fracture-cube", {R"(body.cube.material="iron")"});
    EXPECT_FALSE(breaks_by(iron, "cube", 2));
    EXPECT_GT(dent_in(iron, "cube"), 0.03);
}

TEST_P(SolidScenes, PlasticCubeStaysDented) {
    Simulation simulation = begin("plastic-cube");
    expect_lands_at(simulation, "cube", 25);
    run_until(simulation, 5);
    EXPECT_EQ(count_of(simulation, "cube"), 1U);
    EXPECT_TRUE(state_of(simulation, "cube").asleep);
    EXPECT_GT(dent_in(simulation, "cube"), 0.15);
}

TEST(SolidSeeds, SameOneBreaksTheSameWayAndAnotherDifferently) {
    for (const auto& [scene, body] : {std::pair("glass-sheet", "pane"), std::pair("brick", "brick"),
                                      std::pair("break-test", "plank")}) {
        const auto masses_for = [&](int seed) {
            Simulation simulation =
                start_built_in(scene, {concat("world.seed=", seed), "world.debris_budget=0"});
            EXPECT_TRUE(breaks_by(simulation, body, 1));
            std::vector<double> masses;
            for (const Piece& piece : simulation.pieces(body)) {
                masses.push_back(piece.state.mass);
            }
            return masses;
        };
        EXPECT_EQ(masses_for(3), masses_for(3));
        EXPECT_NE(masses_for(3), masses_for(4));
    }
}

TEST(SolidHashes, HoldOverThreadsTargetsAndSavesInMidCrash) {
    for (const char* scene : {"car-crash", "break-test", "rubber-ball", "plastic-cube"}) {
        SCOPED_TRACE(scene);
        Simulation first = start_built_in(scene, {}, {.threads = 1});
        std::vector<std::string> saves;
        while (first.steps() < 27) {
            first.step();
            if (first.steps() == 6 || first.steps() == 10 || first.steps() == 20) {
                saves.push_back(save_of(first));
            }
        }
        for (std::uint32_t target = 0; scoria_simd_target(target) != nullptr; ++target) {
            Simulation other = start_built_in(scene, {}, {3, scoria_simd_target(target)});
            run_until(other, first.time());
            EXPECT_EQ(other.hash(), first.hash());
        }
        for (const std::string& save : saves) {
            Simulation resumed(Scene::load(scene), {}, save, "save");
            run_until(resumed, first.time());
            EXPECT_EQ(resumed.hash(), first.hash());
        }
    }
}

} // namespace
} // namespace scoria::scene
