#include "scene/helpers.h"
#include "stage/box.h"
#include "stage/stage.h"
#include "stage/text/text_art.h"

namespace scoria::stage {
namespace {

TEST(ViewOf, FillsAPictureOfAnyShapeWithTheSceneWhereverItIs) {
    const scene::Simulation simulation = scene::start(R"(
        body = [{ name = "near", box = [1, 0.5, 0.2], position = [5000, 0.25, 0] },
                { name = "far", sphere = 0.3, position = [5001, 1, -1] }])");
    for (const render::Size size : {render::Size{1280, 720}, {300, 900}}) {
        const render::Camera camera = view_of(simulation, size).camera;
        double reach = 0; // 1 is the edge of the picture.
        for (const char* name : {"near", "far"}) {
            const scoria_bounds bounds = scene::state_of(simulation, name).bounds;
            for (const scoria_vec3 corner : Box{bounds.min, bounds.max}.corners()) {
                const auto [x, y, depth] = camera.project(corner);
                EXPECT_GT(depth, 0);
                reach = std::max({reach, std::abs(x) * size.height / size.width, std::abs(y)});
            }
        }
        EXPECT_LT(reach, 1) << size.width;
        EXPECT_GT(reach, 0.6) << size.width;
    }
}

TEST(ViewOf, FramesWhatFloatsOnASeaAndNotTheSea) {
    const scene::Simulation simulation = scene::start(R"(
        world.floor = false
        liquid = [{ solver = "grid", box = [9000, 20, 9000], position = [0, -10, 0] }]
        body = [{ motion = "fixed", box = [9000, 2, 9000], position = [0, -21, 0] },
                { material = "pine", box = [4, 0.5, 2], position = [700, 0, 0] }])");
    const render::Camera camera = view_of(simulation, {160, 90}).camera;
    EXPECT_NEAR(camera.target.x, 700, 3);
    EXPECT_LT(camera.distance, 30);
    const Sketch sketch = sketch_world(simulation.world(), {}, view_of(simulation, {80, 46}));
    EXPECT_GT(std::ranges::count(sketch.pixels, Sketch::Thing::liquid, &Sketch::Pixel::thing),
              2500);
    EXPECT_GT(std::ranges::count(sketch.pixels, Sketch::Thing::body, &Sketch::Pixel::thing), 50);
}

TEST(ViewOf, ShowsWhereAThrownBodyLandsAndNotWhereItWouldFlyForEver) {
    scene::Simulation simulation = scene::start(R"(
        world = { duration = 100 }
        body = [{ name = "ball", material = "oak", sphere = 0.1, position = [0, 2, 0], velocity = [2, 0, 0] }])");
    const render::Camera camera = view_of(simulation, {720, 720}).camera;
    EXPECT_LT(camera.distance, 8);
    scene::run_until(simulation, 0.65);
    const auto [x, y, depth] = camera.project(scene::state_of(simulation, "ball").position);
    EXPECT_LT(std::max(std::abs(x), std::abs(y)), 1);
}

TEST(ViewOf, FollowsTheScenesOwn) {
    const render::View view = view_of(
        scene::start(
            "view = { target = [1, 2, 3], distance = 4, yaw = 5, pitch = 6, mood = 'dusk' }"),
        {1280, 720});
    EXPECT_TRUE(scene::near(view.camera.target, {1, 2, 3}));
    EXPECT_EQ(view.camera.distance, 4);
    EXPECT_EQ(view.camera.yaw, 5);
    EXPECT_EQ(view.camera.pitch, 6);
    EXPECT_EQ(view.mood, render::Mood::dusk);
}

TEST(TextArt, LiquidShowsThroughGlassAndNotThroughThinSteel) {
    const auto liquid_pixels = [](const char* material) {
        scene::Simulation simulation = scene::start(scene::concat(
            "liquid = [{ box = [0.2, 0.2, 0.2], position = [0, 0.11, 0] }]\n[[body]]\n"
            "box = [0.2, 0.2, 0.2]\nposition = [0, 0.11, 0]\nthickness = 0.001\n"
            "motion = 'fixed'\nmaterial = '",
            material, "'"));
        scene::run_until(simulation, 0.2);
        const Sketch sketch = sketch_world(simulation.world(), {}, view_of(simulation, {80, 46}));
        return std::ranges::count(sketch.pixels, Sketch::Thing::liquid, &Sketch::Pixel::thing);
    };
    EXPECT_GT(liquid_pixels("glass"), 500);
    EXPECT_EQ(liquid_pixels("steel"), 0);
}

TEST(TextArt, LavaOfAScenesOwnGlowsAndBoilingWaterSteams) {
    scene::Simulation simulation = scene::start(R"(
        world = { heat_time_scale = 100, air_cooling = false }
        view = { target = [0, 0.2, 0], distance = 1.2 }
        materials.mine = { base = "lava" }
        liquid = [{ material = "mine", box = [0.1, 0.1, 0.1], position = [-0.3, 0.05, 0], temperature = 1300 },
                  { box = [0.06, 0.06, 0.06], position = [0.2, 0.03, 0], temperature = 99 }]
        action = [{ do = "heat", time = 0, until = 0.2, sphere = 0.2, position = [0.2, 0, 0], power = 1e5 }])");
    scene::run_until(simulation, 0.4);
    const Sketch sketch = sketch_world(simulation.world(), material_looks_of(simulation.specs()),
                                       view_of(simulation, {80, 46}));
    EXPECT_GT(std::ranges::count(sketch.pixels, Sketch::Thing::steam, &Sketch::Pixel::thing), 20);
    EXPECT_GT(std::ranges::count_if(sketch.pixels,
                                    [](const Sketch::Pixel& pixel) {
                                        return pixel.color[0] > 240 && pixel.color[2] < 90;
                                    }),
              10);
}

TEST(TextArt, ABurningBlockHasFlamesOverIt) {
    scene::Simulation simulation = scene::start(R"(
        view = { target = [0, 0.3, 0], distance = 2, mood = "night" }
        body = [{ material = "pine", box = [0.3, 0.3, 0.3], position = [0, 0.15, 0] }]
        action = [{ do = "ignite", time = 0.1, sphere = 0.5 }])");
    const auto flames_at = [&](double seconds) {
        scene::run_until(simulation, seconds);
        const Sketch sketch = sketch_world(simulation.world(), {}, view_of(simulation, {80, 46}));
        return std::ranges::count(sketch.pixels, Sketch::Thing::flame, &Sketch::Pixel::thing);
    };
    EXPECT_EQ(flames_at(0.05), 0);
    EXPECT_GT(flames_at(1), 30);
}

TEST(TextArt, WaterStaysBlueIn256Colours) {
    const Sketch::Pixel water{{55, 105, 165}, Sketch::Thing::liquid};
    // 67 is [95, 135, 175]. The nearest in each channel would be [95, 95, 175], which is purple.
    EXPECT_EQ(to_lines({{1, 2}, {water, water}}, TextStyle::indexed).at(0),
              "\x1b[48;5;67m \x1b[0m");
}

} // namespace
} // namespace scoria::stage
