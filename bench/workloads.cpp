#include "bench/workloads.h"

#include "scene/text.h"

#include <cstdlib>
#include <random>

namespace scoria::bench {
namespace {

using namespace scene;

std::string triple(scoria_vec3 vector) {
    return concat("[", to_text(vector.x, 12), ", ", to_text(vector.y, 12), ", ",
                  to_text(vector.z, 12), "]");
}

// Half a ball, hollow, standing on y = 0: its profile goes up the outside and down the inside.
Mesh bowl_mesh(double radius, double wall) {
    constexpr std::uint32_t segments = 100, rings_a_side = 21, rings = 2 * rings_a_side;
    Mesh mesh;
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        const bool is_outside = ring < rings_a_side;
        const double climb = 90.0 * (is_outside ? ring : rings - 1 - ring) / (rings_a_side - 1);
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const scoria_vec3 point =
                rotate(rotation_from_degrees({climb, 360.0 * segment / segments, 0}),
                       {0, is_outside ? -radius : wall - radius, 0});
            for (const double coordinate : {point.x, point.y + radius, point.z}) {
                mesh.vertices.push_back(static_cast<float>(coordinate));
            }
            const std::uint32_t here = ring * segments + segment;
            const std::uint32_t next = ring * segments + (segment + 1) % segments;
            // At each pole a ring is one point, and half of its triangles have no area.
            if (ring > 0 && ring + 1 < rings) {
                mesh.indices.insert(mesh.indices.end(), {here, next, next + segments});
            }
            if (ring + 2 < rings) {
                mesh.indices.insert(mesh.indices.end(), {here, next + segments, here + segments});
            }
        }
    }
    return mesh;
}

} // namespace

Scene dam(int side, Settings settings, double rate) {
    const scoria_vec3 cube = scoria_vec3{0.02, 0.02, 0.02} * side;
    const scoria_vec3 tank = scoria_vec3{3, 2, 1} * (side / 46.0);
    return {concat("world = { duration = ", 240 / rate, ", rate = ", rate,
                   ", walls = { min = [0, 0, 0], max = ", triple(tank), " } }\n",
                   "particles = { spacing = 0.02, substeps = 1 }\n",
                   "liquid = [{ box = ", triple(cube), ", position = ", triple(cube * 0.5), " }]"),
            concat("dam-", side), settings};
}

Scene melt_in_a_pond(Settings settings) {
    return {R"(
        extends = "melt"
        drain = []
        world = { duration = 5, walls = { min = [-3.96, 0, -3.96], max = [3.96, 3.9, 3.96] } }
        liquid = [{ box = [7.92, 0.45, 7.92], position = [0, 0.225, 0] }]
    )",
            "melt", settings};
}

Scene deep_tank(Settings settings) {
    return {R"(
        world = { duration = 30, walls = { min = [0, 0, 0], max = [0.4, 1, 0.4] } }
        liquid = [{ box = [0.4, 0.5, 0.4], position = [0.2, 0.25, 0.2] }]
    )",
            "sleep", settings};
}

Scene two_pools(double distance, Settings settings) {
    std::string text = "world.duration = 2\n";
    for (const double x : {0.0, distance}) {
        text += concat("[[body]]\nposition = ", triple({x, 0.4, 0}), R"(
            parts = [{ box = [0.9, 0.8, 0.5] }, { box = [0.8, 1, 0.4], cut = true }]
            [[liquid]]
            box = [0.3, 0.4, 0.4]
            position = )",
                       triple({x - 0.25, 0.2, 0}), "\n");
    }
    return {text, "far", settings};
}

Scene bowl_pour(Settings settings) {
    Assets assets;
    assets.add_mesh("bowl", bowl_mesh(0.1, 0.003));
    return {R"(
        world = { duration = 4, bounds = { min = [-0.3, -1, -0.3], max = [0.3, 1, 0.3] } }
        particles.spacing = 0.008
        body = [{ mesh = "bowl" }]
        emitter = [{ position = [0.03, 0.25, 0], velocity = [0, -1, 0], flow = 0.001 }]
    )",
            "bowl", settings, std::move(assets)};
}

Scene heated_block(Settings settings) {
    return {R"(
        world = { duration = 5, heat_time_scale = 300 }
        particles.spacing = 0.03
        drain = [{ box = [2, 2, 2] }]
        action = [{ do = "heat", on = "torch", power = 7000, cylinder = [0.15, 0.05], position = [-1, 0, 0] }]
        [[body]]
        name = "torch"
        sphere = 0.01
        position = [1, 0.5, 0]
        velocity = [0, -0.08, 0]
        [[body]]
        name = "block"
        material = "ice"
        box = [0.5, 0.5, 0.5]
        position = [0, 0.25, 0]
        cell = 0.025
    )",
            "pit", settings};
}

Scene crates(int count, Settings settings) {
    constexpr int in_a_row = 32;
    std::string text = "world.duration = 10\n";
    for (int index = 0; index < count; ++index) {
        const std::div_t place = std::div(index, in_a_row);
        text += concat("[[body]]\nmaterial = \"oak\"\nbox = [0.4, 0.4, 0.4]\nposition = ",
                       triple({0.5 * place.rem, 0.2, 0.5 * place.quot}), "\n");
    }
    return {text, "crates", settings};
}

Scene burning_crates(int count, int alight, double heat_time_scale, Settings settings) {
    constexpr int in_a_row = 37;
    std::string text =
        concat("world = { duration = 11, heat_time_scale = ", heat_time_scale, " }\n");
    for (int index = 0; index < count; ++index) {
        const std::div_t place = std::div(index, in_a_row);
        text += concat("[[body]]\nmaterial = 'pine'\nbox = [0.5, 0.5, 0.5]\nthickness = 0.005\n",
                       "position = ", triple({1.0 * place.rem, 0.2525, 1.0 * place.quot}), "\n");
        if (index % 10 == 0 && index < 10 * alight) {
            text += concat("[[action]]\ntime = 1\ndo = 'ignite'\nbox = [0.6, 0.05, 0.6]\n",
                           "position = ", triple({1.0 * place.rem, 0.025, 1.0 * place.quot}), "\n");
        }
    }
    return {text, "blaze", settings};
}

Scene grid_dam(Settings settings) {
    return {R"(world = { duration = 2, walls = { min = [0, 0, 0], max = [40, 16, 12] } }
        liquid = [{ solver = "grid", box = [14, 10, 12], position = [7, 5, 6] }])",
            "grid-dam", settings};
}

Scene ocean_planet(double radius, Settings settings) {
    return {concat("world = { gravity = [0, 0, 0], floor = false }\ngravity = [{ radius = ", radius,
                   " }]\nbody = [{ sphere = ", radius,
                   " }]\nliquid = [{ solver = 'grid', sphere = ", radius + 10, " }]"),
            "planet", settings};
}

Scene cube_pile(bool is_soft, Settings settings) {
    std::string text = R"(world.duration = 6
        materials.soft = { base = "rubber", density = 1000, youngs_modulus = 1e6, poisson = 0.3, can = ["bend"] }
    )";
    // Unlike a distribution's, its numbers are the same with every library.
    std::minstd_rand chance; // NOLINT(bugprone-random-generator-seed)
    const auto tilt = [&] { return static_cast<double>(chance() % 61) - 30; };
    for (int layer = 0; layer < 4; ++layer) {
        for (int index = 0; index < 25; ++index) {
            const std::div_t place = std::div(index, 5);
            text += concat("[[body]]\nmaterial = ", is_soft ? "'soft'" : "'stone'",
                           "\nbox = [0.3, 0.3, 0.3]\nposition = ",
                           triple({0.55 * place.rem, 0.3 + 0.6 * layer, 0.55 * place.quot}),
                           "\nrotation = ", triple({tilt(), tilt(), tilt()}), "\n");
        }
    }
    return {text, is_soft ? "soft-pile" : "stone-pile", settings};
}

Scene held_beam(Settings settings) {
    return {R"(
        world = { duration = 5, floor = false }
        materials.soft = { base = "rubber", density = 1000, youngs_modulus = 1e8, poisson = 0.3, damping = 0 }
        [[body]]
        name = "beam"
        material = "soft"
        can = ["bend"]
        box = [1, 0.1, 0.1]
        position = [0.5, 0, 0]
        pin = [{ box = [0.002, 0.2, 0.2] }]
    )",
            "cantilever", settings};
}

Scene thrown_pane(Settings settings) {
    return {R"(
        world = { duration = 2, debris_budget = 0 }
        [spawn]
        material = "glass"
        box = [2, 0.15, 2]
        position = [0, 1, 0]
        velocity = [0, -20, 0]
        pieces = 200
    )",
            "shatter", settings};
}

Scene thrown_slabs(int pieces, Settings settings) {
    // A blow need not make all the pieces that it could.
    constexpr int most_of_each = 80, least_of_each = 25, in_a_row = 5;
    std::string text = concat("world = { duration = 30, debris_budget = ", pieces, " }\n");
    for (int index = 0; index * least_of_each < pieces; ++index) {
        const std::div_t place = std::div(index, in_a_row);
        text += concat("[[body]]\nmaterial = 'stone'\nbox = [1, 0.3, 1]\nvelocity = [0, -20, 0]\n",
                       "pieces = ", most_of_each,
                       "\nposition = ", triple({3.0 * place.rem, 0.5, 3.0 * place.quot}), "\n");
    }
    return {text, "rubble", settings};
}

} // namespace scoria::bench
