// What the built-in scenes promise.

#include "validation/solids.h"

namespace scoria::scene {
namespace {

double ice_left_at(Simulation& melt, double time) {
    run_until(melt, time);
    return whole_of(melt.pieces("block")).mass / (917 * 0.125);
}

TEST(BuiltInScenes, EveryLedgerCloses) {
    for (const BuiltInScene& built_in : built_in_scenes()) {
        SCOPED_TRACE(built_in.name);
        Simulation simulation =
            start_built_in(std::string(built_in.name), affordable(built_in.name));
        run_until(simulation, simulation.stats().particles > 5000 ? 0.25 : 2);
        expect_ledger_closes(simulation);
    }
}

TEST(BuiltInScenes, MeltTakesHalfTheIceInFiveSecondsAndTheRestInTwentyFive) {
    Simulation melt = start_built_in("melt");
    const double early = ice_left_at(melt, 5);
    // Crust once took the velocity of any pebble that it froze to.
    double fastest_slab = 0;
    while (melt.time() < 24.9) {
        melt.step();
        for (const scoria_body_state& body : all_bodies(melt)) {
            fastest_slab = std::max(fastest_slab, body.mass > 50 ? length(body.velocity) : 0);
        }
    }
    EXPECT_LT(fastest_slab, 1.5);
    const double late = ice_left_at(melt, 25);
    report("melt_left", early, concat("at 5 s, and ", late, " at 25 s"));
    EXPECT_GT(early, 0.4);
    EXPECT_LT(early, 0.75);
    EXPECT_LT(late, 0.15);
    EXPECT_GT(stock_of(melt, "runny_lava").solid, 0);
    expect_ledger_closes(melt);
}

TEST(BuiltInScenes, MeltKeepsItsPaceAtOtherRatesAndCells) {
    const auto left_with = [](const std::string& change) {
        Simulation melt = start_built_in("melt", {change});
        const double left = ice_left_at(melt, 5);
        report("melt_left", left, "at 5 s with " + change);
        return left;
    };
    EXPECT_NEAR(left_with("world.rate=30"), left_with("world.rate=120"), 0.1);
    EXPECT_NEAR(left_with("body.block.cell=0.025"), left_with("body.block.cell=0.0125"), 0.1);
}

} // namespace
} // namespace scoria::scene
