// Dynamic bodies against closed forms.

#include "api/rigid_world.h"

#include <array>

namespace scoria::test {
namespace {

/// A closed mesh: an outline of (radius, height) turned about y.
scoria_shape turned(TestWorld& world, std::span<const std::array<double, 2>> outline) {
    constexpr uint32_t around = 32;
    const auto count = static_cast<uint32_t>(outline.size());
    std::vector<float> vertices;
    std::vector<uint32_t> indices;
    for (uint32_t step = 0; step < around; ++step) {
        const double angle = 2 * half_turn * step / around;
        for (uint32_t point = 0; point < count; ++point) {
            const auto [radius, height] = outline[point];
            for (const double value :
                 {radius * std::cos(angle), height, radius * std::sin(angle)}) {
                vertices.push_back(static_cast<float>(value));
            }
            const uint32_t here = step * count, there = (step + 1) % around * count;
            const uint32_t next = (point + 1) % count;
            indices.insert(indices.end(), {here + point, here + next, there + next, here + point,
                                           there + next, there + point});
        }
    }
    auto def = defaults<scoria_shape_def>();
    def.kind = SCORIA_SHAPE_MESH;
    def.vertices = vertices.data();
    def.vertex_count = static_cast<uint32_t>(vertices.size() / 3);
    def.indices = indices.data();
    def.triangle_count = static_cast<uint32_t>(indices.size() / 3);
    return world.add(def);
}

/// Its floor and its wall are 3 mm thick.
scoria_shape bowl(TestWorld& world) {
    constexpr std::array<std::array<double, 2>, 6> outline{
        {{0, 0}, {0.04, 0}, {0.075, 0.06}, {0.0715, 0.06}, {0.038, 0.003}, {0, 0.003}}};
    return turned(world, outline);
}

/// Of square section, between radii of 6 and 8 cm.
scoria_shape ring(TestWorld& world) {
    constexpr std::array<std::array<double, 2>, 4> outline{
        {{0.06, -0.01}, {0.08, -0.01}, {0.08, 0.01}, {0.06, 0.01}}};
    return turned(world, outline);
}

scoria_shape placed_box(TestWorld& world, scoria_vec3 size, scoria_vec3 position) {
    auto def = defaults<scoria_shape_def>();
    def.size = size;
    def.position = position;
    return world.add(def);
}

scoria_shape combined(TestWorld& world, std::span<const scoria_shape_part> parts) {
    auto def = defaults<scoria_shape_def>();
    def.kind = SCORIA_SHAPE_PARTS;
    def.parts = parts.data();
    def.part_count = static_cast<uint32_t>(parts.size());
    return world.add(def);
}

/// A table 50 cm high, cut from a block.
scoria_shape table(TestWorld& world) {
    const std::array<scoria_shape_part, 3> parts{
        {{placed_box(world, {0.6, 0.5, 0.6}, {0, 0.25, 0}), false},
         {placed_box(world, {0.5, 0.45, 1}, {0, 0.225, 0}), true},
         {placed_box(world, {1, 0.45, 0.5}, {0, 0.225, 0}), true}}};
    return combined(world, parts);
}

scoria_world_def no_floor() {
    auto def = defaults<scoria_world_def>();
    def.has_floor = false;
    return def;
}

/// Its moment of inertia about y over its mass, from the spin that a blow gives it.
double gyration(RigidWorld& world, scoria_shape shape) {
    const scoria_body body = world.add(world.loose(shape, {}));
    const scoria_vec3 center = world.at(body);
    const double mass = world.state(body).mass;
    check(scoria_body_apply_impulse(world, body, {0, 0, -mass},
                                    {center.x + 0.1, center.y, center.z}));
    EXPECT_NEAR(world.state(body).velocity.z, -1, 1e-12);
    return 0.1 / world.state(body).spin.y;
}

TEST(DynamicBody, FliesOnAParabola) {
    RigidWorld world(no_floor());
    const scoria_body ball = world.ball(0.1, {}, {2, 3, 0});
    world.run(60);
    EXPECT_LT(distance(world.at(ball), {2, 3 - gravity / 2, 0}), 1e-9);
    EXPECT_NEAR(world.state(ball).velocity.y, 3 - gravity, 1e-9);
    EXPECT_EQ(world.state(ball).motion, SCORIA_MOTION_DYNAMIC);
}

TEST(DynamicBody, HasTheInertiaOfItsInside) {
    RigidWorld world(empty_space());
    EXPECT_NEAR(gyration(world, world.sphere(0.2)), 0.4 * 0.04, 1e-12);
    auto lying = defaults<scoria_shape_def>();
    lying.size = {0.3, 0.4, 0.5};
    lying.rotation = about_z(half_turn / 2);
    EXPECT_NEAR(gyration(world, world.add(lying)), (0.16 + 0.25) / 12, 1e-9);
    const double of_polygon = (2 + std::cos(2 * half_turn / 32)) / 6; // A circle's is one half.
    EXPECT_NEAR(gyration(world, ring(world)), of_polygon * (0.0036 + 0.0064), 1e-8);

    // Two boxes that overlap to make one, which has to be sampled.
    const std::array<scoria_shape_part, 2> parts{
        {{placed_box(world, {0.3, 0.2, 0.2}, {1, 0, 0}), false},
         {placed_box(world, {0.3, 0.2, 0.2}, {1.1, 0, 0}), false}}};
    EXPECT_NEAR(gyration(world, combined(world, parts)), 0.2 / 12, 0.01 * 0.2 / 12);
}

TEST(DynamicBody, TumblesWithoutGainingOrLosingEnergy) {
    RigidWorld world(empty_space());
    scoria_body_def def = world.loose(world.box({0.1, 0.2, 0.4}), {});
    def.spin = {0.1, 10, 0.1}; // About the middle axis, which is unstable.
    const scoria_body book = world.add(def);
    double lowest = 1;
    for (int step = 0; step < 300; ++step) {
        world.step();
        const scoria_body_state now = world.state(book);
        const auto [x, y, z, w] = now.rotation;
        lowest = std::min(lowest, 1 - 2 * (x * x + z * z));
        // The momentum is steady, and the spin along it is in proportion to the energy.
        ASSERT_NEAR(now.spin.x * 0.02 + now.spin.y * 1.7 + now.spin.z * 0.005, 17.0025, 0.002);
    }
    EXPECT_LT(lowest, -0.95); // It has flipped over.
}

TEST(DynamicBody, BouncesByItsRestitutionAndTellsOfItOnce) {
    RigidWorld world;
    world.set_grip(0.5, 0.7);
    const scoria_body ball = world.ball(0.05, {1, 1.05, 0});
    const std::vector<scoria_event> impacts = world.run(35, SCORIA_EVENT_IMPACT);
    ASSERT_EQ(impacts.size(), 1U);
    const double speed = std::sqrt(2 * gravity);
    EXPECT_EQ(impacts[0].subject, ball.id);
    EXPECT_EQ(impacts[0].detail.other, 0U);
    EXPECT_NEAR(impacts[0].detail.speed, speed, 0.1);
    EXPECT_NEAR(impacts[0].detail.impulse / world.state(ball).mass, 1.7 * speed, 0.2);
    EXPECT_NEAR(impacts[0].detail.normal.y, 1, 1e-6);
    EXPECT_LT(distance(impacts[0].position, {1, 0, 0}), 0.002);
    const double rising = world.state(ball).velocity.y;
    EXPECT_NEAR(world.at(ball).y - 0.05 + rising * rising / (2 * gravity), 0.49, 0.025);
}

TEST(DynamicBody, PassesOnItsMomentumThroughSleepers) {
    RigidWorld world(empty_space());
    world.set_grip(0, 1);
    const std::array row{world.ball(0.05, {}), world.ball(0.05, {0.104, 0, 0}),
                         world.ball(0.05, {0.208, 0, 0})};
    ASSERT_EQ(world.run(40, SCORIA_EVENT_SLEEP).size(), 3U);
    const scoria_body striker = world.ball(0.05, {-0.3, 0, 0}, {2, 0, 0});
    EXPECT_EQ(world.run(20, SCORIA_EVENT_WAKE).size(), 3U);
    double momentum = world.state(striker).velocity.x;
    for (const scoria_body ball : row) {
        momentum += world.state(ball).velocity.x;
    }
    EXPECT_NEAR(momentum, 2, 1e-4);
    EXPECT_GT(world.state(row[2]).velocity.x, 0.5);
}

TEST(DynamicBody, SlidesOnlyOnASlopeThatBeatsItsFriction) {
    for (const double slope : {0.5, 0.8}) {
        scoria_world_def def = defaults<scoria_world_def>();
        const double normal = gravity / std::hypot(1, slope);
        def.gravity = {normal * slope, -normal, 0};
        RigidWorld world(def);
        const scoria_body slab = world.add(world.loose(world.box({0.4, 0.1, 0.4}), {0, 0.05, 0}));
        EXPECT_TRUE(world.run(60, SCORIA_EVENT_IMPACT).empty());
        EXPECT_NEAR(world.state(slab).velocity.x, normal * std::max(slope - 0.6, 0.0), 0.02);
    }
}

TEST(DynamicBody, StacksAndSleepsFarFromTheOriginAsNearIt) {
    RigidWorld world;
    std::vector<scoria_body> tops;
    for (const double x : {0.0, 32.0, 50'000.0}) {
        for (int level = 0; level < 5; ++level) {
            world.crate({x + (level % 2 == 0 ? 0.01 : -0.01), 0.1 + 0.2 * level, x});
        }
        tops.push_back(world.crate({x, 1.1, x}));
    }
    EXPECT_EQ(world.run(200, SCORIA_EVENT_SLEEP).size(), 18U);
    for (const scoria_body top : tops) {
        const scoria_vec3 at = world.at(top);
        EXPECT_NEAR(at.y, 1.1, 0.006);
        EXPECT_NEAR(at.x, std::round(at.x), 0.003);
    }
}

TEST(DynamicBody, WakesForWhatHappensToItsSupport) {
    using Change = void (*)(RigidWorld&, scoria_body);
    const std::array<Change, 5> changes{
        [](RigidWorld& world, scoria_body shelf) { check(scoria_body_destroy(world, shelf)); },
        [](RigidWorld& world, scoria_body shelf) {
            check(scoria_body_teleport(world, shelf, {5, 1, 0}, upright));
        },
        [](RigidWorld& world, scoria_body shelf) {
            check(scoria_body_drive(world, shelf, {0, -1, 0}, {}));
        },
        [](RigidWorld& world, scoria_body) {
            scoria_world_def laws = world.laws();
            laws.gravity.y = 2;
            check(scoria_world_set(world, &laws));
        },
        [](RigidWorld& world, scoria_body) {
            auto lift = world.over<scoria_force_def>(world.cube(1, {0, 1.6, 0}));
            lift.acceleration = {0, 30, 0};
            world.add(lift);
        }};
    for (const Change change : changes) {
        RigidWorld world;
        const scoria_body shelf = world.fix(world.box({1, 0.1, 1}), {0, 0.95, 0});
        world.crate({0, 1.1, 0});
        const scoria_body top = world.crate({0, 1.3, 0});
        world.run(45);
        ASSERT_TRUE(world.state(top).asleep);
        change(world, shelf);
        EXPECT_EQ(world.run(25, SCORIA_EVENT_WAKE).size(), 2U);
        EXPECT_GT(std::abs(world.at(top).y - 1.3), 0.1);
    }
}

TEST(DynamicBody, RidesADrivenBodyAndIsBattedByAFastOne) {
    RigidWorld world(no_floor());
    const scoria_body belt = world.fix(world.box({4, 0.1, 1}), {0, -0.05, 0});
    const scoria_body crate = world.crate({0, 0.1, 0});
    check(scoria_body_drive(world, belt, {0.5, 0, 0}, {}));
    world.run(60);
    EXPECT_NEAR(world.state(crate).velocity.x, 0.5, 0.005);

    RigidWorld space(empty_space());
    const scoria_body ball = space.ball(0.02, {});
    const scoria_body bat = space.fix(space.box({0.01, 1, 1}), {-1.1, 0, 0});
    check(scoria_body_drive(space, bat, {30, 0, 0}, {}));
    space.run(6);
    EXPECT_GT(space.at(ball).x, space.at(bat).x);
}

TEST(DynamicBody, DoesNotTunnel) {
    RigidWorld world(empty_space());
    world.fix(world.add(sheet()));
    const scoria_body from_above = world.ball(0.01, {-0.5, 3, 0}, {0, -400, 0});
    const scoria_body from_below = world.add(world.loose(ring(world), {0, -3, 0}, {0, 400, 0}));
    const scoria_body struck = world.ball(0.01, {0.5, 0.1, 0});
    world.ball(0.01, {0.5, 0.5, 0}, {0, -100, 0});
    world.run(4);
    EXPECT_GT(world.at(from_above).y, 0);
    EXPECT_LT(world.at(from_below).y, 0);
    EXPECT_GT(world.at(struck).y, 0);
}

TEST(DynamicBody, StaysWithinWallsAndIsBookedWhenItLeavesTheBounds) {
    scoria_world_def def = empty_space();
    def.has_walls = true;
    def.walls = {{-1, -1, -1}, {1, 1, 1}};
    RigidWorld world(def);
    world.set_grip(0, 1);
    scoria_body_def rigid = world.loose(world.sphere(0.1), {}, {31, 17, -23});
    rigid.can = 0;
    const scoria_body ball = world.add(rigid);
    for (int step = 0; step < 30; ++step) {
        world.step();
        const scoria_vec3 at = world.at(ball);
        ASSERT_LT(std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}), 0.91);
    }
    const double mass = world.state(ball).mass;
    def.bounds = def.walls;
    std::swap(def.has_walls, def.has_bounds);
    check(scoria_world_set(world, &def));
    const std::vector<scoria_event> gone = world.run(30, SCORIA_EVENT_GONE);
    ASSERT_EQ(gone.size(), 1U);
    EXPECT_EQ(gone[0].subject, ball.id);
    EXPECT_EQ(world.ledger().mass_out_of_bounds, mass);
    EXPECT_EQ(world.ledger().mass.now, 0);
}

TEST(DynamicBody, OrbitsAPointGravity) {
    RigidWorld world(empty_space());
    auto planet = defaults<scoria_gravity_def>();
    planet.radius = 1;
    planet.strength = 32;
    world.add(planet);
    const scoria_body moon = world.ball(0.1, {2, 0, 0}, {0, 4, 0});
    world.run(1885); // Ten turns of pi seconds.
    EXPECT_LT(distance(world.at(moon), {2, 0, 0}), 0.1);
    EXPECT_NEAR(distance(world.at(moon), {}), 2, 0.002);
}

TEST(DynamicBody, FeelsAForceByTheShareOfItInsideAndCarriesMounts) {
    RigidWorld world(empty_space());
    const scoria_body crate = world.crate({});
    auto lift = world.over<scoria_force_def>(world.cube(1, {0.55, 0, 0}));
    lift.acceleration = {0, 6, 0};
    world.add(lift);
    world.step();
    EXPECT_NEAR(world.state(crate).velocity.y, 0.25 * 0.1, 0.001);
    EXPECT_NEAR(world.state(crate).spin.z, 0.025 * 0.075 / (0.04 / 6), 0.02);

    const scoria_body rocket = world.crate({0, 0, 5});
    auto thrust = world.over<scoria_force_def>(world.cube(0.5));
    thrust.region.on = rocket;
    thrust.acceleration = {4, 0, 0};
    world.add(thrust);
    world.run(60);
    EXPECT_NEAR(world.at(rocket).x, 2, 1e-9);
}

TEST(DynamicBody, RestsOnEveryKindOfShape) {
    RigidWorld world(no_floor());
    auto callback = defaults<scoria_shape_def>();
    callback.kind = SCORIA_SHAPE_CALLBACK;
    callback.distance = [](void*, scoria_vec3 point) { return point.y; };
    callback.callback_bounds = {{-2, -1, -1000}, {2, 1, 1000}};
    const std::vector<float> samples(81, 0.5F);
    auto field = defaults<scoria_shape_def>();
    field.kind = SCORIA_SHAPE_HEIGHTS;
    field.heights = samples.data();
    field.columns = field.rows = 9;
    field.size = {2, 1, 2};
    auto shell = defaults<scoria_shape_def>();
    shell.size = {1, 1, 1};
    shell.thickness = 0.02;
    const std::array<std::pair<scoria_shape, double>, 5> grounds{{{world.add(callback), 0},
                                                                  {world.add(field), 0.5},
                                                                  {world.add(shell), -0.49},
                                                                  {table(world), 0.5},
                                                                  {world.add(sheet()), 0}}};
    std::vector<scoria_body> crates;
    for (const auto& [shape, top] : grounds) {
        const double x = 10.0 * static_cast<double>(crates.size());
        world.fix(shape, {x, -top, 0});
        crates.push_back(world.crate({x, 0.3, 0}, {0.3, 0, 0}));
    }
    world.run(75);
    for (const scoria_body crate : crates) {
        EXPECT_NEAR(world.at(crate).y, 0.1, 0.002) << world.at(crate).x;
        EXPECT_TRUE(world.state(crate).asleep) << world.at(crate).x;
    }
}

TEST(ConcaveBody, HoldsABallInAThinBowl) {
    RigidWorld world;
    const scoria_body dish = world.add(world.loose(bowl(world), {0, 0.05, 0}));
    const scoria_body ball = world.ball(0.015, {0, 0.2, 0});
    world.run(90);
    EXPECT_NEAR(world.state(dish).position.y, 0, 0.0015);
    EXPECT_NEAR(world.at(ball).y, 0.018, 0.0025);
    EXPECT_TRUE(world.state(dish).asleep);
}

TEST(ConcaveBody, LetsABoxSlideUnderATable) {
    RigidWorld world;
    world.set_grip(0.1, 0);
    const scoria_body desk = world.add(world.loose(table(world), {}));
    const scoria_body box =
        world.add(world.loose(world.box({0.48, 0.44, 0.48}), {-1, 0.22, 0}, {3, 0, 0}));
    EXPECT_TRUE(world.run(50, SCORIA_EVENT_IMPACT).empty());
    EXPECT_GT(world.at(box).x, 1);
    EXPECT_LT(distance(world.state(desk).position, {}), 0.002);
}

TEST(ConcaveBody, HangsInAChain) {
    RigidWorld world(no_floor());
    const scoria_shape link = ring(world);
    scoria_body last{};
    for (int index = 0; index < 3; ++index) {
        scoria_body_def def = world.loose(link, {0, -0.11 * index, 0});
        def.motion = index == 0 ? SCORIA_MOTION_FIXED : SCORIA_MOTION_DYNAMIC;
        def.rotation = index % 2 == 0 ? about_z(half_turn / 2) : scoria_quat{1, 0, 0, 1};
        last = world.add(def);
    }
    world.run(60);
    EXPECT_NEAR(world.at(last).y, -0.24, 0.008);
}

TEST(ConcaveBody, FallsFreelyWithWhatItHolds) {
    RigidWorld world(no_floor());
    scoria_body_def def = world.loose(bowl(world), {}, {0, -20, 0});
    def.spin = {3, 0, 2};
    const scoria_body dish = world.add(def);
    world.add(world.loose(world.box({0.03, 0.03, 0.03}), {0, 0.017, 0}, {0.2, -20.2, 0}));
    world.run(30);
    EXPECT_NEAR(world.at(dish).y, -10 - gravity / 8, 0.1);
}

TEST(DynamicBody, IsNotFlungOutOfAnOverlap) {
    RigidWorld world;
    const scoria_body pebble = world.add(world.loose(world.box({0.02, 0.02, 0.02}), {0, 0.004, 0}));
    for (int step = 0; step < 40; ++step) {
        world.step();
        ASSERT_LT(world.at(pebble).y, 0.0105);
    }
    EXPECT_NEAR(world.at(pebble).y, 0.01, 0.0012);
}

TEST(DynamicBody, RefusesWhatMakesNoSense) {
    RigidWorld world;
    const scoria_body crate = world.crate({0, 1, 0});
    const scoria_body wall = world.fix(world.box({1, 1, 1}), {3, 0, 0});
    const scoria_body_def good = world.loose(world.sphere(0.1), {});
    const scoria_shape flat = world.add(sheet());
    const uint64_t before = world.hash();
    const auto expect_bad = [](scoria_status status, const char* words) {
        EXPECT_TRUE(refused(status, SCORIA_BAD_ARGUMENT, words));
    };
    const auto create = [&](auto edit) {
        scoria_body_def def = good;
        edit(def);
        scoria_body made{};
        return scoria_body_create(world, &def, &made);
    };
    expect_bad(create([](scoria_body_def& def) { def.material = {}; }), "needs a material");
    expect_bad(create([&](scoria_body_def& def) { def.shape = flat; }), "thickness");
    expect_bad(create([](scoria_body_def& def) { def.spin.x = 1e9; }), "spin");
    expect_bad(create([](scoria_body_def& def) { def.position.x = not_a_number; }), "position");
    expect_bad(scoria_body_apply_impulse(world, wall, {1, 0, 0}, {}), "fixed");
    expect_bad(scoria_body_apply_impulse(world, crate, {not_a_number, 0, 0}, {}), "impulse");
    expect_bad(scoria_body_apply_impulse(world, crate, {1e9, 0, 0}, {0, 1, 0}), "velocity");
    expect_bad(scoria_body_set_velocity(world, crate, {1e9, 0, 0}, {}), "velocity");
    expect_bad(scoria_body_drive(world, crate, {}, {}), "dynamic");
    EXPECT_EQ(world.hash(), before);
}

/// Crates, a table and a chain fall on each other, beside water, while some come and go.
void build_heap(RigidWorld& world) {
    world.add(world.loose(table(world), {}));
    scoria_body above{};
    for (int index = 0; index < 12; ++index) {
        const scoria_vec3 at{0.09 * (index % 4), 0.7 + 0.25 * index, 0.05 * (index % 3)};
        const scoria_body crate = world.crate(at);
        if (index > 8) {
            scoria_joint_def def = RigidWorld::joint(SCORIA_JOINT_BALL, crate, at);
            def.other = above;
            world.join(def);
        }
        above = crate;
    }
    world.fill(world.cube(0.1, {0.5, 0.05, 0}));
}

void stir_heap(TestWorld& world, int steps) {
    for (int step = 0; step < steps; ++step) {
        world.step();
        const std::vector<uint64_t> bodies = cpp::list(world, SCORIA_KIND_BODY);
        if (world.stats().steps % 16 == 0) {
            check(scoria_body_destroy(world, {bodies[2]}));
            scoria_body_def def = world.block({0.1, 0.3, 0.1}, {0, 1.5, 0});
            def.motion = SCORIA_MOTION_DYNAMIC;
            def.material = world.material("steel");
            world.add(def);
        }
    }
}

TEST(DynamicBodies, GiveTheSameBitsOverThreadsRollbacksAndSaves) {
    RigidWorld world;
    build_heap(world);
    stir_heap(world, 40);
    const cpp::Snapshot snapshot(world);
    const std::vector<std::byte> saved = world.save();
    stir_heap(world, 40);
    const uint64_t expected = world.hash();

    check(scoria_snapshot_restore(world, snapshot));
    stir_heap(world, 40);
    EXPECT_EQ(world.hash(), expected);

    scoria_host_def host = one_thread();
    host.threads = 3;
    TestWorld loaded(saved, host);
    for (int step = 0; step < 40; ++step) {
        stir_heap(loaded, 1);
        check(scoria_snapshot_restore(loaded, cpp::Snapshot(loaded))); // It forgets every cache.
    }
    EXPECT_EQ(loaded.hash(), expected);
}

TEST(DynamicBodies, OpenFromASaveOfAnotherVersionOfJolt) {
    RigidWorld world;
    world.crate({0, 0.1, 0});
    const scoria_body top = world.crate({0, 0.3, 0});
    world.run(10);
    std::vector<std::byte> saved = world.save();
    const auto tag = std::ranges::search(saved, std::as_bytes(std::span("JOLT", 4)));
    ASSERT_FALSE(tag.empty());
    tag.begin()[8] ^= std::byte{1}; // The seal, which the version goes into.
    mend_checksum(saved);

    TestWorld loaded(saved);
    EXPECT_NE(loaded.hash(), world.hash());
    EXPECT_EQ(loaded.run(40, SCORIA_EVENT_SLEEP).size(), 2U);
    EXPECT_NEAR(loaded.state(top).position.y, 0.3, 0.002);
}

TEST(DynamicBodies, FromAnUnsoundSaveAreRefusedOrStep) {
    RigidWorld world;
    world.join(RigidWorld::joint(SCORIA_JOINT_HINGE, world.crate({0, 0.1, 0}), {0.1, 0, 0}));
    world.run(2);
    const std::vector<std::byte> saved = world.save();
    const auto place_of = [&](const char* tag) {
        return std::ranges::search(saved, std::as_bytes(std::span(tag, 4))).begin() - saved.begin();
    };
    const scoria_host_def host = one_thread();
    int refusals = 0;
    for (auto place = place_of("BODY"); place < place_of("EMIT"); place += 3) {
        std::vector<std::byte> unsound = saved;
        unsound.begin()[place] ^= std::byte{0x41};
        mend_checksum(unsound);
        scoria_world loaded{};
        if (scoria_world_load(unsound.data(), unsound.size(), &host, &loaded) != SCORIA_OK) {
            ++refusals;
            continue;
        }
        EXPECT_EQ(scoria_world_step(loaded), SCORIA_OK) << place << ": " << scoria_last_error();
        check(scoria_world_destroy(loaded));
    }
    EXPECT_GT(refusals, 20);
}

TEST(DynamicBodies, TakeNoMoreMemoryOnceWarm) {
    RigidWorld world;
    const scoria_body ball = world.ball(0.1, {0, 0.1, 0}, {1, 0, 0});
    world.crate({0, 0.1, 1});
    world.run(40);
    const uint64_t before = world.stats().allocations;
    world.run(40);
    EXPECT_EQ(world.stats().allocations, before);
    EXPECT_NEAR(world.state(ball).velocity.x, 5.0 / 7, 0.005); // It rolls.
}

} // namespace
} // namespace scoria::test
