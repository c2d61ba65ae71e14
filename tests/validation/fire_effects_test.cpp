// What fire does to matter, and what matter does to fire.

#include "validation/flames.h"

namespace scoria::scene {
namespace {

constexpr double pine_heat = 1.8e7, diesel_heat = 4.3e7; // J/kg

TEST(FireEffects, HeatReleasedIsTheMassLostTimesItsHeatOfCombustion) {
    Simulation simulation = start(concat("world.heat_time_scale = 60", crate));
    const double whole = mass_of(simulation, "crate");
    double radiated = 0; // By the flames that a host sees.
    while (simulation.time() < 6) {
        simulation.step();
        SCORIA_SIZED(scoria_fire_view, fire);
        check(scoria_fire_map(simulation.world(), {}, &fire));
        for (const scoria_flame& flame : std::span(fire.flames, fire.flame_count)) {
            radiated += flame.power;
        }
        if (simulation.steps() % 30 == 0) {
            const double lost = whole - mass_of(simulation, "crate");
            Plot{"fire", "A crate burns", "Heat of combustion", "Mass lost, kg",
                 "Heat released, MJ"}
                .add(lost, ledger_of(simulation).heat_from_burning / 1e6, lost * pine_heat / 1e6);
            EXPECT_NEAR(ledger_of(simulation).heat_from_burning, lost * pine_heat,
                        0.001 * lost * pine_heat);
            EXPECT_NEAR(stock_of(simulation, "pine").burnt, lost, 1e-6);
            expect_ledger_closes(simulation);
        }
    }
    report("flames_power", radiated / (whole * pine_heat), "of the crate's heat");
    EXPECT_NEAR(radiated / (whole * pine_heat), 0.8, 0.05) << "A fifth is char, which only glows.";
}

// A thick plank does not burn by itself, as anyone knows who has tried to light a log.
TEST(FireEffects, LoneBlockGoesOutAndCoolsToTheAir) {
    Simulation simulation = start(R"(
        world.heat_time_scale = 1000
        body = [{ name = "block", material = "oak", box = [0.3, 0.15, 0.15], position = [0, 0.075, 0] }]
        action = [{ do = "ignite", box = [1, 1, 1] }])");
    const double whole = mass_of(simulation, "block");
    EXPECT_LT(goes_out_at(simulation, "block", 20), 20);
    EXPECT_GT(state_of(simulation, "block").temperature, 50);
    EXPECT_GT(mass_of(simulation, "block"), 0.3 * whole);
    run_until(simulation, 60);
    EXPECT_NEAR(state_of(simulation, "block").temperature, 20, 0.5);
    expect_ledger_closes(simulation);
}

TEST(FireEffects, LoadedPineBeamFailsWhereABrickPierStands) {
    Simulation simulation = start(R"(
        world.heat_time_scale = 100
        body = [{ name = "beam", material = "pine", box = [2, 0.08, 0.1], position = [0, 0.84, 0] },
                { name = "pier", material = "brick", box = [0.25, 0.8, 0.4], position = [-0.875, 0.4, 0] },
                { material = "brick", box = [0.25, 0.8, 0.4], position = [0.875, 0.4, 0] },
                { name = "load", material = "stone", box = [0.4, 0.3, 0.3], position = [0, 1.03, 0] },
                { material = "pine", box = [1.2, 0.4, 0.5], thickness = 0.02, position = [0, 0.21, 0], motion = "fixed" }]
        action = [{ time = 2, do = "ignite", box = [1.4, 0.1, 0.6], position = [0, 0.05, 0] }])");
    const double whole = mass_of(simulation, "beam");
    const double fails = time_until(simulation, 40, [&] {
        return whole_of(simulation.pieces("load")).center_of_mass.y < 0.85;
    });
    const double left = mass_of(simulation, "beam") / whole;
    report("beam_fails", (fails - 2) * 100 / 60, concat("minutes, with ", left, " of it left"));
    EXPECT_GT(fails, 3);
    EXPECT_GT(left, 0.2) << "It breaks long before it has burnt through.";
    run_until(simulation, std::min(fails, 40.0) + 5);
    ASSERT_EQ(count_of(simulation, "pier"), 1U);
    EXPECT_NEAR(state_of(simulation, "pier").center_of_mass.y, 0.4, 0.01);
    expect_ledger_closes(simulation);
}

TEST(FireEffects, HosePutsOutACrateWhichKeepsItsCharAndBurnsAgainWhenDry) {
    for (const double scale : {1.0, 60.0}) {
        SCOPED_TRACE(scale);
        const double from = 40 / scale;
        Simulation simulation = start_with(
            concat("world = { bounds = { min = [-2, -1, -1], max = [1, 2, 1] }, heat_time_scale = ",
                   scale, " }\nparticles.spacing = 0.03\nemitter = [{ position = [-1.5, 0.8, 0], ",
                   "velocity = [5, 0, 0], flow = 0.01, start = ", from, ", stop = ", from + 3,
                   " }]\n", "drain = [{ box = [4, 0.03, 4] }]", crate),
            {R"(body.crate.motion="fixed")"});
        run_until(simulation, from);
        EXPECT_GT(burning_of(simulation, "crate"), 1);
        const double out = goes_out_at(simulation, "crate", from + 3) - from;
        report("hose_puts_out", out, concat("s, at a time scale of ", scale));
        ASSERT_LT(out, 3);
        const double saved = mass_of(simulation, "crate");
        EXPECT_GT(saved, 0.25 * crate_kilograms);

        const auto light = [&] {
            ignite(simulation.world(), simulation.specs().actions.at(0));
            simulation.step();
            return burning_of(simulation, "crate");
        };
        EXPECT_EQ(light(), 0) << "It is wet.";
        run_until(simulation, from + 4);
        simulation.set(parse_setting("world.heat_time_scale=300"));
        run_until(simulation, from + 8);
        EXPECT_EQ(mass_of(simulation, "crate"), saved);
        const std::vector<Scorch> patches = patches_of(simulation, "crate");
        EXPECT_GT(2 * std::ranges::count_if(
                          patches, [](const Scorch& patch) { return patch.burn.charred > 0.5; }),
                  std::ssize(patches));
        EXPECT_GT(light(), 0);
        run_until(simulation, from + 11);
        EXPECT_LT(mass_of(simulation, "crate"), 0.5 * saved);
        expect_ledger_closes(simulation);
    }
}

TEST(FireEffects, MeltsIceAndWaxThatStandNear) {
    for (const char* material : {"ice", "wax"}) {
        const auto left = [&](bool is_lit) {
            Simulation simulation = start(concat(
                "world.heat_time_scale = 40\nmaterials.pine.fuel = ", is_lit ? 3 : 0, crate,
                "[[body]]\nname = \"block\"\nbox = [0.06, 0.2, 0.2]\nposition = [0.42, 0.1, 0]\n",
                "fireproof = true\nmaterial = \"", material, "\""));
            const double whole = mass_of(simulation, "block");
            run_until(simulation, 8);
            expect_ledger_closes(simulation);
            return mass_of(simulation, "block") / whole;
        };
        EXPECT_LT(left(true), left(false) - 0.04) << material;
    }
}

TEST(FireEffects, LavaAndRedHotIronLightWoodAndWarmIronDoesNot) {
    const auto catches = [](const std::string& source) {
        Simulation simulation =
            start(concat(R"(
            world.heat_time_scale = 10
            [[body]]
            name = "board"
            material = "pine"
            box = [0.5, 0.02, 0.5]
            position = [0, 0.01, 0]
            )",
                         source, "\nbox = [0.1, 0.1, 0.1]\nposition = [0, 0.08, 0]"));
        const bool result = catches_at(simulation, "board", 3) < 3;
        expect_ledger_closes(simulation);
        return result;
    };
    EXPECT_TRUE(catches("[[liquid]]\nmaterial = \"lava\""));
    EXPECT_TRUE(catches("[[body]]\nmaterial = \"iron\"\ntemperature = 800"));
    EXPECT_FALSE(catches("[[body]]\nmaterial = \"iron\"\ntemperature = 250"));
}

// Babrauskas (1983) gives 0.039 kg/(m² s) for a wide pool of kerosene, and 0.035 for fuel oil.
TEST(FireEffects, DieselBurnsAfloatOnWaterUntilItIsGone) {
    Simulation simulation = start(R"(
        world = { heat_time_scale = 60, walls = { min = [-0.2, 0, -0.2], max = [0.2, 1, 0.2] } }
        liquid = [{ box = [0.4, 0.06, 0.4], position = [0, 0.03, 0] },
                  { material = "diesel", box = [0.4, 0.04, 0.4], position = [0, 0.08, 0] }]
        action = [{ time = 0.5, do = "ignite", sphere = 0.04, position = [0.15, 0.1, 0.15] }])");
    const double whole = stock_of(simulation, "diesel").liquid;
    const double water = stock_of(simulation, "water").liquid;
    run_until(simulation, 1.5);
    const double early = stock_of(simulation, "diesel").burnt;
    run_until(simulation, 5.5);
    const double rate = (stock_of(simulation, "diesel").burnt - early) / (0.16 * 4 * 60);
    report("diesel_burns", rate, "kg/(m² s), against 0.035 to 0.045");
    EXPECT_NEAR(rate, 0.04, 0.008);
    run_until(simulation, 30);
    const double lost = whole - stock_of(simulation, "diesel").liquid;
    EXPECT_GT(lost, 0.99 * whole);
    EXPECT_NEAR(ledger_of(simulation).heat_from_burning, lost * diesel_heat,
                0.01 * lost * diesel_heat);
    EXPECT_NEAR(stock_of(simulation, "water").liquid, water, 0.02 * water);
    expect_ledger_closes(simulation);
}

TEST(FireEffects, RopeFailsWhenItsAnchorBurns) {
    Simulation simulation = start(R"(
        world.heat_time_scale = 100
        body = [{ name = "board", material = "pine", motion = "fixed", box = [0.4, 0.2, 0.006], position = [0, 1.5, 0] },
                { name = "weight", material = "iron", sphere = 0.03, position = [0, 1, 0] }]
        joint = [{ kind = "rope", bodies = ["weight", "board"], point = [0, 1.42, 0] }]
        action = [{ time = 1, do = "ignite", box = [0.1, 0.05, 0.1], position = [0, 1.4, 0] }])");
    run_until(simulation, 1.2);
    EXPECT_NEAR(state_of(simulation, "weight").position.y, 1, 0.01);
    run_until(simulation, 8);
    EXPECT_LT(state_of(simulation, "weight").position.y, 0.1);
}

TEST(FireEffects, PiecesThatBreakOffKeepBurning) {
    Simulation simulation = start(R"(
        body = [{ name = "plank", material = "pine", box = [1, 0.02, 0.15], position = [0, 0.51, 0] },
                { box = [0.1, 0.5, 0.4], position = [-0.45, 0.25, 0] }, { box = [0.1, 0.5, 0.4], position = [0.45, 0.25, 0] },
                { material = "iron", sphere = 0.1, position = [0, 1.5, 0], velocity = [0, -5, 0] }]
        action = [{ do = "ignite", box = [2, 2, 2] }])");
    ASSERT_TRUE(breaks_by(simulation, "plank", 1));
    run_until(simulation, 2);
    for (const Piece& piece : simulation.pieces("plank")) {
        EXPECT_TRUE(piece.state.burning > 0 || piece.state.mass < 0.05) << piece.state.mass;
    }
    expect_ledger_closes(simulation);
}

// In patches: how far a piece's surface strays beyond the box around them.
double overhang_of(const Simulation& simulation, scoria_body body) {
    const std::vector<Corner> corners = surface_of(simulation, body);
    SCORIA_SIZED(scoria_patch_view, view);
    check(scoria_body_map_patches(simulation.world(), body, &view));
    double most = 0;
    for (const scoria_vec3 way :
         {scoria_vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        double reach = -1;
        for (std::size_t at = 0; at < std::size_t{3} * view.count; at += 3) {
            reach =
                std::max(reach, dot({view.point[at], view.point[at + 1], view.point[at + 2]}, way));
        }
        for (const Corner& corner : corners) {
            most = std::max(most, (dot(corner.rest, way) - reach) / view.size);
        }
    }
    return most;
}

TEST(FireEffects, PiecesOfWhatBurnsApartAreNoLargerThanTheirMatter) {
    for (int seed = 1; seed <= 6; ++seed) {
        Simulation simulation =
            start(concat("world = { heat_time_scale = 10, seed = ", seed, " }", crate));
        for (int tenth = 80; tenth < 130; ++tenth) {
            run_until(simulation, 0.1 * tenth);
            for (const Piece& piece : simulation.pieces("crate")) {
                ASSERT_LT(overhang_of(simulation, piece.body), 2) << seed << " at " << tenth;
            }
        }
    }
}

TEST(FireEffects, SameBitsOverThreadsTargetsAndASave) {
    const std::string text = concat(R"(
        world = { heat_time_scale = 100, wind = [1, 0, 0] }
        particles.spacing = 0.03
        liquid = [{ material = "diesel", box = [0.2, 0.06, 0.2], position = [-0.45, 0.03, 0] }]
        emitter = [{ position = [1.6, 0.6, 0], velocity = [-3, 0, 0], flow = 0.002, start = 1.6 }])",
                                    crate, R"(
        [[body]]
        material = "pine"
        box = [0.4, 0.6, 0.4]
        thickness = 0.01
        position = [0.6, 0.305, 0]
        [[body]]
        material = "ice"
        box = [0.1, 0.1, 0.1]
        position = [0, 0.05, 0.4])");
    const auto scene = [&] { return Scene(text, "test.toml", {}); };
    Simulation first(scene(), {.threads = 1});
    run_until(first, 1.25);
    ASSERT_GT(burning_of(first, "crate"), 0);
    std::string save;
    const auto keep = [](void* kept, const void* bytes, std::size_t size) {
        static_cast<std::string*>(kept)->append(static_cast<const char*>(bytes), size);
        return true;
    };
    check(scoria_world_save(first.world(), keep, &save));
    run_until(first, 2.5);
    for (std::uint32_t index = 0; scoria_simd_target(index) != nullptr; ++index) {
        const Host host{.threads = 1 + index % 3, .simd = scoria_simd_target(index)};
        Simulation again(scene(), host);
        Simulation resumed(scene(), host, save, "save");
        run_until(again, 2.5);
        run_until(resumed, 2.5);
        EXPECT_EQ(again.hash(), first.hash()) << host.simd;
        EXPECT_EQ(resumed.hash(), first.hash()) << host.simd;
    }
}

} // namespace
} // namespace scoria::scene
