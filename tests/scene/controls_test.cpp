#include "scene/control.h"
#include "scene/helpers.h"

#include <scoria/scoria.hpp>

namespace scoria::scene {
namespace {

double shown(const Simulation& simulation, std::size_t control) {
    return simulation.scene().value_at(simulation.specs().controls.at(control).target)->number;
}

TEST(Controls, ShowDefaultsAndFollowActions) {
    Simulation simulation = start(R"(
        emitter = [{ name = "tap", position = [0, 1, 0], material = "lava" }]
        action = [{ time = 0.05, do = "set", key = "world.gravity", value = [0, -2, 0] }]
        control = [{ key = "world.gravity.1", min = -20, max = 0 },
                   { key = "emitter.tap.flow", min = 0, max = 0.01 },
                   { key = "materials.water.density", min = 500, max = 2000 },
                   { key = "emitter.tap.temperature", min = 1200, max = 1500 }])");
    EXPECT_EQ(shown(simulation, 0), -9.81);
    EXPECT_EQ(shown(simulation, 1), 0.001);
    EXPECT_NEAR(shown(simulation, 2), 1000, 3);
    EXPECT_EQ(shown(simulation, 3), 1200);
    run_until(simulation, 0.1);
    EXPECT_EQ(shown(simulation, 0), -2);
}

TEST(Controls, AComponentLeavesTheRestOfItsVector) {
    Simulation simulation = start(R"(control = [{ key = "world.gravity.0", min = -5, max = 5 }])");
    simulation.set(simulation.scene().setting_for(simulation.specs().controls[0], Value::of(3.0)));
    scoria_world_def def;
    scoria_world_def_init(&def);
    check(scoria_world_get(simulation.world(), &def));
    EXPECT_TRUE(near(def.gravity, {3, -9.81, 0}));
}

TEST(Controls, ThoseOfEveryBuiltInSceneMakeASceneAtBothEnds) {
    for (const BuiltInScene& built_in : built_in_scenes()) {
        const Scene scene = Scene::load(std::string(built_in.name));
        EXPECT_GE(scene.specs().controls.size(), 2U) << built_in.name;
        for (const ControlSpec& control : scene.specs().controls) {
            if (!control.has_key()) {
                continue;
            }
            const bool slides = control.kind == ControlSpec::Kind::slider;
            for (const Value& end : {slides ? Value::of(control.min) : control.choices[0].value,
                                     slides ? Value::of(control.max) : control.choices[1].value}) {
                const Scene changed = scene.with(std::vector{scene.setting_for(control, end)});
                EXPECT_TRUE(changed.value_at(control.target)->same_as(end)) << control.label;
                EXPECT_EQ(changed.specs().bodies.size(), scene.specs().bodies.size());
            }
        }
    }
}

TEST(Controls, MistakesAreNamedWithTheirPlace) {
    struct Mistake {
        std::string keys, line, cause;
    };
    const std::vector<Mistake> mistakes{
        {"min = 0\nmax = 1", "1", "\"key\" is missing"},
        {"key = \"world.rate\"", "1", "give it one of"},
        {"key = \"world.rate\"\nmin = 1\nmax = 2\ntoggle = true", "1", "give it one of"},
        {"key = \"world.rate\"\nmin = 5\nmax = 5", "4", "greater than min"},
        {"key = \"world.rate\"\nmin = 0\nmax = 5\nlog = true", "3", "greater than 0"},
        {"key = \"world.rate\"\nmin = 0\nmax = 5", "2", "at least 1"},
        {"key = \"world.rat\"\nmin = 1\nmax = 5", "2", "did you mean \"rate\"?"},
        {"key = \"wrld.rate\"\nmin = 1\nmax = 5", "2", "did you mean \"world\"?"},
        {"key = \"world\"\ntoggle = true", "2", "a whole table"},
        {"key = \"world.rate\"\ntoggle = true", "2", "must be a number"},
        {"key = \"world.gravity\"\nmin = 1\nmax = 5", "2", "three numbers"},
        {"key = \"world.gravity.3\"\nmin = 1\nmax = 5", "2", "0, 1 or 2"},
        {"key = \"emitter.tap.flow\"\nmin = 1\nmax = 5", "2", "no emitter is named \"tap\""},
        {"key = \"particles.budget\"\nmin = 1\nmax = 5", "2", "a whole number"},
        {"key = \"view.mood\"\nchoices = [\"day\"]", "3", "two or more"},
        {"key = \"view.mood\"\nchoices = [\"day\", \"dusc\"]", "3", "did you mean \"dusk\"?"},
        {"scenes = [\"melt\", \"melt-wx\"]", "2", "did you mean \"melt-wax\"?"},
        {"scenes = [\"melt\", \"pour\"]\ninput = \"next\"\n[[control]]\ninput = \"next\"", "5",
         "has this input too"},
        {"do = \"clear\"\ninput = \"clear\"\n[[control]]\ninput = \"next\"", "5",
         "of the other set"},
        {"do = \"spawn_body\"", "2", "give [spawn] a shape"},
        {"do = \"spawn_scene\"", "2", "give [spawn] one"},
        {"key = \"view.yaw\"\nmin = 0\nmax = 90", "2", "give it one in the scene"}};
    for (const Mistake& mistake : mistakes) {
        const std::string message = error_of("[[control]]\n" + mistake.keys);
        EXPECT_TRUE(message.starts_with(concat("test.toml:", mistake.line, ":"))) << message;
        EXPECT_TRUE(contains(message, mistake.cause));
    }
}

TEST(Controls, AreNoPartOfTheFingerprint) {
    const Scene with(R"(control = [{ key = "particles.sleep", toggle = true }])", "a");
    EXPECT_EQ(with.fingerprint(), Scene("", "b").fingerprint());
}

TEST(Controls, GiveWayToASettingThatTakesTheirKeyAway) {
    const std::vector<Setting> settings{parse_setting("emitter=[]")};
    const Scene scene(R"(
        emitter = [{ name = "tap" }]
        control = [{ key = "emitter.tap.flow", min = 0, max = 1 },
                   { label = "Sleep", key = "particles.sleep", toggle = true }])",
                      "test.toml", settings);
    ASSERT_EQ(scene.specs().controls.size(), 1U);
    EXPECT_EQ(scene.specs().controls[0].label, "Sleep");
}

class Spawning : public ::testing::Test {
protected:
    Simulation start_with(const std::string& keys) const {
        folder.write("gate.toml", R"(
            materials.oak.density = 100
            body = [{ name = "post", box = [0.2, 2, 0.2], position = [0, 1, 0] },
                    { name = "bar", material = "oak", box = [1, 0.1, 0.1], position = [0.7, 1.5, 0] },
                    { name = "ball", material = "oak", sphere = 0.1, position = [0, 3, 1], start = 0.1 }]
            joint = [{ bodies = ["bar", "post"], point = [0.2, 1.5, 0] }])");
        return start(keys, folder.path());
    }

    // One of the bodies of the latest scene to be spawned.
    static scoria_body_state latest(const Simulation& simulation, std::size_t body) {
        const std::vector<BodySpec>& bodies = simulation.cast().bodies;
        return state_of(simulation, bodies.at(bodies.size() - 3 + body).name);
    }

    ScratchFolder folder;
};

TEST_F(Spawning, AScenesBodiesBringTheirMaterialsJointsAndTimesAndStandClear) {
    Simulation simulation = start_with(R"(
        world.floor = 5
        body = [{ name = "bar", material = "oak", box = [1, 1, 1], position = [0, 5.5, 0] }]
        spawn.scene = "gate")");
    const double own_mass = state_of(simulation, "bar").mass;
    run_until(simulation, 0.2);
    simulation.spawn_scene();
    const scoria_body_state first = latest(simulation, 1);
    simulation.spawn_scene();
    EXPECT_EQ(simulation.stats().bodies, 5U);
    run_until(simulation, 0.5);
    EXPECT_EQ(simulation.stats().bodies, 7U);

    const scoria_body_state second = latest(simulation, 1);
    EXPECT_NEAR(second.mass, 1, 1e-6);
    EXPECT_EQ(state_of(simulation, "bar").mass, own_mass);
    EXPECT_NEAR(second.position.y, 6.5, 0.01) << "its weld holds it up";
    const scoria_vec3 apart = second.position - first.position;
    EXPECT_TRUE(std::abs(apart.x) > 1 || std::abs(apart.z) > 0.1) << "the bars do not meet";
    EXPECT_TRUE(near(state_of(simulation, "bar").position, {0, 5.5, 0}, 0.002));
}

TEST_F(Spawning, ABodyThatIsStillToAppearKeepsItsPlace) {
    Simulation simulation = start_with(R"(
        world.gravity = [0, 0, 0]
        body = [{ name = "late", sphere = 1, position = [0, 2, 0], start = 1 }]
        spawn = { material = "oak", sphere = 1, position = [0, 2, 0] })");
    simulation.spawn_body();
    const scoria_vec3 at = state_of(simulation, simulation.cast().bodies.back().name).position;
    EXPECT_GT(std::hypot(at.x, at.z), 2);
}

TEST_F(Spawning, ClearingLeavesOnlyWhatTheSceneItselfHasFixed) {
    Simulation simulation = start_with(R"(
        body = [{ name = "rock", sphere = 1 }, { material = "oak", sphere = 1, position = [0, 3, 0] }]
        spawn = { scene = "gate", material = "iron", material_for = { gate = "bar" }, tetrahedron = 1 })");
    simulation.spawn_body();
    EXPECT_NEAR(state_of(simulation, simulation.cast().bodies.back().name).mass,
                7870 / std::sqrt(72), 10);
    simulation.spawn_scene();
    EXPECT_NEAR(latest(simulation, 1).mass, 78.7, 1);

    simulation.clear();
    run_until(simulation, 0.2);
    EXPECT_EQ(simulation.stats().bodies, 1U);
    EXPECT_TRUE(body_state(simulation.world(), "rock"));
    EXPECT_TRUE(cpp::list(simulation.world(), SCORIA_KIND_JOINT).empty());
    simulation.spawn_scene();
    EXPECT_EQ(simulation.stats().bodies, 3U);
}

TEST_F(Spawning, MistakesAndALackOfRoomAreNamed) {
    const auto error_with = [&](const std::string& keys) {
        return error_from([&] { start_with(keys).spawn_scene(); });
    };
    EXPECT_TRUE(contains(error_with("spawn.scene = 'melt-wx'"), "test.toml:1:15: spawn.scene: "));
    EXPECT_TRUE(contains(
        error_with("spawn = { scene = 'gate', material = 'oak', material_for.gate = 'barr' }"),
        "did you mean \"bar\"?"));
    EXPECT_TRUE(contains(
        error_with("spawn.scene = 'gate'\nworld.walls = { min = [0, 0, 0], max = [1, 4, 1] }"),
        "there is no room"));
}

TEST(Controls, SlidersKeepToTheirStepsAndEnds) {
    ControlSpec slider;
    slider.max = 0.5;
    slider.step = 0.1;
    EXPECT_EQ(slider_value(slider, 0.62), 0.3);
    EXPECT_EQ(slider_notch(slider, 0.3, 1), 0.4);
    EXPECT_EQ(slider_notch(slider, 0.5, 1), 0.5);
    EXPECT_EQ(slider_notch(slider, 7, -1), 0.5);

    slider.step = 0;
    slider.min = 0.01;
    slider.max = 100;
    slider.is_logarithmic = true;
    EXPECT_EQ(slider_value(slider, 0.5), 1);
    EXPECT_NEAR(slider_share(slider, 10), 0.75, 1e-12);
}

} // namespace
} // namespace scoria::scene
