// What has set from a melt: its form, and what blows do to it.

#include "validation/flames.h"
#include "validation/saving.h"

namespace scoria::scene {
namespace {

// A pyramid of 0.4 m by 0.2, on its point, is cut from the mould. The melt nearly fills it.
constexpr std::string_view pyramid =
    "v -0.2 0 -0.2\nv 0.2 0 -0.2\nv 0.2 0 0.2\nv -0.2 0 0.2\nv 0 -0.2 0\n"
    "f 1 3 2\nf 1 4 3\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n";
constexpr std::string_view casting = R"(
    world = { heat_time_scale = 500 }
    particles = { spacing = 0.02 }
    materials.metal = { base = "aluminium", emissivity = 0.8, viscosity = 1, yield_strength = 1e6 }
    liquid = [{ material = "metal", box = [0.4, 0.18, 0.4], position = [0, 0.11, 0] }]
    [[body]]
    name = "mould"
    material = "concrete"
    motion = "fixed"
    can = []
    cell = 0.05
    parts = [
        { box = [0.5, 0.22, 0.5], position = [0, 0.11, 0] },
        { mesh = "pyramid.obj", position = [0, 0.22, 0], cut = true },
    ]
    [[body]]
    material = "steel"
    can = []
    sphere = 0.08
    position = [0, 1, 0]
    velocity = [0, -5, 0]
    start = 4
)";

Piece heaviest(const Simulation& simulation) {
    std::vector<Piece> pieces = all_pieces(simulation.world());
    std::erase_if(pieces, [](const Piece& piece) { return !piece.state.casting; });
    return pieces.empty() ? Piece{} : *std::ranges::max_element(pieces, {}, [](const Piece& piece) {
        return piece.state.mass;
    });
}

TEST(Casting, TakesTheFormOfAMeshAndThenDentsWithTheSameBits) {
    const ScratchFolder folder;
    folder.write("pyramid.obj", pyramid);
    const auto scene = [&] { return Scene(casting, "test.toml", {}, Assets(folder.path())); };
    Simulation simulation(scene(), {.threads = 1});
    const double melt = stock_of(simulation, "metal").liquid;
    run_until(simulation, 4);
    const scoria_body_state cast = heaviest(simulation).state;
    ASSERT_GT(cast.mass, 0.95 * melt);
    // A pyramid of height h holds 4 h³ / 3, and has its centre at three quarters of that.
    const double height = std::cbrt(0.75 * melt / 2375);
    EXPECT_NEAR(cast.center_of_mass.y, 0.02 + 0.75 * height, 0.01);
    EXPECT_NEAR(cast.bounds.max.y, 0.02 + height, 0.025);
    EXPECT_NEAR(cast.bounds.max.x - cast.bounds.min.x, 2 * height, 0.05);

    const std::string before = save_of(simulation);
    run_until(simulation, 4.1);
    const std::string hardened = save_of(simulation);
    run_until(simulation, 4.3);
    EXPECT_GT(dent_in(simulation, heaviest(simulation).body), 0.003);
    EXPECT_NEAR(heaviest(simulation).state.mass, cast.mass, 1e-9);
    expect_ledger_closes(simulation);
    for (const std::string& save : {before, hardened}) {
        Simulation resumed(scene(), {.threads = 2}, save, "save");
        run_until(resumed, 4.3);
        EXPECT_EQ(resumed.hash(), simulation.hash());
    }
}

// A corner of it melts, and the rest is far below freezing.
constexpr std::string_view thawed_block = R"(
    world = { air_temperature = -30, heat_time_scale = 1000 }
    body = [{ name = "block", material = "ice", temperature = -30, box = [0.3, 0.3, 0.3], position = [0, 0.15, 0], cell = 0.03 }]
    drain = [{ box = [2, 1, 2] }]
    [[action]]
    do = "heat"
    sphere = 0.08
    position = [0.15, 0.3, 0.15]
    power = 1000
    until = 0.2
)";

TEST(Casting, WhatHasPartlyMeltedBreaksUnderABlast) {
    Simulation simulation = start(concat(thawed_block, R"([[action]]
        do = "blast"
        time = 3
        position = [-0.3, 0.15, 0]
        energy = 1e6
    )"));
    run_until(simulation, 3);
    ASSERT_TRUE(state_of(simulation, "block").reshaped);
    ASSERT_EQ(count_of(simulation, "block"), 1U);
    const double mass = mass_of(simulation, "block");
    EXPECT_TRUE(breaks_by(simulation, "block", 3.1));
    EXPECT_NEAR(mass_of(simulation, "block"), mass, 1e-6);
    expect_ledger_closes(simulation);
}

} // namespace
} // namespace scoria::scene
