#include "scene/control.h"
#include "scene/helpers.h"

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
            if (control.kind == ControlSpec::Kind::scenes) {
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
