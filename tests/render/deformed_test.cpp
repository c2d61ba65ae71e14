// What is bent, dented or broken keeps its looks.

#include "render/deformed.h"
#include "render/studio.h"
#include "scene/text.h"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <gtest/gtest.h>

namespace scoria::render {
namespace {

using scene::concat;

glm::dvec3 rest_of(const Model::Vertex& vertex) {
    return glm::make_vec3(vertex.position.data()) - glm::make_vec3(vertex.shift.data());
}

// As it was at first.
struct Triangle {
    Triangle(const Model& model, std::size_t first) {
        for (int corner = 0; corner < 3; ++corner) {
            const Model::Vertex& vertex = model.vertices[model.indices[first++]];
            places[corner] = rest_of(vertex);
            uvs[corner] = glm::make_vec2(vertex.uv.data());
        }
        span = glm::cross(places[1] - places[0], places[2] - places[0]);
    }

    /// Whether the middle of `part` lies in this one, and has the same place in the texture.
    bool has(const Triangle& part) const {
        const glm::dvec3 thirds(1.0 / 3), middle = part.places * thirds;
        glm::dvec3 weights;
        for (int corner = 0; corner < 3; ++corner) {
            const glm::dvec3 opposite =
                glm::cross(places[(corner + 1) % 3] - middle, places[(corner + 2) % 3] - middle);
            weights[corner] = glm::dot(opposite, span) / glm::dot(span, span);
        }
        return std::min({weights.x, weights.y, weights.z}) > -1e-3 &&
               glm::distance(places * weights, middle) < 1e-5 &&
               glm::distance(uvs * weights, part.uvs * thirds) < 1e-4;
    }

    glm::dmat3 places{};
    glm::dmat3x2 uvs{};
    glm::dvec3 span{};
};

std::vector<Triangle> triangles_of(const Model& model, std::size_t index_count) {
    std::vector<Triangle> triangles;
    for (std::size_t first = 0; first < index_count; first += 3) {
        triangles.emplace_back(model, first);
    }
    return triangles;
}

double area_of(const std::vector<Triangle>& triangles) {
    double area = 0;
    for (const Triangle& triangle : triangles) {
        area += glm::length(triangle.span) / 2;
    }
    return area;
}

void finish(scene::Simulation& simulation) {
    while (!simulation.finished()) {
        simulation.step();
    }
}

double share_of_red(const Image& image) {
    double count = 0;
    for (std::size_t index = 0; index < image.rgba.size(); index += 4) {
        count += image.rgba[index] > image.rgba[index + 2] + 60 ? 4 : 0;
    }
    return count / static_cast<double>(image.rgba.size());
}

class Truck : public ::testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(file)) {
            GTEST_SKIP() << "there is no " << file;
        }
    }

    // Only its texture is red.
    scene::Scene dropped(const char* material, double duration) const {
        return {concat("world.duration = ", duration, "\nmaterials.it = { color = '#808080', ",
                       material, " }\n",
                       "view = { mood = 'studio', target = [0, 0.5, 0], distance = 6, yaw = 60 }\n",
                       "[[body]]\nname = 'truck'\nmaterial = 'it'\nmesh = '", file, "'\n",
                       "position = [0, 0.1, 0]\nvelocity = [0, -10, 0]"),
                "test"};
    }

    // Returns the pieces, and counts the corners of their cracks.
    std::vector<scene::Piece> expect_texture_kept(const char* material) {
        scene::Simulation simulation(dropped(material, 0.1));
        finish(simulation);
        std::vector<std::string> warnings;
        const auto model = stage::looks_of(simulation.specs(), warnings).models.at("truck");
        const std::vector<Triangle> before = triangles_of(*model, model->indices.size());
        std::vector<Triangle> after;
        std::vector<scene::Piece> pieces = simulation.pieces("truck");
        for (const scene::Piece& piece : pieces) {
            EXPECT_TRUE(piece.state.deformed);
            const DeformedSurface surface =
                deformed_surface(simulation.world(), piece.body, model.get());
            std::ranges::copy(triangles_of(surface.triangles, surface.cracks.first),
                              std::back_inserter(after));
            crack_corners += surface.cracks.count;
        }
        // A face that lies where two pieces meet may go with both.
        EXPECT_GT(area_of(after), 0.99 * area_of(before));
        EXPECT_LT(area_of(after), 1.1 * area_of(before));
        std::erase_if(after, [&](const Triangle& part) {
            return std::ranges::any_of(before, [&](const Triangle& one) { return one.has(part); });
        });
        EXPECT_LT(area_of(after), 1e-4) << "m² have the wrong part of the texture";

        const Image whole = studio.picture(dropped(material, 0));
        const Image damaged = studio.picture(dropped(material, 0.1));
        EXPECT_GT(share_of_red(whole), 0.02);
        EXPECT_GT(share_of_red(damaged), 0.6 * share_of_red(whole));
        return pieces;
    }

    const std::string file = SCORIA_SOURCE_DIR "/../shared/meshes/vehicle-truck-red.glb";
    std::size_t crack_corners = 0;
    Studio studio;
};

TEST_F(Truck, KeepsItsTextureWhenDented) {
    const std::vector<scene::Piece> pieces =
        expect_texture_kept("base = 'steel', can = ['bend', 'dent'], density = 400, "
                            "youngs_modulus = 1e8, yield_strength = 3e5");
    ASSERT_EQ(pieces.size(), 1U);
    EXPECT_GT(pieces[0].state.plastic_strain, 0.02);
    EXPECT_EQ(crack_corners, 0U);
}

TEST_F(Truck, KeepsItsTextureWhenBroken) {
    EXPECT_GT(expect_texture_kept("base = 'stone'").size(), 5U);
    EXPECT_GT(crack_corners, 0U);
}

TEST(Rounding, ABallThatSagsIsStillRound) {
    scene::Simulation simulation({R"(world.duration = 0.1
        materials.rubber.youngs_modulus = 2e5
        body = [{ name = "ball", material = "rubber", sphere = 0.3, position = [0, 0.3, 0] }])",
                                  "test"});
    finish(simulation);
    const scene::Piece ball = simulation.pieces("ball").at(0);
    ASSERT_TRUE(ball.state.deformed);
    const Model model = deformed_surface(simulation.world(), ball.body, nullptr).triangles;

    // Its top is hardly strained.
    double worst = 0, count = 0;
    for (const Model::Vertex& vertex : model.vertices) {
        if (const glm::dvec3 rest = rest_of(vertex); rest.y > 0.29) {
            const glm::dvec3 normal = glm::make_vec3(vertex.normal.data());
            worst = std::max(worst, glm::distance(glm::normalize(normal), glm::normalize(rest)));
            ++count;
        }
    }
    EXPECT_GT(count, 0);
    EXPECT_LT(worst, glm::radians(1.5));
}

} // namespace
} // namespace scoria::render
