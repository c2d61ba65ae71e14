// What needs no window.

#include "sandbox/actions.h"
#include "sandbox/game.h"
#include "sandbox/panel.h"
#include "sandbox/small_scene.h"
#include "scene/scratch_folder.h"
#include "scene/text.h"

#include <gtest/gtest.h>

namespace scoria::sandbox {
namespace {

using scene::Value;

::testing::AssertionResult says(const Notices& notices, std::string_view part) {
    std::string all;
    for (const Notices::Notice& notice : notices.shown()) {
        all += notice.text + '\n';
    }
    return ::testing::AssertionResult(all.find(part) != std::string::npos) << all;
}

// An OBJ with colours of its own.
std::string tent(int height) {
    return scene::concat("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 0 1 1 0 0\nv 0 ", height, " 0 0 1 0\n",
                         "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
}

class Sandbox : public ::testing::Test {
protected:
    void set(std::size_t control, const Value& value) {
        session.set(scene::ControlSpec(session.simulation().specs().controls.at(control)), value);
    }

    scoria_bounds body_bounds() const {
        std::uint64_t id = 0;
        std::uint32_t count = 0;
        auto state = cpp::sized<scoria_body_state>();
        const scoria_world world = session.simulation().world();
        cpp::check(scoria_world_list(world, SCORIA_KIND_BODY, &id, 1, &count));
        cpp::check(scoria_body_get_state(world, {id}, &state));
        return state.bounds;
    }

    void edit(std::string_view text, const char* file = "small.toml") {
        folder.write(file, text);
        session.reload_if_changed();
        session.reload_if_changed();
    }

    void use_tool(std::string_view label, int steps) {
        session.restart();
        game.settle(false);
        while (game.cursor.tool().label != label) {
            game.cursor.cycle_tool(1);
        }
        for (int step = 0; step < steps; ++step) {
            game.settle(true);
            ASSERT_TRUE(session.step());
        }
        game.settle(false);
    }

    int particles_near_the_middle() const {
        auto view = cpp::sized<scoria_particle_view>();
        cpp::check(scoria_particles_map(session.simulation().world(), SCORIA_PARTICLE_POSITION, {},
                                        &view));
        int count = 0;
        for (std::size_t index = 0; index < view.count; ++index) {
            const float* position = view.position + 3 * index;
            count += std::hypot(position[0], position[2]) < 0.06F ? 1 : 0;
        }
        return count;
    }

    // As the window does with an input that the panel leaves.
    void press(const Input& input) {
        const Action* action = game.action_of(input);
        ASSERT_TRUE(action != nullptr && action->on_press != nullptr) << input.name;
        action->on_press(game);
        game.settle(false);
    }

    void run(int steps) {
        for (int step = 0; step < steps; ++step) {
            game.settle(false);
            ASSERT_TRUE(session.step());
        }
        game.settle(false);
    }

    testing::ScratchFolder folder;
    Game game{{folder.write("small.toml", small_scene), {}, {.threads = 1}, {}},
              folder.path() / "bindings.toml"};
    Session& session = game.session;
};

TEST_F(Sandbox, AControlRestartsOnlyIfItMustAndOutlastsAReset) {
    session.step();
    set(0, Value::of(-3.0));
    EXPECT_EQ(session.simulation().steps(), 1U);
    set(2, Value::of(std::string("oil")));
    EXPECT_EQ(session.simulation().steps(), 0U);
    session.restart();
    EXPECT_EQ(session.simulation().specs().liquids[0].matter.substance, "oil");
    EXPECT_EQ(gravity_of(session), -3);
    session.restore();
    EXPECT_EQ(gravity_of(session), -10);
}

TEST_F(Sandbox, AMistakeInTheFileShowsWhileTheOldSceneRunsOn) {
    session.step();
    edit("[world]\ngravty = [0, -1, 0]");
    EXPECT_TRUE(says(game.notices, "small.toml:2:"));
    EXPECT_TRUE(session.step());
    EXPECT_EQ(session.simulation().steps(), 2U);

    edit("[world]\ngravity = [0, -1, 0]");
    EXPECT_FALSE(game.notices.has_lasting());
    EXPECT_EQ(gravity_of(session), -1);
}

TEST_F(Sandbox, ASceneIsLoadedAgainWhenItsModelChanges) {
    folder.write("tent.obj", tent(1));
    edit("body = [{ mesh = \"tent.obj\" }]");
    edit("", "tent.obj");
    EXPECT_TRUE(says(game.notices, "tent.obj: the file is empty"));
    EXPECT_EQ(body_bounds().max.y, 1);

    edit(tent(10), "tent.obj");
    EXPECT_FALSE(game.notices.has_lasting());
    EXPECT_EQ(body_bounds().max.y, 10);
}

TEST_F(Sandbox, AFileThatDidNotOpenDoesSoOnceItIsMended) {
    session.open(folder.write("other.toml", "oops"));
    EXPECT_EQ(session.title(), "small.toml");
    edit("[world]", "other.toml");
    EXPECT_EQ(session.title(), "other.toml");
}

TEST_F(Sandbox, ControlsChangeWhatIsDrawnAndLeaveTheCameraAlone) {
    folder.write("tent.obj", tent(1));
    edit(R"(body = [{ name = "tent", mesh = "tent.obj" }]
            control = [{ key = "body.tent.scale", min = 1, max = 3 },
                       { key = "view.mood", choices = ["day", "dusk"] }])");
    game.settle(false);
    game.viewer.orbit(40, 0);
    const auto camera = numbers_of(game.viewer.view.camera);
    set(0, Value::of(3.0));
    set(1, Value::of(std::string("dusk")));
    game.settle(false);

    float top = 0;
    for (const render::Model::Vertex& vertex : game.viewer.looks().models.at("tent")->vertices) {
        top = std::max(top, vertex.position[1]);
    }
    EXPECT_EQ(top, 3);
    EXPECT_EQ(game.viewer.view.mood, render::Mood::dusk);
    EXPECT_EQ(numbers_of(game.viewer.view.camera), camera);
}

TEST_F(Sandbox, AModelStandsOnTheFloorEitherWayUp) {
    session.open(folder.write("tent.obj", tent(2)));
    const scene::ControlSpec up = session.simulation().specs().controls.at(0);
    for (const std::size_t way : {0U, 1U}) {
        session.set(up, up.choices.at(way).value);
        const scoria_bounds bounds = body_bounds();
        EXPECT_NEAR(bounds.min.y, 0, 1e-6);
        EXPECT_NEAR(bounds.max.y, way == 0 ? 0.5 : 0.25, 1e-6);
        EXPECT_NEAR(bounds.min.z, -bounds.max.z, 1e-6);
    }
}

TEST_F(Sandbox, AModelGetsASceneAndAnythingElseAnError) {
    session.open(folder.write("notes.txt", "Not a scene"));
    EXPECT_TRUE(says(game.notices, "notes.txt"));
    EXPECT_EQ(session.title(), "small.toml");

    session.open(folder.write("a \"tent\".obj", tent(900)));
    ASSERT_EQ(session.simulation().specs().bodies.size(), 1U);
    for (int step = 0; step < 5; ++step) {
        session.step();
    }
    EXPECT_GT(session.simulation().stats().particles, 0U);
}

TEST_F(Sandbox, TheCursorAttractsRepelsAndPours) {
    const int at_rest = particles_near_the_middle();
    const std::uint32_t filled = session.simulation().stats().particles;
    use_tool("Attract", 20);
    EXPECT_GT(particles_near_the_middle(), 1.5 * at_rest);
    use_tool("Repel", 20);
    EXPECT_LT(particles_near_the_middle(), 0.5 * at_rest);
    use_tool("Pour", 20);
    const std::uint32_t poured = session.simulation().stats().particles;
    EXPECT_GT(poured, filled + 20);
    session.step();
    session.step();
    EXPECT_EQ(session.simulation().stats().particles, poured);
}

TEST_F(Sandbox, TheCursorPoursOnTheGridAndDigsAndBuildsThroughIt) {
    edit(R"(world.walls = { min = [-2, 0, -2], max = [2, 5, 2] }
            body = [{ name = "bed", material = "stone", motion = "fixed", box = [4, 1, 4], position = [0, 0.5, 0] }]
            liquid = [{ solver = "grid", box = [4, 1, 4], position = [0, 1.5, 0] }]
            view = { target = [0, 1, 0], distance = 8, pitch = 80 })");
    const auto on_grid = [&] {
        auto ledger = cpp::sized<scoria_ledger>();
        cpp::check(scoria_world_ledger(session.simulation().world(), &ledger));
        return ledger.mass_on_grid;
    };
    const auto bed = [&] { return scene::whole_of(session.simulation().pieces("bed")).mass; };
    const double filled = on_grid(), laid = bed();
    use_tool("Pour", 20);
    EXPECT_GT(on_grid(), filled + 50);
    EXPECT_GT(budgets_of(session.simulation()).at(1).count, 500U);

    // Half a ball of three cells' radius, and only one while the cursor is still.
    const double half_ball = laid / 16 * 0.884;
    use_tool("Dig", 3);
    EXPECT_NEAR(laid - bed(), half_ball, 0.15 * half_ball);
    use_tool("Build", 3);
    EXPECT_NEAR(bed() - laid, half_ball, 0.15 * half_ball);
}

TEST_F(Sandbox, TheCursorIgnitesWhatItIsDrawnOverAndASceneMayBeginWithThat) {
    edit(
        R"(body = [{ name = "near", material = "pine", box = [0.2, 0.2, 0.2], position = [0, 0.1, 0] },
                    { name = "far", material = "pine", box = [0.6, 0.6, 0.2], position = [1, 0.3, -1] }]
            view = { target = [0, 0.1, 0], distance = 2, yaw = 0, pitch = 0, tool = "ignite" })");
    const auto burning = [&](const char* name) {
        return scene::whole_of(session.simulation().pieces(name)).burning;
    };
    run(5);
    EXPECT_EQ(game.cursor.tool().name, "ignite");
    EXPECT_EQ(burning("near"), 0);
    game.settle(true);
    session.step();
    EXPECT_GT(burning("near"), 0);
    EXPECT_EQ(burning("far"), 0);
    const auto [x, y, depth] = game.viewer.view.camera.project({1, 0.3, -0.9});
    game.cursor.move(x, y, game.viewer.aspect());
    game.settle(true);
    session.step();
    EXPECT_GT(burning("far"), 0);

    game.cursor.cycle_tool(1);
    session.restart();
    game.settle(false);
    EXPECT_NE(game.cursor.tool().name, "ignite");
}

TEST_F(Sandbox, ASceneCanNameEveryTool) {
    for (const Tool& tool : tools()) {
        edit(scene::concat("view.tool = '", tool.name, "'"));
        game.settle(false);
        EXPECT_EQ(&game.cursor.tool(), &tool) << tool.name;
    }
}

TEST_F(Sandbox, TheCursorShovesHeatsAndChillsABody) {
    edit(R"(world = { air_cooling = false, heat_time_scale = 50 }
            body = [{ name = "cube", material = "ice", box = [0.1, 0.1, 0.1], position = [0, 0.05, 0] }]
            view = { target = [0, 0.05, 0], distance = 1, yaw = 0, pitch = 5 })");
    const auto cube = [&] { return scene::whole_of(session.simulation().pieces("cube")); };
    const double mass = cube().mass;
    use_tool("Attract", 10);
    EXPECT_GT(cube().position.z, 0.01);
    use_tool("Repel", 10);
    EXPECT_LT(cube().position.z, -0.01);
    use_tool("Chill", 10);
    EXPECT_LT(cube().temperature, -15);
    use_tool("Heat", 120);
    EXPECT_LT(cube().mass, 0.9 * mass);
    EXPECT_GT(game.gauges.heat().added, 0);
    EXPECT_FALSE(says(game.notices, "Heat"));
}

TEST_F(Sandbox, AScenesControlsTakeTheirInputsAndOtherScenesKeepTheUsualOnes) {
    using Names = std::array<const char*, 4>;
    for (const auto& [hand, names] :
         {std::pair(Hand::keyboard, Names{"Space", "B", "L", "R"}),
          std::pair(Hand::gamepad, Names{"a", "rightshoulder", "y", "x"})}) {
        const auto [pour, next, look, reset] = names;
        session.open("melt");
        game.settle(false);
        game.viewer.orbit(40, 0);
        const auto camera = numbers_of(game.viewer.view.camera);
        press({hand, pour});
        press({hand, look});
        press({hand, next});
        run(3);
        EXPECT_EQ(session.simulation().specs().body("block").matter.substance, "wax");
        EXPECT_EQ(session.simulation().stats().particles, 0U);
        EXPECT_EQ(game.viewer.view.smoothing, 0);
        EXPECT_EQ(numbers_of(game.viewer.view.camera), camera);
        press({hand, pour});
        press({hand, look});
        run(3);
        EXPECT_GT(session.simulation().stats().particles, 0U);
        EXPECT_EQ(game.viewer.view.smoothing, 1);
        press({hand, reset});
        EXPECT_EQ(session.simulation().steps(), 0U);
    }
    EXPECT_EQ(game.input_of("use_tool", Hand::keyboard).name, "Return");

    session.open((folder.path() / "small.toml").string());
    for (const Action& action : actions()) {
        for (const Hand hand : hands) {
            EXPECT_EQ(game.input_of(action.name, hand).name,
                      action.set != InputSet::none ? "" : action.usual[index_of(hand)]);
        }
    }
}

TEST_F(Sandbox, PhysicsSpawnsAndClearsByKeyboardAndPad) {
    using Names = std::array<const char*, 6>;
    for (const auto& [hand, names] :
         {std::pair(Hand::keyboard, Names{"Space", "Return", "[", "]", "C", "R"}),
          std::pair(Hand::gamepad, Names{"a", "x", "leftshoulder", "rightshoulder", "y", "b"})}) {
        const auto [body, scene, next_material, next_scene, clear, reset] = names;
        session.open("physics");
        const scene::Simulation& simulation = session.simulation();
        const auto latest = [&] { return simulation.cast().bodies.back(); };
        run(1);
        press({hand, next_material});
        press({hand, body});
        EXPECT_EQ(simulation.stats().bodies, 7U);
        EXPECT_EQ(latest().matter.substance, "basalt");
        for (int count = 0; count < 5; ++count) {
            press({hand, next_scene});
        }
        press({hand, next_material});
        press({hand, scene});
        EXPECT_TRUE(latest().name.starts_with("fracture-cube")) << latest().name;
        EXPECT_TRUE(latest().matter.substance.ends_with("iron"));
        press({hand, clear});
        EXPECT_EQ(simulation.stats().bodies, 0U);
        EXPECT_EQ(simulation.steps(), 1U);
        press({hand, reset});
        EXPECT_EQ(session.simulation().stats().bodies, 6U);
    }
    EXPECT_EQ(game.input_of("use_tool", Hand::keyboard).name, "G");
    EXPECT_FALSE(game.notices.has_lasting());
}

TEST_F(Sandbox, ARandomSeedIsNewAndTheWorldRunsOn) {
    edit(R"(control = [{ key = "world.seed", min = 1, max = 2, step = 1, random = true }])");
    run(1);
    for (const std::uint64_t seed : {2U, 1U, 2U}) {
        session.work(session.simulation().specs().controls.at(0));
        auto def = cpp::defaults<scoria_world_def>();
        cpp::check(scoria_world_get(session.simulation().world(), &def));
        EXPECT_EQ(def.seed, seed);
    }
    EXPECT_EQ(session.simulation().steps(), 1U);
}

TEST_F(Sandbox, ReadoutsFollowABodyThatFallsAndGoes) {
    edit(R"(body = [{ name = "b", material = "oak", sphere = 0.1, position = [0, 9, 0] }]
            sensor = [{ name = "s", body = "b" }]
            action = [{ time = 0.2, do = "remove", body = "b" }]
            readout = [{ left = "b" }, { falling = "b" }, { sensor = "s.y" }, { count = "bodies" }])");
    const auto values = [&](int steps) {
        run(steps);
        const std::vector<Gauges::Reading>& readings = game.gauges.readings();
        return std::array{readings.at(0).value, readings.at(1).value,
                          std::floor(readings.at(2).value), readings.at(3).value};
    };
    EXPECT_EQ(values(0), (std::array<double, 4>{1, 0, 9, 1}));
    EXPECT_EQ(values(10), (std::array<double, 4>{1, 1, 8, 1}));
    EXPECT_EQ(values(60), (std::array<double, 4>{0, 0, 0, 0}));
}

TEST_F(Sandbox, TheSelectionStaysOnHideWhileAnErrorComesAndGoes) {
    Panel panel(game);
    panel.selected = panel.rows().size() - 2;
    for (const std::string_view text : {std::string_view("oops"), small_scene}) {
        edit(text);
        const std::vector<Row> rows = panel.rows();
        EXPECT_EQ(panel.footer_rows(), text == "oops" ? 3U : 2U);
        EXPECT_EQ(rows[panel.selected].label, "Hide");
    }
}

TEST_F(Sandbox, AFullBudgetIsAWarning) {
    EXPECT_FALSE(budgets_of(session.simulation()).at(0).is_full());
    edit(
        "particles = { budget = 20 }\n"
        "emitter = [{ name = \"tap\", position = [0, 1, 0], velocity = [0, -1, 0], flow = 0.01 }]");
    for (int step = 0; step < 5; ++step) {
        session.step();
    }
    EXPECT_TRUE(budgets_of(session.simulation()).at(0).is_full());
    EXPECT_TRUE(says(game.notices, "emitter \"tap\" paused"));
}

TEST_F(Sandbox, ResolutionFollowsTheDevice) {
    const auto draw = [&](double milliseconds_a_megapixel) {
        for (int picture = 0; picture < 300; ++picture) {
            const render::Size size = game.viewer.drawn_view().size;
            game.viewer.note_picture_time(milliseconds_a_megapixel * size.width * size.height /
                                          1e6);
        }
        return game.viewer.drawn_view().size.width;
    };
    EXPECT_LT(draw(60), 1280U);
    EXPECT_EQ(draw(5000), 512U);
    EXPECT_EQ(draw(3), 1280U);
}

TEST(Bindings, AFileThatIsNotUnderstoodGivesAWarningAndIsKept) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"", "no line version"},
        {"\xFF\xFE\x01", "bindings.toml:1:"},
        {"version = 2\n[keyboard]\npause = \"K\"", "a newer Scoria"},
        {"version = 1\nkeyboard = 3", "bindings.toml:2:"},
        {"version = 1\n[keyboard]\npause = \"Kay\"", "no input named \"Kay\""},
        {"version = 1\n[gamepad]\npause = \"back\"", "kept for the panel"},
        {"version = 1\n[keyboard]\npause = \"K\"\nreset = \"K\"", "bound to pause too"}};
    for (const auto& [text, cause] : files) {
        const testing::ScratchFolder folder;
        Notices notices;
        Bindings bindings(folder.write("bindings.toml", text), notices);
        EXPECT_TRUE(says(notices, cause));
        EXPECT_EQ(bindings.input("pause", Hand::keyboard).name, "P");
        bindings.bind(*find_action("reset"), {Hand::keyboard, "J"});
        bindings.restore_defaults(Hand::mouse);
        EXPECT_EQ(folder.read("bindings.toml"), text);
    }
}

TEST(Bindings, SwapWhenTakenAndKeepWhatTheyDoNotKnow) {
    const testing::ScratchFolder folder;
    const auto file =
        folder.write("bindings.toml", "version = 1\n[keyboard]\nignite = \"I\"\nreset = \"F\"");
    Notices notices;
    Bindings(file, notices).bind(*find_action("pause"), {Hand::keyboard, "T"});
    const Bindings again(file, notices);
    EXPECT_EQ(again.input("pause", Hand::keyboard).name, "T");
    EXPECT_EQ(again.input("next_tool", Hand::keyboard).name, "P");
    EXPECT_EQ(again.input("reset_view", Hand::keyboard).name, "");
    EXPECT_EQ(again.input("ignite", Hand::keyboard).name, "I");
}

TEST(Bindings, AScenesActionSharesAnInputOnlyIfTheUserLeftThatAlone) {
    const testing::ScratchFolder folder;
    const auto file = folder.write("bindings.toml",
                                   "version = 1\n[keyboard]\nuse_tool = \"Space\"\npause = \"B\"");
    Notices notices;
    Bindings(file, notices).bind(*find_action("scene_look"), {Hand::keyboard, "T"});
    const Bindings again(file, notices);
    EXPECT_FALSE(again.file_is_spared());
    EXPECT_EQ(again.input("scene_switch", Hand::keyboard).name, "Space");
    EXPECT_EQ(again.input("scene_next", Hand::keyboard).name, "");
    EXPECT_EQ(again.input("scene_look", Hand::keyboard).name, "T");
    EXPECT_EQ(again.input("next_tool", Hand::keyboard).name, "T");
}

TEST(Bindings, TheFileOfEachReleaseOpensWhole) {
    const testing::ScratchFolder folder;
    std::filesystem::copy(SCORIA_SOURCE_DIR "/tests/releases/0.1/bindings.toml", folder.path());
    Notices notices;
    const Bindings bindings(folder.path() / "bindings.toml", notices);
    EXPECT_FALSE(bindings.file_is_spared());
    EXPECT_EQ(bindings.input("pause", Hand::keyboard).name, "K");
    EXPECT_EQ(bindings.input("reset", Hand::gamepad).name, "");
}

TEST(Bindings, AFileFromBeforeSpawningOpensAndGainsItsInputs) {
    const testing::ScratchFolder folder;
    const auto file = folder.write("bindings.toml", R"(version = 1
        keyboard = { scene_switch = "Space", spare_use_tool = "Return", pause = "C" }
        gamepad = { scene_next = "rightshoulder", spare_reset = "x", next_liquid = "x" })");
    Notices notices;
    const Bindings bindings(file, notices);
    EXPECT_FALSE(bindings.file_is_spared());
    EXPECT_EQ(bindings.input("spawn_scene", Hand::keyboard).name, "Return");
    EXPECT_EQ(bindings.input("spawn_scene", Hand::gamepad).name, "x");
    EXPECT_EQ(bindings.input("spawn_next_scene", Hand::gamepad).name, "rightshoulder");
    EXPECT_EQ(bindings.input("spawn_clear", Hand::keyboard).name, "");
}

TEST(Bindings, EveryDefaultExistsAndIsItsActionsAlone) {
    Notices notices;
    const Bindings bindings({}, notices);
    for (const Action& action : actions()) {
        for (const Hand hand : hands) {
            const Input usual{hand, std::string(action.usual[index_of(hand)])};
            EXPECT_TRUE(usual.name.empty() ||
                        (exists(usual) && bindings.action(usual, action.set) == &action))
                << action.name;
        }
    }
}

// On a clock of the test's own.
TEST(Pacer, KeepsUpIfItCanAndDropsTimeIfNot) {
    double now = 0;
    Pacer pacer([&] { return now; });
    const auto most_steps_in_a_frame = [&](double step_cost) {
        int most = 0;
        for (int frame = 0; frame < 200; ++frame) {
            int steps = 0;
            now += 0.016;
            pacer.run(0.01, [&] {
                now += step_cost;
                ++steps;
                return true;
            });
            most = std::max(most, steps);
        }
        return most;
    };
    EXPECT_EQ(most_steps_in_a_frame(0.001), 2);
    EXPECT_EQ(pacer.pace(), 1);
    EXPECT_EQ(most_steps_in_a_frame(0.02), 2);
    EXPECT_NEAR(pacer.pace(), 0.02 / 0.056, 0.03);
    EXPECT_TRUE(pacer.is_slow());
    EXPECT_LE(most_steps_in_a_frame(0.001), 7) << "what was dropped is not owed";
    EXPECT_FALSE(pacer.is_slow());
}

} // namespace
} // namespace scoria::sandbox
