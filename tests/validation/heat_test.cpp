// Heat against closed forms.

#include "validation/warmth.h"

namespace scoria::scene {
namespace {

// Neumann's solution: where the front is after `seconds`, for a Stefan number and a diffusivity.
double stefan_front(double stefan, double diffusivity, double seconds) {
    double low = 0;
    double high = 2;
    for (int halving = 0; halving < 50; ++halving) {
        const double middle = (low + high) / 2;
        const bool short_of =
            middle * std::exp(middle * middle) * std::erf(middle) < stefan / std::sqrt(pi);
        (short_of ? low : high) = middle;
    }
    return 2 * low * std::sqrt(diffusivity * seconds);
}

// A column 16 mm square, on a wall that holds its temperature.
std::string column(std::string_view wall_temperature, std::string_view rest) {
    return concat(R"(
        world.gravity = [0, 0, 0]
        world.air_cooling = false
        world.floor = false
        world.walls = { min = [-0.008, -0.01, -0.008], max = [0.008, 0.04, 0.008] }
        particles.spacing = 0.002
        materials.water.density = 998
        materials.reservoir = { base = "steel", density = 1e5, specific_heat = 1e6, conductivity = 1e3 }
        )",
                  rest, R"(
        [[body]]
        material = "reservoir"
        motion = "fixed"
        box = [0.016, 0.01, 0.016]
        position = [0, -0.005, 0]
        temperature = )",
                  wall_temperature);
}

constexpr double column_density = 998 * 0.016 * 0.016; // kg for each metre.

TEST(Heat, MeltingFrontFollowsStefan) {
    Simulation simulation = start(column("20", R"(
        world.heat_time_scale = 3600
        [[body]]
        material = "ice"
        temperature = 0
        motion = "fixed"
        cell = 0.002
        box = [0.016, 0.04, 0.016]
        position = [0, 0.02, 0])"));
    double front = 0, expected = 0;
    for (int minutes = 5; minutes <= 60; minutes += 5) {
        run_until(simulation, minutes / 60.0);
        front = stock_of(simulation, "water").liquid / column_density;
        expected = stefan_front(water_specific_heat * 20 / latent_fusion,
                                0.6 / (998 * water_specific_heat), 60 * minutes);
        Plot{"heat", "Ice melts from a wall at 20 °C", "Stefan", "Minutes", "Front, mm"}.add(
            minutes, 1000 * front, 1000 * expected);
    }
    report("stefan_melting", front, concat("m, against ", expected));
    EXPECT_NEAR(front, expected, 0.05 * expected);
    EXPECT_GT(simulation.stats().particles, 300U);
    expect_ledger_closes(simulation);
}

TEST(Heat, FreezingFrontFollowsStefanWithinHalfASpacing) {
    Simulation simulation = start(column("-20", R"(
        world.heat_time_scale = 900
        liquid = [{ box = [0.016, 0.04, 0.016], position = [0, 0.02, 0], temperature = 0 }])"));
    double front = 0, expected = 0;
    for (int minutes = 1; minutes <= 15; ++minutes) {
        run_until(simulation, minutes / 15.0);
        front = stock_of(simulation, "water").solid / column_density;
        expected = stefan_front(ice_specific_heat * 20 / latent_fusion,
                                2.2 / (998 * ice_specific_heat), 60 * minutes);
        Plot{"heat", "Water freezes from a wall at -20 °C", "Stefan", "Minutes", "Front, mm"}.add(
            minutes, 1000 * front, 1000 * expected);
    }
    report("stefan_freezing", front, concat("m, against ", expected));
    EXPECT_NEAR(front, expected, 0.001);
    expect_ledger_closes(simulation);
}

TEST(Heat, TwoBarsMeetAtTheMeanOfTheirEffusivities) {
    Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], floor = false, air_cooling = false, heat_time_scale = 30 }
        body = [
            { material = "steel", motion = "fixed", temperature = 300, cell = 0.005, box = [0.1, 0.02, 0.02], position = [-0.05, 0, 0] },
            { material = "aluminium", motion = "fixed", temperature = 20, cell = 0.005, box = [0.3, 0.02, 0.02], position = [0.15, 0, 0] },
        ]
    )");
    run_until(simulation, 1);
    const double steel = std::sqrt(50 * 7850 * 470.0);
    const double aluminium = std::sqrt(237 * 2700 * 900.0);
    const double meeting = (300 * steel + 20 * aluminium) / (steel + aluminium);
    for (const double depth : {0.01, 0.02, 0.04, 0.06, 0.08, 0.11, 0.15}) {
        const double expected =
            20 + (meeting - 20) * std::erfc(depth / (2 * std::sqrt(237 / (2700 * 900.0) * 30)));
        const double found = sample_at(simulation, {depth, 0, 0}).temperature;
        Plot{"heat", "Aluminium, 30 s against hot steel", "Two half-spaces", "Depth, m", "°C"}.add(
            depth, found, expected);
        EXPECT_NEAR(found, expected, 1.5) << depth;
    }
    expect_ledger_closes(simulation);
}

TEST(Heat, HotBallCoolsByRadiationAndConvection) {
    Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], floor = false, heat_time_scale = 100 }
        particles.spacing = 0.005
        materials.iron.conductivity = 1000
        body = [{ material = "iron", motion = "fixed", temperature = 900, sphere = 0.03 }]
    )");
    double kelvin = 1173.15;
    for (int tick = 1; tick <= 20000; ++tick) {
        const double flux =
            8 * (kelvin - 293.15) + 0.7 * 5.670e-8 * (std::pow(kelvin, 4) - std::pow(293.15, 4));
        kelvin -= 0.01 * flux / (7870 * 450 * 0.01);
        if (tick % 2000 == 0) {
            run_until(simulation, tick / 1e4);
            Plot{"heat", "An iron ball cools in air", "Radiation and convection", "s", "°C"}.add(
                tick / 100.0, stock_of(simulation, "iron").temperature, kelvin - 273.15);
        }
    }
    const double found = stock_of(simulation, "iron").temperature;
    report("cooled_ball", found, concat("°C, against ", kelvin - 273.15));
    EXPECT_NEAR(900 - found, 1173.15 - kelvin, 0.03 * (1173.15 - kelvin));
    expect_ledger_closes(simulation);
}

TEST(Heat, IceInHotWaterEndsAsCalorimetrySays) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 10000, walls = { min = [-0.06, 0, -0.06], max = [0.06, 0.4, 0.06] } }
        body = [{ material = "ice", box = [0.06, 0.06, 0.06], position = [0, 0.115, 0] }]
        liquid = [{ box = [0.12, 0.08, 0.12], position = [0, 0.04, 0], temperature = 80 }]
    )");
    const scoria_material_stock before = stock_of(simulation, "water");
    run_until(simulation, 4);
    const double expected = (before.liquid * water_specific_heat * 80 -
                             before.solid * (latent_fusion + 10 * ice_specific_heat)) /
                            ((before.liquid + before.solid) * water_specific_heat);
    const scoria_material_stock after = stock_of(simulation, "water");
    report("calorimetry", after.temperature, concat("°C, against ", expected));
    Plot{"heat", "Ice in hot water", "Calorimetry", "", "At the end, °C"}.add(
        "From 80 °C", after.temperature, expected);
    EXPECT_EQ(after.solid, 0);
    EXPECT_EQ(simulation.stats().bodies, 0U);
    for (const double height : {0.01, 0.07}) {
        EXPECT_NEAR(sample_at(simulation, {0, height, 0}).temperature, expected, 1);
    }
    expect_ledger_closes(simulation);
}

TEST(Heat, KilogramOfIceMeltsOnItsLatentHeatAndFreezesIntoOneBody) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 10000 }
        particles.spacing = 0.015
        body = [
            { parts = [{ box = [0.15, 0.4, 0.15] }, { box = [0.103, 0.5, 0.103], cut = true }] },
            { material = "ice", box = [0.1029, 0.1029, 0.1029], position = [0, 0.05145, 0] },
        ]
        action = [
            { time = 0, until = 1, do = "heat", box = [1, 2, 1], power = 35.5 },
            { time = 5, until = 6, do = "heat", box = [1, 2, 1], power = -37 },
            { time = 7, until = 8, do = "force", box = [1, 2, 1], acceleration = [0, 10.41, 0] },
        ]
    )");
    run_until(simulation, 5);
    const scoria_material_stock melted = stock_of(simulation, "water");
    report("melted_kilogram", melted.temperature, concat("°C, with ", melted.solid, " kg of ice"));
    EXPECT_LT(melted.solid, 0.03);
    EXPECT_NEAR(melted.temperature, 0, 2);
    EXPECT_GT(simulation.stats().particles, 280U);

    run_until(simulation, 7);
    EXPECT_EQ(simulation.stats().particles, 0U);
    ASSERT_EQ(simulation.stats().bodies, 2U); // The other is the vessel.
    const scoria_body_state frozen = all_bodies(simulation).back();
    EXPECT_NEAR(frozen.mass, melted.solid + melted.liquid, 1e-6);
    run_until(simulation, 8);
    EXPECT_NEAR(all_bodies(simulation).back().center_of_mass.y - frozen.center_of_mass.y, 0.3,
                0.05);
    expect_ledger_closes(simulation);
}

TEST(Heat, BoilingTakesItsLatentHeatAndStirs) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 100, walls = { min = [-0.06, 0, -0.06], max = [0.06, 1, 0.06] } }
        particles.spacing = 0.015
        liquid = [{ box = [0.12, 0.12, 0.12], position = [0, 0.06, 0], temperature = 100 }]
        action = [{ time = 1, until = 3, do = "heat", box = [1, 0.06, 1], power = 8000 }]
    )");
    run_until(simulation, 0.9);
    const double still = fastest_until(simulation, 1);
    const double stirred = fastest_until(simulation, 3);
    const scoria_material_stock stock = stock_of(simulation, "water");
    const double latent = 8000 * 100 * 2 / stock.boiled;
    report("latent_vaporisation", latent, "J/kg");
    Plot{"heat", "Boiling", "Latent heat", "", "MJ/kg"}.add("Water", latent / 1e6,
                                                            latent_vaporisation / 1e6);
    EXPECT_NEAR(latent, latent_vaporisation, 0.03 * latent_vaporisation);
    EXPECT_NEAR(stock.temperature, 100, 0.01);
    EXPECT_GT(stirred, 3 * still);
    SCORIA_SIZED(scoria_steam_view, steam);
    check(scoria_steam_map(simulation.world(), {}, &steam));
    EXPECT_GT(steam.count, 0U);
    expect_ledger_closes(simulation);
}

// The least and the greatest temperature of any particle or cell.
std::pair<float, float> extremes_of(const Simulation& simulation) {
    std::vector<float> found;
    SCORIA_SIZED(scoria_particle_view, particles);
    check(scoria_particles_map(simulation.world(), SCORIA_PARTICLE_TEMPERATURE, {}, &particles));
    found.assign(particles.temperature, particles.temperature + particles.count);
    std::array<std::uint64_t, 256> ids{};
    std::uint32_t count = 0;
    check(scoria_world_list(simulation.world(), SCORIA_KIND_BODY, ids.data(), ids.size(), &count));
    for (const std::uint64_t id : std::span(ids).first(count)) {
        SCORIA_SIZED(scoria_cell_view, cells);
        check(scoria_body_map_cells(simulation.world(), {id}, &cells));
        found.insert(found.end(), cells.temperature, cells.temperature + cells.count);
    }
    const auto [least, greatest] = std::ranges::minmax(found);
    return {least, greatest};
}

TEST(Heat, PotOnAHotPlateWarmsThroughBeforeItSteams) {
    Simulation simulation = start(R"(
        world = { air_cooling = false, heat_time_scale = 100, walls = { min = [-0.06, 0, -0.06], max = [0.06, 1, 0.06] } }
        body = [{ name = "plate", material = "steel", motion = "fixed", cell = 0.02, box = [0.12, 0.02, 0.12], position = [0, 0.01, 0] }]
        liquid = [{ box = [0.12, 0.12, 0.12], position = [0, 0.08, 0] }]
        action = [{ do = "heat", box = [1, 0.04, 1], power = 3000 }]
    )");
    while (ledger_of(simulation).heat_in_steam == 0 && simulation.time() < 5) {
        simulation.step();
    }
    EXPECT_LT(simulation.time(), 5);
    EXPECT_GT(stock_of(simulation, "water").temperature, 80);
    // By conduction alone it would take 3,500 K to pass this much heat to the water.
    EXPECT_LT(state_of(simulation, "plate").temperature, 600);
    expect_ledger_closes(simulation);
}

TEST(Heat, NeverOvershootsAtAnyTimeScale) {
    for (const int scale : {1, 300, 10000}) {
        Simulation simulation = start(concat("world.heat_time_scale = ", scale, R"(
            world.walls = { min = [-0.1, 0, -0.06], max = [0.1, 1, 0.06] }
            body = [
                { material = "aluminium", motion = "fixed", cell = 0.008, box = [0.2, 0.003, 0.12], position = [0, 0.0015, 0] },
                { material = "ice", temperature = -30, box = [0.06, 0.06, 0.06], position = [-0.06, 0.033, 0] },
            ]
            liquid = [
                { material = "lava", box = [0.06, 0.06, 0.1], position = [0.06, 0.04, 0] },
                { box = [0.04, 0.06, 0.1], position = [0, 0.04, 0] },
            ])"));
        for (int step = 0; step < 40; ++step) {
            simulation.step();
            const auto [least, greatest] = extremes_of(simulation);
            ASSERT_GE(least, -30.01F) << scale;
            ASSERT_LE(greatest, 1200.01F) << scale;
        }
        EXPECT_LT(stock_of(simulation, "lava").temperature, 1199.5);
        expect_ledger_closes(simulation);
    }
}

} // namespace
} // namespace scoria::scene
