// Bending, denting and breaking, as game code sees them.

#include "api/rigid_world.h"

namespace scoria::test {
namespace {

class Solids : public testing::Test {
protected:
    scoria_body_def made_of(const char* material, scoria_vec3 size, scoria_vec3 position,
                            scoria_vec3 velocity = {}) {
        scoria_body_def def = world.loose(world.box(size), position, velocity);
        def.material = world.material(material);
        return def;
    }

    scoria_body dented_bar() {
        scoria_body_def def = made_of("aluminium", {0.6, 0.05, 0.05}, {0, 0.4, 0}, {0, -40, 0});
        def.rotation = about_z(0.8);
        const scoria_body bar = world.add(def);
        world.run(3);
        return bar;
    }

    scoria_surface_view surface(scoria_body body, const scoria_model_def* model = nullptr) {
        auto view = sized<scoria_surface_view>();
        check(scoria_body_get_surface(world, body, model, &view));
        return view;
    }

    RigidWorld world;
};

scoria_vec3 vector_at(const float* numbers, std::size_t index) {
    return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

double volume_in(const scoria_surface_view& view) {
    double volume = 0;
    for (std::size_t corner = 0; corner < std::size_t{3} * view.triangle_count; corner += 3) {
        const scoria_vec3 a = vector_at(view.position, corner),
                          b = vector_at(view.position, corner + 1),
                          c = vector_at(view.position, corner + 2);
        volume += (a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
                   a.z * (b.x * c.y - b.y * c.x)) /
                  6;
    }
    return volume;
}

TEST_F(Solids, DentedBodyCanBeReadKickedMovedAndReset) {
    const scoria_body bar = dented_bar();
    const scoria_body_state dented = world.state(bar);
    EXPECT_TRUE(dented.deformed);
    EXPECT_GT(dented.plastic_strain, 0.01);
    EXPECT_NEAR(volume_in(surface(bar)), 0.6 * 0.05 * 0.05, 1e-4);

    check(scoria_body_teleport(world, bar, {0, 50, 0}, upright));
    check(scoria_body_set_velocity(world, bar, {}, {0, 3, 0}));
    check(scoria_body_apply_impulse(world, bar, {dented.mass, 0, 0}, world.at(bar)));
    world.run(6);
    EXPECT_NEAR(world.state(bar).velocity.x, 1, 1e-4);
    EXPECT_NEAR(world.state(bar).spin.y, 3, 0.01);
    EXPECT_TRUE(world.state(bar).deformed);

    check(scoria_body_reset(world, bar));
    const scoria_body_state reset = world.state(bar);
    EXPECT_FALSE(reset.deformed);
    EXPECT_NE(reset.mesh_key, dented.mesh_key);
    EXPECT_EQ(distance(reset.velocity, {}), 0);
}

TEST_F(Solids, PiecesAreClosedByMarkedCracksAndToldOfByEvents) {
    scoria_body_def def = made_of("brick", {0.4, 0.2, 0.2}, {0, 0.2, 0}, {0, -10, 0});
    def.pieces = 8;
    const scoria_body brick = world.add(def);
    const std::vector<scoria_event> breaks = world.run(2, SCORIA_EVENT_BREAK);
    ASSERT_GE(breaks.size(), 4U);
    EXPECT_EQ(world.stats().pieces, breaks.size());
    double volume = volume_in(surface(brick));
    for (const scoria_event& event : breaks) {
        EXPECT_EQ(event.detail.other, brick.id);
        EXPECT_GT(event.detail.energy, 0);
        const double mass = world.state({event.subject}).mass;
        const scoria_surface_view view = surface({event.subject});
        EXPECT_GT(std::count(view.source, view.source + view.triangle_count, SCORIA_CRACK), 0);
        EXPECT_NEAR(volume_in(view) * 1920, mass, 0.01 * mass);
        volume += volume_in(view);
    }
    EXPECT_NEAR(volume, 0.016, 1e-4);
}

TEST_F(Solids, HostsTriangleIsCarriedWithWeightsThatLeadBackToIt) {
    const scoria_body bar = dented_bar();
    const std::array<float, 9> vertices{-0.3F, 0.025F, 0,      0.3F,  0.025F,
                                        0.02F, 0.3F,   0.025F, -0.02F};
    std::array<std::uint32_t, 3> indices{0, 1, 2};
    scoria_model_def model;
    scoria_model_def_init(&model);
    model.vertices = vertices.data();
    model.indices = indices.data();
    model.vertex_count = 3;
    model.triangle_count = 1;
    auto view = surface(bar, &model);
    ASSERT_GT(view.triangle_count, 4U);
    for (std::size_t corner = 0; corner < std::size_t{3} * view.triangle_count; ++corner) {
        const scoria_vec3 weights = vector_at(view.weights, corner);
        EXPECT_NEAR(vector_at(view.rest_position, corner).x,
                    0.3 * (weights.y + weights.z - weights.x), 1e-5);
    }
    indices[2] = 3;
    EXPECT_TRUE(refused(scoria_body_get_surface(world, bar, &model, &view), SCORIA_BAD_ARGUMENT,
                        "indices[2] is 3"));
}

TEST_F(Solids, BadArgumentsAreRefusedAndChangeNothing) {
    const scoria_body crate = world.crate({0, 1, 0});
    scoria_body_def def = made_of("glass", {1, 1, 1}, {5, 1, 0});
    scoria_joint_def hinge = RigidWorld::joint(SCORIA_JOINT_HINGE, crate, {0, 1, 0});
    hinge.grip = world.cube(0.1, {0, 1, 0});
    const std::uint64_t hash = world.hash();
    scoria_body body{};
    scoria_joint joint{};
    def.pieces = 5000;
    EXPECT_TRUE(refused(scoria_body_create(world, &def, &body), SCORIA_BAD_ARGUMENT, "pieces"));
    EXPECT_TRUE(refused(scoria_joint_create(world, &hinge, &joint), SCORIA_BAD_ARGUMENT, "grip"));
    EXPECT_TRUE(refused(scoria_world_blast(world, {}, -1), SCORIA_BAD_ARGUMENT, "energy"));
    EXPECT_TRUE(refused(scoria_body_apply_force(world, crate, {not_a_number, 0, 0}, {}),
                        SCORIA_BAD_ARGUMENT, "force"));
    EXPECT_EQ(world.hash(), hash);
}

TEST_F(Solids, ForceActsForOneStepAndASaveCarriesWhatIsPending) {
    const scoria_body crate = world.crate({0, 5, 0});
    dented_bar();
    world.add(made_of("glass", {0.3, 0.3, 0.01}, {5, 0.15, 0}));
    check(scoria_body_apply_force(world, crate, {480, 0, 0}, world.at(crate)));
    check(scoria_world_blast(world, {5, 0.15, 0.2}, 3000));
    TestWorld copy(world.save());
    world.run(3);
    copy.run(3);
    EXPECT_NEAR(world.state(crate).velocity.x, 1, 0.01);
    EXPECT_EQ(copy.hash(), world.hash());
}

TEST_F(Solids, RollingBackUndoesABreakAndADent) {
    world.add(made_of("brick", {0.2, 0.2, 0.2}, {3, 0.3, 0}, {0, -10, 0}));
    scoria_snapshot before{};
    check(scoria_snapshot_take(world, &before));
    const std::uint64_t start = world.hash();
    dented_bar();
    const std::uint64_t end = world.hash();
    EXPECT_GT(world.stats().pieces, 0U);
    check(scoria_snapshot_restore(world, before));
    EXPECT_EQ(world.hash(), start);
    dented_bar();
    EXPECT_EQ(world.hash(), end);
}

} // namespace
} // namespace scoria::test
