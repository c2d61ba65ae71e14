// What becomes of a body that breaks.

#include "validation/solids.h"

namespace scoria::scene {
namespace {

/// Steps on, and fails if a step in which something broke ends with more energy than it began with.
void run_watching_energy(Simulation& simulation, double time) {
    while (simulation.time() < time) {
        const double before = energy_of(simulation);
        const std::uint32_t bodies = simulation.stats().bodies;
        simulation.step();
        if (simulation.stats().bodies > bodies + 1) {
            EXPECT_LE(energy_of(simulation), before * 1.001) << "at " << simulation.time();
        }
    }
}

struct Model {
    const char* keys;
    double kilograms; // From its published volume.
    const char* ball;
};

TEST_F(WithModels, StandWholeUntilHitAndThenKeepTheirMass) {
    const std::array models{
        Model{R"(mesh = "chair_A_wood.obj", material = "wood")", 510 * 0.224,
              "sphere = 0.2, position = [0, 0.5, 2], velocity = [0, 0, -40]"},
        Model{R"(mesh = "building_home_A_red.obj", material = "brick")", 1920 * 0.2,
              "sphere = 0.15, position = [0, 0.4, 2], velocity = [0, 0, -20]"},
        Model{R"(mesh = "vehicle-truck-red.glb", material = "stone")", 2900 * 1.98,
              "sphere = 0.4, position = [3, 0.7, 0], velocity = [-30, 0, 0]"},
        Model{R"(mesh = "plate_holes.STL", material = "glass", scale = 0.001, up = "z")",
              2500 * 767362e-9,
              "sphere = 0.04, position = [0.1, 0.5, -0.1], velocity = [0, -10, 0]"}};
    for (const Model& model : models) {
        SCOPED_TRACE(model.keys);
        Simulation simulation =
            start(concat("world.debris_budget = 0\nbody = [{ name = \"model\", ", model.keys,
                         " }, { material = \"iron\", start = 1, ", model.ball, " }]"),
                  folder);
        const double mass = state_of(simulation, "model").mass;
        EXPECT_FALSE(breaks_by(simulation, "model", 0.99));
        EXPECT_TRUE(state_of(simulation, "model").asleep);
        run_until(simulation, 1.02);
        run_watching_energy(simulation, 1.3);
        const std::vector<Piece> pieces = simulation.pieces("model");
        report("model_pieces", static_cast<double>(pieces.size()),
               concat("weighing ", whole_of(pieces).mass / model.kilograms,
                      " of the published volume"));
        EXPECT_GE(pieces.size(), 5U);
        EXPECT_NEAR(whole_of(pieces).mass, mass, 1e-9 * mass);
        EXPECT_NEAR(mass, model.kilograms, 0.05 * model.kilograms);
    }
}

TEST(Breaking, AddsNoEnergyAndInFlightKeepsMomentum) {
    for (const char* material : {"glass", "stone", "ice", "concrete"}) {
        for (int seed = 1; seed <= 3; ++seed) {
            SCOPED_TRACE(concat(material, seed));
            Simulation simulation =
                start(concat("world = { floor = false, gravity = [0, 0, 0], air_cooling = false, "
                             "debris_budget = 0, seed = ",
                             seed, " }\nbody = [{ name = \"slab\", material = \"", material,
                             "\", box = [0.8, 0.6, 0.1], spin = [1, 2, ", seed, R"(] },
                { name = "shot", material = "steel", can = [], sphere = 0.08, position = [0.1, 0, 1], velocity = [0, 0, -40] }])"));
            const double momentum = -40 * state_of(simulation, "shot").mass;
            ASSERT_TRUE(breaks_by(simulation, "slab", 0.1));
            EXPECT_LT(energy_of(simulation), 0.5 * 40 * -momentum);
            const scoria_body_state all = whole_of(all_pieces(simulation.world()));
            EXPECT_TRUE(near(all.velocity * all.mass, {0, 0, momentum}, -0.002 * momentum));
        }
    }
}

constexpr std::string_view window = R"(
    body = [{ name = "pane", material = "glass", motion = "fixed", box = [1, 1, 0.006], position = [0, 0.5, 0] },
            { name = "stone", material = "stone", sphere = 0.04, position = [0, 0.6, 1], velocity = [0, 0, -20] }]
)";

TEST(Breaking, StoneGoesOnThroughAFixedPaneWhoseFootStays) {
    Simulation simulation = start(window);
    run_until(simulation, 0.2);
    EXPECT_LT(state_of(simulation, "stone").velocity.z, -12);
    const std::vector<Piece> pieces = simulation.pieces("pane");
    const auto is_fixed = [](const Piece& piece) {
        return piece.state.motion == SCORIA_MOTION_FIXED;
    };
    EXPECT_GT(std::ranges::count_if(pieces, is_fixed), 0);
    for (const Piece& piece : pieces) {
        EXPECT_TRUE(!is_fixed(piece) || piece.state.bounds.min.y < 0.01);
    }
    EXPECT_GT(pieces.size(), 20U);
}

TEST(Breaking, SlowStoneBouncesOffThePane) {
    Simulation simulation =
        start_with(window, {"body.stone.velocity=[0, 0, -0.2]", "world.gravity=[0, 0, 0]",
                            "body.stone.position=[0, 0.6, 0.1]"});
    EXPECT_FALSE(breaks_by(simulation, "pane", 1));
    EXPECT_GT(state_of(simulation, "stone").velocity.z, 0);
}

TEST(Breaking, PiecesBreakAgainUpToTheirNumber) {
    const auto counts = [](int most) {
        Simulation simulation = start(concat(
            "body = [{ name = \"slab\", pieces = ", most,
            R"(, material = "concrete", box = [1, 0.1, 1], position = [0, 0.3, 0], rotation = [0, 0, 3], velocity = [0, -3, 0] },
            { material = "steel", can = [], box = [2, 0.5, 2], position = [0, 1, 0], velocity = [0, -15, 0], start = 1 }])"));
        run_until(simulation, 0.99);
        const std::size_t first = count_of(simulation, "slab");
        run_until(simulation, 1.3);
        return std::pair(first, count_of(simulation, "slab"));
    };
    const auto [first, second] = counts(60);
    EXPECT_GT(first, 1U);
    EXPECT_GT(second, first);
    EXPECT_LE(counts(6).second, 8U);
}

TEST(Breaking, WoodSplintersAlongItsLength) {
    Simulation simulation = start(R"(
        body = [{ name = "plank", material = "wood", box = [0.2, 0.04, 1.6], position = [0, 0.52, 0] },
                { box = [0.4, 0.5, 0.1], position = [0, 0.25, -0.75] }, { box = [0.4, 0.5, 0.1], position = [0, 0.25, 0.75] },
                { material = "iron", sphere = 0.15, position = [0, 0.9, 0], velocity = [0, -12, 0] }]
    )");
    ASSERT_TRUE(breaks_by(simulation, "plank", 0.2));
    std::size_t long_ones = 0;
    for (const Piece& piece : simulation.pieces("plank")) {
        const scoria_vec3 size = piece.state.bounds.max - piece.state.bounds.min;
        long_ones += size.z > 2.5 * size.x ? 1 : 0;
    }
    EXPECT_GT(count_of(simulation, "plank"), 6U);
    EXPECT_GT(long_ones, count_of(simulation, "plank") * 2 / 3);
}

TEST(Breaking, BrokenIceAndDentedWaxStillMeltAway) {
    for (const auto& [material, substance, speed] :
         {std::tuple("ice", "water", 8), std::tuple("wax", "wax", 12)}) {
        SCOPED_TRACE(material);
        Simulation simulation = start(concat(
            "body = [{ name = \"block\", material = \"", material, "\", velocity = [0, ", -speed,
            R"(, 0], pieces = 12, box = [0.16, 0.16, 0.16], position = [0, 0.3, 0], rotation = [20, 0, 30] }]
            world = { heat_time_scale = 1000, air_cooling = false, walls = { min = [-0.3, 0, -0.3], max = [0.3, 1, 0.3] } }
            action = [{ time = 0, until = 0.02, do = "heat", sphere = 0.05, position = [0, 0.3, 0], power = 5 },
                      { time = 1, until = 2.5, do = "heat", box = [1, 2, 1], power = 1100 }])"));
        const double mass = state_of(simulation, "block").mass;
        run_until(simulation, 0.9);
        EXPECT_TRUE(simulation.pieces("block").at(0).state.deformed);
        expect_ledger_closes(simulation);
        run_until(simulation, 4);
        EXPECT_NEAR(stock_of(simulation, substance).liquid, mass, 0.02 * mass);
        expect_ledger_closes(simulation);
    }
}

TEST(Debris, OldestSleepersGoFirstIntoTheLedgerAndTheLargestStays) {
    Simulation simulation = start(R"(
        world.debris_budget = 30
        body = [{ name = "old", material = "brick", pieces = 25, box = [0.4, 0.2, 0.2], position = [0, 0.3, 0], velocity = [0, -9, 0] },
                { name = "new", material = "brick", pieces = 25, box = [0.4, 0.2, 0.2], position = [9, 0.3, 0], velocity = [0, -9, 0], start = 3 },
                { name = "whole", material = "oak", box = [0.01, 0.01, 0.01], position = [-9, 0.005, 0] }]
    )");
    run_until(simulation, 2.9);
    const std::vector<Piece> before = simulation.pieces("old");
    ASSERT_EQ(before.size(), 25U);
    const Piece& largest =
        *std::ranges::max_element(before, {}, [](const Piece& piece) { return piece.state.mass; });
    run_until(simulation, 3.2);
    EXPECT_EQ(simulation.stats().pieces, 30U);
    EXPECT_EQ(count_of(simulation, "new"), 25U);
    EXPECT_NEAR(ledger_of(simulation).mass_cleared,
                whole_of(before).mass - whole_of(simulation.pieces("old")).mass, 1e-6);
    simulation.set(parse_setting("world.debris_budget=1"));
    simulation.step();
    ASSERT_EQ(count_of(simulation, "old"), 1U);
    EXPECT_EQ(simulation.pieces("old")[0].body.id, largest.body.id);
    EXPECT_EQ(count_of(simulation, "whole"), 1U);
    expect_ledger_closes(simulation);
}

TEST(Blast, BreaksWhatIsNearThrowsWhatIsFurtherAndSparesWhatIsSheltered) {
    Simulation simulation = start(R"(
        body = [{ name = "wall", material = "concrete", box = [0.15, 1.5, 1.5], position = [0.6, 0.75, 0] },
                { name = "crate", material = "pine", box = [0.3, 0.3, 0.3], position = [-1.5, 0.15, 0] },
                { box = [1, 2, 0.2], position = [0, 1, 1] },
                { name = "hidden", material = "pine", box = [0.3, 0.3, 0.3], position = [0, 0.15, 1.5] }]
        action = [{ time = 1, do = "blast", position = [0, 0.4, 0], energy = 4e6 }]
    )");
    run_until(simulation, 0.9);
    const double before = energy_of(simulation);
    run_until(simulation, 1.04);
    EXPECT_GT(count_of(simulation, "wall"), 3U);
    EXPECT_GT(whole_of(simulation.pieces("wall")).velocity.x, 0.3);
    EXPECT_LT(state_of(simulation, "crate").velocity.x, -1);
    EXPECT_TRUE(state_of(simulation, "hidden").asleep);
    EXPECT_LT(energy_of(simulation) - before, 0.3 * 4e6);
}

TEST(Breaking, SplintersThatAreWedgedUnderABallGainNoEnergy) {
    for (int seed = 1; seed <= 3; ++seed) {
        Simulation simulation =
            start(concat("world = { seed = ", seed, ", rate = ", 60 * seed, R"( }
            body = [{ name = "board", material = "pine", box = [1, 0.02, 0.2], position = [0, 0.01, 0] },
                    { material = "iron", sphere = 0.07, position = [0, 0.3, 0], velocity = [0, -15, 0] }])"));
        const double before = energy_of(simulation);
        ASSERT_TRUE(breaks_by(simulation, "board", 0.1));
        run_until(simulation, 0.2);
        EXPECT_LT(energy_of(simulation), before) << "seed " << seed;
    }
}

TEST(Breaking, ABeamThatSnapsAtItsPinFalls) {
    for (int seed = 1; seed <= 5; ++seed) {
        Simulation simulation = start(concat("world.seed = ", seed, R"(
            body = [{ name = "beam", material = "concrete", box = [4, 0.1, 0.3], position = [2, 2, 0], pin = [{ box = [0.01, 9, 1] }] }])"));
        run_until(simulation, 1.5);
        EXPECT_LT(whole_of(simulation.pieces("beam")).center_of_mass.y, 0.5) << "seed " << seed;
    }
}

TEST(Breaking, ABallOrABulletGoesOnThroughAPaneHoweverThatIsHeld) {
    for (const char* held : {R"(motion = "fixed")", "pin = [{ box = [2, 0.05, 1] }]"}) {
        for (const auto& [radius, speed] : {std::pair(0.05, 10), {0.01, 100}, {0.005, 400}}) {
            Simulation simulation = start(concat(
                R"(body = [{ name = "pane", material = "glass", box = [1, 1, 0.006], position = [0, 0.5, 0], )",
                held,
                R"( }, { name = "shot", material = "steel", position = [0, 0.6, -1], sphere = )",
                radius, ", velocity = [0, 0, ", speed, "] }]"));
            run_until(simulation, 0.25);
            EXPECT_GT(count_of(simulation, "pane"), 5U);
            EXPECT_GT(state_of(simulation, "shot").velocity.z, 0.7 * speed) << held << speed;
        }
    }
}

TEST(Breaking, ALoadEndsWithWhatItBroke) {
    Simulation simulation = start(R"(
        body = [{ name = "bar", material = "glass", box = [0.56, 0.01, 0.1], position = [0, 0.205, 0] },
                { box = [0.1, 0.2, 0.2], position = [0.3, 0.1, 0] }, { box = [0.1, 0.2, 0.2], position = [-0.3, 0.1, 0] }]
        action = [{ time = 0.2, do = "force", body = "bar", point = [0, 0.21, 0], force = [0, -1500, 0] }])");
    run_until(simulation, 1.5);
    const scoria_bounds bounds = whole_of(simulation.pieces("bar")).bounds;
    EXPECT_GT(count_of(simulation, "bar"), 1U);
    EXPECT_LT(length(bounds.max - bounds.min), 5);
}

TEST(Blast, DentsAPinnedSheetAndThrowsUpWater) {
    Simulation sheet = start(R"(
        body = [{ name = "sheet", material = "aluminium", box = [1, 1, 0.01], position = [0, 0.5, 0], pin = [{ box = [2, 0.1, 1] }] }]
        action = [{ time = 0.1, do = "blast", position = [0, 0.6, 0.7], energy = 1e6 }]
    )");
    run_until(sheet, 1.5);
    EXPECT_LT(spot_of(sheet, "sheet", {0, 0.5, 0}).z, -0.03);

    Simulation pool = start(R"(
        world.walls = { min = [-0.3, 0, -0.3], max = [0.3, 3, 0.3] }
        particles.spacing = 0.04
        liquid = [{ box = [0.6, 0.3, 0.6], position = [0, 0.15, 0] }]
        action = [{ time = 1, do = "blast", position = [0, 0.1, 0], energy = 2000 }]
    )");
    run_until(pool, 1.25);
    EXPECT_GT(top_of(pool), 0.45);
}

} // namespace
} // namespace scoria::scene
