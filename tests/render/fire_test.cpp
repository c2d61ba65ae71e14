// What must hold of any picture of fire.

#include "render/studio.h"
#include "render/tongues.h"
#include "scene/text.h"

#include <gtest/gtest.h>

namespace scoria::render {
namespace {

using scene::concat;

// Of a picture of 256 by 144, in which 100 pixels are about 0.8 m at the target.
struct Area {
    std::size_t left, top, right, bottom;
};

constexpr Area whole{0, 0, 256, 144}, middle{118, 62, 138, 82};

template <class Measure>
double mean_of(const Image& image, Area area, const Measure& measure) {
    double sum = 0;
    for (std::size_t y = area.top; y < area.bottom; ++y) {
        for (std::size_t x = area.left; x < area.right; ++x) {
            const std::uint8_t* pixel = &image.rgba.at(4 * (y * image.size.width + x));
            sum += measure(pixel[0], pixel[1], pixel[2]);
        }
    }
    return sum / static_cast<double>((area.right - area.left) * (area.bottom - area.top));
}

double brightness(int red, int green, int blue) {
    return (red + green + blue) / 3.0;
}

double redness(int red, int /*green*/, int blue) {
    return red - blue;
}

double is_aflame(int red, int green, int blue) {
    return red > 200 && red >= green && green > blue + 40 ? 1 : 0;
}

// Seen from +z, with no floor.
scene::Scene scene_of(double seconds, const std::string& things, const char* mood = "night",
                      const char* wind = "0") {
    return {concat("world = { floor = false, heat_time_scale = 30, wind = [", wind,
                   ", 0, 0], duration = ", seconds,
                   " }\nview = { target = [0, 0, 0], distance = 2, yaw = 0, pitch = 0, mood = '",
                   mood, "' }\n", things),
            "test"};
}

std::string body(const char* material, const std::string& keys) {
    return concat("[[body]]\nmotion = 'fixed'\nmaterial = '", material, "'\n", keys, "\n");
}

std::string match(const char* shape) {
    return concat("[[action]]\ndo = 'ignite'\n", shape, "\n");
}

// It lies under the middle of the picture, and is alight all over.
std::string lit_log(const std::string& dials = "smoke = 0") {
    return body("pine",
                "box = [0.3, 0.1, 0.1]\nposition = [0, -0.2, 0]\nspread_speed = 1\n" + dials) +
           match("sphere = 0.2\nposition = [0, -0.2, 0]");
}

// One test for each few pictures, since each new device builds its shaders again.
TEST(FirePicture, FlamesRiseMoveLeanAndTakeTheirDials) {
    Studio studio;
    const Image lit = studio.picture(scene_of(0.5, lit_log()));
    EXPECT_GT(mean_of(lit, middle, is_aflame), 0.4);
    EXPECT_EQ(mean_of(lit, {0, 125, 256, 144}, is_aflame), 0);
    EXPECT_EQ(mean_of(studio.picture(scene_of(0, lit_log())), whole, is_aflame), 0);

    EXPECT_GT(Difference(lit, studio.picture(scene_of(0.6, lit_log()))).share_far_off, 0.005);
    EXPECT_EQ(lit.rgba, studio.picture(scene_of(0.5, lit_log())).rgba);

    const Image blown = studio.picture(scene_of(0.5, lit_log(), "night", "3"));
    EXPECT_GT(mean_of(blown, {128, 0, 256, 85}, is_aflame),
              3 * mean_of(blown, {0, 0, 128, 85}, is_aflame));

    const Image blue = studio.picture(scene_of(0.5, lit_log("flame_color = '#2060FF'")));
    EXPECT_LT(mean_of(blue, middle, redness), -60);
    const Image low = studio.picture(scene_of(0.5, lit_log("flame_size = 0.2")));
    EXPECT_LT(mean_of(low, middle, is_aflame), 0.15);
}

TEST(FirePicture, FlamesLightWhatIsNearHideBehindItAndNeverWashOut) {
    Studio studio;
    const std::string wall = "[[body]]\nbox = [3, 3, 0.02]\nposition = [0, 0, ";
    const auto lit_wall = [&](double seconds) {
        return mean_of(studio.picture(scene_of(seconds, lit_log() + wall + "-0.4]\n")),
                       {50, 60, 80, 90}, redness);
    };
    EXPECT_GT(lit_wall(0.5), lit_wall(0) + 25);
    EXPECT_EQ(mean_of(studio.picture(scene_of(0.5, lit_log() + wall + "0.4]\n")), whole, is_aflame),
              0);

    const Image deep = studio.picture(scene_of(
        0.5, body("pine", "box = [1, 0.05, 8]\nposition = [0, -0.2, -4]\nspread_speed = 50") +
                 match("sphere = 1")));
    EXPECT_GT(mean_of(deep, middle, is_aflame), 0.8);
    EXPECT_LT(mean_of(deep, middle, [](int, int, int blue) { return blue; }), 150);
}

TEST(FirePicture, AFrontLeavesCharBehindItAndHolesInASheet) {
    Studio studio;
    const std::string bare = "flame_size = 0\nsmoke = 0\nspread_speed = 0.15\n";
    const std::string torch = match("sphere = 0.03");
    constexpr Area rim{40, 62, 60, 82};
    const std::string plank =
        body("pine", bare + "box = [1.6, 0.8, 0.1]\nposition = [0, 0, -0.05]");
    const auto expect_char = [&] {
        const Image fresh = studio.picture(scene_of(0, plank + torch, "studio"));
        const Image burnt = studio.picture(scene_of(2, plank + torch, "studio"));
        const auto green = [](int, int level, int) { return level; };
        EXPECT_LT(mean_of(burnt, middle, green), 0.6 * mean_of(fresh, middle, green));
        EXPECT_NEAR(mean_of(burnt, rim, green), mean_of(fresh, rim, green), 8);
    };
    expect_char();
    EXPECT_GT(mean_of(studio.picture(scene_of(2, plank + torch)), middle, redness), 30);

    auto model = std::make_shared<Model>();
    model->vertices = {{{-2, -1, 0}, {0, 0, 1}}, {{2, -1, 0}, {0, 0, 1}}, {{0, 2, 0}, {0, 0, 1}}};
    model->indices = {0, 1, 2};
    model->patches = {{.index_count = 3,
                       .color = {0.2F, 0.8F, 0.2F, 1},
                       .color_map = nullptr,
                       .emission_map = nullptr,
                       .metallic_roughness_map = nullptr,
                       .normal_map = nullptr}};
    studio.models["body1"] = model;
    expect_char();
    studio.models.clear();

    const std::string sheet = body("paper", bare + "box = [1.6, 0.8, 0.0001]");
    const Image holed = studio.picture(scene_of(2, sheet + torch, "day"));
    const Image empty = studio.picture(scene_of(0, "", "day"));
    EXPECT_NEAR(mean_of(holed, middle, brightness), mean_of(empty, middle, brightness), 3);
    EXPECT_GT(std::abs(mean_of(holed, rim, redness) - mean_of(empty, rim, redness)), 15);
}

TEST(FirePicture, ARichFuelsSmokeIsDarkerThanWoods) {
    Studio studio;
    // Far off, so that all of the plume is in the picture.
    const std::string far =
        body("pine",
             "box = [0.3, 0.1, 0.1]\nposition = [0, -1.6, -5]\nspread_speed = 1\nflame_size = 0");
    const auto over = [&](const std::string& keys, const char* heat) {
        const std::string pine = concat("[materials.pine]\nheat_of_combustion = ", heat, "\n");
        return mean_of(
            studio.picture(scene_of(3, pine + far + keys + "\n" + match("sphere = 9"), "day")),
            {108, 10, 148, 60}, brightness);
    };
    const double clear = over("smoke = 0", "15e6"), wood = over("smoke = 5", "15e6");
    EXPECT_GT(std::abs(wood - clear), 5);
    EXPECT_LT(over("smoke = 5", "40e6"), wood - 20);
}

TEST(Tongues, ThousandsOfFarFlamesAreJoinedAndNearOnesAreNot) {
    const scene::Simulation simulation(scene_of(0, ""));
    const Frame frame(simulation.world(), stage::view_of(simulation, {256, 144}));
    const auto count_at = [&](float depth) {
        std::vector<scoria_flame> flames;
        for (int row = 0; row < 60; ++row) {
            for (int column = 0; column < 60; ++column) {
                scoria_flame& flame = flames.emplace_back();
                flame.position[0] = 0.1F * static_cast<float>(column - 30);
                flame.position[2] = -depth - 0.1F * static_cast<float>(row);
                flame.lean[1] = 1;
                flame.width = flame.height = 0.05F;
            }
        }
        return tongues_of(flames, frame, {0, -10, 0}).size();
    };
    EXPECT_GT(count_at(-3), 3000U);
    EXPECT_LT(count_at(50), 200U);
}

} // namespace
} // namespace scoria::render
