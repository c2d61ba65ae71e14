// A host whose own engine stays in charge: mirrored bodies, queries, drawing and profiling.

#include "api/rigid_world.h"

namespace scoria::test {
namespace {

/// A metre of water, as particles or on the grid.
class Basin : public testing::TestWithParam<scoria_solver> {
protected:
    static scoria_world_def tank() {
        auto def = defaults<scoria_world_def>();
        def.has_walls = true;
        def.walls = {{-0.6, 0, -0.6}, {0.6, 4, 0.6}};
        def.particle_spacing = 0.1;
        return def;
    }

    void SetUp() override {
        auto def = defaults<scoria_liquid_def>();
        def.solver = GetParam();
        def.temperature = 25;
        world.fill({world.box({1.2, 1, 1.2}), {0, 0.5, 0}, upright, {}}, def);
        world.run(30);
    }

    uint32_t sort() const {
        return GetParam() == SCORIA_SOLVER_GRID ? SCORIA_SORT_WATER : SCORIA_SORT_PARTICLES;
    }

    RigidWorld world{tank()};
};

scoria_hit ray(const TestWorld& world, scoria_vec3 from, scoria_vec3 to,
               uint32_t sorts = SCORIA_SORT_ALL, scoria_body except = {}) {
    scoria_hit hit{};
    check(scoria_query_ray(world, from, to, sorts, except, &hit));
    return hit;
}

std::vector<scoria_hit> overlaps(const TestWorld& world, const scoria_capsule& capsule) {
    std::vector<scoria_hit> hits(8);
    uint32_t count = 0;
    check(scoria_query_overlap(world, capsule, SCORIA_SORT_ALL, {}, hits.data(), 8, &count));
    hits.resize(count);
    return hits;
}

scoria_probe probe(const TestWorld& world, scoria_vec3 point) {
    scoria_probe result{};
    check(scoria_query_points(world, &point, 1, {}, &result));
    return result;
}

/// A body of the host's, which falls straight and stops on a floor of its own.
struct HostBody {
    scoria_body mirror;
    double height = 0, floor = -1e9, speed = 0;

    scoria_body_load step(TestWorld& world) {
        check(scoria_body_mirror(world, mirror, {0, height, 0}, upright, {0, speed, 0}, {}));
        world.step();
        auto load = sized<scoria_body_load>();
        check(scoria_body_get_load(world, mirror, &load));
        speed += (load.force.y / world.state(mirror).mass - gravity) / 60;
        speed = std::max(speed, (floor - height) * 60);
        height += speed / 60;
        return load;
    }
};

TEST_P(Basin, RayMeetsItsSurfaceAndFromWithinItsFloor) {
    const uint64_t hash = world.hash();
    const scoria_hit hit = ray(world, {-0.4, 1.5, 0}, {0.4, 0.5, 0});
    EXPECT_EQ(hit.sort, sort());
    EXPECT_NEAR(hit.position.y, 1, 0.06);
    EXPECT_NEAR(hit.distance, distance(hit.position, {-0.4, 1.5, 0}), 1e-9);
    EXPECT_GT(hit.normal.y, 0.95);
    EXPECT_EQ(hit.material.id, world.material("water").id);
    EXPECT_NEAR(hit.temperature, 25, 0.1);
    EXPECT_EQ(ray(world, {0, 0.8, 0}, {0, -1, 0}).sort, SCORIA_SORT_GROUND);
    EXPECT_NEAR(ray(world, {0, 3, 0}, {0, -1, 0}, SCORIA_SORT_SOLID).share, 0.75, 1e-9);
    EXPECT_EQ(ray(world, {0, 3, 0}, {0, 1.3, 0}).sort, 0U);
    EXPECT_EQ(world.hash(), hash);
}

TEST_P(Basin, CapsuleAndPointsKnowHowDeepTheyAre) {
    const std::vector<scoria_hit> hits = overlaps(world, {{0, 0.5, 0}, {0, 1.5, 0}, 0.3});
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].sort, sort());
    EXPECT_NEAR(hits[0].share, 0.5, 0.04);
    EXPECT_NEAR(hits[0].position.y, 0.65, 0.05);
    const scoria_probe wet = probe(world, {0.1, 0.3, 0});
    EXPECT_NEAR(wet.depth, 0.7, 0.06);
    EXPECT_NEAR(wet.density, 998, 2);
    EXPECT_LT(wet.heat_flux, -1000);
    EXPECT_EQ(probe(world, {0, 1.2, 0}).depth, 0);
    EXPECT_EQ(probe(world, {0, 1.2, 0}).material.id, 0U);
}

TEST_P(Basin, FloatsAndWarmsAHostsBody) {
    scoria_body_def def = world.loose(world.box({0.8, 0.5, 0.8}), {0, 1.3, 0});
    def.material = world.material("pine");
    def.can = 0;
    def.temperature = 5;
    HostBody raft{world.add(def), 1.3};
    double height = 0, heat = 0;
    for (int step = 0; step < 360; ++step) {
        heat += raft.step(world).heat;
        height += step >= 180 ? raft.height / 180 : 0;
    }
    const double draught = 0.5 * 510 / 998;
    EXPECT_NEAR(height, 1 + draught * 0.64 / 1.44 - draught + 0.25, 0.05);
    EXPECT_GT(heat, 1000);
}

INSTANTIATE_TEST_SUITE_P(Of, Basin, testing::Values(SCORIA_SOLVER_PARTICLES, SCORIA_SOLVER_GRID));

TEST(Mirror, CarriesWhatLiesOnItAndFallsAsleep) {
    RigidWorld world;
    HostBody crate{world.crate({0, 0.1, 0}), 0.1, 0.1};
    const scoria_body top = world.crate({0, 0.35, 0});
    auto load = sized<scoria_body_load>();
    EXPECT_TRUE(
        refused(scoria_body_get_load(world, crate.mirror, &load), SCORIA_BAD_ARGUMENT, "mirrored"));
    for (int step = 0; step < 120; ++step) {
        load = crate.step(world);
    }
    EXPECT_NEAR(world.at(top).y, 0.3, 0.004);
    EXPECT_NEAR(load.force.y, 8 * gravity, 0.01);
    EXPECT_TRUE(world.state(crate.mirror).asleep);
}

TEST(Mirror, GetsTheImpulseAndTheTorqueOfABlow) {
    RigidWorld world(empty_space());
    const scoria_body crate = world.crate({});
    const scoria_body ball = world.ball(0.05, {-0.2, 0.06, 0}, {2, 0, 0});
    check(scoria_body_mirror(world, crate, {}, upright, {}, {}));
    world.run(6);
    auto load = sized<scoria_body_load>();
    check(scoria_body_get_load(world, crate, &load));
    const double lost = world.state(ball).mass * (2 - world.state(ball).velocity.x);
    EXPECT_GT(lost, 0.5);
    EXPECT_NEAR(load.force.x * 0.1, lost, 0.01);
    EXPECT_NEAR(load.torque.z * 0.1, -0.06 * lost, 0.01);
}

TEST(Queries, FindTheNearestBodyItsSurfacesVelocityAndHowFarToBackOut) {
    RigidWorld world;
    const scoria_body near = world.crate({1, 0.5, 0}, {0, 0, 2});
    auto thin = defaults<scoria_body_def>();
    thin.shape = world.add(sheet());
    thin.position = {2, 0.5, 0};
    thin.rotation = about_z(half_turn / 2);
    const scoria_body far = world.add(thin);
    const scoria_hit hit = ray(world, {0, 0.5, 0}, {4, 0.5, 0});
    EXPECT_EQ(hit.body.id, near.id);
    EXPECT_NEAR(hit.distance, 0.9, 1e-3);
    EXPECT_NEAR(distance(hit.normal, {-1, 0, 0}) + distance(hit.velocity, {0, 0, 2}), 0, 1e-6);
    EXPECT_EQ(ray(world, {0, 0.5, 0}, {4, 0.5, 0}, SCORIA_SORT_ALL, near).body.id, far.id);
    EXPECT_EQ(ray(world, {1, 0.5, 0}, {4, 0.5, 0}).body.id, far.id);

    const std::vector<scoria_hit> hits = overlaps(world, {{0.7, 0.2, 0}, {0.7, 1.5, 0}, 0.25});
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_EQ(hits[0].body.id, near.id);
    EXPECT_NEAR(hits[0].distance, 0.05, 1e-6);
    EXPECT_NEAR(hits[0].normal.x, -1, 1e-6);
    EXPECT_EQ(hits[1].sort, SCORIA_SORT_GROUND);
    EXPECT_NEAR(hits[1].distance, 0.05, 1e-9);
    EXPECT_EQ(probe(world, {1, 0.602, 0}).body.id, near.id);

    uint32_t count = 0;
    EXPECT_TRUE(refused(scoria_query_overlap(world, {}, SCORIA_SORT_ALL, {}, nullptr, 0, &count),
                        SCORIA_BAD_ARGUMENT, "radius"));
}

TEST(Queries, FeelAFireLessFromFurtherAndNotThroughAWall) {
    auto laws = defaults<scoria_world_def>();
    laws.heat_time_scale = 10;
    TestWorld world(laws);
    scoria_body_def crate = world.block({0.5, 0.5, 0.5}, {0, 0.25, 0});
    crate.material = world.material("pine");
    world.add(crate);
    world.add(world.block({0.05, 4, 4}, {-0.6, 2, 0}));
    const scoria_region all = world.cube(1);
    check(scoria_world_ignite(world, &all));
    world.run(120);
    TestWorld unasked(world.save());
    const double air = probe(world, {50, 1, 0}).heat_flux;
    const double close = probe(world, {0.8, 0.4, 0}).heat_flux - air;
    EXPECT_GT(close, 2000);
    EXPECT_NEAR((probe(world, {1.6, 0.4, 0}).heat_flux - air) / close, 0.25, 0.12);
    EXPECT_NEAR(probe(world, {-0.8, 0.4, 0}).heat_flux, air, 1);
    world.run(5);
    unasked.run(5);
    EXPECT_EQ(world.hash(), unasked.hash());
}

TEST(BodyView, InterpolatesAndListsWhatChanged) {
    RigidWorld world(empty_space());
    const scoria_body moving = world.crate({}, {6, 0, 0});
    const scoria_body still = world.crate({0, 5, 0});
    auto view = sized<scoria_body_view>();
    check(scoria_bodies_map(world, 1, &view));
    EXPECT_EQ(view.changed_count, 2U);
    world.run(2);
    check(scoria_bodies_map(world, 0.25, &view));
    EXPECT_NEAR(view.poses[0].position.x, 0.125, 1e-9);
    EXPECT_EQ(view.changed_count + view.gone_count, 0U);

    const scoria_region corner = world.cube(0.1, {0.1, 5.1, 0});
    check(scoria_body_cut(world, still, &corner));
    check(scoria_body_destroy(world, moving));
    check(scoria_bodies_map(world, 1, &view));
    ASSERT_EQ(view.changed_count + 2 * view.gone_count, 3U);
    EXPECT_EQ(view.poses[view.changed[0]].body.id, still.id);
    EXPECT_EQ(view.gone[0].id, moving.id);
}

TEST(Profiler, IsToldOfEachStageAsItBeginsAndEnds) {
    std::string told;
    scoria_host_def host = one_thread();
    host.profiler = {[](void* text, const char* name) {
                         static_cast<std::string*>(text)->append("(").append(name);
                     },
                     [](void* text, const char* name) {
                         static_cast<std::string*>(text)->append(" ").append(name).append(")");
                     },
                     &told};
    TestWorld(empty_space(), host).step();
    EXPECT_NE(
        told.find(
            "(particles particles)(bodies bodies)(hardening hardening)(heat heat)(fire fire)"),
        std::string::npos)
        << told;
}

} // namespace
} // namespace scoria::test
