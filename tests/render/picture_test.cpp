// What must hold of any picture, whatever its style.

#include "render/creases.h"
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
        constexpr std::size_t half = 12, count = 4 * half * half;
        const Image image = studio.picture(scene_of(things), style);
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
    for (const char* material : {"water", "honey", "lava"}) {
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

TEST(Creases, KeepACylindersRimSharpAndItsSideRound) {
    const scene::Simulation simulation({"body = [{ name = 'can', cylinder = [1, 2] }]", "test"});
    scoria_body body{};
    cpp::check(scoria_find(simulation.world(), SCORIA_KIND_BODY, "can", &body.id));
    auto mesh = cpp::sized<scoria_mesh_view>();
    cpp::check(scoria_body_get_mesh(simulation.world(), body, &mesh));

    const Model model = with_normals(mesh);
    ASSERT_EQ(model.indices.size(), 3 * mesh.triangle_count);
    std::size_t on_side = 0;
    for (const auto& [position, normal, uv, color] : model.vertices) {
        const bool is_on_cap = normal[1] * position[1] > 0.9999F;
        const bool is_on_side = normal[0] * position[0] + normal[2] * position[2] > 0.999F;
        EXPECT_NE(is_on_cap, is_on_side);
        on_side += is_on_side ? 1 : 0;
    }
    EXPECT_GT(on_side, 0U);
    EXPECT_LT(on_side, model.vertices.size());
}

} // namespace
} // namespace scoria::render
