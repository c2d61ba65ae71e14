#include "api/rigid_world.h"

namespace scoria::test {
namespace {

constexpr double crate_weight = 8 * gravity;

TEST(Hinge, SwingsWithThePeriodOfAPendulum) {
    RigidWorld world;
    const scoria_vec3 pivot{50'000, 2, 0};
    const double start = 0.2;
    const scoria_body bob = world.ball(0.1, {pivot.x + std::sin(start), 2 - std::cos(start), 0});
    const scoria_joint hinge = world.join(RigidWorld::joint(SCORIA_JOINT_HINGE, bob, pivot));
    std::vector<double> crossings;
    double before = start;
    double widest = 0;
    for (int step = 1; step <= 250; ++step) {
        world.step();
        const double angle = start + world.gauge(hinge).travel;
        if (before > 0 && angle <= 0) {
            crossings.push_back((step + angle / (before - angle)) / 60);
        }
        widest = step > 200 ? std::max(widest, angle) : 0;
        before = angle;
    }
    ASSERT_EQ(crossings.size(), 2U);
    const double period = 2 * half_turn * std::sqrt(1.004 / gravity) * (1 + start * start / 16);
    EXPECT_NEAR(crossings[1] - crossings[0], period, 0.003);
    EXPECT_NEAR(widest, start, 0.003);
}

TEST(Hinge, StopsAtItsLimit) {
    RigidWorld world;
    scoria_joint_def def =
        RigidWorld::joint(SCORIA_JOINT_HINGE, world.crate({0.5, 2, 0}), {0, 2, 0});
    def.has_limits = true;
    def.lower = -0.5;
    def.upper = 0.1;
    const scoria_joint hinge = world.join(def);
    world.run(90);
    EXPECT_NEAR(world.gauge(hinge).travel, -0.5, 0.005);
    EXPECT_NEAR(world.gauge(hinge).force, crate_weight, 1);
    EXPECT_TRUE(world.state(def.body).asleep);
}

TEST(Hinge, TurnsByItsMotorAsHardAsItMay) {
    RigidWorld world;
    scoria_joint_def def = RigidWorld::joint(SCORIA_JOINT_HINGE, world.crate({0, 2, 0}), {0, 2, 0});
    def.motor_strength = 8 * 0.04 / 6 * 10; // For 10 rad/s².
    const scoria_joint hinge = world.join(def);
    world.run(40);
    ASSERT_TRUE(world.state(def.body).asleep);
    check(scoria_joint_set_motor(world, hinge, true, 5));
    world.run(15);
    EXPECT_NEAR(world.state(def.body).spin.z, 2.5, 0.01);
    world.run(105);
    EXPECT_NEAR(world.state(def.body).spin.z, 5, 0.001);
    EXPECT_NEAR(world.gauge(hinge).travel, 1.25 + 7.5, 0.03);
}

TEST(Slider, RunsAlongItsAxisToItsLimit) {
    RigidWorld world;
    scoria_joint_def def =
        RigidWorld::joint(SCORIA_JOINT_SLIDER, world.crate({0, 2, 0}), {0, 2, 0});
    def.axis = {-3, -4, 0};
    def.has_limits = true;
    def.upper = 1;
    const scoria_joint slider = world.join(def);
    world.run(15);
    EXPECT_NEAR(world.gauge(slider).travel, 0.8 * gravity / 32, 0.006);
    world.run(60);
    EXPECT_LT(distance(world.at(def.body), {-0.6, 1.2, 0}), 0.002);
}

TEST(BallJoint, KeepsItsPointAndItsSwing) {
    RigidWorld world;
    const scoria_body bob = world.ball(0.3, {0, 1.5, 0}, {2, 0, 2});
    scoria_joint_def def = RigidWorld::joint(SCORIA_JOINT_BALL, bob, {0, 2, 0});
    def.axis = {0, -1, 0};
    def.has_limits = true;
    def.upper = 0.5;
    world.join(def);
    double highest = 0;
    for (int step = 0; step < 30; ++step) {
        world.step();
        ASSERT_NEAR(distance(world.at(bob), def.point), 0.5, 0.002);
        highest = std::max(highest, world.at(bob).y);
    }
    EXPECT_NEAR(highest, 2 - 0.5 * std::cos(0.5), 0.006);
}

TEST(Rope, IsSlackUntilItIsTaut) {
    RigidWorld world;
    scoria_joint_def def =
        RigidWorld::joint(SCORIA_JOINT_ROPE, world.crate({0, 2.5, 0}), {0, 2.6, 0});
    def.other_point = {0, 3, 0};
    def.has_limits = true;
    def.upper = 1;
    const scoria_joint rope = world.join(def);
    world.run(15);
    EXPECT_NEAR(world.state(def.body).velocity.y, -gravity / 4, 1e-4);
    EXPECT_EQ(world.gauge(rope).force, 0);
    world.run(60);
    EXPECT_NEAR(world.gauge(rope).travel, 1, 0.002);
    EXPECT_NEAR(world.gauge(rope).force, crate_weight, 0.1);
}

TEST(Weld, HoldsUpToItsStrengthAndSlowsNothingThatBreaksIt) {
    for (const double margin : {1.03, 0.97}) {
        RigidWorld world;
        scoria_joint_def def =
            RigidWorld::joint(SCORIA_JOINT_WELD, world.crate({0, 2, 0}), {0.1, 2, 0});
        def.strength = margin * crate_weight;
        def.user_data = 7;
        const scoria_joint weld = world.join(def);
        const std::vector<scoria_event> breaks = world.run(30, SCORIA_EVENT_BREAK);
        EXPECT_EQ(world.gauge(weld).broken, margin < 1);
        ASSERT_EQ(breaks.size(), margin < 1 ? 1U : 0U);
        EXPECT_NEAR(world.state(def.body).velocity.y, margin < 1 ? -gravity / 2 : 0, 1e-3);
        EXPECT_TRUE(margin > 1 || (breaks[0].subject == weld.id && breaks[0].user_data == 7));
    }
}

TEST(Weld, GoesWithADrivenBodyAndBreaksWhenThatIsDestroyed) {
    RigidWorld world;
    // They overlap, which is no matter to bodies that are joined.
    scoria_joint_def def =
        RigidWorld::joint(SCORIA_JOINT_WELD, world.crate({0, 2, 0}), {0, 2.1, 0});
    def.other = world.fix(world.box({1, 0.2, 1}), {0, 2.15, 0});
    const scoria_joint weld = world.join(def);
    world.run(40);
    ASSERT_TRUE(world.state(def.body).asleep);
    check(scoria_body_drive(world, def.other, {1, 0, 0}, {}));
    world.run(60);
    EXPECT_LT(distance(world.at(def.body), {1, 2, 0}), 0.002);

    check(scoria_body_destroy(world, def.other));
    EXPECT_EQ(world.run(20, SCORIA_EVENT_BREAK).size(), 1U);
    EXPECT_TRUE(world.gauge(weld).broken);
    EXPECT_LT(world.at(def.body).y, 1.5);
}

TEST(Joint, RefusesWhatMakesNoSense) {
    RigidWorld world;
    const scoria_body wall = world.fix(world.box({1, 1, 1}));
    const scoria_joint_def good = RigidWorld::joint(SCORIA_JOINT_HINGE, world.crate({0, 2, 0}), {});
    const scoria_joint weld = world.join(RigidWorld::joint(SCORIA_JOINT_WELD, good.body, {}));
    const uint64_t before = world.hash();
    const auto expect_bad = [&](const char* words, auto edit,
                                scoria_status status = SCORIA_BAD_ARGUMENT) {
        scoria_joint_def def = good;
        edit(def);
        scoria_joint made{};
        EXPECT_TRUE(refused(scoria_joint_create(world, &def, &made), status, words));
    };
    expect_bad("dynamic", [&](scoria_joint_def& def) { def.body = wall; });
    expect_bad("same", [](scoria_joint_def& def) { def.other = def.body; });
    expect_bad("body", [](scoria_joint_def& def) { def.body = {}; }, SCORIA_STALE_HANDLE);
    expect_bad("axis", [](scoria_joint_def& def) { def.axis = {}; });
    expect_bad("point", [](scoria_joint_def& def) { def.point.x = not_a_number; });
    expect_bad("strength", [](scoria_joint_def& def) { def.strength = -1; });
    expect_bad("upper", [](scoria_joint_def& def) {
        def.has_limits = true;
        def.lower = 1;
    });
    EXPECT_TRUE(
        refused(scoria_joint_set_motor(world, weld, true, 1), SCORIA_BAD_ARGUMENT, "motor"));
    EXPECT_EQ(world.hash(), before);
}

} // namespace
} // namespace scoria::test
