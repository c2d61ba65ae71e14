// Solids under loads and sizes past all reason stay finite, and can be saved and rolled back.

#include "api/rigid_world.h"

#include <utility>

namespace scoria::test {
namespace {

scoria_body add_loose(RigidWorld& world, const char* material, scoria_vec3 size,
                      scoria_vec3 place) {
    scoria_body_def def = world.loose(world.box(size), place);
    def.material = world.material(material);
    return world.add(def);
}

void expect_it_can_be_kept(TestWorld& world) {
    const uint64_t hash = world.hash();
    EXPECT_EQ(TestWorld(world.save()).hash(), hash);
    const cpp::Snapshot snapshot(world);
    check(scoria_snapshot_restore(world, snapshot));
    EXPECT_EQ(world.hash(), hash);
}

TEST(Extremes, AnAbsurdForceGivesNoSpeedPastTheLimit) {
    RigidWorld world;
    const scoria_body box = add_loose(world, "rubber", {0.1, 0.1, 0.1}, {0, 0.05, 0});
    add_loose(world, "rubber", {0.1, 0.1, 0.1}, {0.1, 0.05, 0});
    check(scoria_body_apply_force(world, box, {1e12, -1e11, 0}, {-0.05, 0.05, 0}));
    world.run(3);
    for (const uint64_t id : world.list(SCORIA_KIND_BODY)) {
        EXPECT_LE(distance(world.state({id}).velocity, {}), 1001);
    }
    expect_it_can_be_kept(world);
}

TEST(Extremes, AJointPullsATeleportedSoftBodyBackGently) {
    RigidWorld world(empty_space());
    const scoria_body box = add_loose(world, "rubber", {0.2, 0.2, 0.2}, {});
    world.join(RigidWorld::joint(SCORIA_JOINT_BALL, box, {}));
    check(scoria_body_teleport(world, box, {10, 0, 0}, upright));
    world.run(2);
    EXPECT_LT(distance(world.state(box).velocity, {}), 10);
}

TEST(Extremes, SeveralSmallPinsLeaveABodyThatCanBeSaved) {
    RigidWorld world;
    const scoria_body box = add_loose(world, "rubber", {1, 1, 1}, {0, 2, 0});
    for (const double at : {0.15, 0.35}) {
        scoria_joint_def pin = RigidWorld::joint(SCORIA_JOINT_WELD, box, {at, 2 + at, at});
        pin.grip = world.cube(0.1, pin.point);
        world.join(pin);
    }
    world.run(2);
    EXPECT_TRUE(world.state(box).deformed);
    expect_it_can_be_kept(world);
}

TEST(Extremes, HundredsOfNamesAreFoundAsTheyComeGoAndAreRestored) {
    TestWorld world;
    const auto name = [](size_t number) { return "crate " + std::to_string(number); };
    const auto find = [&](size_t number) {
        uint64_t id = 0;
        return scoria_find(world, SCORIA_KIND_BODY, name(number).c_str(), &id) == SCORIA_OK ? id
                                                                                            : 0;
    };
    scoria_body_def def = world.block({1, 1, 1});
    std::vector<uint64_t> ids;
    for (size_t number = 0; number < 900; ++number) {
        const std::string own = name(number);
        def.name = own.c_str();
        ids.push_back(world.add(def).id);
        if (number % 3 == 2) {
            check(scoria_body_destroy(world, {std::exchange(ids[number / 3], 0)}));
        }
        if (number == 600) {
            check(scoria_snapshot_restore(world, cpp::Snapshot(world)));
        }
    }
    for (size_t number = 0; number < ids.size(); ++number) {
        EXPECT_EQ(find(number), ids[number]);
    }
}

TEST(Extremes, ASizeTimesItsScaleHasALimit) {
    TestWorld world;
    auto def = defaults<scoria_shape_def>();
    def.size = def.scale = {1e10, 1e10, 1e10};
    scoria_shape shape{};
    EXPECT_TRUE(refused(scoria_shape_create(world, &def, &shape), SCORIA_BAD_ARGUMENT, "reach"));
}

} // namespace
} // namespace scoria::test
