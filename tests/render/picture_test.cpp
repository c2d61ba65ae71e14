// What must hold of any picture, whatever its style.

#include "render/creases.h"
#include "render/edges.h"
#include "render/glow.h"
#include "render/skin.h"
#include "render/studio.h"
#include "scene/text.h"

#include <gtest/gtest.h>
#include <scoria/scoria.hpp>

#include <algorithm>

namespace scoria::render {
namespace {

using scene::concat;

struct Patch {
    std::array<double, 3> color{};
    double grain = 0; ///< The mean step in brightness from one pixel to the next.
};

class Picture : public ::testing::Test {
protected:
    // Seen from +z, with no floor unless `things` is said to have one.
    static scene::Scene scene_of(const std::string& things,
                                 const std::string& world = "floor = false",
                                 const std::string& view = "target = [0, 0, 0], pitch = 0") {
        return {concat("world = { duration = 0, ", world, " }\nview = { distance = 1, yaw = 0, ",
                       view, " }\n", things),
                "test"};
    }

    Patch middle_of(const std::string& things, LiquidStyle style = LiquidStyle::surface) {
        return middle_of(studio.picture(scene_of(things), style));
    }

    Patch middle_at_dusk(const std::string& things, const char* duration = "0") {
        return middle_of(studio.picture(
            {concat(
                 "world = { floor = false, gravity = [0, 0, 0], heat_time_scale = 100, duration = ",
                 duration,
                 " }\nview = { distance = 1, yaw = 0, pitch = 0, target = [0, 0, 0], mood = 'dusk' "
                 "}\n",
                 things),
             "test"}));
    }

    static Patch middle_of(const Image& image) {
        constexpr std::size_t half = 12, count = 4 * half * half;
        const std::size_t width = image.size.width, height = image.size.height;
        Patch patch;
        for (std::size_t y = height / 2 - half; y < height / 2 + half; ++y) {
            for (std::size_t x = width / 2 - half; x < width / 2 + half; ++x) {
                for (std::size_t channel = 0; channel < 3; ++channel) {
                    const std::size_t index = 4 * (y * width + x) + channel;
                    patch.color[channel] += image.rgba[index] / double{count};
                    patch.grain +=
                        std::abs(image.rgba[index] - image.rgba[index + 4]) / (3.0 * count);
                }
            }
        }
        return patch;
    }

    static std::string slab(const char* material, double thickness) {
        return concat("[[liquid]]\nmaterial = '", material, "'\nbox = [0.4, 0.4, ", thickness,
                      "]\n");
    }

    static std::string board(const char* color, double z, double thickness = 0.02) {
        return concat("[materials.paper]\ncolor = '", color, "'\n[[body]]\nmaterial = 'paper'\n",
                      "motion = 'fixed'\nbox = [0.8, 0.8, ", thickness, "]\nposition = [0, 0, ", z,
                      "]\n");
    }

    static std::string block(const char* material, double celsius,
                             const char* position = "0, 0, 0") {
        return concat("[[body]]\nmotion = 'fixed'\nbox = [0.25, 0.25, 0.25]\nmaterial = '",
                      material, "'\ntemperature = ", celsius, "\nposition = [", position, "]\n");
    }

    static double redness(const Patch& patch) { return patch.color[0] - patch.color[2]; }

    static double gap(const Patch& one, const Patch& other) {
        return std::hypot(one.color[0] - other.color[0], one.color[1] - other.color[1],
                          one.color[2] - other.color[2]);
    }

    Studio studio;
};

TEST_F(Picture, LiquidsPassLightAsTheyShould) {
    const std::string white = board("#ffffff", -0.3), black = board("#000000", -0.3);
    const auto blueness = [&](const char* material, double thickness) {
        const Patch patch = middle_of(white + slab(material, thickness));
        return patch.color[2] - patch.color[0];
    };
    EXPECT_GT(blueness("water", 0.3), blueness("water", 0.06) + 15);
    EXPECT_LT(blueness("honey", 0.1), -80);
    EXPECT_GT(gap(middle_of(white + slab("water", 0.1)), middle_of(black + slab("water", 0.1))),
              80);
    for (const char* opaque : {"mud", "lava"}) {
        EXPECT_LT(gap(middle_of(white + slab(opaque, 0.1)), middle_of(black + slab(opaque, 0.1))),
                  1)
            << opaque;
    }
}

TEST_F(Picture, EvenAThinSolidHidesLiquid) {
    const std::string sheet = board("#c0c0c0", 0.1005, 0.001);
    const Patch bare = middle_of(sheet);
    for (const char* material : {"water", "honey", "mud"}) {
        EXPECT_LT(gap(middle_of(sheet + slab(material, 0.2)), bare), 1) << material;
    }
    EXPECT_LT(gap(middle_of(sheet + slab("water", 0.2), LiquidStyle::material), bare), 1);
}

TEST_F(Picture, TheSurfaceShowsNoBeadsAndRawParticlesShowTheirState) {
    const std::string still = slab("chocolate", 0.1);
    EXPECT_LT(middle_of(still).grain, middle_of(still, LiquidStyle::material).grain / 8);

    const std::string fast = still + "velocity = [3, 0, 0]\n", hot = still + "temperature = 95\n";
    const auto change = [&](const std::string& other, LiquidStyle style) {
        return gap(middle_of(still, style), middle_of(other, style));
    };
    EXPECT_GT(change(fast, LiquidStyle::speed), 60);
    EXPECT_GT(change(hot, LiquidStyle::temperature), 60);
    EXPECT_EQ(change(hot, LiquidStyle::speed), 0);
    EXPECT_EQ(change(fast, LiquidStyle::material), 0);
}

TEST_F(Picture, WhatIsHotGlowsLightsItsSurroundingsAndShowsThroughIce) {
    EXPECT_LT(redness(middle_at_dusk(block("aluminium", 400))), 15);
    EXPECT_GT(redness(middle_at_dusk(block("aluminium", 620))), 50);

    const auto lit_by = [&](double celsius) {
        return redness(
            middle_at_dusk(board("#c0c0c0", 0) + block("iron", celsius, "0.35, 0, 0.25")));
    };
    EXPECT_GT(lit_by(1200), lit_by(20) + 50);

    const auto through_ice = [&](double celsius) {
        return redness(middle_at_dusk(block("ice", -1) + block("iron", celsius, "0, 0, -0.26")));
    };
    EXPECT_LT(through_ice(20), -10);
    EXPECT_GT(through_ice(1200), 30);
}

TEST_F(Picture, ABodyGlowsOnlyWhereItIsHot) {
    const auto heated_at = [&](double x) {
        return redness(middle_at_dusk(
            concat("[[body]]\nmotion = 'fixed'\nmaterial = 'brick'\nbox = [0.8, 0.2, 0.05]\n"
                   "[[action]]\ndo = 'heat'\ntime = 0\nuntil = 1\npower = 3e5\nbox = [0.2, 0.3, "
                   "0.1]\nposition = [",
                   x, ", 0, 0]\n"),
            "0.1"));
    };
    EXPECT_GT(heated_at(0), heated_at(0.3) + 60);
}

TEST_F(Picture, SteamPalesWhatIsBehindIt) {
    const auto brightness = [&](double power) {
        return middle_at_dusk(
                   concat(board("#000000", -0.3),
                          "[[liquid]]\nbox = [0.08, 0.08, 0.08]\ntemperature = 99\n"
                          "[[action]]\ndo = 'heat'\ntime = 0\nuntil = 0.2\nsphere = 1\npower = ",
                          power, "\n"),
                   "0.4")
            .color[1];
    };
    EXPECT_GT(brightness(2e5), brightness(0) + 25);
}

TEST_F(Picture, DependsOnNothingThatWasDrawnBefore) {
    const auto pool = [] { return scene_of(slab("water", 0.1)); };
    const Image first = studio.picture(pool());
    studio.picture(scene_of(slab("lava", 0.2) + board("#ff0000", 0.2), "floor = -0.2"));
    EXPECT_EQ(studio.picture(pool()).rgba, first.rgba);

    studio.picture(pool(), LiquidStyle::speed, 2, {33, 77});
    EXPECT_THROW(studio.picture(pool(), LiquidStyle::surface, 1, {100'000, 1}), std::runtime_error);
    EXPECT_EQ(studio.picture(pool()).rgba, first.rgba);
}

TEST_F(Picture, IsAsGoodFiftyKilometresOut) {
    const auto at = [&](double x) {
        const std::string place = concat("[", scene::to_text(x, 12), ", 0, 0]");
        return studio.picture(
            scene_of(concat("[[liquid]]\nsphere = 0.15\nposition = ", place,
                            "\n[[body]]\nbox = [0.5, 0.05, 0.05]\nposition = ", place),
                     "floor = -0.15", concat("pitch = 20, target = ", place)));
    };
    // Patterns repeat every 8,192 spacings.
    const Difference difference(at(0), at(305 * 8192 * 0.02));
    EXPECT_TRUE(difference.is_tolerable()) << difference;
}

TEST(Glow, HasTheHueOfABlackBody) {
    // The Planckian locus in linear sRGB, with a red of 1.
    for (const auto [kelvin, green, blue] :
         {std::array{1000.0F, 0.009F, 0.0F}, {1500, 0.133F, 0}, {2000, 0.257F, 0.008F}}) {
        const glm::vec3 glow = glow_at(kelvin - 273.15F);
        EXPECT_NEAR(glow.g / glow.r, green, 0.002) << kelvin;
        EXPECT_NEAR(glow.b / glow.r, blue, 0.002) << kelvin;
    }
    EXPECT_EQ(glow_at(dark_heat).r, 0);
}

TEST(Skin, GivesAModelsColoursToWhatIsLeftOfItsSurfaceAlone) {
    Model model;
    model.vertices = {{{0, 0, 0}, {}, {0, 0}}, {{1, 0, 0}, {}, {1, 0}}, {{0, 1, 0}, {}, {0, 1}}};
    model.indices = {0, 1, 2};
    model.patches.resize(1);
    model.patches[0].index_count = 3;
    model.patches[0].color_map =
        std::make_shared<Image>(Image{{2, 1}, {255, 0, 0, 255, 0, 0, 255, 255}});
    Model left;
    left.vertices = {{{0.2F, 0.1F, 0}}, {{0.8F, 0.1F, 0}}, {{0.2F, 0.1F, 0.3F}}};
    Skin(model).paint(left);
    using Color = std::array<std::uint8_t, 4>;
    EXPECT_EQ(left.vertices[0].color, (Color{255, 0, 0, 255}));
    EXPECT_EQ(left.vertices[1].color, (Color{0, 0, 255, 255}));
    EXPECT_EQ(left.vertices[2].color[3], 0);
}

TEST(Creases, KeepACylindersRimSharpAndItsSideRound) {
    const scene::Simulation simulation({"body = [{ name = 'can', cylinder = [1, 2] }]", "test"});
    scoria_body body{};
    cpp::check(scoria_find(simulation.world(), SCORIA_KIND_BODY, "can", &body.id));
    auto mesh = cpp::sized<scoria_mesh_view>();
    cpp::check(scoria_body_get_mesh(simulation.world(), body, &mesh));

    const Model model = with_normals(mesh);
    ASSERT_EQ(model.indices.size(), 3 * mesh.triangle_count);
    std::size_t on_side = 0;
    for (const auto& [position, normal, uv, color, shift, inset] : model.vertices) {
        const bool is_on_cap = normal[1] * position[1] > 0.9999F;
        const bool is_on_side = normal[0] * position[0] + normal[2] * position[2] > 0.999F;
        EXPECT_NE(is_on_cap, is_on_side);
        on_side += is_on_side ? 1 : 0;
    }
    EXPECT_GT(on_side, 0U);
    EXPECT_LT(on_side, model.vertices.size());
}

TEST(Edges, AreThoseOfABlockAndNoneOfABall) {
    const auto length_of_edges = [](const char* shape) {
        const scene::Simulation simulation(
            {concat("body = [{ name = 'it', ", shape, " }]"), "test"});
        auto mesh = cpp::sized<scoria_mesh_view>();
        cpp::check(
            scoria_body_get_mesh(simulation.world(), simulation.pieces("it").at(0).body, &mesh));
        const Model model = with_edges(with_normals(mesh));
        double sum = 0;
        for (std::size_t corner = 0; corner < model.indices.size(); ++corner) {
            const std::size_t side = corner % 3, first = corner - side;
            const Model::Vertex& from = model.vertices[model.indices[first + (side + 1) % 3]];
            const auto [x, y, z] = model.vertices[model.indices[first + (side + 2) % 3]].position;
            if (from.inset[side] == 0) {
                sum += std::hypot(x - from.position[0], y - from.position[1], z - from.position[2]);
            }
        }
        return sum / 2; // Each has a triangle on either side.
    };
    EXPECT_NEAR(length_of_edges("box = [1, 0.01, 2]"), 4 * 3.01, 1e-4);
    EXPECT_NEAR(length_of_edges("tetrahedron = 1"), 6, 1e-4);
    EXPECT_EQ(length_of_edges("sphere = 1"), 0);
}

} // namespace
} // namespace scoria::render
