#include "bench/compression.h"
#include "bench/workloads.h"
#include "scene/helpers.h"

#include <numbers>

namespace scoria::bench {
namespace {

std::vector<float> lattice(int side, float spacing) {
    std::vector<float> positions;
    for (int i = 0; i < side * side * side; ++i) {
        for (const int index : {i % side, i / side % side, i / side / side}) {
            positions.push_back(static_cast<float>(index - 3) * spacing);
        }
    }
    return positions;
}

TEST(Compression, IsZeroAtRestAndFollowsTheLossOfVolume) {
    EXPECT_NEAR(mean_compression(lattice(12, 0.02F), 0.02), 0, 1e-5);

    // Inside, it is 1 / 0.9³ - 1, or 37%. The outer layer is a fifth of all, and reads less.
    const double squeezed = mean_compression(lattice(30, 0.018F), 0.02);
    EXPECT_GT(squeezed, 0.37 * 0.78);
    EXPECT_LT(squeezed, 0.37);
}

TEST(Workloads, TheDamIsTheBuiltInScene) {
    EXPECT_EQ(dam(46, {}).fingerprint(), scene::Scene::load("dam-46").fingerprint());
}

TEST(Workloads, TheBowlIsAClosedHalfShell) {
    const double volume = 2 * std::numbers::pi / 3 * (std::pow(0.1, 3) - std::pow(0.097, 3));
    EXPECT_NEAR(signed_volume(*bowl_pour({}).specs().bodies[0].shape.mesh), volume, 0.01 * volume);
}

TEST(Workloads, ThePileIsAHundredCubesOfFemfxsMass) {
    const scene::Simulation pile(cube_pile(true, {}));
    EXPECT_EQ(pile.stats().bodies, 100U);
    EXPECT_NEAR(scene::whole_of(scene::all_pieces(pile.world())).mass, 100 * 27, 0.01);
}

TEST(Workloads, ThePaneBreaksIntoAboutTwoHundredAndTheSlabsFillTheirBudget) {
    scene::Simulation pane(thrown_pane({})), slabs(thrown_slabs(50, {}));
    pane.spawn_body();
    while (pane.steps() < 10) {
        pane.step();
        slabs.step();
    }
    EXPECT_NEAR(pane.stats().bodies, 200, 40);
    EXPECT_EQ(slabs.stats().pieces, 50U);
}

} // namespace
} // namespace scoria::bench
