// Models as their makers published them. They lie beside the checkout, and are no part of it.

#include "scene/helpers.h"
#include "scene/output/ply.h"
#include "scene/shape_builder.h"

#include <algorithm>
#include <numbers>

namespace scoria::scene {
namespace {

struct Model {
    const char *label, *key, *file, *up;
    std::size_t triangles;
    bool is_closed;
    double volume; ///< As published with the models, in the file's units; 0 if there is none.
};

void PrintTo(const Model& model, std::ostream* stream) { // NOLINT(readability-identifier-naming)
    *stream << model.file;
}

// By solid angles (Van Oosterom and Strackee 1983), so as not to rest on the engine's own test.
double winding_number(const Mesh& mesh, scoria_vec3 point) {
    double half_angles = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const scoria_vec3 a = vertex_of(mesh, i) - point, b = vertex_of(mesh, i + 1) - point,
                          c = vertex_of(mesh, i + 2) - point;
        half_angles += std::atan2(dot(a, cross(b, c)),
                                  length(a) * length(b) * length(c) + dot(a, b) * length(c) +
                                      dot(b, c) * length(a) + dot(c, a) * length(b));
    }
    return half_angles / (2 * std::numbers::pi);
}

class RealMeshes : public ::testing::TestWithParam<Model> {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder / GetParam().file)) {
            GTEST_SKIP() << "there is no " << folder / GetParam().file;
        }
    }

    static std::string body() {
        const Model& model = GetParam();
        return concat("[[body]]\n", model.key, " = '", model.file, "'\nup = '", model.up, "'\n");
    }

    const std::filesystem::path folder = SCORIA_SOURCE_DIR "/../shared/meshes";
};

TEST_P(RealMeshes, LoadWithTheirPublishedVolume) {
    const Model& model = GetParam();
    const Simulation simulation = start(body(), folder);
    const ShapeSpec& shape = simulation.specs().bodies[0].shape;
    EXPECT_EQ(shape.mesh->indices.size(), 3 * model.triangles);
    EXPECT_EQ(shape.mesh->warning, "");
    if (model.is_closed) {
        EXPECT_NEAR(signed_volume(*shape.mesh) / model.volume, 1, 1e-5); // It has six digits.
    }
    if (model.volume > 0) {
        ShapeBuilder shapes(simulation.world());
        SCORIA_SIZED(scoria_shape_info, info);
        check(scoria_shape_get_info(simulation.world(), shapes.shape(shape), &info));
        // The engine may sample, to 2%; for an open model, so did the published figure.
        EXPECT_NEAR(info.volume / model.volume, 1, model.is_closed ? 0.02 : 0.04);
    }
}

TEST_P(RealMeshes, StopLiquidThatIsPouredOverThem) {
    // The model is made 0.5 m long, with its top at the origin, under a sheet of water.
    const scoria_bounds bounds = state_of(start(body(), folder), "body1").bounds;
    const scoria_vec3 size = bounds.max - bounds.min, middle = (bounds.min + bounds.max) * 0.5;
    const double scale = 0.5 / std::max({size.x, size.y, size.z});
    Simulation simulation =
        start(concat("world.floor = false\n", body(), "scale = ", scale, "\nposition = [",
                     -middle.x * scale, ", ", -bounds.max.y * scale, ", ", -middle.z * scale,
                     "]\n[[liquid]]\nbox = [0.3, 0.04, 0.3]\nposition = [0, 0.1, 0]"),
              folder);
    const Mesh surface = bodies_mesh(simulation);
    for (const double time : {0.3, 0.6}) {
        run_until(simulation, time);
        ASSERT_EQ(simulation.stats().particles, 450U);
        for (const scoria_vec3 position : positions_of(simulation)) {
            ASSERT_TRUE(!GetParam().is_closed || winding_number(surface, position) < 0.5);
        }
    }
    // Had nothing stopped it, all would have fallen 1.77 m, and none would be above -1.6.
    EXPECT_GT(std::ranges::max(positions_of(simulation), {}, &scoria_vec3::y).y, -0.8);
    EXPECT_LT(ledger_of(simulation).max_speed, 1.2 * 9.81 * 0.6);
}

INSTANTIATE_TEST_SUITE_P(
    Shared, RealMeshes,
    ::testing::Values(Model{"Cow", "mesh", "spot_low_resolution.obj", "y", 1654, true, 0.679729},
                      Model{"Airliner", "mesh", "plane_holes.obj", "z", 16747, false, 0},
                      Model{"Bowl", "mesh", "evo_bowl_col.obj", "z", 7910, true, 1.00845e-4},
                      Model{"Chair", "mesh", "chair_A_wood.obj", "y", 308, false, 0.224},
                      Model{"House", "mesh", "building_home_A_red.obj", "y", 1011, false, 0.2},
                      Model{"Truck", "mesh", "vehicle-truck-red.glb", "y", 946, false, 1.98},
                      Model{"Plate", "mesh", "plate_holes.STL", "z", 1252, true, 767362},
                      Model{"Ball", "mesh", "sphereWithHole.stl", "y", 285, false, 13.6},
                      Model{"Pocket", "mesh", "octagonal_pocket.ply", "z", 3262, true, 2.50353e-4},
                      Model{"Car", "tets", "car-body-tets.node", "y", 642, true, 3.39163},
                      Model{"Link", "tets", "link.msh", "z", 440, true, 0.102043}),
    [](const auto& instance) { return instance.param.label; });

} // namespace
} // namespace scoria::scene
