#include "api/test_world.h"

#include <array>
#include <cstring>

namespace scoria::test {
namespace {

/// Each call that is refused must leave this world's hash as it was.
class BadInput : public testing::Test {
protected:
    BadInput() {
        furnish(world);
        world.run(2);
        before = world.hash();
    }

    testing::AssertionResult harmless(scoria_status status, const char* words,
                                      scoria_status expected = SCORIA_BAD_ARGUMENT) {
        const testing::AssertionResult result = refused(status, expected, words);
        return result && world.hash() != before ? testing::AssertionFailure() << "the world changed"
                                                : result;
    }

    /// Calls `create` with one field of a sound def spoilt.
    template <class Def, class Handle, class Field>
    scoria_status spoilt(scoria_status (*create)(scoria_world, const Def*, Handle*), Def def,
                         Field Def::* field, std::type_identity_t<Field> value) {
        def.*field = value;
        Handle handle{};
        return create(world, &def, &handle);
    }

    TestWorld world{small_tank()};
    scoria_region region = world.cube(0.04, {0, 0.5, 0});
    scoria_body_def block = world.block({0.04, 0.04, 0.04}, {0.1, 0.5, 0.1});
    scoria_body body = world.add(block);
    uint64_t before = 0;
};

TEST_F(BadInput, Emitters) {
    using Def = scoria_emitter_def;
    const auto with = [&](auto field, auto value) {
        return spoilt(scoria_emitter_create, defaults<Def>(), field, value);
    };
    EXPECT_TRUE(harmless(with(&Def::flow, -1),
                         "scoria_emitter_create: flow is -1 m³/s; it must be zero or more"));
    EXPECT_TRUE(harmless(with(&Def::flow, not_a_number), "flow is NaN"));
    EXPECT_TRUE(harmless(with(&Def::flow, 1e30), "flow is 1e+30"));
    EXPECT_TRUE(harmless(with(&Def::radius, 1e6), "radius"));
    EXPECT_TRUE(harmless(with(&Def::stop, -1), "stop is -1 s"));
    EXPECT_TRUE(harmless(with(&Def::layer, 32U), "layer is 32"));
    EXPECT_TRUE(harmless(with(&Def::temperature, -300), "temperature is -300 °C"));
    EXPECT_TRUE(harmless(with(&Def::velocity, scoria_vec3{0, 2000, 0}), "no more than 1000 m/s"));
    EXPECT_TRUE(harmless(with(&Def::position, scoria_vec3{2e8, 0, 0}), "within 1e8 m"));
    EXPECT_TRUE(harmless(with(&Def::material, world.material("oak")), R"("oak" is never liquid)"));
    EXPECT_TRUE(harmless(with(&Def::name, "spout"), R"("spout" is taken)"));
}

TEST_F(BadInput, Bodies) {
    using Def = scoria_body_def;
    const auto with = [&](auto field, auto value) {
        return spoilt(scoria_body_create, block, field, value);
    };
    EXPECT_TRUE(harmless(with(&Def::motion, static_cast<scoria_motion>(77)), "motion is 77"));
    EXPECT_TRUE(harmless(with(&Def::rotation, scoria_quat{}), "rotation is (0, 0, 0, 0)"));
    EXPECT_TRUE(harmless(with(&Def::velocity, scoria_vec3{1, 0, 0}), "must be driven"));
    EXPECT_TRUE(harmless(with(&Def::material, world.material("honey")), "never solid"));
    block.motion = SCORIA_MOTION_DRIVEN;
    block.path_count = 2;
    EXPECT_TRUE(harmless(with(&Def::path, nullptr), "path is NULL"));
    const std::array<scoria_path_key, 2> backwards{{{2, {}, upright}, {1, {}, upright}}};
    EXPECT_TRUE(harmless(with(&Def::path, backwards.data()), "path[1]: time is 1 s"));
    EXPECT_TRUE(
        harmless(scoria_body_teleport(world, body, {0, not_a_number, 0}, upright), "position"));
    EXPECT_TRUE(harmless(scoria_body_drive(world, body, {}, {0, 500, 0}), "spin"));
    EXPECT_TRUE(harmless(scoria_body_drive_to(world, body, {100, 0, 0}, upright), "teleport"));
}

TEST_F(BadInput, Shapes) {
    using Def = scoria_shape_def;
    const auto with = [&](auto field, auto value) {
        return spoilt(scoria_shape_create, sheet(), field, value);
    };
    EXPECT_TRUE(harmless(with(&Def::kind, static_cast<scoria_shape_kind>(256)), "kind is 256"));
    EXPECT_TRUE(harmless(with(&Def::kind, SCORIA_SHAPE_SPHERE), "radius is 0"));
    EXPECT_TRUE(harmless(with(&Def::kind, SCORIA_SHAPE_CALLBACK), "distance is NULL"));
    EXPECT_TRUE(harmless(with(&Def::vertices, nullptr), "vertices is NULL"));
    EXPECT_TRUE(harmless(with(&Def::vertex_count, 3U), "indices[5] is 3"));
    EXPECT_TRUE(harmless(with(&Def::scale, scoria_vec3{1, -1, 1}), "scale"));
}

TEST_F(BadInput, ForcesGravitiesAndMaterials) {
    EXPECT_TRUE(harmless(spoilt(scoria_force_create, world.over<scoria_force_def>(region),
                                &scoria_force_def::attract, 1e30),
                         "attract"));
    EXPECT_TRUE(harmless(spoilt(scoria_gravity_create, defaults<scoria_gravity_def>(),
                                &scoria_gravity_def::radius, 0),
                         "radius is 0 m; it must be greater than zero"));
    auto def = defaults<scoria_material_def>();
    EXPECT_TRUE(
        harmless(spoilt(scoria_material_create, def, &scoria_material_def::name, nullptr), "name"));
    def.name = "brine";
    EXPECT_TRUE(harmless(spoilt(scoria_material_create, def, &scoria_material_def::viscosity, -1),
                         "viscosity"));
    def.has_liquid = false;
    EXPECT_TRUE(harmless(scoria_material_set(world, world.material("water"), &def), "phase"));
}

TEST_F(BadInput, Laws) {
    const auto with = [&](auto field, auto value) {
        scoria_world_def def = world.laws();
        def.*field = value;
        return scoria_world_set(world, &def);
    };
    using Def = scoria_world_def;
    EXPECT_TRUE(harmless(with(&Def::rate, 30), "rate cannot change"));
    EXPECT_TRUE(harmless(with(&Def::particle_spacing, 0), "particle_spacing is 0 m"));
    EXPECT_TRUE(harmless(with(&Def::gravity, scoria_vec3{not_a_number, 0, 0}), "gravity"));
    EXPECT_TRUE(harmless(with(&Def::walls, scoria_bounds{{0, 0, 0}, {1, 1, -1}}), "walls.max.z"));
    EXPECT_TRUE(harmless(with(&Def::floor_height, 5), "below the top of the walls"));
    EXPECT_TRUE(harmless(with(&Def::substeps, 257U), "substeps is 257"));
}

TEST_F(BadInput, LiquidAndQueries) {
    const std::array<scoria_vec3, 2> points{{{0, 0.5, 0}, {0, not_a_number, 0}}};
    EXPECT_TRUE(
        harmless(scoria_liquid_spawn(world, nullptr, points.data(), 2, nullptr), "positions[1]"));
    auto view = sized<scoria_particle_view>();
    EXPECT_TRUE(harmless(scoria_particles_map(world, 512, {}, &view), "fields is 512"));
    auto sample = sized<scoria_point_sample>();
    EXPECT_TRUE(harmless(scoria_query_point(world, points[1], &sample), "point"));
    uint64_t id = 0;
    EXPECT_TRUE(harmless(scoria_find(world, static_cast<scoria_kind>(259), "paddle", &id), "kind"));
    EXPECT_TRUE(harmless(scoria_find(world, SCORIA_KIND_DRAIN, "paddle", &id),
                         R"(no drain is named "paddle")", SCORIA_NOT_FOUND));
}

TEST_F(BadInput, NullPointers) {
    scoria_body made{};
    scoria_material material{};
    uint32_t count = 0;
    const auto null = [&](scoria_status status) { return harmless(status, "is NULL"); };
    EXPECT_TRUE(null(scoria_world_create(nullptr, nullptr, nullptr)));
    EXPECT_TRUE(null(scoria_world_set(world, nullptr)));
    EXPECT_TRUE(null(scoria_world_get(world, nullptr)));
    EXPECT_TRUE(null(scoria_body_create(world, nullptr, &made)));
    EXPECT_TRUE(null(scoria_body_create(world, &block, nullptr)));
    EXPECT_TRUE(null(scoria_body_get_state(world, body, nullptr)));
    EXPECT_TRUE(null(scoria_material_find(world, nullptr, &material, nullptr)));
    EXPECT_TRUE(null(scoria_liquid_fill(world, nullptr, nullptr, nullptr, 0, nullptr)));
    EXPECT_TRUE(null(scoria_liquid_fill(world, nullptr, &region, nullptr, 1, nullptr)));
    EXPECT_TRUE(null(scoria_liquid_remove_ids(world, nullptr, 1, nullptr)));
    EXPECT_TRUE(null(scoria_particles_map(world, 0, {}, nullptr)));
    EXPECT_TRUE(null(scoria_world_events(world, nullptr, &count)));
    EXPECT_TRUE(null(scoria_world_hash(world, nullptr)));
    EXPECT_TRUE(null(scoria_world_save(world, nullptr, nullptr)));
    EXPECT_TRUE(null(scoria_snapshot_take(world, nullptr)));
}

TEST_F(BadInput, StaleHandles) {
    check(scoria_body_destroy(world, body));
    world.add(block); // It takes the same slot.
    check(scoria_shape_destroy(world, block.shape));
    before = world.hash();
    const auto stale = [&](scoria_status status, const char* words) {
        return harmless(status, words, SCORIA_STALE_HANDLE);
    };
    EXPECT_TRUE(
        stale(scoria_body_destroy(world, body), "scoria_body_destroy: the body handle is stale"));
    EXPECT_TRUE(stale(scoria_body_set_mask(world, {}, 1), "is null"));
    EXPECT_TRUE(stale(scoria_drain_destroy(world, {region.shape.id}), "of another kind: shape"));
    EXPECT_TRUE(stale(scoria_body_create(world, &block, &body), "shape handle"));
    EXPECT_TRUE(stale(scoria_set_user_data(world, body.id, 1), "body handle"));
    EXPECT_TRUE(stale(scoria_set_user_data(world, 12345, 1), "id"));
    EXPECT_TRUE(stale(scoria_snapshot_restore(world, {}), "snapshot handle"));
    region.on = body;
    EXPECT_TRUE(
        stale(scoria_liquid_fill(world, nullptr, &region, nullptr, 0, nullptr), "body handle"));

    const scoria_world gone = TestWorld();
    const TestWorld successor;
    EXPECT_TRUE(stale(scoria_world_step(gone), "world handle is stale"));
    EXPECT_TRUE(stale(scoria_world_destroy({}), "world handle is null"));
}

TEST_F(BadInput, StructsThatWereNeverInitialised) {
    for (const size_t size : {size_t{0}, sizeof block + 8, ~size_t{0}}) {
        EXPECT_TRUE(harmless(spoilt(scoria_body_create, block, &scoria_body_def::struct_size, size),
                             "_init macro"));
    }
    scoria_stats stats{};
    EXPECT_TRUE(harmless(scoria_world_stats(world, &stats), "SCORIA_SIZED"));
}

TEST(OlderProgram, ItsShorterStructsAreNeitherReadNorWrittenPastTheirEnds) {
    scoria_world_def def;
    std::memset(&def, 0xFF, sizeof def);
    scoria_world_def_defaults(&def, offsetof(scoria_world_def, gravity));
    EXPECT_EQ(def.particle_budget, 0xFFFFFFFFU);
    def.rate = 120;
    const TestWorld world(def);
    EXPECT_EQ(world.laws().rate, 120);
    EXPECT_EQ(world.laws().gravity.y, -9.81);

    scoria_stats stats{};
    stats.struct_size = offsetof(scoria_stats, threads);
    check(scoria_world_stats(world, &stats));
    EXPECT_EQ(stats.particle_budget, 200'000U);
    EXPECT_EQ(stats.threads, 0U);
}

TEST(Budget, AFillThatDoesNotFitMakesNothing) {
    scoria_world_def def = empty_space();
    for (const auto& [budget, side] :
         {std::pair{0U, 20.0}, {999U, 0.2}}) { // A billion; a thousand.
        def.particle_budget = budget;
        TestWorld world(def);
        const scoria_region region = world.cube(side);
        const uint64_t before = world.hash();
        EXPECT_TRUE(refused(scoria_liquid_fill(world, nullptr, &region, nullptr, 0, nullptr),
                            SCORIA_OVER_BUDGET, "particles"));
        EXPECT_EQ(world.hash(), before);
    }
}

} // namespace
} // namespace scoria::test
