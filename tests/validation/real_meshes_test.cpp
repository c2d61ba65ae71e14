// Users' own models, unrepaired, melt away to the mass that their inside has.

#include "validation/solids.h"

namespace scoria::scene {
namespace {

class MeltingModels : public WithModels {
protected:
    void expect_all_melts(std::string_view scene, const char* material, double kilograms) const {
        Simulation simulation = start(scene, folder);
        while (simulation.stats().bodies > 0 && simulation.time() < 6) {
            simulation.step();
        }
        // The last crumb of a body leaves with its last particle, and melts there.
        run_until(simulation, simulation.time() + 0.1);
        const scoria_material_stock stock = stock_of(simulation, material);
        report(concat("melted_", material), stock.liquid, concat("kg, against ", kilograms));
        EXPECT_EQ(stock.solid, 0);
        EXPECT_NEAR(stock.liquid, kilograms, 0.03 * kilograms);
        expect_ledger_closes(simulation);
    }
};

// The volumes are those published with the models.
TEST_F(MeltingModels, ChocolateCowInHotAir) {
    expect_all_melts(R"(
        world = { air_temperature = 150, heat_time_scale = 3000, walls = { min = [-0.25, 0, -0.25], max = [0.25, 1, 0.25] } }
        body = [{ material = "chocolate", temperature = 20, mesh = "spot_low_resolution.obj", scale = 0.2, position = [0, 0.18, 0] }]
    )",
                     "chocolate", 1300 * 0.679729 * 0.008);
}

TEST_F(MeltingModels, IceChairUnderAHeater) {
    expect_all_melts(R"(
        world = { air_cooling = false, heat_time_scale = 1000, walls = { min = [-0.6, 0, -0.6], max = [0.6, 2, 0.6] } }
        particles.spacing = 0.04
        body = [{ material = "ice", mesh = "chair_A_wood.obj" }]
        action = [{ until = 1.1, do = "heat", box = [4, 4, 4], power = 73000 }]
    )",
                     "water", 917 * 0.224);
}

} // namespace
} // namespace scoria::scene
