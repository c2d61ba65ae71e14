// Grid water's mesh, and what must hold of any picture of it.

#include "render/studio.h"
#include "render/validation_layer.h"
#include "render/vectors.h"
#include "scene/text.h"

#include <glm/gtc/type_ptr.hpp>
#include <gtest/gtest.h>
#include <scoria/scoria.hpp>

#include <set>

namespace scoria::render {
namespace {

using scene::concat;
using Triangle = std::array<glm::dvec3, 3>;

std::span<const scoria_water_part> parts_of(const scene::Simulation& simulation,
                                            scoria_vec3 eye = {}) {
    auto view = cpp::sized<scoria_water_view>();
    cpp::check(scoria_water_map(simulation.world(), eye, &view));
    return {view.parts, view.count};
}

std::vector<Triangle> triangles_of(const scene::Simulation& simulation, scoria_vec3 eye = {}) {
    std::vector<Triangle> triangles;
    for (const scoria_water_part& part : parts_of(simulation, eye)) {
        const auto corner = [&](std::size_t index) {
            return to_glm(part.origin) +
                   glm::dvec3(glm::make_vec3(part.vertices[part.indices[index]].position));
        };
        for (std::size_t first = 0; first < std::size_t{3} * part.triangle_count; first += 3) {
            triangles.push_back({corner(first), corner(first + 1), corner(first + 2)});
        }
    }
    return triangles;
}

double volume_of(const std::vector<Triangle>& triangles) {
    double volume = 0;
    for (const auto& [a, b, c] : triangles) {
        volume += glm::dot(a, glm::cross(b, c)) / 6;
    }
    return volume;
}

// The edges along which no other triangle runs back. Points are the same within `slack`, which
// grows by that much for each metre from `eye`, as floats' steps do.
std::size_t open_edges(const std::vector<Triangle>& triangles, double slack, glm::dvec3 eye = {}) {
    std::multimap<double, std::pair<glm::dvec3, std::size_t>> points; // By x.
    const auto number_of = [&](glm::dvec3 point) {
        const double reach = slack * (1 + glm::distance(point, eye));
        for (auto near = points.lower_bound(point.x - reach);
             near != points.end() && near->first <= point.x + reach; ++near) {
            if (glm::distance(near->second.first, point) <= reach) {
                return near->second.second;
            }
        }
        return points.emplace(point.x, std::pair(point, points.size()))->second.second;
    };
    std::map<std::pair<std::size_t, std::size_t>, int> balances;
    for (const Triangle& triangle : triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t from = number_of(triangle[corner]);
            const std::size_t to = number_of(triangle[(corner + 1) % 3]);
            if (from != to) {
                balances[std::minmax(from, to)] += from < to ? 1 : -1;
            }
        }
    }
    return static_cast<std::size_t>(
        std::ranges::count_if(balances, [](const auto& edge) { return edge.second != 0; }));
}

scene::Simulation start(const std::string& text) {
    return scene::Simulation(scene::Scene(text, "test"));
}

TEST(WaterMesh, APoolsIsClosedAndHoldsItsVolumeAtRestAndInMotion) {
    scene::Simulation simulation = start(R"(
        world.walls = { min = [-3, 0, -1], max = [3, 5, 2] }
        body = [{ motion = "fixed", box = [1.2, 6, 4], position = [-3, 2.5, 0.5] }]
        liquid = [{ solver = "grid", box = [3, 2.1, 3], position = [-1.5, 1.05, 0.5] }])");
    const double volume = 2.4 * 3 * 2.1;
    for (int round = 0; round < 3; ++round) {
        const std::vector<Triangle> triangles = triangles_of(simulation);
        EXPECT_EQ(open_edges(triangles, 2e-6), 0U) << round;
        EXPECT_NEAR(volume_of(triangles), volume, 0.04 * volume) << round;
        for (int step = 0; step < 20; ++step) {
            simulation.step();
        }
    }
}

TEST(WaterMesh, ALakeDoesNotClimbItsShore) {
    for (const int slope : {20, 35, 50}) {
        const scene::Simulation simulation = start(concat(R"(
            world.walls = { min = [-4, 0, -4], max = [4, 5, 4] }
            water.cell = 0.5
            liquid = [{ solver = "grid", box = [8, 0.5, 8], position = [0, 0.25, 0] }]
            body = [{ motion = "fixed", box = [30, 1, 30], rotation = [10, 25, )",
                                                          slope, "] }]"));
        double highest = 0;
        for (const Triangle& triangle : triangles_of(simulation)) {
            highest = std::max({highest, triangle[0].y, triangle[1].y, triangle[2].y});
        }
        EXPECT_NEAR(highest, 0.5, 0.02) << slope;
    }
}

TEST(WaterMesh, APlanetsSeaHasNoCracksBetweenItsLevelsOrAroundItsCells) {
    scene::Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], floor = false }
        gravity = [{ radius = 500, strength = 9.81 }]
        liquid = [{ solver = "grid", sphere = 500 }]
        action = [{ do = "force", time = 0, until = 1, sphere = 1, position = [300, 400, 0], acceleration = [3, 0, 0] }])");
    for (int step = 0; step < 5; ++step) {
        simulation.step();
    }
    const scoria_vec3 eye{303, 404, 1};
    ASSERT_GT(parts_of(simulation, eye).size(), 1U);
    const std::vector<Triangle> triangles = triangles_of(simulation, eye);
    EXPECT_EQ(open_edges(triangles, 4e-4, to_glm(eye)), 0U);
    EXPECT_NEAR(volume_of(triangles) / 5.236e8, 1, 0.01);
}

TEST(WaterMesh, OnlyThePartsThatChangeGetNewKeys) {
    scene::Simulation simulation = start(R"(
        world = { gravity = [0, 0, 0], floor = false }
        liquid = [{ solver = "grid", sphere = 1 }])");
    const auto keys = [&] {
        std::set<std::uint64_t> all;
        for (const scoria_water_part& part : parts_of(simulation)) {
            all.insert(part.key);
        }
        return all;
    };
    const auto add_ball = [&](scoria_vec3 position) {
        auto ball = cpp::defaults<scoria_shape_def>();
        ball.kind = SCORIA_SHAPE_SPHERE;
        ball.radius = 0.5;
        const cpp::Shape shape(simulation.world(), ball);
        const scoria_region region{shape, position, {0, 0, 0, 1}, {}};
        auto def = cpp::defaults<scoria_liquid_def>();
        def.solver = SCORIA_SOLVER_GRID;
        cpp::check(scoria_liquid_fill(simulation.world(), &def, &region, nullptr, 0, nullptr));
    };
    const std::set<std::uint64_t> alone = keys();
    add_ball({20, 0, 0});
    const std::set<std::uint64_t> both = keys();
    EXPECT_GT(both.size(), alone.size());
    EXPECT_TRUE(std::ranges::includes(both, alone));
    add_ball({1, 0, 0});
    EXPECT_FALSE(std::ranges::includes(keys(), alone));
}

// One test for all its pictures, since each new device builds its shaders again.
TEST(WaterPicture, DeepensInColourIsHiddenBySolidsAndGlowsIfItIsLava) {
    const testing::ScratchFolder folder;
    testing::use_validation_layer(folder);
    {
        Studio studio;
        const auto middle = [&](const std::string& things) {
            const Image image = studio.picture(
                {concat("world = { duration = 0.02, gravity = [0, 0, 0], floor = false }\n"
                        "view = { target = [50000, 0, 0], distance = 12, yaw = 0, pitch = 0 }\n"
                        "[[body]]\nbox = [9, 9, 0.5]\nposition = [50000, 0, -3]\n",
                        things),
                 "test"});
            const std::uint8_t* pixel = &image.rgba.at(std::size_t{4} * (72 * 256 + 128));
            return glm::ivec3(pixel[0], pixel[1], pixel[2]);
        };
        const auto slab = [](const char* material, double depth, double z = 0) {
            return concat("[[liquid]]\nsolver = 'grid'\nmaterial = '", material, "'\nbox = [2, 2, ",
                          depth, "]\nposition = [50000, 0, ", z, "]\n");
        };
        const glm::ivec3 dry = middle(""), thin = middle(slab("water", 0.5)),
                         deep = middle(slab("water", 4)), lava = middle(slab("lava", 1));
        EXPECT_LT(thin.r, dry.r - 5);
        EXPECT_LT(deep.r, thin.r - 10);
        EXPECT_GT(deep.b, deep.r + 40);
        EXPECT_GT(lava.r, lava.b + 100);
        EXPECT_EQ(middle(slab("water", 1, -5)), dry);
        const glm::ivec3 within = middle(slab("water", 3, 12));
        EXPECT_GT(within.b, within.r + 40);
    }
    EXPECT_EQ(folder.read("validation.log"), "");
}

} // namespace
} // namespace scoria::render
