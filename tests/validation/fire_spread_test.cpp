// How fast and how far fire goes, by physics and as a designer directs it.

#include "validation/flames.h"

namespace scoria::scene {
namespace {

// 80 g/m² is 0.1 mm.
Simulation paper(double thickness, std::string_view match, const std::string& more = {}) {
    return start(concat(more, R"(
        body = [{ name = "sheet", material = "paper", motion = "fixed", position = [0, 0.5, 0], box = [0.3, 0.3, )",
                        thickness, R"(] }]
        action = [{ do = "ignite", )",
                        match, " }]"));
}

// Thomas and Law (1965) give 0.42 g/s for each metre of front, so 5.2 mm/s.
TEST(FireSpread, CrossesPaperAsMeasuredAndClimbsItFarFaster) {
    const auto sideways = [](double thickness) {
        Simulation sheet = paper(thickness, "box = [0.01, 0.4, 0.1], position = [-0.15, 0.5, 0]");
        return front_speed(sheet, "sheet", {1, 0, 0}, -0.1, 0, 100);
    };
    Simulation sheet = paper(1e-4, "box = [0.4, 0.01, 0.1], position = [0, 0.35, 0]");
    const double up = front_speed(sheet, "sheet", {0, 1, 0}, -0.1, 0.1, 100);
    const double thin = sideways(1e-4), thick = sideways(2e-4);
    report("paper_sideways", 1000 * thin,
           concat("mm/s; ", 1000 * thick, " at twice the thickness; ", 1000 * up, " upward"));
    const Plot plot{"fire", "Flame crosses paper", "Thomas and Law (1965), mid-range", "", "mm/s"};
    plot.add("0.1 mm", 1000 * thin, 5.7);
    plot.add("0.2 mm", 1000 * thick, 5.7 / 2);
    EXPECT_GT(thin, 0.002);
    EXPECT_LT(thin, 0.007);
    EXPECT_GT(up, 5 * thin);
    EXPECT_NEAR(thick / thin, 0.5, 0.125);
}

TEST(FireSpread, RunsDownwind) {
    const auto speed = [](double way) {
        Simulation sheet = start(R"(
            world = { wind = [2, 0, 0], heat_time_scale = 3 }
            body = [{ name = "sheet", material = "paper", motion = "fixed", box = [0.6, 0.0002, 0.2], position = [0, 0.001, 0] }]
            action = [{ do = "ignite", box = [0.01, 0.1, 0.3] }])");
        return front_speed(sheet, "sheet", {way, 0, 0}, 0.04, 0.14, 100);
    };
    const double downwind = speed(1), upwind = speed(-1);
    report("downwind", downwind / upwind, "times as fast as upwind");
    EXPECT_GT(upwind, 0);
    EXPECT_GT(downwind, 2 * upwind);
}

TEST(FireSpread, ShowsInTheMassThatASensorFinds) {
    Simulation simulation = start(R"(
        world.heat_time_scale = 100
        body = [{ material = "pine", motion = "fixed", box = [2, 0.01, 0.2], spread_speed = 0.3 }]
        action = [{ do = "ignite", sphere = 0.05, position = [-1, 0, 0] }]
        sensor = [{ box = [0.4, 1, 1], position = [-0.7, 0, 0] }, { box = [0.4, 1, 1], position = [0.7, 0, 0] }])");
    run_until(simulation, 2.5);
    const double slice = 510 * 0.4 * 0.01 * 0.2;
    EXPECT_LT(sensor_values(simulation, 0).back(), 0.6 * slice);
    EXPECT_NEAR(sensor_values(simulation, 1).back(), slice, 0.05 * slice);
}

TEST(FireSpread, UnderAHeldFlameIsToldOfOnce) {
    Simulation simulation = start(R"(
        world.heat_time_scale = 300
        body = [{ material = "oak", motion = "fixed", box = [0.3, 0.3, 0.3] }]
        action = [{ do = "ignite", sphere = 0.05, position = [0, 0.15, 0], until = 5 }])");
    std::ptrdiff_t ignitions = 0;
    while (simulation.time() < 5) {
        simulation.step();
        ignitions +=
            std::ranges::count(simulation.events(), SCORIA_EVENT_IGNITE, &scoria_event::type);
    }
    EXPECT_EQ(ignitions, 1);
}

// Seconds on heat's clock.
double crate_burns_for(double scale, const std::vector<std::string>& changes = {}) {
    Simulation simulation = start_with(concat("world.heat_time_scale = ", scale, crate), changes);
    const double time = scale * goes_out_at(simulation, "crate", 1000 / scale);
    EXPECT_LT(mass_of(simulation, "crate"), 0.02 * crate_kilograms);
    return time;
}

std::string cube_in_triangles(int across) {
    std::string text;
    int count = 0;
    for (int face = 0; face < 6; ++face) {
        const auto axis = static_cast<std::size_t>(face / 2);
        const double side = face % 2 == 0 ? 1 : -1;
        for (int square = 0; square < across * across; ++square, count += 4) {
            const int row = square / across, column = square % across;
            for (const auto& [u, v] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
                std::array<double, 3> point{};
                point[axis] = 0.25 * side;
                point[(axis + 1) % 3] = side * (0.5 * (column + u) / across - 0.25);
                point[(axis + 2) % 3] = 0.5 * (row + v) / across - 0.25;
                text += concat("v ", point[0], " ", point[1], " ", point[2], "\n");
            }
            text += concat("f ", count + 1, " ", count + 2, " ", count + 3, " ", count + 4, "\n");
        }
    }
    return text;
}

TEST(FireSpread, CrateBurnsAsLongWhateverItsTriangles) {
    const ScratchFolder folder;
    const auto burns_for = [&](int across) {
        std::string text = concat("world.heat_time_scale = 50", crate);
        text.replace(text.find("box = [0.5, 0.5, 0.5]"), 21, "mesh = \"cube.obj\"");
        folder.write("cube.obj", cube_in_triangles(across));
        Simulation simulation = start(text, folder.path());
        return 50 * goes_out_at(simulation, "crate", 20);
    };
    const double few = burns_for(1), many = burns_for(32);
    report("crate_burns", few, concat("s with 12 triangles, and ", many, " with 12,288"));
    EXPECT_NEAR(many / few, 1, 0.1);
}

TEST(FireSpread, CrateBurnsAsLongAtAnyRateAndTimeScale) {
    const double coarse = crate_burns_for(30, {"world.rate=30"});
    const double fine = crate_burns_for(30, {"world.rate=120"});
    const double slow = crate_burns_for(5), fast = crate_burns_for(100);
    report("crate_burns", coarse, concat("s at 30 steps a second, and ", fine, " at 120"));
    report("crate_burns", slow, concat("s at a time scale of 5, and ", fast, " at 100"));
    EXPECT_NEAR(coarse / fine, 1, 0.1);
    EXPECT_NEAR(slow / fast, 1, 0.15);
}

constexpr std::string_view neighbour = R"(
    [[body]]
    name = "next"
    material = "pine"
    box = [0.5, 0.5, 0.5]
    thickness = 0.005
    position = [0.705, 0.2525, 0]
)";

TEST(FireSpread, ReachesTheNextCrateUnlessAWallIsBetween) {
    for (const int scale : {10, 100}) {
        SCOPED_TRACE(scale);
        const std::string both = concat("world.heat_time_scale = ", scale, crate, neighbour);
        Simulation open = start(both);
        const double time = scale * catches_at(open, "next", 300.0 / scale);
        report("next_crate_catches", time, concat("s, at a time scale of ", scale));
        EXPECT_GT(time, 5);
        EXPECT_LT(time, 200);

        Simulation walled = start(both + R"(
            [[body]]
            name = "wall"
            material = "brick"
            motion = "fixed"
            box = [0.1, 1, 1.2]
            position = [0.3525, 0.5, 0])");
        EXPECT_EQ(catches_at(walled, "next", 400.0 / scale), INFINITY);
        EXPECT_GT(state_of(walled, "wall").temperature, 20.5);
        expect_ledger_closes(walled);
    }
}

TEST(FireSpread, ThinThingsCatchBeforeThickOnes) {
    const auto time_for = [](double thickness) {
        Simulation simulation = start(concat("world.heat_time_scale = 10", crate, R"(
            [[body]]
            name = "board"
            material = "pine"
            motion = "fixed"
            position = [0.45, 0.4, 0]
            box = [)",
                                             thickness, ", 0.3, 0.3]"));
        return catches_at(simulation, "board", 20);
    };
    const double thin = time_for(0.0005);
    EXPECT_LT(thin, 0.7 * time_for(0.05));
}

TEST(FireSpread, StoneAndWhatIsFireproofNeverBurn) {
    for (const char* change : {R"(body.crate.material="stone")", "body.crate.fireproof=true",
                               "materials.pine.fuel=0", R"(body.crate.can=["break"])"}) {
        Simulation simulation =
            start_with(concat("world.heat_time_scale = 100", crate, "until = 1"), {change});
        EXPECT_EQ(catches_at(simulation, "crate", 1.5), INFINITY) << change;
        EXPECT_EQ(ledger_of(simulation).mass_burnt, 0);
    }
}

// ---- Directed

TEST(DirectedFire, OneClickBurnsAllOfALogAtItsSpeed) {
    for (const int scale : {1, 200}) {
        SCOPED_TRACE(scale);
        Simulation log = start(concat("world.heat_time_scale = ", scale, R"(
            body = [{ name = "log", material = "pine", cylinder = [0.08, 1.2], rotation = [0, 0, 90], position = [0, 0.08, 0], spread_speed = 0.2 }]
            action = [{ do = "ignite", sphere = 0.02, position = [0.58, 0.16, 0] }])"));
        const double speed = front_speed(log, "log", {0, 1, 0}, -0.3, 0.5, 10);
        report("directed_speed", speed, concat("m/s for 0.2, at a time scale of ", scale));
        EXPECT_NEAR(speed, 0.2, 0.03);
        if (scale > 1) {
            EXPECT_LT(goes_out_at(log, "log", 100), 100);
            EXPECT_EQ(mass_of(log, "log"), 0);
        }
    }
}

TEST(DirectedFire, JumpsNineTenthsOfItsDistanceAndNeverElevenTenths) {
    for (const auto& [reach, motion] :
         {std::pair(0.1, "fixed"), {1, "fixed"}, {0.2, "dynamic"}, {0.1, "dynamic"}}) {
        const auto catches = [&](double share) {
            Simulation simulation = start_with(
                concat("world.heat_time_scale = 20\nmaterials.pine = { spread_speed = 0.5, ",
                       "jump_distance = ", reach, " }", crate, neighbour),
                {concat("body.next.position.0=", 0.505 + share * reach),
                 concat("body.crate.motion='", motion, "'")});
            return catches_at(simulation, "next", 15) < 15;
        };
        EXPECT_TRUE(catches(0.9)) << reach;
        EXPECT_FALSE(catches(1.1)) << reach;
    }
}

TEST(DirectedFire, WaitsForItsDelayAndLastsAsLongAsItsFuel) {
    Simulation slow =
        start_with(concat("world.heat_time_scale = 10", crate), {"body.crate.ignition_delay=20"});
    EXPECT_NEAR(catches_at(slow, "crate", 5), 2, 0.3);
    EXPECT_NEAR(crate_burns_for(100, {"body.crate.fuel=3", "body.crate.spread_speed=5"}) /
                    crate_burns_for(100, {"body.crate.spread_speed=5"}),
                3, 0.4);
}

using DirectedFireOnModels = WithModels;

TEST_F(DirectedFireOnModels, ChairBurnsInAllItsPartsAndCollapses) {
    Simulation simulation = start(R"(
        world.heat_time_scale = 200
        body = [{ name = "chair", material = "pine", mesh = "chair_A_wood.obj", spread_speed = 0.3, jump_distance = 0.05 }]
        action = [{ do = "ignite", sphere = 0.08, position = [0.28, 0.02, 0.28] }])",
                                  folder);
    const double whole = mass_of(simulation, "chair");
    run_until(simulation, 9);
    const std::vector<Scorch> patches = patches_of(simulation, "chair");
    EXPECT_GT(patches.size(), 100U);
    EXPECT_TRUE(
        std::ranges::all_of(patches, [](const Scorch& patch) { return patch.burn.charred > 0.3; }));
    const double falls = time_until(simulation, 60, [&] {
        const std::vector<Piece> pieces = simulation.pieces("chair");
        return pieces.empty() || whole_of(pieces).center_of_mass.y < 0.25;
    });
    const double left = mass_of(simulation, "chair") / whole;
    report("chair_collapses", falls, concat("s, with ", left, " of it left"));
    EXPECT_GT(left, 0.04) << "It falls to half its height before it has burnt away.";
    EXPECT_LT(goes_out_at(simulation, "chair", 150), 150);
    EXPECT_LT(mass_of(simulation, "chair"), 0.001 * whole);
    expect_ledger_closes(simulation);
}

} // namespace
} // namespace scoria::scene
