#include "scene/helpers.h"

namespace scoria::scene {
namespace {

struct Mistake {
    const char *text, *place, *cause;
};

TEST(SceneErrors, NameThePlaceAndTheCause) {
    const std::vector<Mistake> mistakes{
        {"[world]\nduraton = 1", "2:1: world.duraton", "did you mean \"duration\"?"},
        {"[[emiter]]", "1:3: emiter", "did you mean \"emitter\"?"},
        {"[world]\nweather = 1", "2:1: world.weather", "unknown key"},
        {"[world]\nrate = \"fast\"", "2:8: world.rate", "it must be a number"},
        {"[world]\nrate = 0", "2:8: world.rate", "at least 1"},
        {"[world]\ngravity = [0, nan, 0]", "2:15: world.gravity", "finite"},
        {"[world]\ngravity = [0, 1]", "2:11: world.gravity", "three numbers"},
        {"[world]\nduration = inf", "2:12: world.duration", "finite"},
        {"[world]\nfloor = true", "2:9: world.floor", "a height"},
        {"[world]\nwalls = { min = [0, 0, 0], max = [1, 0, 1] }", "2:9: world.walls", "no room"},
        {"[world]\nwalls = { min = [0, 0, 0] }", "2:9: world.walls", "\"max\" is missing"},
        {"[particles]\nsubsteps = 1.5", "2:12: particles.substeps", "whole number"},
        {"[world\n", "1:7", "not valid TOML"},
        {"[body]\nsphere = 1", "1:1: body", "[[body]]"},
        {"[[body]]\nname = \"cup\"\nbox = [1, -1, 1]", "3:11: body.cup.box", "greater than 0"},
        {"[[body]]\nbxo = [1, 1, 1]", "2:1: body.body1.bxo", "did you mean \"box\"?"},
        {"[[body]]", "1:1: body.body1", "no shape"},
        {"[[body]]\nbox = [1, 1, 1]\nsphere = 1", "3:10: body.body1.sphere", "already a box"},
        {"[[body]]\nsphere = 1\nmaterial = \"stel\"", "3:12: body.body1.material", "\"steel\"?"},
        {"[[body]]\nsphere = 1\nmotion = \"dynamic\"", "1:1: body.body1", "needs a material"},
        {"[[body]]\nsphere = 1\nmotion = \"dynamic\"\npath = [{time = 1}]", "4:8", "no path"},
        {"[[body]]\nsphere = 1\ncan = [\"mlet\"]", "3:8: body.body1.can", "\"melt\""},
        {"[materials.water]\nsetting_point = 5", "2:17", "at most the melting point, 0"},
        {"[materials.oak]\nsetting_point = 5", "2:17", "does not melt"},
        {"[[action]]\ndo = \"heat\"\nsphere = 1", "1:1", "\"power\" is missing"},
        {"extends = \"mellt\"", "1:11: extends", "\"melt\"?"},
        {"extends = \"absent.toml\"", "1:11: extends", "no file absent.toml"},
        {"[[readout]]", "1:1", "give it one of"},
        {"sensor = [{name = 's', sphere = 1}]\n[[readout]]\nsensor = 's.mas'", "3:10",
         "\"s.mass\"?"},
        {"[[body]]\nsphere = 1\nmotion = \"fixed\"\nspin = [0, 1, 0]", "4:8", "does not move"},
        {"[[body]]\nsphere = 1\npath = [{time = 1}, {time = 1}]", "3:29", "later than"},
        {"[[body]]\nmesh = \"absent.obj\"", "2:8: body.body1.mesh", "absent.obj: cannot read"},
        {"[[body]]\nparts = [{sphere = 1, cut = true}]", "2:9: body.body1.parts", "not cut"},
        {"[[emitter]]\nname = \"a\"\n[[emitter]]\nname = \"a\"", "4:8", "test.toml:1:1"},
        {"[[emitter]]\non = \"cup\"", "2:6: emitter.emitter1.on", "no body is named \"cup\""},
        {"[[emitter]]\nstart = 2\nstop = 1", "3:8", "before start"},
        {"[[liquid]]\nsphere = 1\nsolver = \"mesh\"", "3:10", "particles or grid"},
        {"[[liquid]]\nbox = [20, 40, 20]", "2:7: liquid.liquid1.box", "particles"},
        {"[[sensor]]\npiont = [0, 0, 0]", "2:1", "did you mean \"point\"?"},
        {"[[sensor]]\nfrom = [0, 0, 0]", "1:1", "\"to\" is missing"},
        {"[materials.a]\nbase = \"b\"\n[materials.b]\nbase = \"a\"", "4:8", "circle"},
        {"[materials.a]\nbase = \"hony\"", "2:8: materials.a.base", "\"honey\"?"},
        {"[materials.oil]\ncolor = \"red\"", "2:9", "#rrggbb"},
        {"[view]\nmood = \"dust\"", "2:8: view.mood", "\"dusk\"?"},
        {"[[action]]\ndo = \"explode\"", "2:6", "unknown action"},
        {"[[action]]\ndo = \"force\"\nsphere = 1", "1:1", "pushes nothing"},
        {"[[action]]\ndo = \"set\"\nkey = \"world.rate\"\nvalue = 30", "3:7", "cannot change"},
        {"[[action]]\ndo = \"set\"\nkey = \"world.gravty\"\nvalue = 3", "3:7", "\"gravity\"?"},
        {"[[action]]\ndo = \"set\"\nkey = \"world.gravity\"\nvalue = 3", "4:9", "three numbers"},
        {"[[action]]\ndo = \"set\"\nkey = \"emitter.a.flow\"\nvalue = 1", "3:7", "no emitter"},
        {"[[body]]\nsphere = 1\nstart = 2\n[[action]]\ndo = \"remove\"\nbody = \"body1\"", "4:1",
         "appears only at 2 s"},
    };
    for (const Mistake& mistake : mistakes) {
        const std::string message = error_of(mistake.text);
        EXPECT_TRUE(message.starts_with(concat("test.toml:", mistake.place, ":"))) << message;
        EXPECT_TRUE(contains(message, mistake.cause));
    }
}

TEST(SceneErrors, EndlessNestingIsRefused) {
    std::string key = "a";
    for (int i = 0; i < 100'000; ++i) {
        key += ".a";
    }
    EXPECT_TRUE(contains(error_of(concat("[", key, "]")), "test.toml:1:1"));
    EXPECT_TRUE(contains(error_of("a = " + std::string(100'000, '[')), "not valid TOML"));
}

TEST(SceneText, AByteOrderMarkAndWindowsLineEndsChangeNothing) {
    EXPECT_EQ(start("\xEF\xBB\xBF[[liquid]]\r\nsphere = 0.1\r\n").hash(),
              start("[[liquid]]\nsphere = 0.1\n").hash());
}

TEST(SceneText, WorldKeysReachTheEngine) {
    const Simulation simulation = start(R"(
        [world]
        duration = 2
        rate = 30
        gravity = [1, 2, 3]
        floor = -4
        air_temperature = 5
        seed = 6
        walls = { min = [-1, -2, -3], max = [1, 2, 3] }
        bounds = { min = [-7, -7, -7], max = [8, 8, 8] }
        [particles]
        spacing = 0.05
        budget = 900
        substeps = 3
        iterations = 7
        vorticity = 0.5
        sleep = false)");
    scoria_world_def def;
    scoria_world_def_init(&def);
    check(scoria_world_get(simulation.world(), &def));
    EXPECT_EQ(simulation.last_step(), 60U);
    EXPECT_TRUE(near(def.gravity, {1, 2, 3}));
    EXPECT_TRUE(def.has_floor && def.has_walls && def.has_bounds && !def.can_sleep);
    EXPECT_TRUE(near({def.floor_height, def.air_temperature, def.vorticity}, {-4, 5, 0.5}));
    EXPECT_TRUE(near({def.walls.min.z, def.bounds.max.x, def.particle_spacing}, {-3, 8, 0.05}));
    EXPECT_EQ(std::tuple(def.seed, def.particle_budget, def.substeps, def.iterations),
              std::tuple(6U, 900U, 3U, 7U));
}

TEST(SceneMaterials, DeriveFromAliasesAndFromOverriddenRows) {
    const Simulation simulation = start(R"(
        [materials.a_thin_lava]
        base = "lava"
        viscosity = 7
        color = "#ff0033"
        [materials.basalt]
        density = 2000
        [[liquid]]
        material = "a_thin_lava"
        box = [0.1, 0.1, 0.1]
        position = [0, 1, 0]
        [[sensor]]
        sphere = 2)");
    scoria_material_def def;
    scoria_material_def_init(&def);
    check(scoria_material_get(simulation.world(), find_substance(simulation.world(), "a_thin_lava"),
                              &def));
    EXPECT_EQ(def.viscosity, 7);
    EXPECT_EQ(def.solid_density, 2000);
    EXPECT_TRUE(near({def.color[0], def.color[1], def.color[2]}, {1, 0, 0.2}));
    EXPECT_NEAR(sensor_values(simulation, 0)[0], 2.0, 1e-4); // A litre at 2,000 kg/m³.
    EXPECT_NEAR(sensor_values(simulation, 0)[1], 1200, 0.1);
}

TEST(SceneSettings, ReachEntriesByNameOrNumberAndMakeMissingTables) {
    const std::vector<Setting> settings{
        parse_setting("particles.spacing=0.1"), parse_setting("body.\"a.b\".material=glass"),
        parse_setting("body.0.motion=\"fixed\""), parse_setting("body.body2.position.1 = 4")};
    const Scene scene("body = [{name = 'a.b', sphere = 1}, {sphere = 1, position = [1, 2, 3]}]",
                      "test.toml", settings);
    EXPECT_EQ(scene.specs().world.particle_spacing, 0.1);
    EXPECT_EQ(scene.specs().bodies[0].matter.substance, "glass");
    EXPECT_TRUE(near(scene.specs().bodies[1].shape.pose.position, {1, 4, 3}));
}

TEST(SceneSettings, ARefusedLiveChangeLeavesTheSceneAsItWas) {
    Simulation simulation = start("emitter = [{name = 'tap', flow = 0.002}]");
    const std::uint64_t hash = simulation.hash();
    for (const char* text :
         {"emitter.tap.flow=-1", "emitter.tap.a.b=1", "emitter.tap.material=oak", "world.gravity=3",
          "materials.oil.density=0", "materials.hony.viscosity=1"}) {
        EXPECT_TRUE(contains(error_from([&] { simulation.set(parse_setting(text)); }), text));
        EXPECT_EQ(simulation.hash(), hash);
    }
    simulation.set(parse_setting("emitter.tap.velocity=[0, 1, 0]"));
    EXPECT_EQ(simulation.specs().emitters[0].def.flow, 0.002);
    EXPECT_NE(simulation.hash(), hash);
}

TEST(SceneWarnings, TellOfEmptyFillsWideStreamsAndFullBudgets) {
    Simulation simulation = start(R"(
        particles.budget = 20
        liquid = [{ sphere = 0.1, position = [0, -1, 0] }]
        emitter = [{ position = [0, 1, 0], velocity = [0, -1, 0], radius = 0.01, flow = 0.01 }])");
    run_until(simulation, 0.2);
    ASSERT_EQ(simulation.warnings().size(), 3U);
    EXPECT_TRUE(contains(simulation.warnings()[0], "widened"));
    EXPECT_TRUE(contains(simulation.warnings()[1], "made no particles"));
    EXPECT_TRUE(contains(simulation.warnings()[2], "raise particles.budget"));
}

TEST(Loading, AModelInPlaceOfASceneIsToldApart) {
    const ScratchFolder folder;
    const std::string model = folder.write("Cup.OBJ", "v 0 0 0");
    EXPECT_TRUE(contains(error_from([&] { Scene::load(model); }), "a model, not a scene"));
}

TEST(Loading, ASceneChangesTheOneThatItExtendsAndKeepsThatOnesPaths) {
    const ScratchFolder folder;
    folder.write("parts/tent.obj",
                 "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 1 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
    folder.write("parts/base.toml", R"(
        world = { rate = 30, duration = 2 }
        body = [{ name = "tent", mesh = "tent.obj" }, { name = "rock", box = [1, 1, 1], start = 1 }]
        drain = [{ sphere = 1 }])");
    const Scene scene = Scene::load(folder.write("mine.toml", R"(
        extends = "parts/base.toml"
        world.rate = 50
        body = [{ name = "rock", sphere = 2 }, { sphere = 3 }]
        drain = [])"));
    const Specs& specs = scene.specs();
    ASSERT_EQ(specs.bodies.size(), 3U);
    EXPECT_EQ(std::tuple(specs.world.rate, specs.duration, specs.drains.size()),
              std::tuple(50, 2, 0U));
    EXPECT_EQ(std::tuple(specs.body("rock").shape.radius, specs.body("rock").start),
              std::tuple(2, 1));
    EXPECT_EQ(specs.body("tent").shape.mesh->indices.size(), 12U);
    EXPECT_EQ(scene.assets().files().size(), 2U);

    EXPECT_EQ(Scene::load(folder.write("pour.toml", "extends = 'pour'")).fingerprint(),
              Scene::load("pour").fingerprint());
    folder.write("a.toml", "extends = 'b'");
    const std::string circle = folder.write("b.toml", "extends = 'a'");
    EXPECT_TRUE(contains(error_from([&] { Scene::load(circle); }), "in a circle"));
}

TEST(BuiltInScenes, LoadWithoutWarningsAndStep) {
    EXPECT_GE(built_in_scenes().size(), 7U);
    for (const BuiltInScene& built_in : built_in_scenes()) {
        SCOPED_TRACE(built_in.name);
        std::vector<Setting> settings;
        for (const std::string& change : affordable(built_in.name)) {
            settings.push_back(parse_setting(change));
        }
        Simulation simulation(Scene::load(std::string(built_in.name), settings));
        EXPECT_FALSE(simulation.specs().description.empty());
        EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
        for (int step = 0; step < 3; ++step) {
            simulation.step();
        }
        const auto stats = simulation.stats();
        EXPECT_GT(stats.particles + stats.bodies + stats.awake_cells, 0U);
        EXPECT_LT(ledger_of(simulation).max_speed, 5);
    }
}

} // namespace
} // namespace scoria::scene
